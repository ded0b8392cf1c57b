import { HeldError, messageOf } from '../protocol/errors.js';
import { isHeld, sameRun, type Entry, type HeldRecord } from '../protocol/record.js';
import { nameOf, type Target } from '../protocol/target.js';
import { amended, handedOff, restated } from '../protocol/transitions.js';
import type { Claim, Claimant } from './acquire.js';
import { retakeOwn, untilWon } from './claim.js';
import type { Context } from './context.js';
import { dispatchSuccessor, stillWaiting } from './handoff.js';
import { requireOpen } from './observe.js';
import type { Seen } from './ports.js';
import { activeEntry, refusal } from './refusal.js';
import { transact, type Plan } from './transact.js';

/** Go: the caller begins the work that it reserved. */
export function start(context: Context, target: Target, caller: Claimant): Promise<Claim> {
  return untilWon(context, { target, holder: caller }, async (seen) => {
    const own = await retakeOwn(context, seen, caller, 'working');
    if (own === false) throw await refusal(context, seen, caller);
    return own;
  });
}

/** Go, in a new run of `file`. If that cannot be started, the reservation stays. */
export async function startInRun(
  context: Context,
  target: Target,
  caller: Claimant,
  file: string,
): Promise<Claim> {
  const handOver = async (
    seen: Seen,
  ): Promise<Plan<{ record: HeldRecord; reservation?: Entry<HeldRecord> }>> => {
    requireOpen(context, seen);
    const own = activeEntry(seen, caller);
    if (own?.record.state === 'reserved') {
      const reserved = { ...own.record, policy: amended(own.record.policy, context.flags, target) };
      const record = handedOff(
        reserved,
        { repo: caller.run?.repo ?? context.repo, file },
        'started',
        context.now(),
      );
      return { result: { record, reservation: own }, write: record };
    }
    const { entry } = seen;
    if (own && (!own.record.run || sameRun(own.record.run, caller.run))) {
      throw new HeldError(
        `${nameOf(target)} is not a reservation: its work has begun here, so it cannot be handed to a new run. Go on with it, or end it with finish.`,
      );
    }
    // A repeat: the work has gone to a run already, and must not be started twice.
    if (isHeld(entry) && entry.record.session === caller.session && entry.record.state !== 'reserved') {
      context.report.info(`${nameOf(target)} was started before, so nothing was dispatched.`);
      return { result: { record: entry.record } };
    }
    throw await refusal(context, seen, caller);
  };
  const { result, seen } = await transact(context, target, handOver, { holder: caller });
  const { record, reservation } = result;
  if (!reservation || record.state !== 'handoff') return { target, record };

  try {
    await dispatchSuccessor(context, seen, record);
  } catch (error) {
    // Should a run have started after all, it finds nothing waiting for it.
    const putBack = (current: Seen) => {
      const write = stillWaiting(current, record) && restated(reservation, 'undo');
      return { result: write !== undefined, write };
    };
    const { result: kept, seen: last } = await transact(context, target, putBack, { seen });
    if (!kept && isHeld(last.entry) && last.entry.record.session === record.session)
      return { target, record };
    const state = kept ? 'stays reserved' : 'is no longer reserved';
    throw new Error(`${nameOf(target)} ${state}: ${file} could not be started. ${messageOf(error)}`, {
      cause: error,
    });
  }
  return { target, record };
}
