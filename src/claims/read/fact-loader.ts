import { isTampered } from '../../protocol/backlog/admission.js';
import { type Dependencies, mayHaveDependencies } from '../../protocol/backlog/dependencies.js';
import {
  branchesWithoutPull,
  claimBranch,
  footprintOf,
  hasGained,
  linkedOpenPulls,
  withoutStrangers,
} from '../../protocol/chain/footprint.js';
import { openQuestion } from '../../protocol/chain/question.js';
import { rejectedPull } from '../../protocol/chain/rejection.js';
import type { Remark } from '../../protocol/chain/requests.js';
import type { HeldError } from '../../protocol/errors.js';
import type { Facts } from '../../protocol/facts.js';
import { type Caller, refusal } from '../../protocol/holding/authority.js';
import { labelState, type LabelState } from '../../protocol/holding/labels.js';
import { settle, type Settlement } from '../../protocol/holding/settle.js';
import {
  type Admitted,
  type Chain,
  freeRecord,
  type HandoffRecord,
  type HeldRecord,
  isHeld,
  type Policy,
  type Run,
  runOf,
} from '../../protocol/record/record.js';
import { sameName } from '../../protocol/text.js';
import {
  type Actor,
  type Author,
  type Branch,
  type Footprint,
  type Issue,
  type IssueEvent,
  orUnknown,
  type RunStatus,
  type Unknown,
  type View,
} from '../../protocol/view.js';
import { type Context, selectionTerms, settlingTerms } from '../context.js';
import type { FootprintRequest } from '../ports.js';
import { memo } from '../waiting.js';
import { readDependencies } from './dependencies.js';
import { spentBefore } from './earlier-spend.js';
import { isSeen } from './observe.js';
import { byCollaborators } from './writers.js';

/** The views that a command will ask about, in order. */
export class Upcoming {
  private readonly views: View[] = [];
  private readonly places = new Map<View['target'], number>();

  add(view: View): void {
    this.places.set(view.target, this.views.push(view) - 1);
  }

  *after({ target }: View): Generator<View> {
    for (let at = (this.places.get(target) ?? Infinity) + 1; at < this.views.length; at++)
      yield this.views[at] as View;
  }
}

export interface BatchOptions<V> {
  size: number;
  /** Whether a later view is likely to be asked about too, now that this one has been. */
  alike: (later: View, asked: View) => boolean;
  /** Gives one value for each view, in their order. */
  read: (views: View[]) => Promise<V[]>;
}

/** Reads a fact for one view together with the next few that will need it, so that many cost one request. */
export class Batch<V> {
  private readonly values = new Map<string, Promise<V>>();

  constructor(
    private readonly upcoming: Upcoming,
    private readonly options: BatchOptions<V>,
  ) {}

  get(view: View): Promise<V> {
    // What was read before a record changed is not used for the new record.
    const keyOf = ({ target, entry }: View) => `${target} ${entry?.oid ?? ''}`;
    if (!this.values.has(keyOf(view))) {
      const { size, alike, read } = this.options;
      const views = [view];
      for (const later of this.upcoming.after(view)) {
        if (views.length === size) break;
        if (!this.values.has(keyOf(later)) && alike(later, view)) views.push(later);
      }
      const all = read(views);
      for (const [at, each] of views.entries()) {
        const value = all.then((values) => values[at] as V);
        // Only a view that is asked about hears of a failure.
        value.catch(() => undefined);
        this.values.set(keyOf(each), value);
      }
    }
    return this.values.get(keyOf(view)) as Promise<V>;
  }
}

/** With fewer runs than this in question, reading each costs no more than listing them. */
const RUNS_WORTH_A_LIST = 3;

/** One run can hold many claims, and is read once for all of them. */
const runKey = ({ repo, id }: Run) => `${repo} ${id}`;

/** Reads the statuses of runs, from the list of runs in progress where that takes fewer requests. */
class RunStatuses {
  private readonly running = new Map<number, RunStatus>();
  /** The runs that will be asked about, and that the pages read so far do not have. */
  private readonly expected = new Set<number>();
  readonly status = memo((run: Run) => this.read(run), runKey);
  readonly jobs = memo((run: Run) => this.context.runs.jobs(run), runKey);
  private listed = { pages: 0, pagesLeft: 1 };

  constructor(private readonly context: Context) {}

  expect(run: Run): void {
    if (this.isLocal(run) && !this.running.has(run.id)) this.expected.add(run.id);
  }

  /** A list can show that a run lives, but never that it has ended: a run that it lacks is read by itself. */
  private async read(run: Run): Promise<RunStatus> {
    const { runs } = this.context;
    if (!this.isLocal(run)) return runs.status(run);
    while (!this.running.has(run.id) && this.worthListing) {
      const pages = this.listed.pages + 1;
      const page = await runs.running(pages).catch(() => ({ runs: [], pagesLeft: 0 }));
      this.listed = { pages, pagesLeft: page.pagesLeft };
      for (const [id, status] of page.runs) {
        this.running.set(id, status);
        this.expected.delete(id);
      }
    }
    this.expected.delete(run.id);
    return this.running.get(run.id) ?? runs.status(run);
  }

