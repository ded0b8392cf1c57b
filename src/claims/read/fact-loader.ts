import { tampering } from '../../protocol/backlog/admission.js';
import { mayHaveDependencies, type Dependencies } from '../../protocol/backlog/dependencies.js';
import type { Remark } from '../../protocol/chain/feedback.js';
import { openQuestion } from '../../protocol/chain/question.js';
import { DeniedError, messageOf, type HeldError } from '../../protocol/errors.js';
import type { FactName, Facts, FactValues, Need, Undecided, Unknown } from '../../protocol/facts.js';
import { exclusiveLabelsOn } from '../../protocol/fleet/places.js';
import type { Caller } from '../../protocol/holding/authority.js';
import { labelState, type LabelState } from '../../protocol/holding/labels.js';
import { refusal } from '../../protocol/holding/refusal.js';
import { settle, type Settlement } from '../../protocol/holding/settle.js';
import { isHeld, runOf, type Chain } from '../../protocol/record/record.js';
import { nameOf } from '../../protocol/target.js';
import type { IssueEvent, Notices, View } from '../../protocol/view.js';
import { termsOf, type Context } from '../context.js';
import type { Seen } from '../ports.js';
import { archivedBefore } from './archived.js';
import { Batch, Upcoming } from './batch.js';
import { byCollaborators } from './collaborators.js';
import { readDependencies } from './dependencies.js';
import { RunStatuses } from './run-statuses.js';
import { WorkLoader } from './work-loader.js';
import { Writers } from './writers.js';

const EVENTS_AT_ONCE = 25;
const QUESTIONS_AT_ONCE = 50;
const DEPENDENCIES_AT_ONCE = 100;

export interface FactOptions {
  /** Overrides each claim's window. */
  window?: number;
  judge?: () => Promise<boolean>;
  /** Let other branches name a key too. */
  keysByName?: boolean;
}

type Rule<T> = (facts: Facts) => T | Undecided;

const issuesOf = (views: View[]) => views.flatMap(({ issue }) => issue ?? []);

/**
 * Runs the pure rules, and fetches each fact that they ask for. It remembers what it has fetched,
 * so a write must be decided with a new loader, made after the record was read.
 */
export class FactLoader {
  readonly writers: Writers;
  readonly branches: WorkLoader;
  private readonly upcoming = new Upcoming();
  private readonly runs: RunStatuses;
  private readonly eventBatch: Batch<IssueEvent[]>;
  private readonly dependencies: Batch<Dependencies>;
  private readonly replies: Batch<Remark[]>;
  private readonly notices = new Map<string, Promise<Notices>>();

  constructor(
    private readonly context: Context,
    private readonly options: FactOptions = {},
  ) {
    this.runs = new RunStatuses(context);
    this.writers = new Writers(context);
    this.branches = new WorkLoader(context, this.upcoming, { ...options, canWrite: this.writers.has });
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
    this.dependencies = new Batch(this.upcoming, {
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

  /** Asks a rule until it has what it needs. A read that fails reaches the rule as a value. */
  decide<T extends { kind: string }>(view: View, rule: Rule<T>): Promise<Exclude<T, Undecided> | Unknown> {
    return this.decideWithout([], view, rule) as Promise<Exclude<T, Undecided> | Unknown>;
  }

  /** The same, but it stops, and gives the rule's request, rather than read one of the facts that are spared. */
  async decideWithout<T extends { kind: string }>(
    spared: FactName[],
    view: View,
    rule: Rule<T>,
  ): Promise<T | Undecided> {
    const facts: Facts = {};
    for (;;) {
      const answer = rule(facts);
      if (answer.kind !== 'need') return answer;
      const need = answer as Need;
      if (spared.includes(need.fact)) return need;
      const value = await this.fetch(need, view).catch((error: unknown) => ({
        failed: messageOf(error),
        denied: error instanceof DeniedError,
      }));
      Object.assign(facts, { [need.fact]: value });
    }
  }

  /** What settling would do. */
  async assess(view: View): Promise<Settlement | Unknown> {
    return this.decide<Settlement>(view, await this.settling(view));
  }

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
    return view.issue ? this.eventBatch.get(view) : [];
  }

  /** Whether an outsider has changed the issue since a chain began. Throws if that cannot be told. */
  async isTampered(view: View | Seen, { startedAt }: Chain): Promise<boolean> {
    const { issue } = view;
    if (!issue) return false;
    const { settings } = await this.context.loadSettings();
    const { viewer } = await this.context.board.repository();
    const state = await this.decide(view, (facts) =>
      tampering(issue, startedAt, facts, { settings, viewer }),
    );
    if (state.kind === 'unknown') throw new Error(state.why);
    return state.kind === 'tampered';
  }

  private async settling(view: View): Promise<Rule<Settlement>> {
    const terms = await termsOf(this.context, this.options.window);
    return (facts) => settle(view, facts, terms);
  }

  private async fetch({ fact, at }: Need, view: View | Seen): Promise<FactValues[FactName]> {
    const { runs, board, fleet } = this.context;
    const { entry, issue } = view;
    const record = isHeld(entry) ? entry.record : undefined;
    const run = record && runOf(record);

    if (fact === 'events') return this.events(view);
    if (fact === 'allEvents' && issue) return board.allEvents(issue.number);
    if (fact === 'notices' && issue && at !== undefined) {
      const thread = 'detail' in view ? view.detail.thread : undefined;
      const key = `${issue.number} ${at}`;
      const notices = this.notices.get(key) ?? board.notices({ number: issue.number, entry, at, thread });
      this.notices.set(key, notices);
      return notices;
    }
    if (fact === 'dependencies' && issue) return this.dependencies.get(view);
    if (fact === 'authorWrites') return issue?.author !== undefined && this.writers.has(issue.author.login);
    if (fact === 'brakes') return fleet.brakes(record?.policy);
    if (fact === 'archivedSpend') return { usd: (await archivedBefore(this.context, view))?.tally.usd };
    if (fact === 'occupants')
      return fleet.occupants(exclusiveLabelsOn(view, (await this.context.loadSettings()).settings));
    if (fact === 'tampered' && record) return this.isTampered(view, record.chain);
    if (fact === 'reply') {
      const { remarks } = await byCollaborators(this.writers, await this.replies.get(view));
      return { by: remarks[0]?.author?.login };
    }
    if (fact === 'judge') return (await this.options.judge?.()) ?? false;
    if (fact === 'run' && run) return this.runs.status(run);
    if (fact === 'jobs' && run) return this.runs.jobs(run);
    if (fact === 'newerRun' && record?.state === 'handoff') return runs.hasRunSince(record);
    if (fact === 'work' || fact === 'unharvested' || fact === 'lastPush') return this.branches[fact](view);
    if (fact === 'progress' && record) return this.branches.progress(view, record);
    if (fact === 'anyPush' && record) return this.branches.anyPush(record);
    throw new Error(`${nameOf(view.target)} has no ${fact} to read.`);
  }
}
