import { DeniedError, messageOf, RefusedError } from '../protocol/errors.js';
import type { Step } from '../protocol/ladder.js';
import type { ClaimRecord, HeldRecord } from '../protocol/record.js';
import { REDISPATCH } from '../protocol/settle.js';
import { nameOf } from '../protocol/target.js';
import { clip } from '../protocol/text.js';
import { MINUTE } from '../protocol/time.js';
import { continuedInPlace, freed, handedOff, inReview, woken } from '../protocol/transitions.js';
import type { Context } from './context.js';
import { dispatchSuccessor, stillWaiting } from './handoff.js';
import { branchHead } from './observe.js';
import type { Seen } from './ports.js';
import { transact } from './transact.js';

/** A step of the ladder or a release, with the record that carries it out. */
export interface Move {
  step: Step;
  record: ClaimRecord;
  /** A workflow to dispatch once the release is recorded. */
  wake?: string;
}

export interface MoveOptions {
  /** The caller resumes the chain itself. */
  inPlace?: boolean;
  /** The caller is about to take a freed issue itself. */
  noWake?: boolean;
}

export async function planMove(
  context: Context,
  seen: Seen,
  { record, step, inPlace, noWake }: MoveOptions & { record: HeldRecord; step: Step },
): Promise<Move> {
  if (step.kind === 'review') return { step, record: inReview(record, step.pull, step.why) };
  if (step.kind === 'release') {
    const free = freed(record, step, context.now());
    const waking = record.policy.wake === undefined || noWake ? undefined : woken(free, seen);
    return waking ? { step, record: waking, wake: record.policy.wake } : { step, record: free };
  }
  if (inPlace || !record.run) {
    return {
      step,
      record: continuedInPlace(record, step.why, await branchHead(context, seen, record.policy.branch)),
    };
  }
  if (record.run.workflow)
    return { step, record: handedOff(record, record.run.workflow, step.why, context.now()) };
  const why = `${step.why}, but the run did not say which workflow to dispatch (GITHUB_WORKFLOW_REF was not set)`;
  return planMove(context, seen, { record, step: { kind: 'release', why, count: 'failure' }, noWake });
}

/** What the winner of a move's swap, and nobody else, still has to do. Gives the step as it turned out. */
export async function followUp(
  context: Context,
  seen: Seen,
  { step, record, wake }: Move,
  { bystander = false } = {},
): Promise<Step> {
  if (wake !== undefined) {
    await context.runs.dispatch({ repo: context.repo, file: wake }).catch((error: unknown) => {
      context.report.warn(
        `${nameOf(seen.target)} is released, but ${wake} was not woken. ${messageOf(error)}`,
      );
    });
  }
  if (record.state !== 'handoff') return step;
  try {
    await dispatchSuccessor(context, seen, record);
    return step;
  } catch (error) {
    // That a sweep or another workflow may not dispatch does not mean that nobody may.
    if (!(error instanceof RefusedError) || (bystander && error instanceof DeniedError)) {
      throw new Error(
        `${nameOf(seen.target)} stays claimed, but its next run may not have started; after ${REDISPATCH / MINUTE} minutes a sweep or next dispatches it again. ${messageOf(error)}`,
        { cause: error },
      );
    }
    const why = `${step.why}, but ${record.workflow.file} cannot be dispatched. ${clip(error.message.replace(/\.$/, ''), 400)}`;
    const release: Step = { kind: 'release', why, count: 'failure' };
    const giveBack = (current: Seen) => {
      const waiting = stillWaiting(current, record);
      return waiting
        ? { result: release, write: freed(waiting.record, release, context.now()) }
        : { result: step };
    };
    const { result } = await transact<Step>(context, seen.target, giveBack, { seen });
    if (result === release) context.report.warn(`${nameOf(seen.target)} is released: ${why}.`);
    return result;
  }
}
