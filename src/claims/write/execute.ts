import { replyFor, type Told } from '../../protocol/chain/reply.js';
import { afterRework, keepingReview } from '../../protocol/chain/rework.js';
import { isFalseStart, outcomeOf, type RunEnd, withRunCost } from '../../protocol/chain/run-end.js';
import {
  type Release,
  type Review,
  type Step,
  stopChain,
  underBudget,
  undispatchable,
} from '../../protocol/chain/step.js';
import { woken } from '../../protocol/chain/tally.js';
import { DeniedError, messageOf, RefusedError } from '../../protocol/errors.js';
import { afterRun, allowance, LimitError, stoppedBy } from '../../protocol/fleet/limits.js';
import { describeRest } from '../../protocol/fleet/pool.js';
import { describeSettled, REDISPATCH } from '../../protocol/holding/settle.js';
import { shownBy, USUAL_REF_LAG } from '../../protocol/lag.js';
import type { Reason } from '../../protocol/record/reason.js';
import {
  type Count,
  type Entry,
  type HandoffRecord,
  type HeldRecord,
  isHeld,
  type Run,
  sinceOf,
  type Workflow,
} from '../../protocol/record/record.js';
import { continuedInPlace, freed, handedOff, inReview, restated } from '../../protocol/record/transitions.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { clip } from '../../protocol/text.js';
import { MINUTE } from '../../protocol/time.js';
import { required } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { branchHead } from '../read/observe.js';
import { restFor } from '../read/pool.js';
import { memo, poll, waitUntil } from '../waiting.js';
import { sendReply } from './comments.js';
import { type Decide, type Plan, type Reading, transact, type Transacted, type Write } from './transact.js';

export interface StepRequest extends Told {
  record: HeldRecord;
  step: Step;
  /** How the run ended, if the caller knows. */
  end?: RunEnd;
  /** The caller resumes the chain itself. */
  inPlace?: boolean;
  /** The caller is about to take a freed issue itself. */
  noWake?: boolean;
  /** Names the handoffs that go on in one successor. */
  group?: string;
}

/** How a chain ends that the ladder would have continued. Throws if its pull requests cannot be read. */
export function stopped(
  context: Context,
  view: Seen,
  record: HeldRecord,
  reason: Reason,
  count: Count,
): Promise<Step> {
  const facts = new FactLoader(context);
  return required(view, stopChain({ view, record, facts, now: context.now(), reason, count }));
}

type StepPlan = Plan<Step> & Write;

/** The record that ends a chain, whose cost has been added, and the reply that goes with it. */
async function endFor(
  context: Context,
  seen: Seen,
  request: StepRequest,
  end: Release | Review,
): Promise<StepPlan> {
  const now = context.now();
  const { record, noWake } = request;
  const { policy } = record;
  const { 'max-reworks': allowed } = (await context.loadSettings()).settings;
  const budgeted =
    end.kind === 'release'
      ? underBudget(end, seen, record, (await context.fleet.budgets(policy)).issueUsd)
      : end;
  const facts = new FactLoader(context);
  const { tally, step } = await afterRework(
    { view: seen, record, facts, allowed },
    keepingReview(record, budgeted),
  );
  const write =
    step.kind === 'review'
      ? inReview({ ...record, tally }, step, now)
      : freed({ ...record, tally }, step, now);
  const reply = record.state === 'review' ? undefined : replyFor(seen.target, write, request);
  if (step.kind === 'review' || write.state !== 'free') return { result: step, write, reply };
  const waking = policy.wake === undefined || noWake ? undefined : woken(write, seen);
  const { provisionalUntil } = step;
  return { result: step, write: waking ?? write, reply, wake: waking && policy.wake, provisionalUntil };
}

