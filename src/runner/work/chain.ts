import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentReport } from '../../protocol/chain/agent-report.js';
import { HeldError, messageOf } from '../../protocol/errors.js';
import { isIssue, nameOf, type Target } from '../../protocol/target.js';
import { MINUTE, SECOND } from '../../protocol/time.js';
import type { Claim } from '../../protocol/view.js';
import { ChainLog } from '../agents/chain-log.js';
import { Launch, type LaunchOptions } from '../agents/launch.js';
import type { Preset } from '../agents/preset.js';
import { brief, promptFor } from '../brief.js';
import { type ChainEnd, endRun, NEVER_STARTED, NotBegunError, orGiveBack } from '../chain/ending.js';
import { type Exit, supervise } from '../chain/supervise.js';
import { watchCheckout } from '../git/progress.js';
import type { CallOptions } from '../lease/gateway.js';
import type { Interruption } from '../lease/interruption.js';
import type { Lease } from '../lease/lease.js';
import { describeLockHolder, lockFolder } from '../processes/folder-lock.js';
import { judgeOf } from '../processes/judge.js';
import type { Environment } from '../secrets.js';
import { type LocalClone, Workplace } from './workplace.js';

/** An earlier holder's agent on this machine is stopped within two minutes of losing the claim. */
const WORKSPACE_PATIENCE = 5 * MINUTE;
/** A job that is cancelled is killed 10 seconds after its first signal, and the push needs most of those. */
const GRACE_IN_A_RUN = 1.5 * SECOND;

/** What every chain of one `work` is given to do. */
export interface Job {
  local: LocalClone;
  /** An agent with the user's own arguments, or else a whole command. */
  preset?: Preset;
  argv: string[];
  instructions?: string;
  judge?: string;
  /** The agent's environment, and what a claim adds to it. */
  env: Environment;
  variables(claim: Claim): Environment;
  /** A chain that goes on is handed to a successor run. */
  handsOff: boolean;
  /** The agent's activity is passed on as messages, since no one could read the log file afterwards. */
  echo: boolean;
}

export interface Worked extends Partial<ChainEnd> {
  target: Target;
  session: string;
  logPath: string;
}

/** Writes the brief and the prompt, and gives the options with which the agent's next run starts. */
async function briefAgent(
  job: Job,
  lease: Lease,
  place: Workplace,
  output: ChainLog,
): Promise<LaunchOptions> {
  const { preset, instructions } = job;
  const { gateway, interruption, log } = lease.supervisor;
  const { claim } = lease;
  const extra = [...(await place.prepare(preset)), ...job.argv];
  const text = await gateway.call((context) => brief(context, claim), unlessHurried(interruption));
  const own = job.local.folder.own(claim.target);
  const [briefPath, prompt] = [join(place.scratch, 'brief.md'), join(own, 'prompt.md')];
  // What is there may be a link that the agent or the branch has made, and must not be written through.
  rmSync(place.scratch, { recursive: true, force: true });
  mkdirSync(place.scratch);
  writeFileSync(briefPath, text);
  writeFileSync(prompt, promptFor({ instructions, brief: text, briefPath, canAsk: isIssue(claim.target) }));

  const cwd = place.folder;
  const asking = place.question.variables(join(own, 'bin'), job.env);
  const env: Environment = {
    ...job.env,
    ...job.variables(claim),
    ...asking,
    CLAIM_BRIEF: briefPath,
    PWD: cwd,
  };
  const { agent } = claim.record.chain;
  const argvOf = (resume?: string) => preset?.argv({ resume, extra, budget: env.CLAIM_BUDGET }) ?? extra;
  return {
    ...{ env, cwd, log, prompt, output, mark: place.lock.mark },
    argv: argvOf(),
    resume: preset && agent && { argv: argvOf(agent.id), costUsd: agent.costUsd },
    signalGrace: lease.caller.run && GRACE_IN_A_RUN,
  };
}

/** A shell exits with 126 or 127 for a program that it cannot start. A preset's agent that has started says so before all else. */
function couldNotStart({ preset }: Job, { outcome, code }: Exit, report: AgentReport | undefined): boolean {
  return (
    outcome === 'skipped' ||
    (outcome === 'failure' && !report && (preset !== undefined || code === 126 || code === 127))
  );
}

