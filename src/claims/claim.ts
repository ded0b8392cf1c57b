import { isHeld, isVacant } from '../protocol/record.js';
import { isActive, standingOf } from '../protocol/standing.js';
import type { Target } from '../protocol/target.js';
import { begin, retake, type Claim, type Claimant, type Intent } from './acquire.js';
import { afterLosses } from './backoff.js';
import { runFor } from './binding.js';
import type { Context } from './context.js';
import { observe, requireOpen, type ObserveOptions } from './observe.js';
import type { Seen } from './ports.js';
import { refusal } from './refusal.js';
import { settleTarget } from './settle.js';
import { decided } from './unknowns.js';
import { MAX_SWAPS, tooContended } from './transact.js';

/** One attempt on a chain that is the caller's to take. `false` if it is not; undefined if the swap was lost. */
export async function retakeOwn(
  context: Context,
  seen: Seen,
  caller: Claimant,
  state: Intent,
): Promise<Claim | false | undefined> {
  const { entry } = seen;
  if (!isHeld(entry)) return false;
  const { record } = entry;
  const standing = standingOf(record, caller);
  if (standing === 'heir') return retake(context, seen, { record, caller, state, run: caller.run });
  if (standing !== 'holder' || !isActive(record)) return false;
  return retake(context, seen, { record, caller, state, run: await runFor(context, seen, entry, caller) });
}

/** Repeats an attempt on an open target, from a new reading each time, until it does not lose its swap. */
export async function untilWon<T>(
  context: Context,
  { target, holder }: ObserveOptions & { target: Target },
  attempt: (seen: Seen) => Promise<T | undefined>,
): Promise<T> {
  for (let tries = 0; tries < MAX_SWAPS; tries++) {
    await afterLosses(context.runtime, tries);
    const seen = await observe(context, target, { holder });
    requireOpen(context, seen);
    const result = await attempt(seen);
    if (result !== undefined) return result;
  }
  throw tooContended(target);
}

/** Claims or reserves one target, settling whatever stands in the way. Throws `HeldError` if that stays. */
export function claim(
  context: Context,
  target: Target,
  caller: Claimant,
  state: Intent = 'working',
): Promise<Claim> {
  return untilWon(context, { target }, async (first) => {
    const own = await retakeOwn(context, first, caller, state);
    if (own !== false) return own;
    const takesReview = (seen: Seen) => state === 'working' && seen.entry?.record.state === 'review';
    if (takesReview(first)) return begin(context, first, caller, state);

    const { settlement, seen } = await settleTarget(context, target, { seen: first, rival: true });
    const { kind, why } = decided(seen, settlement);
    requireOpen(context, seen);
    if ((isVacant(seen.entry) && kind !== 'manual') || takesReview(seen))
      return begin(context, seen, caller, state);
    // A release that was not the last word, such as one after a refused dispatch: look again.
    if (kind === 'release') return undefined;
    throw await refusal(context, seen, caller, why);
  });
}