async function recordFor(context: Context, seen: Seen, request: StepRequest, end: RunEnd): Promise<StepPlan> {
  const now = context.now();
  const { step, inPlace, group } = request;
  const isFruitless = step.kind !== 'continue' && step.count !== undefined && step.count !== 'done';
  const record = withRunCost(request.record, end, { free: isFruitless && isFalseStart(request.record, end) });
  const { run, policy } = record;
  if (step.kind !== 'continue') return endFor(context, seen, { ...request, record }, step);
  if (inPlace || !run) {
    const brakes = afterRun(await context.fleet.brakes(policy), request.record, record, now);
    const start = {
      leftUsd: allowance(record, brakes, now),
      head: await branchHead(context, seen, policy.branch),
    };
    return { result: step, write: continuedInPlace(record, step.reason, start), startsRun: true };
  }
  if (run.workflow) {
    const handoff = { ...handedOff(record, run.workflow, step.reason, now), group };
    return { result: step, write: handoff, handoff };
  }
  const detail = 'the run did not say which workflow to dispatch (GITHUB_WORKFLOW_REF was not set)';
  const stop = await stopped(context, seen, request.record, undispatchable(step.reason, detail), 'failure');
  return recordFor(context, seen, { ...request, step: stop }, end);
}

/** The plan that carries a step out, with the run's cost, and with the pool's rest after an outage or a fault. */
export async function planStep(context: Context, seen: Seen, request: StepRequest): Promise<StepPlan> {
  const { step, end = { at: context.now(), outcome: step.reason.outcome } } = request;
  const plan = await recordFor(context, seen, request, end);
  if (outcomeOf(end) !== 'outage' && !end.fault) return plan;
  return { ...plan, write: { ...plan.write, rest: await restFor(context, seen, request.record, end) } };
}

/** The entry, if it is still the handoff that was dispatched for and has no successor. */
export function stillWaiting(
  { entry }: Seen,
  { session, dispatchedAt }: HandoffRecord,
): Entry<HandoffRecord> | undefined {
  const record = entry?.record;
  const same =
    record?.state === 'handoff' && record.session === session && record.dispatchedAt === dispatchedAt;
  return entry && same && !record.successor ? { ...entry, record } : undefined;
}

/**
 * Starts a run for the sake of a record that has just been written. It first waits until every read shows
 * that record: the new run cannot tell a stale read from there being nothing for it, and would take other work.
 * Throws `LimitError` if by then no run may start.
 */
async function dispatchFor(context: Context, { entry }: Seen, workflow: Workflow): Promise<Run | undefined> {
  if (entry) await waitUntil(context, shownBy('refs', sinceOf(entry)));
  context.fleet.forget();
  const policy = isHeld(entry) ? entry.record.policy : undefined;
  const limit = await context.fleet.limit(policy);
  if (limit) throw new LimitError(limit);
  return context.runs.dispatch(workflow);
}

async function dispatchOnce(context: Context, seen: Seen, handoff: HandoffRecord): Promise<Run | undefined> {
  try {
    return await dispatchFor(context, seen, handoff.workflow);
  } catch (error) {
    if (error instanceof RefusedError || error instanceof LimitError) throw error;
    // The answer was lost. A second dispatch could start a second run, so look for the first instead.
    const started = await poll(
      context,
      () => context.runs.hasRunSince(handoff).catch(() => false),
      (found, began) => (found ? undefined : shownBy('runs', began)),
    );
    if (!started) throw error;
    return undefined;
  }
}

/** The successors that have been dispatched, by the group of handoffs that go on in each. */
type Successors = Map<string | undefined, Promise<Run | undefined>>;

/** For the winner of a handoff's swap: starts the successor and binds the claim to it. Gives the target as it then stands. */
export async function dispatchSuccessor(
  context: Context,
  seen: Seen,
  handoff: HandoffRecord,
  successors: Successors = new Map(),
): Promise<Seen> {
  const { group } = handoff;
  const dispatching = successors.get(group) ?? dispatchOnce(context, seen, handoff);
  if (group !== undefined) successors.set(group, dispatching);
  const successor = await dispatching;
  if (!successor) return seen;
  const bind = (current: Seen) => {
    const waiting = stillWaiting(current, handoff);
    return { result: undefined, write: waiting && { ...restated(waiting, 'dispatch'), successor } };
  };
  try {
    return (await transact(context, seen.target, bind, { seen })).seen;
  } catch (error) {
    context.log.warn(
      `${nameOf(seen.target)} could not be bound to run ${successor.id}, so the first run of ${handoff.workflow.file} to ask will take it. ${messageOf(error)}`,
    );
    return seen;
  }
}

/** A plan that has been carried out in full. */
export interface Executed<T> {
  result: T;
  seen: Seen;
  /** How the chain has ended instead, if its successor could not be dispatched. */
  stopped?: Step;
}

