import { DeniedError, messageOf, RefusedError } from '../../protocol/errors.js';
import { USUAL_REF_LAG } from '../../protocol/lag.js';
import { describeRest } from '../../protocol/pool.js';
import { describeReason } from '../../protocol/reason.js';
import type { ClaimRecord, HeldRecord } from '../../protocol/record.js';
import { isFalseStart, outcomeOf, withRunCost, type RunEnd } from '../../protocol/run-end.js';
import { REDISPATCH } from '../../protocol/settle.js';
import { undispatchable, type Step } from '../../protocol/step.js';
import { woken } from '../../protocol/tally.js';
import { nameOf } from '../../protocol/target.js';
import { clip } from '../../protocol/text.js';
import { MINUTE } from '../../protocol/time.js';
import { continuedInPlace, freed, handedOff, inReview } from '../../protocol/transitions.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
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
  if (step.kind === 'review') return { step, record: inReview(record, step.pull, step.reason, now) };
  if (step.kind === 'release') {
    const released = freed(record, step, now);
    const waking = policy.wake === undefined || noWake ? undefined : woken(released, seen);
    return waking ? { step, record: waking, wake: policy.wake } : { step, record: released };
  }
  if (inPlace || !run) {
    return {
      step,
      record: continuedInPlace(record, step.reason, await branchHead(context, seen, policy.branch)),
    };
  }
  if (run.workflow) return { step, record: { ...handedOff(record, run.workflow, step.reason, now), group } };
  const detail = 'the run did not say which workflow to dispatch (GITHUB_WORKFLOW_REF was not set)';
  return recordFor(context, seen, { ...request, step: undispatchable(step, detail) }, end);
}

/** Gives the record that carries a step out, with the run's cost, and with the pool's rest after an outage. */
export async function planStep(context: Context, seen: Seen, request: StepRequest): Promise<PlannedStep> {
  const { step, end = { at: context.now(), outcome: step.reason.outcome } } = request;
  const planned = await recordFor(context, seen, request, end);
  if (outcomeOf(end) !== 'outage') return planned;
  return { ...planned, record: { ...planned.record, rest: await restFor(context, request.record, end) } };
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
  if (wake !== undefined) {
    await dispatchFor(context, seen, { repo: context.repo, file: wake }).catch((error: unknown) => {
      log.warn(`${name} is released, but ${wake} was not woken. ${messageOf(error)}`);
    });
  }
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
    if (!(error instanceof RefusedError) || (bySettler && error instanceof DeniedError)) {
      throw new Error(
        `${name} stays claimed, but its next run may not have started; after ${REDISPATCH / MINUTE} minutes a sweep or next dispatches it again. ${messageOf(error)}`,
        { cause: error },
      );
    }
    const words = clip(error.message.replace(/\.$/, ''), 400);
    const release = undispatchable(step, `${record.workflow.file} cannot be dispatched. ${words}`);
    const giveBack = (current: Seen) => {
      const waiting = stillWaiting(current, record);
      return {
        result: waiting ? release : step,
        write: waiting && freed(waiting.record, release, context.now()),
      };
    };
    const { result, seen: last } = await transact(context, seen.target, giveBack, { seen });
    if (result === release) log.warn(`${name} is released: ${describeReason(release.reason)}.`);
    return { step: result, seen: last };
  }
}
