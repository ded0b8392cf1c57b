import type { Context } from '../claims/context.js';
import { finish, type Finished, type FinishInput } from '../claims/operations/finish.js';
import { renew } from '../claims/operations/renew.js';
import { RateLimitError } from '../github/rate-limit.js';
import { HeldError, messageOf, RefusedError, UnclearError, UsageError } from '../protocol/errors.js';
import type { Entry, HeldRecord } from '../protocol/record/record.js';
import { MINUTE, SECOND, span } from '../protocol/time.js';
import { finishBy } from './lease/terms.js';
import type { Supervision } from './supervision.js';

const FIRST_PAUSE = 2 * SECOND;
const LONGEST_PAUSE = 2 * MINUTE;
/** A failure with no sign of an outage or a limit behind it is probably there to stay, as a missing permission is. */
const UNEXPLAINED_TRIES = 3;

/** How one run of the agent ended. */
export type RunEnding = Pick<
  FinishInput,
  'outcome' | 'interrupted' | 'hurried' | 'report' | 'localProgress' | 'judge' | 'question' | 'delivery'
>;

export interface Closing {
  /** It is asked before each try, since a signal changes it. */
  ending(): RunEnding;
  /** Saves the run's work before its end is recorded, and says how that changes the ending. It is repeated until it returns. */
  save?: (context: Context, ending: RunEnding, abandoned: AbortSignal) => Promise<Partial<RunEnding>>;
  /** A chain that goes on is handed to a successor run. */
  handsOff?: boolean;
}

/**
 * A second `finish` is harmless after a release or a review, but after a continuation it would end the next
 * run too. So a repeat first renews. That swap shows whether the continuation landed, as no read can, and
 * makes sure that it cannot land later.
 */
async function continuedAlready(
  context: Context,
  { target, caller, held }: Supervision,
): Promise<Finished | undefined> {
  const [claim] = await renew(context, { target, caller }).catch((error: unknown) => {
    // The chain has ended, and `finish` will say whether an earlier try ended it.
    if (error instanceof HeldError) return [];
    throw error;
  });
  if (!claim || claim.record.chain.continuation === held.record.chain.continuation) return undefined;
  return {
    target,
    decision: 'continue',
    why: 'an earlier try had landed',
    changed: true,
    claim,
  };
}

/**
 * Records the end of a run, and tries until that lands or the claim's window is over. After a signal it
 * tries once more at most.
 */
export async function finishSurely(claim: Supervision, closing: Closing): Promise<Finished | undefined> {
  const { uplink, interruption, log, target, caller } = claim;
  const { clock, machine } = uplink;
  const deadline = finishBy(claim.held, clock.now().earliest);
  const written: Entry<HeldRecord>[] = [];
  let saved: Partial<RunEnding> | undefined;
  const attempt = async (context: Context, abandoned: AbortSignal) => {
    saved ??= await closing.save?.(context, closing.ending(), abandoned);
    const mayHaveContinued = written.some(
      ({ record }) =>
        record.state === 'working' && record.chain.continuation > claim.held.record.chain.continuation,
    );
    const landed = mayHaveContinued ? await continuedAlready(context, claim) : undefined;
    if (landed) return landed;
    written.length = 0;
    const input = { ...closing.ending(), ...saved, target, caller, inPlace: !closing.handsOff };
    return (await finish(context, input))[0];
  };

  // A signal hurries all that is left of these tries, but one that came before them does not.
  const hurry = interruption.next;
  // A first signal asks for the work to be saved, and so does not cut that short.
  const cutShort = closing.save && !interruption.ever.aborted ? interruption.twice : hurry;
  for (let tries = 0, unexplained = 0; ; tries++) {
    const isLast = interruption.ever.aborted;
    let setback: Error | undefined;
    try {
      const finished = await uplink.call(attempt, {
        hurry: cutShort,
        impatient: interruption.ever,
        onSetback: (error) => (setback = error),
        onWrite: (entry) => written.push(entry),
      });
      if (finished?.claim) claim.held = finished.claim;
      return finished;
    } catch (error) {
      if (
        isLast ||
        error instanceof HeldError ||
        error instanceof UsageError ||
        error instanceof RefusedError
      )
        throw error;
      // The signal may have stopped the judge, which is no failure of GitHub's, so the last try is still worth making.
      if (hurry.aborted && !setback) continue;
      const left = deadline - clock.now().earliest;
      const explained = setback !== undefined || error instanceof UnclearError;
      if (hurry.aborted || left <= 0 || (!explained && ++unexplained === UNEXPLAINED_TRIES)) throw error;

      const backOff = Math.min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** tries) * (0.5 + machine.random());
      const pause = Math.min(left, backOff + (setback instanceof RateLimitError ? setback.wait : 0));
      log.warn(
        `The end of the run is not recorded yet, and will be tried again in ${span(pause)}. ${messageOf(error)}`,
      );
      await clock.sleep(pause, hurry);
    }
  }
}