interface DispatchOptions {
  /** The writer is not the claim's holder. */
  bySettler?: boolean;
}

/** Ends a chain whose successor GitHub or a limit has refused. After any other failure, a run may have started. */
async function endUndispatched(
  context: Context,
  seen: Seen,
  handoff: HandoffRecord,
  { error, bySettler }: DispatchOptions & { error: unknown },
): Promise<Omit<Executed<unknown>, 'result'>> {
  const { target } = seen;
  // A settler's token may be the only one that lacks the permission, so the handoff waits for another.
  const refused = error instanceof RefusedError && !(bySettler && error instanceof DeniedError);
  if (!refused && !(error instanceof LimitError)) {
    throw new Error(
      `${nameOf(target)} stays claimed, but its next run may not have started; after ${REDISPATCH / MINUTE} minutes a sweep or next dispatches it again. ${messageOf(error)}`,
      { cause: error },
    );
  }
  const words = clip(messageOf(error).replace(/\.$/, ''), 400);
  const [reason, count]: [Reason, Count] =
    error instanceof LimitError
      ? [{ ...handoff.reason, ...stoppedBy(error.limit) }, 'uncounted']
      : [
          undispatchable(handoff.reason, `${handoff.workflow.file} cannot be dispatched. ${words}`),
          'failure',
        ];
  const giveBack: Decide<Step | undefined> = async (current) => {
    const record = stillWaiting(current, handoff)?.record;
    if (!record) return { result: undefined };
    const step = await stopped(context, current, record, reason, count);
    return planStep(context, current, { record, step, noWake: true });
  };
  const { result, seen: last } = await execute(context, target, giveBack, { seen });
  if (result) context.log.warn(describeSettled({ target, settlement: result }).text);
  return { stopped: result, seen: last };
}

/** Performs what a plan leaves to the winner of its swap: the reply, the wake, the wait for a rest to show, and the successor. */
async function dispatch<T>(
  context: Context,
  { result, seen, write, reply, wake, handoff }: Transacted<T>,
  { successors, ...options }: DispatchOptions & { successors?: Successors },
): Promise<Executed<T>> {
  const { log, repo } = context;
  if (reply) await sendReply(context, reply, write === undefined);
  if (wake !== undefined) {
    // A failure only warns, since the next schedule finds the issue.
    await dispatchFor(context, seen, { repo, file: wake }).catch((error: unknown) => {
      log[error instanceof LimitError ? 'info' : 'warn'](
        `${nameOf(seen.target)} is released, but ${wake} was not woken. ${messageOf(error)}`,
      );
    });
  }
  if (write?.rest) {
    log.info(describeRest(write.rest));
    // A worker that asks again at once must see the rest.
    await context.runtime.sleep(USUAL_REF_LAG);
  }
  if (!handoff) return { result, seen };
  try {
    return { result, seen: await dispatchSuccessor(context, seen, handoff, successors) };
  } catch (error) {
    return { result, ...(await endUndispatched(context, seen, handoff, { ...options, error })) };
  }
}

/** The executor. It performs a decision's effects in a fixed order: labels, record, comment, reply, wake, successor. */
export async function execute<T>(
  context: Context,
  target: Target,
  decide: Decide<T>,
  options: Reading & DispatchOptions = {},
): Promise<Executed<T>> {
  return dispatch(context, await transact(context, target, decide, options), options);
}

/**
 * The same for several targets, of which one that fails does not stop the rest. Every record is written before any
 * run is dispatched, so that a shared successor finds them all. The function given back answers or throws for each.
 */
export async function executeAll<T>(
  context: Context,
  targets: Target[],
  write: (target: Target) => Promise<Transacted<T>>,
  options: DispatchOptions = {},
): Promise<(target: Target) => Promise<Executed<T>>> {
  const successors: Successors = new Map();
  const written = memo(write);
  const executed = memo(async (target: Target) =>
    dispatch(context, await written(target), { ...options, successors }),
  );
  for (const target of targets) await written(target).catch(() => undefined);
  // A dispatch waits for its own record to show, so the last record's wait serves for all.
  for (const target of targets.toReversed()) await executed(target).catch(() => undefined);
  return executed;
}