/** A first signal lets a step end, so that nothing is left half made. */
function unlessHurried(interruption: Interruption): CallOptions {
  return { hurry: interruption.twice, impatient: interruption.ever };
}

/** One claim's chain under `work`. */
export class WorkChain {
  phase: 'checking out' | 'working' | 'saving' = 'checking out';
  readonly logPath: string;
  private place: Workplace | undefined;
  private output: ChainLog | undefined;

  constructor(
    private readonly job: Job,
    private readonly lease: Lease,
  ) {
    this.logPath = job.local.folder.log(lease.claim.target, lease.caller.session);
  }

  /** Reads on in the agent's output, and gives the latest thing that it has said or done. */
  follow({ ended = false } = {}): string {
    const { output, job, lease } = this;
    for (const line of output?.news({ ended }) ?? [])
      if (job.echo) lease.supervisor.log.info(`${nameOf(lease.claim.target)} | ${line}`);
    return output?.latest ?? '';
  }

  /** Throws `HeldError` if the claim is lost. However it ends, the agent has ended, and its work is pushed or kept. */
  async run(): Promise<Worked> {
    const { lease, logPath } = this;
    const { log, interruption } = lease.supervisor;
    const over = () => this.place?.remember({ session: undefined, run: undefined });
    try {
      const end = await this.chain();
      if (end.finished) {
        over();
        this.output?.note(`${end.finished.decision} (${end.finished.why})`);
      }
      const last = this.output?.latest;
      if (end.code !== 0 && last && !this.job.echo && !interruption.signal)
        log.info(`The agent exited with ${end.code}, after: ${last}`);
      return { ...end, target: lease.claim.target, session: lease.caller.session, logPath };
    } catch (error) {
      this.output?.note(messageOf(error));
      if (error instanceof HeldError || (error instanceof NotBegunError && error.givenBack)) over();
      throw error;
    } finally {
      await lease.close();
      await this.place?.close();
      this.output?.close();
      this.output = undefined;
    }
  }

  /** The whole chain, under one lease: the workspace, and then for each run the brief, the agent, delivery and the ladder. */
  private async chain(): Promise<ChainEnd> {
    const { job, lease } = this;
    const { place, output } = await orGiveBack(lease, this.openWorkspace());
    for (;;) {
      const launching = await orGiveBack(lease, briefAgent(job, lease, place, output));
      const progressed = await watchCheckout(place.folder, job.env);
      const { continuation } = lease.claim.record.chain;
      output.note(`Run ${continuation + 1} of ${nameOf(place.target)}, in ${place.folder}`);
      place.remember({ run: { continuation, start: output.size } });

      this.phase = 'working';
      let agent: Launch | undefined;
      const exit = await supervise(lease, () => (agent = new Launch(launching)));
      this.follow({ ended: true });

      this.phase = 'saving';
      const report = await agent?.report();
      const localProgress = await progressed();
      const end = await endRun(lease, {
        ...exit,
        ...(couldNotStart(job, exit, report) &&
          !localProgress && { ...NEVER_STARTED, code: exit.code, fault: 'start' }),
        report,
        localProgress,
        question: place.question.read(),
        deliver: (context, options) => place.deliver(context, lease.caller, options),
        judge: judgeOf(job.judge, { ...launching, stdio: ['ignore', output.fd, output.fd] }),
        handsOff: job.handsOff,
      });
      if (lease.closed) return end;
    }
  }

  private async openWorkspace(): Promise<{ place: Workplace; output: ChainLog }> {
    const { local, preset } = this.job;
    const { claim, caller, supervisor } = this.lease;
    const { gateway, interruption, log } = supervisor;
    const output = (this.output = new ChainLog(this.logPath, preset));
    const lock = await lockFolder(local.folder.lock(claim.target), {
      patience: WORKSPACE_PATIENCE,
      signal: interruption.ever,
    });
    if (!('mark' in lock)) throw new Error(`Its workspace is still in use by ${describeLockHolder(lock)}.`);
    const place = (this.place = new Workplace(local, claim.target, lock, log));
    place.remember({ session: caller.session, run: undefined });
    local.folder.endClaiming(caller.session);
    await gateway.call(
      (context, abandoned) => place.checkOut(context, claim, abandoned),
      unlessHurried(interruption),
    );
    return { place, output };
  }
}
