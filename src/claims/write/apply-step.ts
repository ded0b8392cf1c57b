import { isFalseStart, outcomeOf, withRunCost, type RunEnd } from '../../protocol/chain/run-end.js';
import { stopChain, undispatchable, type Step } from '../../protocol/chain/step.js';
import { woken } from '../../protocol/chain/tally.js';
import { DeniedError, messageOf, RefusedError } from '../../protocol/errors.js';
import { decided } from '../../protocol/facts.js';
import { afterRun, allowance, stoppedBy, underBudget } from '../../protocol/fleet/budget.js';
import { LimitError } from '../../protocol/fleet/limit.js';
import { describeRest } from '../../protocol/fleet/pool.js';
import { REDISPATCH } from '../../protocol/holding/settle.js';
import { USUAL_REF_LAG } from '../../protocol/lag.js';
import type { Reason } from '../../protocol/record/reason.js';
import type { ClaimRecord, Count, HeldRecord } from '../../protocol/record/record.js';
import { continuedInPlace, freed, handedOff, inReview } from '../../protocol/record/transitions.js';
import { nameOf } from '../../protocol/target.js';
import { clip } from '../../protocol/text.js';
import { MINUTE } from '../../protocol/time.js';
import type { Context } from '../context.js';
import { describeSettled } from '../describe-settled.js';
import type { Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { branchHead } from '../read/observe.js';
import { restFor } from '../read/pool.js';
import { dispatchFor, dispatchSuccessor, stillWaiting, type SharedDispatch } from './handoff.js';
import { transact } from './transact.js';

/** A step, with the record that carries it out. */
export interface PlannedStep {
  step: Step;
  record: ClaimRecord;
  /** A workflow to dispatch once the release is recorded. */
  wake?: string;
}

export interface StepRequest {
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
async function stopped(
  context: Context,
  view: Seen,
  record: HeldRecord,
  reason: Reason,
  count: Count,
): Promise<Step> {
  const step = await new FactLoader(context).decide<Step>(view, (facts) =>
    stopChain({ view, record, facts, now: context.now(), reason, count }),
  );
  return decided(view, step);
}

async function recordFor(
  context: Context,
  seen: Seen,
  request: StepRequest,
  end: RunEnd,
): Promise<PlannedStep> {
  const now = context.now();
  const { step, inPlace, noWake, group } = request;
  const free = step.kind === 'release' && step.count !== 'done' && isFalseStart(request.record, end);
  const record = withRunCost(request.record, end, { free });
  const { run, policy } = record;
  if (step.kind === 'review')
    return { step, record: inReview(record, step.pull, step.reason, now, step.count) };
  if (step.kind === 'release') {
    const { issueUsd } = await context.fleet.budgets(policy);
    const released = freed(record, underBudget(step, seen, record, issueUsd), now);
    const waking = policy.wake === undefined || noWake ? undefined : woken(released, seen);
    return waking ? { step, record: waking, wake: policy.wake } : { step, record: released };
  }
  if (inPlace || !run) {
    const leftUsd = allowance(
      record,
      afterRun(await context.fleet.brakes(policy), request.record, record, now),
      now,
    );
    const head = await branchHead(context, seen, policy.branch);
    return { step, record: continuedInPlace(record, step.reason, { head, leftUsd }) };
  }
  if (run.workflow) return { step, record: { ...handedOff(record, run.workflow, step.reason, now), group } };
  const detail = 'the run did not say which workflow to dispatch (GITHUB_WORKFLOW_REF was not set)';
  const stop = await stopped(context, seen, request.record, undispatchable(step, detail), 'failure');
  return recordFor(context, seen, { ...request, step: stop }, end);
}

/** Gives the record that carries a step out, with the run's cost, and with the pool's rest after an outage. */
export async function planStep(context: Context, seen: Seen, request: StepRequest): Promise<PlannedStep> {
  const { step, end = { at: context.now(), outcome: step.reason.outcome } } = request;
  const planned = await recordFor(context, seen, request, end);
  if (outcomeOf(end) !== 'outage') return planned;
  return {
    ...planned,
    record: { ...planned.record, rest: await restFor(context, seen, request.record, end) },
  };
}

/** Dispatches the workflow that a freed issue wakes. A failure only warns, since the next schedule finds the issue. */
export async function wakeFor(context: Context, seen: Seen, wake: string): Promise<void> {
  await dispatchFor(context, seen, { repo: context.repo, file: wake }).catch((error: unknown) => {
    context.log[error instanceof LimitError ? 'info' : 'warn'](
      `${nameOf(seen.target)} is released, but ${wake} was not woken. ${messageOf(error)}`,
    );
  });
}

export interface FollowUpOptions {
  bySettler?: boolean;
  /** The dispatch that the handoffs of a group share. */
  shared?: SharedDispatch;
}

/**
 * Dispatches the run that a step calls for. Only the winner of the step's swap does this.
 * It gives the step as it turned out, and the target as it then stands.
 */
export async function followUp(
  context: Context,
  seen: Seen,
  { step, record, wake }: PlannedStep,
  { bySettler, shared }: FollowUpOptions = {},
): Promise<{ step: Step; seen: Seen }> {
  const { log } = context;
  const name = nameOf(seen.target);
  if (wake !== undefined) await wakeFor(context, seen, wake);
  if (record.rest) {
    log.info(describeRest(record.rest));
    // A worker that asks again at once must see the rest.
    await context.runtime.sleep(USUAL_REF_LAG);
  }
  if (record.state !== 'handoff') return { step, seen };
  try {
    return { step, seen: await dispatchSuccessor(context, seen, record, shared) };
  } catch (error) {
    // A settler's token may be the only one that lacks the permission, so the handoff waits for another.
    const refused = error instanceof RefusedError && !(bySettler && error instanceof DeniedError);
    if (!refused && !(error instanceof LimitError)) {
      throw new Error(
        `${name} stays claimed, but its next run may not have started; after ${REDISPATCH / MINUTE} minutes a sweep or next dispatches it again. ${messageOf(error)}`,
        { cause: error },
      );
    }
    const words = clip(messageOf(error).replace(/\.$/, ''), 400);
    const [reason, count]: [Reason, Count] =
      error instanceof LimitError
        ? [{ ...step.reason, ...stoppedBy(error.limit) }, 'uncounted']
        : [undispatchable(step, `${record.workflow.file} cannot be dispatched. ${words}`), 'failure'];
    const giveBack = async (current: Seen) => {
      const waiting = stillWaiting(current, record)?.record;
      const stop = waiting && (await stopped(context, current, waiting, reason, count));
      const planned =
        stop && (await planStep(context, current, { record: waiting, step: stop, noWake: true }));
      return { result: stop, write: planned?.record };
    };
    const { result, seen: last } = await transact(context, seen.target, giveBack, { seen });
    if (result) log.warn(describeSettled({ target: seen.target, settlement: result }).text);
    return { step: result ?? step, seen: last };
  }
}
