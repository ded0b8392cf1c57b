import type { Caller } from '../../protocol/authority.js';
import { messageOf, type HeldError } from '../../protocol/errors.js';
import type {
  FactName,
  Facts,
  FactValues,
  IssueEvent,
  Need,
  Progress,
  Undecided,
  Unknown,
  View,
  Work,
} from '../../protocol/facts.js';
import { labelState, type LabelState } from '../../protocol/labels.js';
import { progressBetween } from '../../protocol/progress.js';
import { freeRecord, isHeld, runOf, type HeldRecord } from '../../protocol/record.js';
import { refusal } from '../../protocol/refusal.js';
import { settle, type Settlement } from '../../protocol/settle.js';
import { isIssue, nameOf } from '../../protocol/target.js';
import { termsOf, type Context } from '../context.js';
import type { Seen } from '../ports.js';
import { RunStatuses } from './run-statuses.js';

const EVENTS_AT_ONCE = 25;

export interface FactOptions {
  /** Overrides each claim's window. */
  window?: number;
  judge?: () => Promise<boolean>;
}

type Rule<T> = (facts: Facts) => T | Undecided;

/**
 * Runs the pure rules, and fetches each fact that they ask for. It remembers what it has fetched,
 * so a write must be decided with a new loader, made after the record was read.
 */
export class FactLoader {
  private readonly fetched = new Map<string, Promise<unknown>>();
  private readonly eventsRead = new Map<number, IssueEvent[]>();
  /** The issues whose events may be asked for, in order. */
  private readonly upcoming: number[] = [];
  private readonly statuses: RunStatuses;

  constructor(
    private readonly context: Context,
    private readonly options: FactOptions = {},
  ) {
    this.statuses = new RunStatuses(context);
  }

  /** Announces the views that will be asked about, in order, so that their facts can be fetched in bulk. */
  expect(views: Iterable<View>): void {
    for (const { entry, issue } of views) {
      const run = isHeld(entry) && entry.record.state !== 'review' ? runOf(entry.record) : undefined;
      if (run) this.statuses.expect(run);
      if (issue && (issue.labels.length > 0 || issue.milestone !== undefined))
        this.upcoming.push(issue.number);
    }
  }

  /** Asks a rule until it has what it needs. A read that fails reaches the rule as a value. */
  decide<T extends { kind: string }>(view: View, rule: Rule<T>): Promise<Exclude<T, Undecided> | Unknown> {
    return this.decideWithout([], view, rule) as Promise<Exclude<T, Undecided> | Unknown>;
  }

  /** What settling would do. */
  async assess(view: View): Promise<Settlement | Unknown> {
    return this.decide<Settlement>(view, await this.settling(view));
  }

  /** The same, but it stops, and gives the rule's request, rather than read one of the facts that are spared. */
  async assessWithout(spared: FactName[], view: View): Promise<Settlement | Undecided> {
    return this.decideWithout<Settlement>(spared, view, await this.settling(view));
  }

  async label(view: View): Promise<LabelState | Unknown> {
    const { label } = (await this.context.loadSettings()).settings;
    return this.decide<LabelState>(view, (facts) => labelState(view, facts, label));
  }

  /** The error for a caller that may not have the target. */
  async refusal(view: View, caller: Caller, evidence?: string): Promise<HeldError> {
    return refusal(view, await this.label(view), caller, evidence);
  }

  async events(view: View | Seen): Promise<IssueEvent[]> {
    if ('detail' in view) return view.detail.events;
    const { target } = view;
    if (!isIssue(target)) return [];
    if (!this.eventsRead.has(target)) {
      const at = this.upcoming.indexOf(target);
      const batch = at < 0 ? [target] : this.upcoming.slice(at, at + EVENTS_AT_ONCE);
      for (const [number, events] of await this.context.board.events(batch))
        this.eventsRead.set(number, events);
    }
    return this.eventsRead.get(target) ?? [];
  }

  private async settling(view: View): Promise<Rule<Settlement>> {
    const terms = await termsOf(this.context, this.options.window);
    return (facts) => settle(view, facts, terms);
  }

  private async decideWithout<T extends { kind: string }>(spared: FactName[], view: View, rule: Rule<T>) {
    const facts: Facts = {};
    for (;;) {
      const answer = rule(facts);
      if (answer.kind !== 'need') return answer;
      const need = answer as Need;
      if (spared.includes(need.fact)) return need;
      const value = await this.fetch(need, view).catch((error: unknown) => ({ failed: messageOf(error) }));
      Object.assign(facts, { [need.fact]: value });
    }
  }

  private async fetch({ fact, at }: Need, view: View | Seen): Promise<FactValues[FactName]> {
    const { runs, board } = this.context;
    const { entry, issue } = view;
    const record = isHeld(entry) ? entry.record : undefined;
    const run = record && runOf(record);
    const branch = record?.policy.branch ?? freeRecord(entry)?.unharvested?.branch;
    const login = issue?.author?.login;

    if (fact === 'events') return this.events(view);
    if (fact === 'notices' && issue && at !== undefined) {
      const request = {
        number: issue.number,
        entry,
        at,
        thread: 'detail' in view ? view.detail.thread : undefined,
      };
      return this.once(`notices ${issue.number} ${at}`, () => board.notices(request));
    }
    if (fact === 'judge') return (await this.options.judge?.()) ?? false;
    if (fact === 'authorWrites')
      return login !== undefined && this.once(`writes ${login}`, () => board.canWrite(login));
    if (fact === 'run' && run) return this.once(`run ${run.repo} ${run.id}`, () => this.statuses.of(run));
    if (fact === 'jobs' && run) return this.once(`jobs ${run.repo} ${run.id}`, () => runs.jobs(run));
    if (fact === 'newerRun' && record?.state === 'handoff') return runs.hasRunSince(record);
    if (fact === 'work' && branch !== undefined)
      return this.work(branch, record?.state === 'review' ? record.pull : undefined);
    if (fact === 'progress' && record) return this.progress(record);
    throw new Error(`${nameOf(view.target)} has no ${fact} to read.`);
  }

  private work(branch: string, pull?: number): Promise<Work> {
    return this.once(`work ${branch} ${pull ?? ''}`, () => this.context.branches.work(branch, pull));
  }

  private async progress({ policy, chain }: HeldRecord): Promise<Progress> {
    const { branches } = this.context;
    const { head } = await this.work(policy.branch);
    if (head === undefined) return progressBetween([], []);
    const after = await branches.ownCommits(head);
    if (!after) throw new Error(`GitHub shows ${policy.branch}, but not its commits. Try again.`);
    if (chain.head === undefined || chain.head === head)
      return progressBetween(chain.head ? after : [], after);
    // The commit at which the run began may since have been force-pushed away and collected.
    return progressBetween((await branches.ownCommits(chain.head)) ?? [], after);
  }

  private once<T>(key: string, read: () => Promise<T>): Promise<T> {
    if (!this.fetched.has(key)) this.fetched.set(key, read());
    return this.fetched.get(key) as Promise<T>;
  }
}
