import { HeldError, UsageError } from '../../protocol/errors.js';
import { decided } from '../../protocol/facts.js';
import { LimitError, type Limit } from '../../protocol/fleet/limit.js';
import { restRefusal } from '../../protocol/fleet/pool.js';
import { mayBeAwaited, type Claimant } from '../../protocol/holding/authority.js';
import { pullRefusal, requireOpen } from '../../protocol/holding/refusal.js';
import { whyOf } from '../../protocol/holding/settle.js';
import { describeReason } from '../../protocol/record/reason.js';
import { isVacant } from '../../protocol/record/record.js';
import type { ActiveState } from '../../protocol/record/transitions.js';
import { nameOf, needsTarget, type Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import { FactLoader } from '../read/fact-loader.js';
import { restOf } from '../read/pool.js';
import { issuesOfPull } from '../read/pull-issues.js';
import { acquire, type Bid, type Claim } from '../write/acquire.js';
import { newChain, ownChain } from '../write/bids.js';
import { resume, turnAway, whyNotResume } from '../write/resume.js';
import { Room } from '../write/room.js';
import { settleTarget } from '../write/settle.js';

export interface ClaimInput {
  /** With none, a chain that waits for the caller's run is resumed. */
  target?: Target;
  caller: Claimant;
  /** The default is `working`. */
  state?: ActiveState;
}

export type ClaimResult =
  | { kind: 'claimed'; claim: Claim }
  /** `why` names the holder, the pool that is resting or the limit, and the remedy. */
  | { kind: 'held'; why: string; limit?: Limit }
  | { kind: 'no-work' };

/** The chain waits for the caller's run, and must not go on. */
class TurnedAway extends HeldError {}

async function take(context: Context, target: Target, caller: Claimant, state: ActiveState): Promise<Claim> {
  const room = new Room(context);
  const bid: Bid = async (seen, facts) => {
    if (seen.absence === 'pull request') throw pullRefusal(seen, await issuesOfPull(context, Number(target)));
    requireOpen(seen, context.repo);
    const own = await ownChain(context, seen, facts, { caller, state });
    const needless = own && (await whyNotResume(context, seen, facts, caller));
    if (needless) throw new TurnedAway(`${nameOf(target)} is not resumed: ${describeReason(needless)}.`);
    if (own) return own;
    const takesReview = state === 'working' && seen.entry?.record.state === 'review';
    const free = isVacant(seen.entry) && (await facts.label(seen)).kind === 'absent';
    if (!takesReview && !free) return undefined;
    const rest = await restOf(context, caller.run);
    if (rest) throw new HeldError(`${nameOf(target)} is not claimed. ${restRefusal(rest)}`);
    const limit = await room.limit(seen);
    if (limit) throw new LimitError(limit);
    return newChain(context, seen, { caller, state });
  };

  const { heads } = await context.fleet.list();
  const known = {
    oid: heads.find((head) => head.target === target)?.oid,
    prefetch: await context.fleet.signals(),
  };
  const first = await acquire(context, target, bid, { known });
  if (first.claim) return first.claim;

  const { settlement, ...settled } = await settleTarget(context, target, { seen: first.seen, rival: true });
  const why = whyOf(decided(settled, settlement));
  const { claim, seen } = await acquire(context, target, bid, { seen: settled });
  if (claim) return claim;
  throw await new FactLoader(context).refusal(seen, caller, seen.entry === settled.entry ? why : undefined);
}

/** Claims or reserves one target, settling whatever stands in the way. */
export async function claim(
  context: Context,
  { target, caller, state = 'working' }: ClaimInput,
): Promise<ClaimResult> {
  if (target === undefined) {
    if (state === 'reserved' || !mayBeAwaited(caller))
      throw new UsageError(needsTarget(state === 'reserved' ? 'reserve' : 'claim'));
    const { value: resumed } = await resume(context, caller, await context.fleet.list()).next();
    return resumed ? { kind: 'claimed', claim: resumed } : { kind: 'no-work' };
  }
  try {
    return { kind: 'claimed', claim: await take(context, target, caller, state) };
  } catch (error) {
    if (caller.run && (error instanceof LimitError || error instanceof TurnedAway))
      await turnAway(context, target, caller);
    if (error instanceof LimitError) {
      return { kind: 'held', why: `${nameOf(target)} is not claimed. ${error.message}`, limit: error.limit };
    }
    if (error instanceof HeldError) return { kind: 'held', why: error.message };
    throw error;
  }
}
