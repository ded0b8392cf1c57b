import { watchCheckout } from '../agents/checkout.js';
import { askJudge } from '../agents/judge.js';
import { exitCodeOf, ProcessGroup } from '../agents/process-group.js';
import { finish, type Finished } from '../claims/operations/finish.js';
import { renew } from '../claims/operations/renew.js';
import type { Claim } from '../claims/write/acquire.js';
import { answer } from '../commands/answer.js';
import { claimCommand } from '../commands/claim.js';
import { agentReport } from '../commands/finish.js';
import type { Command, Invocation, Result } from '../commands/invocation.js';
import { nextCommand } from '../commands/next.js';
import { claimVariables, targetJson } from '../commands/render/claim.js';
import type { Claimant } from '../protocol/authority.js';
import { HeldError, messageOf, UsageError } from '../protocol/errors.js';
import type { Outcome } from '../protocol/outcome.js';
import { nameOf } from '../protocol/target.js';
import { SECOND, span } from '../protocol/time.js';
import { startHeartbeat } from './heartbeat.js';

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** What shells exit with when a command cannot be started. */
const NOT_STARTED = 127;

interface Exit {
  code: number;
  outcome: Outcome;
  /** The claim was lost or could not be renewed, and the command was stopped for it. */
  loss?: Error;
}

/** One chain of a local command: it holds the claim, starts the command, and asks the ladder after each exit. */
class Supervisor {
  private signal: NodeJS.Signals | undefined;
  private group: ProcessGroup | undefined;
  private readonly interrupted = new AbortController();

  constructor(
    private readonly invocation: Invocation,
    private readonly argv: string[],
  ) {}

  readonly forward = (signal: NodeJS.Signals): void => {
    this.signal = signal;
    this.group?.stop(signal);
    this.interrupted.abort();
  };

  async chain(first: Claim): Promise<Result> {
    const { log, identity } = this.invocation;
    const { target } = first;
    const caller = { session: first.record.session, chosen: true, run: identity.run };
    for (let claim = first; ;) {
      const { exit, finished } = await this.turn(claim, caller);
      if (finished) log.info(`${nameOf(target)}: ${finished.decision} (${finished.why}).`);
      if (!finished?.record) {
        return {
          lines: [],
          json: { ...targetJson(target), decision: finished?.decision, exitCode: exit.code },
          exitCode: exit.code,
        };
      }
      claim = { target, record: finished.record };
    }
  }

  private async turn(claim: Claim, caller: Claimant): Promise<{ exit: Exit; finished?: Finished }> {
    const { options, log, connect } = this.invocation;
    const env = { ...this.invocation.env, ...claimVariables(claim) };
    const progressed = await watchCheckout();
    // File times can be coarser than the clock.
    const began = Date.now() - SECOND / 50;
    const exit = await this.execute(claim, caller, env);
    if (exit.loss instanceof HeldError) throw exit.loss;

    const { judge } = options;
    try {
      const [finished] = await finish(connect(), {
        target: claim.target,
        caller,
        inPlace: true,
        outcome: exit.outcome,
        report: await agentReport(this.invocation, began).catch((error: unknown) => {
          log.warn(messageOf(error));
          return undefined;
        }),
        localProgress: await progressed(),
        judge:
          judge === undefined
            ? undefined
            : () => askJudge(judge, { env, log, signal: this.interrupted.signal }),
      });
      if (!exit.loss) return { exit, finished };
    } catch (error) {
      if (!exit.loss && (exit.code === 0 || error instanceof HeldError)) throw error;
      log.warn(messageOf(error));
    }
    if (exit.loss) throw exit.loss;
    return { exit };
  }

  private async execute(claim: Claim, caller: Claimant, env: NodeJS.ProcessEnv): Promise<Exit> {
    const { log, connect } = this.invocation;
    if (this.signal) return { code: exitCodeOf(this.signal), outcome: 'cancelled' };
    const { capMs } = claim.record.policy;

    const stopped: Partial<Exit> = {};
    const stop = (why: string, cause: Partial<Exit>) => {
      log.warn(`Stopping the command: ${why}.`);
      Object.assign(stopped, cause);
      this.group?.stop();
    };
    const stopHeartbeat = startHeartbeat({
      capMs,
      log,
      renew: () => renew(connect(), { target: claim.target, caller }),
      onLoss: (loss) =>
        stop(`${nameOf(claim.target)} is no longer safely held`, { outcome: 'cancelled', loss }),
      onCap: () => stop(`it has reached the session-cap of ${span(capMs)}`, { outcome: 'timeout' }),
    });
    try {
      this.group = new ProcessGroup(this.argv, { env, stdio: 'inherit' });
      const code = await this.group.ended;
      return { code, outcome: code === 0 ? 'success' : 'failure', ...stopped, ...this.interruption() };
    } catch (error) {
      log.warn(`The command could not be started (${messageOf(error)}). Check its name and PATH.`);
      return { code: NOT_STARTED, outcome: 'skipped' };
    } finally {
      this.group = undefined;
      await stopHeartbeat();
    }
  }

  private interruption(): Partial<Exit> {
    return this.signal ? { outcome: 'cancelled' } : {};
  }
}

export function runCommand(argv: string[]): Command {
  return {
    about:
      'Select or claim, hold the claim while a local command runs, and start it again if the ladder continues.',
    target: 'optional',
    options: ['milestone', 'labels', 'dry-run', 'execution-file', 'judge'],
    async perform(invocation) {
      const { target, options, log } = invocation;

      if (target !== undefined && (options.milestone ?? options.labels ?? options['dry-run'])) {
        throw new UsageError('Give run a target or the flags that select one, not both.');
      }
      const supervisor = new Supervisor(invocation, argv);
      // From before the claim, so that a signal at any moment still ends in a release.
      for (const signal of FORWARDED) process.on(signal, supervisor.forward);
      try {
        const taken = await (target === undefined ? nextCommand : claimCommand).perform({
          ...invocation,
          supervised: true,
        });
        const [claim] = taken.claims ?? [];
        if (!claim) return taken;
        await answer(invocation, taken, () =>
          log.info(`claimed ${nameOf(claim.target)} for session ${claim.record.session}`),
        );
        return await supervisor.chain(claim);
      } finally {
        for (const signal of FORWARDED) process.off(signal, supervisor.forward);
      }
    },
  };
}
