import { messageOf } from '../protocol/errors.js';
import {
  isKnown,
  type FactName,
  type Facts,
  type FactValues,
  type RunStatus,
  type Trail,
  type Undecided,
  type Unknown,
  type View,
} from '../protocol/facts.js';
import { lifeOf, windowOf, type Life } from '../protocol/liveness.js';
import { freeRecord, isHeld, runOf, type Entry, type HeldRecord, type Run } from '../protocol/record.js';
import { settle, type Settlement } from '../protocol/settle.js';
import { isIssue, nameOf } from '../protocol/target.js';
import { sameName } from '../protocol/text.js';
import { progressBetween } from '../protocol/work.js';
import { termsOf, type Context } from './context.js';
import type { Seen } from './ports.js';
import { decided } from './unknowns.js';

/** With fewer runs than this in question, reading each costs no more than listing them. */
const RUNS_WORTH_A_LIST = 3;
const TRAILS_AT_ONCE = 25;

export interface SurveyOptions {
  /** Overrides each claim's window. */
  window?: number;
  judge?: () => Promise<boolean>;
}

/**
 * Runs the pure rules, fetching each fact that they ask for, and remembers what it has fetched.
 * So a write is decided on a new survey, made after the record was read.
 */
export class Survey {
  private readonly fetched = new Map<string, Promise<unknown>>();
  private readonly trails = new Map<number, Trail>();
  private readonly running = new Map<number, RunStatus>();
  private readonly unvouched = new Set<number>();
  private readonly upcoming: number[] = [];
  private listed = { pages: 0, pagesLeft: 1 };

  constructor(
    private readonly context: Context,
    private readonly options: SurveyOptions = {},
  ) {}

  /** Announces the views that will be asked about, in order, so that their facts can be fetched in bulk. */
  expect(views: Iterable<View>): void {
    for (const { entry, issue } of views) {
      const run = isHeld(entry) && entry.record.state !== 'review' ? runOf(entry.record) : undefined;
      if (run && this.isLocal(run) && !this.running.has(run.id)) this.unvouched.add(run.id);
      if (issue && (issue.labels.length > 0 || issue.milestone !== undefined))
        this.upcoming.push(issue.number);
    }
  }

  /** Asks a rule until it has what it needs. `facts` collects what was fetched. */
  async decide<T extends { kind: string }>(
    view: View | Seen,
    rule: (facts: Facts) => T | Undecided,
    facts: Facts = {},
  ): Promise<Exclude<T, Undecided> | Unknown> {
    for (;;) {
      const answer = rule(facts);
      if (answer.kind !== 'need' || !('fact' in answer)) return answer as Exclude<T, Undecided> | Unknown;
      const value = await this.fetch(answer.fact, view, facts).catch((error: unknown) => ({
        failed: messageOf(error),
      }));
      Object.assign(facts, { [answer.fact]: value });
    }
  }

  /** What settling would do. */
  async assess(view: View, facts: Facts = {}): Promise<Settlement | Unknown> {
    const terms = await termsOf(this.context, this.options.window);
    return this.decide<Settlement>(view, (known) => settle(view, known, terms), facts);
  }

  /** Whether settling would do anything. It skips the reads that only choose what a dead run's claim becomes. */
  triage(view: View, facts: Facts = {}): Promise<Settlement | Unknown> {
    if (view.entry?.record.state === 'working') {
      Object.assign(facts, { work: { pulls: [] }, progress: { own: false, gained: false } });
    }
    return this.assess(view, facts);
  }

  /** Throws if the holder's life cannot be read. */
  async life(view: View, entry: Entry<HeldRecord>): Promise<Life> {
    const terms = { now: this.context.now(), window: windowOf(entry.record.policy.capMs) };
    return decided(view, await this.decide<Life>(view, (facts) => lifeOf(entry, facts, terms)));
  }

  async trail(view: View | Seen): Promise<Trail> {
    if ('detail' in view) return view.detail.trail;
    const { target } = view;
    if (!isIssue(target)) return { events: [] };
    if (!this.trails.has(target)) {
      const at = this.upcoming.indexOf(target);
      const batch = at < 0 ? [target] : this.upcoming.slice(at, at + TRAILS_AT_ONCE);
      for (const [number, trail] of await this.context.board.trails(batch)) this.trails.set(number, trail);
    }
    return this.trails.get(target) ?? { events: [] };
  }

  private async fetch(fact: FactName, view: View, facts: Facts): Promise<FactValues[FactName]> {
    const { runs, branches, board } = this.context;
    const record = isHeld(view.entry) ? view.entry.record : undefined;
    const run = record && runOf(record);
    const branch = record?.policy.branch ?? freeRecord(view.entry)?.unharvested?.branch;
    const login = view.issue?.author?.login;

    if (fact === 'trail') return this.trail(view);
    if (fact === 'notices' && view.issue) return board.notices(view.issue.number, view.entry);
    if (fact === 'judge') return (await this.options.judge?.()) ?? false;
    if (fact === 'authorWrites')
      return login !== undefined && this.once(`writes ${login}`, () => board.canWrite(login));
    if (fact === 'run' && run) return this.once(`run ${run.repo} ${run.id}`, () => this.runStatus(run));
    if (fact === 'jobs' && run) return this.once(`jobs ${run.repo} ${run.id}`, () => runs.jobs(run));
    if (fact === 'newerRun' && record?.state === 'handoff') return runs.hasRunSince(record);
    if (fact === 'work' && branch !== undefined)
      return branches.work(branch, record?.state === 'review' ? record.pull : undefined);
    if (fact === 'progress' && record) {
      const { head } = isKnown(facts.work)
        ? facts.work
        : (facts.work = await branches.work(record.policy.branch));
      if (head === undefined) return progressBetween([], []);
      const after = await branches.ownCommits(head);
      if (!after) throw new Error(`GitHub shows ${record.policy.branch}, but not its commits. Try again.`);
      const start = record.chain.head;
      // Where the run began may since have been force-pushed away and collected.
      const before =
        start === head ? after : start === undefined ? undefined : await branches.ownCommits(start);
      return progressBetween(before ?? [], after);
    }
    throw new Error(`${nameOf(view.target)} has no ${fact} to read.`);
  }

  private once<T>(key: string, read: () => Promise<T>): Promise<T> {
    if (!this.fetched.has(key)) this.fetched.set(key, read());
    return this.fetched.get(key) as Promise<T>;
  }

  private isLocal(run: Run): boolean {
    return sameName(run.repo, this.context.repo);
  }

  /** A list can vouch that a run lives, but never that it has ended: a run that it lacks is read by itself. */
  private async runStatus(run: Run): Promise<RunStatus> {
    const { runs } = this.context;
    if (!this.isLocal(run)) return runs.status(run);
    const worthListing = ({ pagesLeft } = this.listed) =>
      pagesLeft > 0 && this.unvouched.size >= Math.max(RUNS_WORTH_A_LIST, pagesLeft);
    while (!this.running.has(run.id) && worthListing()) {
      const pages = this.listed.pages + 1;
      const page = await runs.running(pages).catch(() => ({ runs: [], pagesLeft: 0 }));
      this.listed = { pages, pagesLeft: page.pagesLeft };
      for (const [id, status] of page.runs) {
        this.running.set(id, status);
        this.unvouched.delete(id);
      }
    }
    this.unvouched.delete(run.id);
    return this.running.get(run.id) ?? runs.status(run);
  }
}
