import type { Context } from '../../claims/context.js';
import { finish, type Finished, type FinishInput } from '../../claims/operations/finish.js';
import { memo } from '../../claims/waiting.js';
import { RateLimitError } from '../../github/rate-limit.js';
import type { Delivery } from '../../protocol/chain/delivery.js';
import { countOf, outcomeOf } from '../../protocol/chain/run-end.js';
import { HeldError, messageOf, RefusedError, UnclearError, UsageError } from '../../protocol/errors.js';
import { commandFor, nameOf } from '../../protocol/target.js';
import { shellWord } from '../../protocol/text.js';
import { MINUTE, SECOND, span } from '../../protocol/time.js';
import type { Lease } from '../lease/lease.js';
import { finishBy } from '../lease/terms.js';
import type { Exit } from './supervise.js';

const FIRST_PAUSE = 2 * SECOND;
const LONGEST_PAUSE = 2 * MINUTE;
/** A failure with no sign of an outage or a limit behind it is probably there to stay, as a missing permission is. */
const UNEXPLAINED_TRIES = 3;

/** A run that has ended, and what is to be done about it. */
export interface EndedRun
  extends Exit, Pick<FinishInput, 'report' | 'localProgress' | 'question' | 'words' | 'fault'> {
  /** Says whether a run that made no progress is worth continuing. It must end soon once `signal` is aborted. */
  judge?: (signal: AbortSignal) => Promise<boolean>;
  /** Saves the run's work before its end is recorded. It is repeated until it returns. */
  deliver?: (
    context: Context,
    options: { success: boolean; signal: AbortSignal },
  ) => Promise<Delivery | undefined>;
  /** A chain that goes on is handed to a successor run. */
  handsOff?: boolean;
}

export interface ChainEnd {
  /** The exit code of the agent's last run. */
  code: number;
  /** It is undefined if the end of a run that failed could not be recorded. */
  finished?: Finished;
  delivery?: Delivery;
  /** The agent seems to have done nothing at all, through no outage or signal. */
  falseStart?: boolean;
}

/** How the run counts, which a signal can change until it has been recorded. */
function verdictOn({ supervisor, caller }: Lease, { outcome, interrupted, report }: EndedRun) {
  const cancelled = supervisor.interruption.ever.aborted && outcome !== 'success' && outcome !== 'skipped';
  return {
    report,
    outcome: cancelled ? 'cancelled' : outcome,
    // In Actions a job's timeout arrives as a signal too, and an issue that always runs into it must end up parked.
    interrupted: interrupted === true || (cancelled && !caller.run),
    hurried: cancelled,
  } as const;
}

/** Repeats an operation until it lands or the claim's window is over. After a signal it tries once more at most. */
async function persistently<T>(
  { supervisor, claim }: Lease,
  operation: (context: Context, abandoned: AbortSignal) => Promise<T>,
  { saves }: { saves: boolean },
): Promise<T> {
  const { gateway, interruption, log } = supervisor;
  const { clock, machine } = gateway;
  const deadline = finishBy(claim, clock.now().earliest);
  // A signal hurries all that is left of these tries, but one that came before them does not.
  const hurry = interruption.next;
  // A first signal asks for the work to be saved, and so does not cut that short.
  const cutShort = saves && !interruption.ever.aborted ? interruption.twice : hurry;
  for (let tries = 0, unexplained = 0; ; tries++) {
    const isLast = interruption.ever.aborted;
    let setback: Error | undefined;
    try {
      const onSetback = (error: Error) => (setback = error);
      return await gateway.call(operation, { hurry: cutShort, impatient: interruption.ever, onSetback });
    } catch (error) {
      if (isLast || [HeldError, UsageError, RefusedError].some((kind) => error instanceof kind)) throw error;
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

/** Delivers a run's work, and then asks the ladder. It fills `end` as it goes, and closes the lease unless the chain goes on here, or its work awaits a check. */
export function recordRun(lease: Lease, run: EndedRun, end: Partial<ChainEnd>): Promise<void> {
  const { claim, caller, supervisor } = lease;
  const { ever: signalled } = supervisor.interruption;
  const { deliver, judge: ask, localProgress, question, words, fault } = run;
  const askOnce = ask && memo(() => ask(signalled));
  const judge = askOnce && (() => askOnce().finally(() => signalled.throwIfAborted()));
  let isRepeat = false;
  const attempt = async (context: Context, signal: AbortSignal) => {
    const success = outcomeOf(verdictOn(lease, run)) === 'success' && question === undefined;
    const continuation = isRepeat ? claim.record.chain.continuation : undefined;
    if (!isRepeat) end.delivery = await deliver?.(context, { success, signal });
    if (end.delivery?.awaitsCheck) return [];
    isRepeat = true;
    const input = {
      target: claim.target,
      caller,
      judge,
      localProgress,
      question,
      words,
      fault,
      continuation,
      inPlace: !run.handsOff,
    };
    return finish(context, { ...input, ...verdictOn(lease, run), delivery: end.delivery });
  };
  return lease.handTo(async () => {
    [end.finished] = await persistently(lease, attempt, { saves: deliver !== undefined });
    if (end.delivery?.awaitsCheck) return claim;
    return end.finished?.claim?.record.state === 'working' ? end.finished.claim : undefined;
  });
}

/** Ends one run of a chain. The chain goes on if the lease is still open afterwards. Throws `HeldError` if the claim is lost. */
export async function endRun(lease: Lease, run: EndedRun): Promise<ChainEnd> {
  const { claim, caller, supervisor } = lease;
  const { log, gateway } = supervisor;
  const count = countOf(claim.record, { ...verdictOn(lease, run), at: gateway.clock.now().latest });
  const end: ChainEnd = { code: run.code, falseStart: count === 'false-start' };
  await recordRun(lease, run, end).catch((error: unknown) => {
    if (error instanceof HeldError) throw error;
    const byHand = commandFor(
      'finish',
      claim.target,
      `--session ${shellWord(caller.session)} --outcome ${run.outcome}`,
    );
    const message = `The end of the run was not recorded. ${messageOf(error)} To record it, run: ${byHand}`;
    // The command's own failure is worth more to its caller than this one, but its success must not hide this.
    if (run.code === 0 && !run.expiry) throw new Error(message, { cause: error });
    log.warn(message);
  });
  if (run.expiry) throw run.expiry;
  if (end.finished) log.info(`${nameOf(claim.target)}: ${end.finished.decision} (${end.finished.why}).`);
  return end;
}

/** A run in which no agent started, and which is not counted against the issue. */
export const NEVER_STARTED = { code: 0, outcome: 'skipped', interrupted: true } as const;

/** The agent could not be made ready. */
export class NotBegunError extends Error {
  constructor(
    message: string,
    readonly givenBack: boolean,
    cause: unknown,
  ) {
    super(message, { cause });
  }
}

/** Awaits a step that comes before the agent. If it fails, that is this machine's fault, so the claim is given back uncounted. */
export async function orGiveBack<T>(lease: Lease, step: Promise<T>): Promise<T> {
  try {
    return await step;
  } catch (cause) {
    if (cause instanceof HeldError) throw cause;
    const { target } = lease.claim;
    const byHand = commandFor('release', target, `--session ${shellWord(lease.caller.session)}`);
    const givenBack = await recordRun(lease, NEVER_STARTED, {}).then(
      () => true,
      () => false,
    );
    const state = givenBack ? 'so it was given back' : `and it is still claimed (run: ${byHand})`;
    throw new NotBegunError(
      `Work on ${nameOf(target)} could not begin, ${state}. ${messageOf(cause)}`,
      givenBack,
      cause,
    );
  }
}
