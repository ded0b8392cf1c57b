import { HeldError, RefusedError, UsageError } from '../../protocol/errors.js';
import { type Limit, LimitError } from '../../protocol/fleet/limits.js';
import { restRefusal } from '../../protocol/fleet/pool.js';
import { type Claimant, mayBeAwaited, pullRefusal, requireOpen } from '../../protocol/holding/authority.js';
import { whyOf } from '../../protocol/holding/settle.js';
import { describeReason } from '../../protocol/record/reason.js';
import { freeRecord, isHeld, isVacant } from '../../protocol/record/record.js';
import type { ActiveState } from '../../protocol/record/transitions.js';
import { isIssue, nameOf, needsTarget, type Target } from '../../protocol/target.js';
import { type Claim, decided, isClosed, type View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { observe } from '../read/observe.js';
import { restOf } from '../read/pool.js';
import { acquire, type Bid } from '../write/acquire.js';
import { newChain, ownChain } from '../write/bids.js';
import { resume, stopOnArrival, turnAway } from '../write/resume.js';
import { Room } from '../write/room.js';
import { settleTarget } from '../write/settle.js';
import { restOrRedeliver } from './redeliver.js';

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

/** The issues that a pull request is for, by their claims or else by GitHub's links. It serves only an error's words, so it never throws. */
async function issuesOfPull({ fleet, feedback }: Context, pull: number): Promise<number[]> {
  try {
    const claimed = [...(await fleet.records())].flatMap(([target, { record }]) => {
      const own = record.state === 'review' ? record.pull : 'chain' in record ? record.chain.pull : undefined;
      return own === pull && isIssue(target) ? [target] : [];
    });
    return claimed.length > 0 ? claimed : await feedback.closedBy(pull);
  } catch {
    return [];
  }
}

async function take(context: Context, target: Target, caller: Claimant, state: ActiveState): Promise<Claim> {
  const mayBegin = ({ entry }: View) =>
    isVacant(entry) || (state === 'working' && entry?.record.state === 'review');
  const bid: Bid = async (seen, facts) => {
    if (seen.absence === 'pull request') throw pullRefusal(seen, await issuesOfPull(context, Number(target)));
    requireOpen(seen, context.repo);
    const own = await ownChain(context, seen, facts, { caller, state });
    const stop = own && (await stopOnArrival(context, seen, facts, caller));
    if (stop) throw new TurnedAway(`${nameOf(target)} is not resumed: ${describeReason(stop.reason)}.`);
    if (own) return own;
    if (!mayBegin(seen) || (isVacant(seen.entry) && (await facts.label(seen)).kind !== 'absent'))
      return undefined;
    const rest = await restOf(context, caller.run);
    if (rest) throw new HeldError(`${nameOf(target)} is not claimed. ${restRefusal(rest)}`);
    return newChain(context, seen, facts, { caller, state });
  };
  const room = new Room(context);
  const attempt = async (seen: Seen) => {
    // This frees the places of dead holders. The bid then meets any limit that is left.
    if (mayBegin(seen) && !isClosed(seen)) await room.limit(seen);
    return acquire(context, target, bid, { seen });
  };

  const { heads } = await context.fleet.list();
  const known = {
    oid: heads.find((head) => head.target === target)?.oid,
    prefetch: await context.fleet.signals(),
  };
  const read = await observe(context, target, { known });
  const { rest, refusal } = mayBegin(read) ? await restOrRedeliver(context, caller.run) : {};
  if (rest && refusal) throw new RefusedError(`${refusal} ${restRefusal(rest)}`);
  // Work that has only just been delivered must not be paid for again.
  if (!rest && freeRecord(read.entry)?.undelivered && isHeld((await context.fleet.records()).get(target)))
    throw new HeldError(`${nameOf(target)} is not claimed, since its work has just gone to review.`);
  const first = await attempt(read);
  if (first.claim) return first.claim;

  const { settlement, ...settled } = await settleTarget(context, target, { seen: first.seen, rival: true });
  const why = whyOf(decided(settled, settlement));
  const { claim, seen } = await attempt(settled);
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
