import { plainExclusions, type SelectionTerms } from '../../protocol/backlog/eligibility.js';
import { tierOf } from '../../protocol/backlog/scope.js';
import { isVacant } from '../../protocol/record/record.js';
import type { Target } from '../../protocol/target.js';
import { hasLabel, isKnown, type Issue, type View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Head, Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { footprintRequest } from '../read/footprints.js';
import { readTargets } from '../read/observe.js';
import { anyOf } from '../waiting.js';

/** After a lost race, the most candidates that a caller spreads over. */
const SPREAD = 200;
/** After one lost race, this many free candidates are enough, and more are not worth a request. */
const ROOMY = 25;

export interface Candidate {
  /** What the list said, which may lag. */
  listed: Issue;
  view: View | Seen;
  /** It has been put behind the issues of its tier that have a lower one. */
  setback?: number;
}

export interface CandidateSource {
  batches: AsyncIterator<Issue[], undefined> | Iterator<Issue[], undefined>;
  heads: Head[];
  terms: SelectionTerms;
  facts: FactLoader;
  /** Read every issue's own state, not only the state of those with a record. */
  distrustList?: boolean;
}

/** The queue that `next` draws from: in order, until a race is lost, and then at random. */
export class Candidates {
  /** The heads of the candidates read so far. */
  readonly read: Head[] = [];
  /** The races that the caller has lost. */
  losses = 0;
  private readonly queue: Candidate[] = [];
  /** These wait until the rest of their tier has been tried. */
  private readonly behind: Candidate[] = [];
  private readonly oids: Map<Target, string>;

  constructor(
    private readonly context: Context,
    private readonly source: CandidateSource,
  ) {
    this.oids = new Map(source.heads.map(({ target, oid }) => [target, oid]));
  }

  /** A queue of these issues alone, each of which is read afresh. */
  again(issues: Issue[], heads: Head[]): Candidates {
    return new Candidates(this.context, {
      ...this.source,
      batches: [issues].values(),
      heads,
      distrustList: true,
    });
  }

  /** Reads one more batch with its records, and the first issue that looks free in detail, in one request. */
  async load(prefetch: string[] = []): Promise<boolean> {
    const { batches, distrustList, facts, terms } = this.source;
    const { value: batch } = await batches.next();
    if (!batch) return false;
    const heads = batch.flatMap(({ number: target }) => {
      const oid = this.oids.get(target);
      return oid === undefined ? [] : [{ target, oid }];
    });
    const target = batch.find((issue) => this.looksFree({ target: issue.number, issue }))?.number;
    const { views, seen } = await readTargets(this.context, {
      heads,
      others: distrustList ? batch.map(({ number }) => number) : [],
      detailed:
        target === undefined
          ? undefined
          : {
              target,
              oid: this.oids.get(target),
              footprint: footprintRequest({ target }, terms.settings.branch),
            },
      prefetch,
    });
    if (seen) views.set(seen.target, seen);
    const loaded = batch.map((listed): Candidate => ({
      listed,
      view: views.get(listed.number) ?? { target: listed.number, issue: listed },
    }));
    facts.expect(loaded.map(({ view }) => view).filter((view) => !isVacant(view.entry) || this.isOpen(view)));
    this.queue.push(...loaded);
    this.read.push(...heads);
    return true;
  }

  async take(): Promise<Candidate | undefined> {
    while (this.wantsMore() && (await this.load()));
    const [[front], [waiting]] = [this.queue, this.behind];
    if (waiting && (!front || this.tierOf(front) > this.tierOf(waiting))) return this.behind.shift();
    return this.queue.splice(this.losses > 0 ? this.randomFree() : 0, 1)[0];
  }

  setBack(candidate: Candidate): void {
    this.behind.push(candidate);
    this.behind.sort((a, b) => this.tierOf(a) - this.tierOf(b) || (a.setback ?? 0) - (b.setback ?? 0));
  }

  private tierOf({ listed }: Candidate): number {
    return tierOf(listed, this.source.terms.settings);
  }

  private wantsMore(): boolean {
    const { queue, losses } = this;
    if (losses === 0 || queue.length > SPREAD / 2) return queue.length === 0;
    return losses > 1 || this.free().length < ROOMY;
  }

  /** The candidates of the front's priority that look free. */
  private free(): Candidate[] {
    const [front] = this.queue;
    return this.queue
      .slice(0, SPREAD)
      .filter((one) => front && this.tierOf(one) === this.tierOf(front) && this.looksFree(one.view));
  }

  /** A crowd that all tried the next oldest would collide again, at a cost that grows with its square. */
  private randomFree(): number {
    const chosen = anyOf(this.context.runtime, this.free());
    return chosen ? this.queue.indexOf(chosen) : 0;
  }

  /** Whether nothing that shows without a further read rules the issue out. */
  private isOpen({ issue, ...view }: View): boolean {
    return issue !== undefined && plainExclusions({ ...view, issue }, this.source.terms).length === 0;
  }

  private looksFree(view: View): boolean {
    const { entry, issue } = view;
    // A token that may not read pull requests would fail the whole read, and with it the resuming of a chain.
    const readable = issue?.pulls === undefined || isKnown(issue.pulls);
    return (
      readable && isVacant(entry) && !hasLabel(issue, this.source.terms.settings.label) && this.isOpen(view)
    );
  }
}
