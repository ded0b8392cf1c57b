import { hasLabel, type Issue, type View } from '../../protocol/facts.js';
import { mayNeedJobs } from '../../protocol/liveness.js';
import { isHeld, isVacant } from '../../protocol/record.js';
import { plainExclusions, tierOf } from '../../protocol/selection.js';
import type { Settings } from '../../protocol/settings.js';
import type { Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import type { Head, Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { readTargets } from '../read/observe.js';

/** After a lost race, the number of candidates that a caller spreads over. */
const SPREAD = 200;
const LONG_RUNS_CHECKED = 3;

export interface Candidate {
  /** What the list said, which may lag. */
  listed: Issue;
  view: View | Seen;
  /** Whether its run is stuck is checked only if no other work turns up. */
  deferJobs?: boolean;
}

export interface CandidateSource {
  batches: AsyncIterator<Issue[], undefined> | Iterator<Issue[], undefined>;
  heads: Head[];
  settings: Settings;
  facts: FactLoader;
  /** Read every issue's own state, not only the state of those with a record. */
  distrustList?: boolean;
}

/** The queue that `next` draws from: in order, until a race is lost, and then at random. */
export class Candidates {
  /** The heads of the candidates read so far. */
  readonly read: Head[] = [];
  contended = false;
  private readonly queue: Candidate[] = [];
  private readonly oids: Map<Target, string>;

  constructor(
    private readonly context: Context,
    private readonly source: CandidateSource,
  ) {
    this.oids = new Map(source.heads.map(({ target, oid }) => [target, oid]));
  }

  /** Reads one more batch with its records, and its likeliest winner in detail, in one request. */
  async load(prefetch: string[] = []): Promise<boolean> {
    const { value: batch } = await this.source.batches.next();
    if (!batch) return false;
    const heads = batch.flatMap(({ number: target }) => {
      const oid = this.oids.get(target);
      return oid === undefined ? [] : [{ target, oid }];
    });
    const likely = this.contended
      ? undefined
      : batch.find((issue) => this.looksFree({ target: issue.number, issue }));
    const { views, seen } = await readTargets(this.context, {
      heads,
      others: this.source.distrustList ? batch.map(({ number }) => number) : [],
      detailed: likely && { target: likely.number, oid: this.oids.get(likely.number) },
      prefetch,
    });
    if (seen) views.set(seen.target, seen);
    const loaded = batch.map((listed): Candidate => ({
      listed,
      view: views.get(listed.number) ?? { target: listed.number, issue: listed },
    }));
    if (!this.source.distrustList) this.rationJobs(loaded);
    this.source.facts.expect(loaded.map(({ view }) => view));
    this.queue.push(...loaded);
    this.read.push(...heads);
    return true;
  }

  async take(): Promise<Candidate | undefined> {
    const wanted = this.contended ? SPREAD / 2 + 1 : 1;
    while (this.queue.length < wanted && (await this.load()));
    return this.queue.splice(this.contended ? this.randomFree() : 0, 1)[0];
  }

  /** Checking that a long run is not stuck costs a request. Where there are many, each call checks one, chosen at random. */
  private rationJobs(loaded: Candidate[]): void {
    const long = loaded.filter(
      ({ view: { entry } }) =>
        isHeld(entry) && entry.record.state !== 'review' && mayNeedJobs(entry, this.context.now()),
    );
    if (long.length <= LONG_RUNS_CHECKED) return;
    const drawn = Math.floor(this.context.runtime.random() * long.length);
    for (const [at, candidate] of long.entries()) candidate.deferJobs = at !== drawn;
  }

  /** A crowd that all tried the next oldest would collide again, at a cost that grows with its square. */
  private randomFree(): number {
    const { settings } = this.source;
    const [front] = this.queue;
    const tier = front && tierOf(front.listed, settings);
    const free = this.queue
      .slice(0, SPREAD)
      .flatMap(({ listed, view }, at) =>
        tierOf(listed, settings) === tier && this.looksFree(view) ? [at] : [],
      );
    return free[Math.floor(this.context.runtime.random() * free.length)] ?? 0;
  }

  private looksFree({ entry, issue }: View): boolean {
    const { settings } = this.source;
    return (
      !!issue &&
      isVacant(entry) &&
      !hasLabel(issue, settings.label) &&
      plainExclusions(issue, settings).length === 0
    );
  }
}
