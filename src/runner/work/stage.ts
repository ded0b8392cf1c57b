import { SECOND } from '../../protocol/time.js';
import type { Claim } from '../../protocol/view.js';
import type { ChainLog } from '../agents/chain-log.js';
import { Launch, type LaunchOptions } from '../agents/launch.js';
import type { Preset } from '../agents/preset.js';
import { type Exit, supervise } from '../chain/supervise.js';
import type { Lease } from '../lease/lease.js';
import type { Environment } from '../secrets.js';
import type { LocalClone, Workplace } from './workplace.js';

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

/** Runs a chain's processes in its workspace, one at a time: under its lease, into its log, and within the run's one `session-cap`. */
export class Stage {
  /** What the live line says that it is doing. */
  phase = 'checking out';
  private began: number;

  constructor(
    readonly job: Job,
    readonly lease: Lease,
    readonly place: Workplace,
    readonly output: ChainLog,
    readonly worker: number,
  ) {
    this.began = lease.safeTime;
  }

  get hasTime(): boolean {
    const { safeTime, claim } = this.lease;
    return safeTime - this.began < claim.record.policy.capMs;
  }

  /** The chain's next run has a whole `session-cap` again. */
  nextRun(): void {
    this.began = this.lease.safeTime;
  }

  /** `launch` is undefined if a signal or the end of the lease came first. Throws `HeldError` if the claim is lost. */
  async supervise(
    phase: string,
    options: Pick<LaunchOptions, 'argv' | 'env' | 'input' | 'resume' | 'endsWithResult'>,
  ): Promise<{ exit: Exit; launch?: Launch }> {
    const { lease, place, output } = this;
    const where = { cwd: place.folder, mark: place.lock.mark, log: lease.supervisor.log, output };
    let launch: Launch | undefined;
    const start = () =>
      (launch = new Launch({ ...options, ...where, signalGrace: lease.caller.run && GRACE_IN_A_RUN }));
    this.phase = phase;
    output.note(`Run ${lease.claim.record.chain.continuation + 1}: ${phase}, in ${place.folder}`);
    const exit = await supervise(lease, start, this.began).finally(() => (this.phase = 'saving'));
    return { exit, launch };
  }
}
