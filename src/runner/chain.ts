import type { Context } from '../claims/context.js';
import type { Finished } from '../claims/operations/finish.js';
import type { Claim } from '../claims/write/acquire.js';
import type { Outcome } from '../protocol/chain/agent-report.js';
import { countOf } from '../protocol/chain/run-end.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import type { Run } from '../protocol/record/record.js';
import { commandFor, nameOf } from '../protocol/target.js';
import { shellWord } from '../protocol/text.js';
import { finishSurely, type Closing, type RunEnding } from './finishing.js';
import { Keeper, type Stop } from './keeper.js';
import { exitCodeOf } from './process-tree.js';
import type { Agent, Setting, Supervision } from './supervision.js';

/** What shells exit with when a command cannot be started. */
const NOT_STARTED = 127;

/** One run of an agent, ready to start. */
export interface Turn extends Pick<Closing, 'save' | 'handsOff'> {
  start(): Agent;
  /** What the run has left behind. It is asked once, after the agent has ended. */
  inspect(): Promise<Pick<RunEnding, 'report' | 'localProgress' | 'question'>>;
  /** Says whether a run that made no progress is worth continuing. It must end soon once `signal` is aborted. */
  judge?: (signal: AbortSignal) => Promise<boolean>;
}

export interface ChainEnd {
  /** The exit code of the agent's last run. */
  code: number;
  /** It is undefined if the end of a run that failed could not be recorded. */
  finished?: Finished;
  /** The agent seems to have done nothing at all, through no outage or signal. */
  falseStart?: boolean;
}

interface Exit {
  code: number;
  outcome: Outcome;
  stop?: Stop;
}

/** Runs an operation that may win a claim, and takes charge of the first that it wins. A signal hurries it. */
export async function take<T extends { claims?: Claim[] }>(
  setting: Setting,
  run: Run | undefined,
  operation: (context: Context) => Promise<T>,
): Promise<{ result: T; claim?: Supervision }> {
  const result = await setting.uplink.call(operation, { hurry: setting.interruption.ever });
  const [held] = result.claims ?? [];
  if (!held) return { result };
  const { target, record } = held;
  const caller = { session: record.session, chosen: true, run };
  return { result, claim: { ...setting, target, caller, held } };
}

async function runAgent(claim: Supervision, turn: Turn): Promise<Exit> {
  const { interruption, log } = claim;
  if (interruption.signal) return { code: exitCodeOf(interruption.signal), outcome: 'cancelled' };
  const agent = turn.start();
  const keeper = new Keeper(claim, agent);
  const stopListening = interruption.listen((signal) => agent.stop(signal));
  const code = await agent.ended.catch((error: unknown) => {
    log.warn(`The command could not be started (${messageOf(error)}). Check its name and PATH.`);
  });
  stopListening();
  const interrupted = interruption.ever.aborted;
  const stop = await keeper.close();
  if (code === undefined) return { code: NOT_STARTED, outcome: 'skipped' };
  if (interrupted || (stop && stop.cause !== 'cap')) return { code, outcome: 'cancelled', stop };
  return { code, outcome: stop ? 'timeout' : code === 0 ? 'success' : 'failure', stop };
}

async function endingOf(
  { interruption, caller }: Supervision,
  turn: Turn,
  { outcome, stop }: Exit,
): Promise<() => RunEnding> {
  const left = await turn.inspect();
  let verdict: Promise<boolean> | undefined;
  const { judge: ask } = turn;
  const judge =
    ask &&
    (async () => {
      const goesOn = await (verdict ??= ask(interruption.ever));
      interruption.ever.throwIfAborted();
      return goesOn;
    });
  return () => {
    const cancelled = interruption.ever.aborted && outcome !== 'success' && outcome !== 'skipped';
    // In Actions a job's timeout arrives as a signal too, and an issue that always runs into it must end up parked.
    const byPerson = cancelled && !caller.run;
    const interrupted = byPerson || stop?.cause === 'expired' || stop?.cause === 'closed';
    return { ...left, judge, interrupted, hurried: cancelled, outcome: cancelled ? 'cancelled' : outcome };
  };
}

async function runTurn(claim: Supervision, turn: Turn): Promise<ChainEnd> {
  const { log, target, caller, held, uplink } = claim;
  const exit = await runAgent(claim, turn);
  const { code, stop } = exit;
  if (stop?.cause === 'lost') throw stop.error;
  let finished: Finished | undefined;
  let falseStart: boolean | undefined;
  try {
    const ending = await endingOf(claim, turn, exit);
    falseStart = countOf(held.record, { ...ending(), at: uplink.clock.now().latest }) === 'false-start';
    finished = await finishSurely(claim, { ending, save: turn.save, handsOff: turn.handsOff });
  } catch (error) {
    if (error instanceof HeldError) throw error;
    const byHand = commandFor(
      'finish',
      target,
      `--session ${shellWord(caller.session)} --outcome ${exit.outcome}`,
    );
    const message = `The end of the run was not recorded. ${messageOf(error)} To record it, run: ${byHand}`;
    // The command's own failure is worth more to its caller than this one, but its success must not hide this.
    if (code === 0 && stop?.cause !== 'expired') throw new Error(message, { cause: error });
    log.warn(message);
  }
  if (stop?.cause === 'expired') throw stop.error;
  return { code, finished, falseStart };
}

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

/** Gives back a claim whose agent could not be made ready. That is this machine's fault, so it is not counted against the issue. */
async function giveBack(claim: Supervision, cause: unknown): Promise<never> {
  if (cause instanceof HeldError) throw cause;
  const { target, caller } = claim;
  const byHand = commandFor('release', target, `--session ${shellWord(caller.session)}`);
  const ending = () => ({ outcome: 'skipped', interrupted: true }) as const;
  const givenBack = await finishSurely(claim, { ending }).then(Boolean, () => false);
  const state = givenBack ? 'so it was given back' : `and it is still claimed (run: ${byHand})`;
  throw new NotBegunError(
    `Work on ${nameOf(target)} could not begin, ${state}. ${messageOf(cause)}`,
    givenBack,
    cause,
  );
}

/**
 * Holds a claim while its agent runs, asks the ladder after each run, and starts the agent again for as long
 * as the chain continues. Throws `HeldError` if the claim is lost. However it ends, the agent has ended first.
 */
export async function superviseChain(
  claim: Supervision,
  prepare: (claim: Claim) => Promise<Turn>,
): Promise<ChainEnd> {
  const { target, log } = claim;
  for (;;) {
    const turn = await prepare({ ...claim.held, target }).catch((error: unknown) => giveBack(claim, error));
    const end = await runTurn(claim, turn);
    const { finished } = end;
    if (finished) log.info(`${nameOf(target)}: ${finished.decision} (${finished.why}).`);
    if (finished?.claim?.record.state !== 'working') return end;
  }
}
