import { HeldError, messageOf } from '../../protocol/errors.js';
import { LimitError, runLimit } from '../../protocol/fleet/limits.js';
import { activeEntry, type Claimant, requireOpen } from '../../protocol/holding/authority.js';
import { type Entry, type HeldRecord, isHeld, sameRun } from '../../protocol/record/record.js';
import { amended, handedOff, restated } from '../../protocol/record/transitions.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { type Claim, claimIn } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { acquire, type Bid } from '../write/acquire.js';
import { ownChain } from '../write/bids.js';
import { dispatchSuccessor, stillWaiting } from '../write/execute.js';
import { type Decide, transact } from '../write/transact.js';

export interface StartInput {
  target: Target;
  caller: Claimant;
  /** The file of a workflow, in a new run of which the work begins. If that cannot be started, the reservation stays. */
  dispatch?: string;
}

async function startHere(context: Context, { target, caller }: StartInput): Promise<Claim> {
  const bid: Bid = (seen, facts) => {
    requireOpen(seen, context.repo);
    return ownChain(context, seen, facts, { caller, state: 'working' });
  };
  const { claim, seen } = await acquire(context, target, bid, { holder: caller });
  if (!claim) throw await new FactLoader(context).refusal(seen, caller);
  return claim;
}

async function startInRun(context: Context, { target, caller }: StartInput, file: string): Promise<Claim> {
  const handOver: Decide<Entry<HeldRecord> | undefined> = async (seen, facts) => {
    requireOpen(seen, context.repo);
    const own = activeEntry(seen, caller);
    if (own?.record.state === 'reserved') {
      const reserved = { ...own.record, policy: amended(own.record.policy, context.flags, target) };
      const limit = runLimit(
        target,
        reserved.tally,
        await context.fleet.brakes(reserved.policy),
        context.now(),
      );
      if (limit) throw new LimitError(limit);
      const workflow = { repo: caller.run?.repo ?? context.repo, file };
      const handoff = handedOff(reserved, workflow, { cause: 'started' }, context.now());
      return { result: own, write: handoff, handoff };
    }
    const { entry } = seen;
    if (own && (!own.record.run || sameRun(own.record.run, caller.run))) {
      throw new HeldError(
        `${nameOf(target)} is not a reservation: its work has begun here, so it cannot be handed to a new run. Go on with it, or end it with finish.`,
      );
    }
    // This is a repeat: the work has gone to a run already, and must not be started twice.
    if (isHeld(entry) && entry.record.session === caller.session && entry.record.state !== 'reserved')
      return { result: undefined };
    throw await facts.refusal(seen, caller);
  };
  const {
    result: reservation,
    handoff: record,
    seen,
  } = await transact(context, target, handOver, { holder: caller });
  if (!reservation || !record) {
    context.log.info(`${nameOf(target)} was started before, so nothing was dispatched.`);
    return claimIn(seen);
  }

  try {
    await dispatchSuccessor(context, seen, record);
  } catch (error) {
    // Should a run have started after all, it finds nothing waiting for it.
    const putBack = (current: Seen) => {
      const write = stillWaiting(current, record) && restated(reservation, 'undo');
      return { result: write !== undefined, write };
    };
    const { result: kept, seen: last } = await transact(context, target, putBack, { seen });
    if (!kept && isHeld(last.entry) && last.entry.record.session === record.session) return claimIn(seen);
    const state = kept ? 'stays reserved' : 'is no longer reserved';
    const Failure = error instanceof LimitError ? HeldError : Error;
    throw new Failure(`${nameOf(target)} ${state}: ${file} could not be started. ${messageOf(error)}`, {
      cause: error,
    });
  }
  return claimIn(seen);
}

/** Begins work that the caller has reserved. Throws `HeldError` if the reservation is no longer the caller's. */
export function start(context: Context, input: StartInput): Promise<Claim> {
  return input.dispatch === undefined
    ? startHere(context, input)
    : startInRun(context, input, input.dispatch);
}