  private get worthListing(): boolean {
    const { pagesLeft } = this.listed;
    return pagesLeft > 0 && this.expected.size >= Math.max(RUNS_WORTH_A_LIST, pagesLeft);
  }

  private isLocal(run: Run): boolean {
    return sameName(run.repo, this.context.repo);
  }
}

const TARGETS_AT_ONCE = 64;

export interface FootprintOptions {
  /** Let other branches name a key too. */
  keysByName?: boolean;
}

/** What to ask GitHub for, so that `footprintOf` finds all of a target's footprint in the answer. */
export function footprintRequest(view: View, template: string): FootprintRequest {
  const record = view.entry?.record;
  return {
    target: view.target,
    branch: claimBranch(view, template),
    pull: record?.state === 'review' ? record.pull : rejectedPull(view),
  };
}

/** `footprintOf`, by the repository's own names, and without strangers' pull requests. */
export async function pickFootprint(
  context: Context,
  view: View,
  offered: Footprint,
  { keysByName }: FootprintOptions = {},
): Promise<Footprint> {
  const { branch: template } = (await context.loadSettings()).settings;
  const { defaultBranch } = await context.board.repository();
  return withoutStrangers(
    footprintOf(view, offered, { template, defaultBranch, keysByName }),
    context.writers.has,
  );
}

/** Reviews are read together, and so are free issues. One whose open pull request shows on the issue needs no read. */
function kindOf(view: View): string | undefined {
  const state = view.entry?.record.state ?? 'free';
  return linkedOpenPulls(view).length === 0 && (state === 'free' || state === 'review') ? state : undefined;
}

/** Fetches the facts about a target's branches and pull requests. */
class FootprintLoader {
  private readonly offered: Batch<Footprint>;
  private readonly ownCommits = memo(
    (head: string, base?: string) => this.context.branches.ownCommits(head, base),
    (head, base) => `${head} ${base ?? ''}`,
  );

  constructor(
    private readonly context: Context,
    upcoming: Upcoming,
    private readonly options: FootprintOptions,
  ) {
    const read = async (views: View[]) => {
      const { branch } = (await context.loadSettings()).settings;
      return context.branches.footprints(views.map((view) => footprintRequest(view, branch)));
    };
    const alike = (later: View, asked: View) =>
      kindOf(asked) !== undefined && kindOf(later) === kindOf(asked);
    this.offered = new Batch(upcoming, { size: TARGETS_AT_ONCE, alike, read });
  }

  async footprint(view: View): Promise<Footprint> {
    const offered = (isSeen(view) ? view.detail.footprint : undefined) ?? (await this.offered.get(view));
    return pickFootprint(this.context, view, offered, this.options);
  }

  async progress(view: View, { policy, chain }: HeldRecord): Promise<boolean> {
    const branch = (await this.footprint(view)).branches.find(({ name }) => name === policy.branch);
    return branch !== undefined && this.hasGained(branch, chain.head, policy.base);
  }

  async unharvested(view: View): Promise<string | undefined> {
    const { entry } = view;
    const { endedAt, base } = isHeld(entry)
      ? { ...entry.record.policy, endedAt: undefined }
      : (freeRecord(entry)?.ending ?? {});
    for (const branch of branchesWithoutPull(await this.footprint(view), endedAt)) {
      if (await this.hasGained(branch, branch.harvested, base)) return branch.name;
    }
    return undefined;
  }

  async lastPush(view: View): Promise<number | undefined> {
    // A detailed read has usually listed the branches already, and mostly there is none.
    const listed = isSeen(view) ? view.detail.branches : undefined;
    const { branches } = listed?.covers(claimBranch(view, '') ?? '')
      ? await pickFootprint(this.context, view, { branches: listed.all, pulls: [] }, this.options)
      : await this.footprint(view);
    const times: number[] = [];
    for (const { name } of branches) times.push((await this.context.branches.lastPush(name)) ?? 0);
    return times.length > 0 ? Math.max(...times) : undefined;
  }

  /** Whether a branch has commits of its own that it did not have at an earlier head. */
  private async hasGained({ name, head }: Branch, earlier: string | undefined, base: string | undefined) {
    if (head === earlier) return false;
    const after = await this.ownCommits(head, base);
    if (!after) {
      const remedy = base === undefined ? 'Try again.' : `Check that the base branch ${base} exists.`;
      throw new Error(`GitHub shows ${name}, but not its commits. ${remedy}`);
    }
    // The earlier head may since have been force-pushed away and collected.
    return hasGained((earlier === undefined ? undefined : await this.ownCommits(earlier, base)) ?? [], after);
  }
}

const EVENTS_AT_ONCE = 25;
const QUESTIONS_AT_ONCE = 50;
const DEPENDENCIES_AT_ONCE = 100;

const issuesOf = (views: View[]) => views.flatMap(({ issue }) => issue ?? []);

/**
 * Fetches the facts that rules ask for, each once, and in bulk where it can. It remembers what it has
 * fetched, so a write must be decided with a new loader, made after the record was read.
 */
