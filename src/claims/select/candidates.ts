import { plainExclusions, type SelectionTerms } from '../../protocol/backlog/eligibility.js';
import {
  byAge,
  forNewIssues,
  inScope,
  milestoneLabels,
  type Scope,
  tierOf,
} from '../../protocol/backlog/scope.js';
import { isVacant } from '../../protocol/record/record.js';
import { AGENT_LABEL, DEFAULTS } from '../../protocol/settings.js';
import type { Target } from '../../protocol/target.js';
import { sameName } from '../../protocol/text.js';
import { hasLabel, isKnown, type Issue, type View } from '../../protocol/view.js';
import { type Context, selectionTerms } from '../context.js';
import type { Head, Page, Seen } from '../ports.js';
import { type FactLoader, footprintRequest } from '../read/fact-loader.js';
import { readTargets } from '../read/observe.js';
import { anyOf } from '../waiting.js';

const BATCH = 100;

export interface Backlog {
  /** The open issues in scope, in the order that `next` tries them, fetched only as they are asked for. */
  batches: AsyncGenerator<Issue[], undefined>;
  /** A few closed issues that still carry the claim label. */
  closed: Set<number>;
}

/** Whether an issue would look free on a page that leaves out its pull requests. */
function looksFreeInBrief(issue: Issue, terms: SelectionTerms): boolean {
  const brief = { target: issue.number, issue: { ...issue, pulls: undefined } };
  return !hasLabel(issue, terms.settings.label) && plainExclusions(brief, terms).length === 0;
}

/** Merges lists that are each oldest first. An issue is given out only when no list can still hold an older one. */
async function* merged(context: Context, firstPages: Page[]): AsyncGenerator<Issue[], undefined> {
  const terms = await selectionTerms(context);
  const lists = firstPages.map(({ issues, next }) => ({ next, issues, last: issues.at(-1) }));
  let waiting = firstPages.flatMap(({ issues }) => issues);
  for (;;) {
    const [behind] = lists
      .filter(({ next }) => next)
      .sort((a, b) => (a.last?.createdAt ?? 0) - (b.last?.createdAt ?? 0));
    const horizon = behind ? (behind.last?.createdAt ?? 0) : Infinity;
    yield waiting.filter((issue) => issue.createdAt <= horizon).sort(byAge);
    if (!behind?.next) return;
    // If a brief page would not have shown why the last page had no work, it would not for the next either.
    const whole = behind.issues.some((issue) => looksFreeInBrief(issue, terms));
    const [page] = (await context.board.list([{ ...behind.next, whole }])).pages;
    behind.issues = page?.issues ?? [];
    waiting = [...waiting.filter((issue) => issue.createdAt > horizon), ...(page?.issues ?? [])];
    behind.next = page?.next;
    behind.last = page?.issues.at(-1) ?? behind.last;
  }
}

/** The labels by which GitHub can narrow a list towards a scope. It takes several for any of them. */
const narrowing = ({ milestone, labels }: Scope) =>
  milestone === undefined ? labels.slice(0, 1) : milestoneLabels(milestone);

/** A larger page would add a point to every `next`, and a crowd of 100 would then use up the hour of `GITHUB_TOKEN`. */
const SMALL_PAGE = 8;

/**
 * The first request goes out before the settings are known, and brings them, with a few issues under the label that they
 * most often select. More follow only for what depends on its answer: a GitHub milestone, or labels of the file's choosing.
 */
export async function openBacklog(context: Context, asked: Scope): Promise<Backlog> {
  const { board, flags } = context;
  const guess = flags.label ?? DEFAULTS.label;
  const labels = narrowing(forNewIssues(asked, DEFAULTS));
  const sources = [{ labels }, ...(labels.length > 0 ? [] : [{ labels: [AGENT_LABEL], size: SMALL_PAGE }])];
  const first = await board.list(sources, { milestone: asked.milestone, closedWith: guess });
  const { settings, scope } = await selectionTerms(context, asked);
  const wanted = { labels: narrowing(scope) };
  const listed = first.pages.filter((_, at) => sameName(String(sources[at]?.labels), String(wanted.labels)));
  const main = listed.length > 0 ? listed : (await board.list([wanted])).pages;

  const milestones = first.milestones.map((number) => ({ milestone: number }));
  const whole = milestones.length === 0 && !main[0]?.next;
  const tiers = whole ? [] : settings['priority-labels'].map((label) => ({ labels: [label] }));
  const closedWith = sameName(guess, settings.label) ? undefined : settings.label;
  const more = [...tiers, ...milestones];
  const second =
    more.length > 0 || closedWith !== undefined ? await board.list(more, { closedWith }) : undefined;
  const pages = second?.pages ?? [];
  const groups = [
    ...pages.slice(0, tiers.length).map((page) => [page]),
    [...main, ...pages.slice(tiers.length)],
  ];

  async function* batches(): AsyncGenerator<Issue[], undefined> {
    const given = new Set<number>();
    for (const group of groups) {
      for await (const issues of merged(context, group)) {
        const fresh = issues
          .filter((issue) => inScope(issue, scope) && !given.has(issue.number) && given.add(issue.number))
          .sort((a, b) => tierOf(a, settings) - tierOf(b, settings));
        for (let at = 0; at < fresh.length; at += BATCH) yield fresh.slice(at, at + BATCH);
      }
    }
  }
  const closed = (closedWith === undefined ? first : second)?.closed ?? [];
  return { batches: batches(), closed: new Set(closed.map(({ number }) => number)) };
}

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
  /** Those of them that have a record, as they were read. */
  readonly recorded = new Map<Target, View>();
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
    for (const { view } of loaded) if (view.entry) this.recorded.set(view.target, view);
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
