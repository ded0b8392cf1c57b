import { isTampered } from '../../protocol/backlog/admission.js';
import { type Dependencies, mayHaveDependencies } from '../../protocol/backlog/dependencies.js';
import type { Remark } from '../../protocol/chain/feedback.js';
import { openQuestion } from '../../protocol/chain/question.js';
import type { HeldError } from '../../protocol/errors.js';
import type { Facts } from '../../protocol/facts.js';
import type { Caller } from '../../protocol/holding/authority.js';
import { labelState, type LabelState } from '../../protocol/holding/labels.js';
import { refusal } from '../../protocol/holding/refusal.js';
import { settle, type Settlement } from '../../protocol/holding/settle.js';
import {
  type Chain,
  type HandoffRecord,
  type HeldRecord,
  isHeld,
  type Policy,
  type Run,
  runOf,
} from '../../protocol/record/record.js';
import { orUnknown, type Unknown } from '../../protocol/unknown.js';
import type { Author, Issue, IssueEvent, View } from '../../protocol/view.js';
import { type Context, selectionTerms, settlingTerms } from '../context.js';
import { isSeen } from '../ports.js';
import { Batch, memo, Upcoming } from './batch.js';
import { readDependencies } from './dependencies.js';
import { FootprintLoader, type FootprintOptions } from './footprints.js';
import { archivedBefore } from './observe.js';
import { RunStatuses } from './run-statuses.js';
import { byCollaborators } from './writers.js';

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

  async archivedSpend(view: View): Promise<number | undefined> {
    return (await archivedBefore(this.context, view))?.tally.usd;
  }

  async reply(view: View): Promise<string | undefined> {
    const { remarks } = await byCollaborators(this.context.writers, await this.replies.get(view));
    return remarks[0]?.author?.login;
  }

  async tampered(view: View, { startedAt }: Chain): Promise<boolean> {
    const { issue } = view;
    return (
      issue !== undefined &&
      isTampered({ ...view, issue }, startedAt, this, await selectionTerms(this.context))
    );
  }

  async authorWrites(author: Author, { sparing }: { sparing?: boolean }): Promise<boolean> {
    const { writers } = this.context;
    return !(sparing && (await writers.isDear(author))) && writers.has(author.login);
  }
}