export class FactLoader implements Facts {
  private readonly upcoming = new Upcoming();
  private readonly footprints: FootprintLoader;
  private readonly runs: RunStatuses;
  private readonly eventBatch: Batch<IssueEvent[]>;
  private readonly dependencyBatch: Batch<Dependencies>;
  private readonly replies: Batch<Remark[]>;

  constructor(
    private readonly context: Context,
    options: FootprintOptions = {},
  ) {
    this.runs = new RunStatuses(context);
    this.footprints = new FootprintLoader(context, this.upcoming, options);
    this.eventBatch = new Batch(this.upcoming, {
      size: EVENTS_AT_ONCE,
      alike: ({ issue }) => issue !== undefined && (issue.labels.length > 0 || issue.milestone !== undefined),
      read: (views) => context.board.events(issuesOf(views).map(({ number }) => number)),
    });
    this.replies = new Batch(this.upcoming, {
      size: QUESTIONS_AT_ONCE,
      alike: (view) => openQuestion(view) !== undefined,
      read: (views) =>
        context.feedback.after(
          views.flatMap((view) => {
            const question = openQuestion(view);
            return question && view.issue ? [{ issue: view.issue.number, question }] : [];
          }),
        ),
    });
    this.dependencyBatch = new Batch(this.upcoming, {
      size: DEPENDENCIES_AT_ONCE,
      // A stranger's body is not read ahead, since it may never be let in.
      alike: ({ issue }, asked) =>
        issue !== undefined &&
        (issue.author?.insider === true || issue.author?.login === asked.issue?.author?.login) &&
        mayHaveDependencies(issue),
      read: (views) => readDependencies(context, issuesOf(views)),
    });
  }

  /** Announces the views that will be asked about, in order, so that their facts can be fetched in bulk. */
  expect(views: Iterable<View>): void {
    for (const view of views) {
      const { entry } = view;
      const run = isHeld(entry) && entry.record.state !== 'review' ? runOf(entry.record) : undefined;
      if (run) this.runs.expect(run);
      this.upcoming.add(view);
    }
  }

  /** What settling would do. `window` overrides each claim's own. */
  async assess(view: View, window?: number): Promise<Settlement | Unknown> {
    return orUnknown(settle(view, this, await settlingTerms(this.context, window)));
  }

  async label(view: View): Promise<LabelState | Unknown> {
    return orUnknown(labelState(view, this, (await this.context.loadSettings()).settings.label));
  }

  /** The error for a caller that may not have the target. */
  async refusal(view: View, caller: Caller, evidence?: string): Promise<HeldError> {
    return refusal(view, await this.label(view), caller, evidence);
  }

  async events(view: View): Promise<IssueEvent[]> {
    if (isSeen(view)) return view.detail.events;
    return view.issue ? this.eventBatch.get(view) : [];
  }

  readonly allEvents = memo(({ number }: Issue) => this.context.board.allEvents(number));

  readonly notices = memo(
    (view: View, at: number) => {
      const thread = isSeen(view) ? view.detail.thread : undefined;
      return this.context.board.notices({ number: Number(view.target), entry: view.entry, at, thread });
    },
    ({ target }, at) => `${target} ${at}`,
  );

  readonly run = (run: Run) => this.runs.status(run);
  readonly jobs = (run: Run) => this.runs.jobs(run);
  readonly newerRun = (handoff: HandoffRecord) => this.context.runs.hasRunSince(handoff);
  readonly footprint = (view: View) => this.footprints.footprint(view);
  readonly progress = (view: View, record: HeldRecord) => this.footprints.progress(view, record);
  readonly unharvested = (view: View) => this.footprints.unharvested(view);
  readonly lastPush = (view: View) => this.footprints.lastPush(view);
  readonly dependencies = (view: View) => this.dependencyBatch.get(view);
  readonly brakes = (policy: Policy) => this.context.fleet.brakes(policy);
  readonly occupants = (labels: string[]) => this.context.fleet.occupants(labels);

  async anyPush({ startedAt }: Chain): Promise<boolean> {
    return ((await this.context.branches.lastPush()) ?? 0) >= startedAt;
  }

  async earlierSpend(view: View): Promise<number | undefined> {
    return (await spentBefore(this.context, view))?.usd;
  }

  async reply(view: View): Promise<string | undefined> {
    const { remarks } = await byCollaborators(this.context.writers, await this.replies.get(view));
    return remarks[0]?.author?.login;
  }

  async tampered(view: View, chain: Admitted): Promise<boolean> {
    const { issue } = view;
    return (
      issue !== undefined && isTampered({ ...view, issue }, chain, this, await selectionTerms(this.context))
    );
  }

  async writes(actor: Actor | Author, { sparing }: { sparing?: boolean } = {}): Promise<boolean> {
    const { writers, repo } = this.context;
    if (actor.bot || (sparing && 'insider' in actor && (await writers.isDear(actor)))) return false;
    return sameName(actor.login, repo.split('/')[0] ?? '') || writers.has(actor.login);
  }
}
