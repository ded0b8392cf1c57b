import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Claim } from '../claims/write/acquire.js';
import type { Delivery } from '../protocol/chain/delivery.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { MINUTE, SECOND } from '../protocol/time.js';
import { makeScratch } from './agent-environment.js';
import type { Preset } from './agents/preset.js';
import { promptFor } from './agents/prompt.js';
import { brief } from './brief.js';
import { ChainLog } from './chain-log.js';
import { NotBegunError, superviseChain, type ChainEnd, type Turn } from './chain.js';
import { describeOccupant, lockFolder } from './folder-lock.js';
import type { Variables } from './git/command.js';
import { watchCheckout } from './git/progress.js';
import { askJudge } from './judge.js';
import { Launch } from './launch.js';
import { logAbout, type Supervision } from './supervision.js';
import { Workplace, type Site } from './workplace.js';

/** An earlier holder's agent on this machine is stopped within two minutes of losing the claim. */
const WORKTREE_PATIENCE = 5 * MINUTE;
/** A job that is cancelled is killed 10 seconds after its first signal, and the push needs most of those. */
const GRACE_IN_A_RUN = 1.5 * SECOND;

/** What every chain of one `work` is given to do. */
export interface Job {
  site: Site;
  /** An agent with the user's own arguments, or else a whole command. */
  preset?: Preset;
  argv: string[];
  instructions?: string;
  judge?: string;
  /** The agent's environment, and what a claim adds to it. */
  env: Variables;
  variables(claim: Claim): Variables;
  /** A chain that goes on is handed to a successor run. */
  handsOff: boolean;
  /** The agent's activity is passed on as messages, since no one could read the log file afterwards. */
  echo: boolean;
}

export interface Worked extends Partial<ChainEnd> {
  target: Target;
  session: string;
  delivery?: Delivery;
  logPath: string;
}

/** One claim's chain under `work`, from its worktree to its end. */
export class WorkChain {
  phase: 'checking out' | 'working' | 'saving' = 'checking out';
  readonly logPath: string;
  private readonly claim: Supervision;
  private place: Workplace | undefined;
  private output: ChainLog | undefined;

  constructor(
    private readonly job: Job,
    claim: Supervision,
  ) {
    this.claim = { ...claim, log: logAbout(claim.log, nameOf(claim.target)) };
    this.logPath = job.site.folder.log(claim.target, claim.caller.session);
  }

  /** Reads on in the agent's output, and gives the latest thing that it has said or done. */
  follow({ ended = false } = {}): string {
    const { output, job, claim } = this;
    for (const line of output?.news({ ended }) ?? [])
      if (job.echo) claim.log.info(`${nameOf(claim.target)} | ${line}`);
    return output?.latest ?? '';
  }

  /** Throws `HeldError` if the claim is lost. However it ends, the agent has ended, and its work is pushed or kept. */
  async run(): Promise<Worked> {
    const { claim, logPath } = this;
    const over = () => this.place?.remember({ session: undefined, run: undefined });
    try {
      const end = await superviseChain(claim, (current) => this.prepare(current));
      if (end.finished) {
        over();
        this.output?.note(`${end.finished.decision} (${end.finished.why})`);
      }
      const last = this.output?.latest;
      if (end.code !== 0 && last && !this.job.echo && !claim.interruption.signal)
        claim.log.info(`The agent exited with ${end.code}, after: ${last}`);
      return {
        ...end,
        target: claim.target,
        session: claim.caller.session,
        delivery: this.place?.delivery,
        logPath,
      };
    } catch (error) {
      this.output?.note(messageOf(error));
      if (error instanceof HeldError || (error instanceof NotBegunError && error.givenBack)) over();
      throw error;
    } finally {
      await this.place?.close();
      this.output?.close();
      this.output = undefined;
    }
  }

  private async enter(): Promise<Workplace> {
    const { site, preset } = this.job;
    const { target, caller, interruption, log } = this.claim;
    this.output = new ChainLog(this.logPath, preset);
    const lock = await lockFolder(site.folder.lock(target), {
      patience: WORKTREE_PATIENCE,
      signal: interruption.ever,
    });
    if (!('mark' in lock)) throw new Error(`Its worktree is still in use by ${describeOccupant(lock)}.`);
    this.place = new Workplace(site, target, lock, log);
    this.place.remember({ session: caller.session, run: undefined });
    return this.place;
  }

  /** Checks the branch out, and writes the brief and the prompt. It gives their paths. */
  private async setUp(place: Workplace, current: Claim, { isFirst }: { isFirst: boolean }) {
    const { site, instructions } = this.job;
    const { uplink, interruption, target } = this.claim;
    const text = await uplink.call(
      async (context, abandoned) => {
        if (isFirst) await place.checkOut(context, current, abandoned);
        return brief(context, current);
      },
      { hurry: interruption.twice, impatient: interruption.ever },
    );
    const paths = {
      brief: join(place.scratch, 'brief.md'),
      prompt: join(site.folder.own(target), 'prompt.md'),
    };
    // What is there may be a link that the agent or the branch has made, and must not be written through.
    rmSync(place.scratch, { recursive: true, force: true });
    makeScratch(place.scratch);
    writeFileSync(paths.brief, text);
    writeFileSync(
      paths.prompt,
      promptFor({ instructions, brief: text, briefPath: paths.brief, canAsk: isIssue(target) }),
    );
    return paths;
  }

  private async prepare(current: Claim): Promise<Turn> {
    const { job, claim } = this;
    const { preset, argv: extra, judge } = job;
    const { log, target } = claim;
    const isFirst = !this.place;
    const place = this.place ?? (await this.enter());
    const output = this.output as ChainLog;
    const paths = await this.setUp(place, current, { isFirst });

    const cwd = place.worktree.path;
    const asking = place.question.variables(join(job.site.folder.own(target), 'bin'), job.env);
    const env: Variables = {
      ...job.env,
      ...job.variables(current),
      ...asking,
      CLAIM_BRIEF: paths.brief,
      PWD: cwd,
    };
    const tree = { env, cwd, log, mark: place.lock.mark };
    const { agent, continuation } = current.record.chain;
    const argvOf = (resume?: string) => preset?.argv({ resume, extra, budget: env.CLAIM_BUDGET }) ?? extra;
    const progressed = await watchCheckout(cwd);
    output.note(`Run ${continuation + 1} of ${nameOf(target)}, in ${cwd}`);
    const run = { continuation, start: output.size };
    place.remember({ run });

    let launch: Launch | undefined;
    return {
      start: () => {
        this.phase = 'working';
        return (launch = new Launch({
          ...tree,
          argv: argvOf(),
          resume: preset && agent && { argv: argvOf(agent.id), costUsd: agent.costUsd },
          prompt: paths.prompt,
          output,
          signalGrace: claim.caller.run && GRACE_IN_A_RUN,
        }));
      },
      inspect: async () => {
        this.follow({ ended: true });
        this.phase = 'saving';
        return {
          report: await launch?.report(),
          localProgress: await progressed(),
          question: place.question.read(),
        };
      },
      save: (context, ending, signal) => {
        if (ending.outcome === 'success') place.remember({ run: { ...run, succeeded: true } });
        return place.save(context, claim, ending, signal);
      },
      judge:
        judge === undefined
          ? undefined
          : (signal) => askJudge(judge, { ...tree, signal, stdio: ['ignore', output.fd, output.fd] }),
      handsOff: job.handsOff,
    };
  }
}
