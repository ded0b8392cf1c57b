import { validSettings } from '../../claims/context.js';
import { HeldError, messageOf } from '../../protocol/errors.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { clip } from '../../protocol/text.js';
import { MINUTE } from '../../protocol/time.js';
import { ChainLog } from '../agents/chain-log.js';
import { brief } from '../brief.js';
import { type ChainEnd, endRun, NEVER_STARTED, NotBegunError, orGiveBack } from '../chain/ending.js';
import { watchCheckout } from '../git/progress.js';
import type { CallOptions } from '../lease/gateway.js';
import type { Lease } from '../lease/lease.js';
import { describeLockHolder, lockFolder } from '../processes/folder-lock.js';
import { judgeOf } from '../processes/shell.js';
import { AgentRun } from './agent-run.js';
import { type Attempt, conclusionOf, setupTrouble } from './conclusion.js';
import { ProjectCommands } from './project-commands.js';
import { aboutMerge } from './prompt.js';
import { type Job, Stage } from './stage.js';
import { templateOf } from './template.js';
import { Workplace } from './workplace.js';

/** An earlier holder's agent on this machine is stopped within two minutes of losing the claim. */
const WORKSPACE_PATIENCE = 5 * MINUTE;
/** How often in one run a failed check goes back to the agent. */
const MENDS = 2;

export interface Worked extends Partial<ChainEnd> {
  target: Target;
  session: string;
  logPath: string;
  /** The agent's last words or, if it is a command that has left none, its last line of output. */
  words?: string;
  /** A fault that any issue would meet, with its remedy. */
  trouble?: string;
}

/** One claim's chain under `work`. */
export class WorkChain {
  readonly logPath: string;
  private place: Workplace | undefined;
  private output: ChainLog | undefined;
  private stage: Stage | undefined;
  private template: string | undefined;
  private words = '';
  private trouble: string | undefined;

  constructor(
    private readonly job: Job,
    private readonly lease: Lease,
    readonly worker: number,
  ) {
    this.logPath = job.local.folder.log(lease.claim.target, lease.caller.session);
  }

  /** What it is doing, for a person who is watching. */
  activity(): { phase: string; latest: string } {
    const { output, stage } = this;
    output?.follow();
    return { phase: stage?.phase ?? 'checking out', latest: output?.latest ?? '' };
  }

  /** Throws `HeldError` if the claim is lost. However it ends, the agent has ended, and its work is pushed or kept. */
  async run(): Promise<Worked> {
    const { job, lease, logPath } = this;
    const { log, interruption } = lease.supervisor;
    const over = () => this.place?.remember({ session: undefined, run: undefined });
    try {
      const end = await this.chain();
      if (end.finished) {
        over();
        this.output?.note(`${end.finished.decision} (${end.finished.why})`);
      }
      const { words, trouble } = this;
      if (end.code !== 0 && words && !job.echo && !interruption.signal)
        log.info(`The agent exited with ${end.code}, after: ${clip(words, 2000)}`);
      return { ...end, target: lease.claim.target, session: lease.caller.session, logPath, words, trouble };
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

  /** The whole chain, under one lease: the workspace and `setup`, and then for each run the agent, the check, delivery and the ladder. */
  private async chain(): Promise<ChainEnd> {
    const { job, lease } = this;
    const { stage, project, firstBrief } = await orGiveBack(lease, this.openWorkspace());
    const { place } = stage;
    const ready = await orGiveBack(lease, project.setUp());
    if (ready?.outcome === 'cancelled') return endRun(lease, { ...NEVER_STARTED, expiry: ready.expiry });
    if (ready?.failure && ready.isGeneral) {
      this.trouble = setupTrouble(ready.failure);
      return endRun(lease, { ...NEVER_STARTED, fault: 'setup' });
    }

    for (let isFirst = true; ; isFirst = false) {
      const agent = await orGiveBack(
        lease,
        this.briefAgent(stage, project, isFirst ? firstBrief : undefined),
      );
      const progressed = await watchCheckout(place.folder, job.env);
      let turn = await agent.turn(isFirst ? ready?.failure : undefined);
      let checked = await project.check(agent, turn);
      for (let mends = 0; checked?.failure && mends < MENDS && agent.mayGoOn; mends++) {
        await place.uncommit();
        turn = await agent.turn(checked.failure);
        checked = await project.check(agent, turn);
      }
      const failsOnBase = checked?.failure && (await project.failsOnBase('check'));

      const attempt = { agent, turn, checked, failsOnBase, localProgress: await progressed() };
      let end = await this.end(stage, attempt, { mayCheck: true });
      // The push has joined the work with other commits, or the gate has made a copy of it.
      if (end.delivery?.awaitsCheck) {
        checked = await project.check(agent, turn, end.delivery.head);
        end = await this.end(stage, { ...attempt, checked }, { mayCheck: false });
      }
      if (lease.closed) return end;
      stage.nextRun();
    }
  }

  /** A first signal lets a step end, so that nothing is left half made. */
  private get unlessHurried(): CallOptions {
    const { interruption } = this.lease.supervisor;
    return { hurry: interruption.twice, impatient: interruption.ever };
  }

  private async openWorkspace(): Promise<{ stage: Stage; project: ProjectCommands; firstBrief: string }> {
    const { job, lease } = this;
    const { local, preset, echo } = job;
    const { claim, caller } = lease;
    const { gateway, interruption, log } = lease.supervisor;
    const output = (this.output = new ChainLog(this.logPath, preset, (line) => {
      if (echo) log.info(`${nameOf(claim.target)} | ${line}`);
    }));
    const lock = await lockFolder(local.folder.lock(claim.target), {
      patience: WORKSPACE_PATIENCE,
      signal: interruption.ever,
    });
    if (!('mark' in lock)) throw new Error(`Its workspace is still in use by ${describeLockHolder(lock)}.`);
    const place = (this.place = new Workplace(local, claim.target, lock, log));
    place.remember({ session: caller.session, run: undefined });
    local.folder.endClaiming(caller.session);
    const { setup, check, firstBrief } = await gateway.call(async (context, abandoned) => {
      // An issue that no agent may be told of is found before anything is set up for it.
      const firstBrief = await brief(context, claim);
      await place.checkOut(context, claim, abandoned);
      // A rework's summary is a reply, and no description.
      const { rework, draft } = claim.record.chain;
      if (!rework || draft) this.template = await templateOf(context, (await place.workspace()).tools);
      // With a broken settings file, a check that it names would be passed over.
      return { ...(await validSettings(context)), firstBrief };
    }, this.unlessHurried);
    const stage = (this.stage = new Stage(job, lease, place, output, this.worker));
    return { stage, project: new ProjectCommands(stage, { setup, check }), firstBrief };
  }

  private async briefAgent(stage: Stage, project: ProjectCommands, known?: string): Promise<AgentRun> {
    const { claim, supervisor } = this.lease;
    const text =
      known ?? (await supervisor.gateway.call((context) => brief(context, claim), this.unlessHurried));
    project.install(stage.place.bin);
    const conflicts = await stage.place.conflicts();
    const whole = conflicts ? `${text}\n${aboutMerge(conflicts)}\n` : text;
    return new AgentRun(stage, { brief: whole, check: project.commands.check, template: this.template });
  }

  /** Delivers a run, and asks the ladder. */
  private end(
    { place, output }: Stage,
    attempt: Attempt,
    { mayCheck }: { mayCheck: boolean },
  ): Promise<ChainEnd> {
    const { job, lease, logPath } = this;
    const { caller, supervisor } = lease;
    const { account, except, words, report } = attempt.agent;
    const { run, proposal, trouble } = conclusionOf(job, attempt);
    const question = place.scratch.question();
    const id = report?.agentSessionId;
    this.trouble = trouble;
    this.words = question ?? (words || attempt.agent.lastLine);
    const resume = job.preset && id && `${job.preset.resumeByHand} ${id}`;
    const { startedAt } = lease.claim.record.chain;
    place.keepLastRun({ session: caller.session, startedAt, words: this.words, log: logPath, resume });
    const where = {
      env: attempt.agent.equip(),
      cwd: place.folder,
      mark: place.lock.mark,
      log: supervisor.log,
    };
    return endRun(lease, {
      ...run,
      question,
      handsOff: job.handsOff,
      judge: judgeOf(job.judge, { ...where, stdio: ['ignore', output.fd, output.fd] }),
      deliver: (context, { success, signal }) =>
        place.deliver(
          context,
          { caller, account, except, mayCheck, proposal: success ? proposal : undefined },
          signal,
        ),
    });
  }
}
