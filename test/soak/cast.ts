import { RepoQueue } from '../../src/app/queue.js';
import { listen } from '../../src/app/webhooks.js';
import type { Context } from '../../src/claims/context.js';
import { settleChanges } from '../../src/claims/operations/settle-changes.js';
import { pause, resume } from '../../src/claims/operations/pause.js';
import { release } from '../../src/claims/operations/release.js';
import { retry } from '../../src/claims/operations/retry.js';
import { sweep } from '../../src/claims/operations/sweep.js';
import { HeldError, messageOf } from '../../src/protocol/errors.js';
import type { GivenSettings } from '../../src/protocol/settings.js';
import type { Target } from '../../src/protocol/target.js';
import { HOUR, MINUTE, SECOND } from '../../src/protocol/time.js';
import type { Run } from '../simulator/index.js';
import type { Delivery } from '../simulator/wire/outbox.js';
import { LABEL, type Referee } from './referee.js';
import type { Operation, Process, Stage } from './stage.js';
import { Worker, WORKFLOW } from './workers.js';

type Replica = (delivery: Delivery) => void;

/** Everyone in a history but the workers themselves: App replicas, sweeps, a person, and GitHub's own scheduling. */
export class Cast {
  readonly personToken: string;
  readonly botToken: string;
  /** The faults have stopped, and nobody starts anything new. */
  calm = false;
  private readonly replicas: Replica[] = [];
  /** The setting `max-reworks`, which all the workers share. */
  readonly reworks: number;
  private dispatches = 0;
  private numbered = 0;

  constructor(
    readonly stage: Stage,
    readonly referee: Referee,
    /** The history has limits, which only claims of different targets can break. */
    private readonly spread: boolean,
  ) {
    this.personToken = stage.sim.personToken();
    this.botToken = stage.repo.actionsToken();
    stage.repo.addWorkflow(WORKFLOW);
    stage.repo.addCollaborator('reviewer', 'write');
    this.reworks = stage.chance.pick([0, 0, 1, 3]);
  }

  nextNumber(): number {
    return ++this.numbered;
  }

  /** Mostly the same target, so that they collide. */
  favourite(): Target {
    const { chance } = this.stage;
    return chance.happens(this.spread ? 0.2 : 0.75)
      ? this.referee.targets[0]
      : chance.pick(this.referee.targets);
  }

  later(ms: number, act: () => unknown): void {
    this.stage.scheduler.after(ms, () => this.calm || act());
  }

  /** Runs one command. A failure is allowed only as a refusal, or where a fault explains it. */
  async command<T>(
    process: Process,
    kind: string,
    act: (context: Context, operation: Operation) => Promise<T>,
    flags?: GivenSettings,
  ): Promise<T | undefined> {
    const { operation, context } = this.stage.begin(process, kind, flags);
    this.stage.note(() => `${process.name} begins ${kind}`);
    try {
      const result = await act(context, operation);
      this.stage.note(() => `${process.name} has done ${kind}`);
      return result;
    } catch (error) {
      const message = messageOf(error);
      this.stage.note(() => `${process.name} fails ${kind}: ${message}`);
      const refused = error instanceof HeldError || message.includes('is closed');
      if (error instanceof TypeError || !(refused || operation.faulted)) {
        this.referee.fail(5, `${kind} by ${process.name} failed for no fault: ${message}`);
      }
      return undefined;
    }
  }

  hire(run?: Run, onlyNext = false): void {
    void new Worker(this, run, onlyNext).live();
  }

  async sweep(): Promise<void> {
    const personal = this.stage.chance.happens(0.4);
    const process = this.stage.process(`sweep-${this.nextNumber()}`, {
      token: personal ? this.personToken : this.botToken,
      personal,
    });
    await this.command(process, 'sweep', (context) => sweep(context));
  }

  /** An operator pauses the fleet, and mostly resumes it later. */
  pause(): void {
    const { chance } = this.stage;
    const process = this.operator();
    void this.command(process, 'pause', (context) => this.referee.limits.pausing(() => pause(context, {})));
    if (chance.happens(0.8)) this.later(chance.between(SECOND, 4 * HOUR), () => this.resume());
  }

  async resume(): Promise<void> {
    await this.command(this.operator(), 'resume', (context) => this.referee.resuming(() => resume(context)));
  }

  operator(): Process {
    return this.stage.process(`operator-${this.nextNumber()}`, { token: this.personToken, personal: true });
  }

  startApp(): void {
    const { sim, repo } = this.stage;
    const app = sim.createApp({ tokensSurviveJumps: true });
    const token = app.token(app.install(repo));
    const boot = (slot: number) => {
      const caches = { commits: new Map(), lists: new Map(), lackingFields: new Set<string>() };
      const process = this.stage.process(`app-${this.nextNumber()}`, {
        token,
        personal: false,
        caches,
        onKill: () => boot(slot),
      });
      const queue = new RepoQueue(
        async (job) => void (await this.command(process, 'app', (context) => settleChanges(context, job))),
      );
      const handlers = new Map();
      listen(
        {
          on: (events, handler) => [events].flat().forEach((event) => handlers.set(event, handler)),
        } as never,
        { get: () => ({ queue, watched: new Set() }) } as never,
      );
      this.replicas[slot] = (delivery) => handlers.get(`${delivery.name}.${delivery.action}`)?.(delivery);
    };
    [0, 1].forEach(boot);
  }

  /** Opens a pull request, linked or not, which is later merged or closed. It gives false if the target has one open. */
  openPull(target: Target, head: string, { base, draft }: { base?: string; draft: boolean }): boolean {
    const { chance, repo, sim } = this.stage;
    const work = this.referee.work(target);
    if (work.pull) return false;
    const closes =
      typeof target === 'number' && (!head.includes('issue') || chance.happens(0.5)) ? [target] : [];
    const pull = repo.openPull({ head, base, closes, draft });
    Object.assign(work, { pull, openedAt: sim.now(), leftAt: Infinity });
    Object.assign(this.referee.truth(target), { noPullAt: sim.now(), touchedAt: sim.now() });
    if (this.reworks > 0 && !draft)
      this.later(chance.between(SECOND, HOUR), () => this.reviewAgain(target, pull));
    this.later(
      chance.between(this.reworks > 0 ? 10 * MINUTE : SECOND, 12 * HOUR),
      () => work.pull === pull && this.closePull(target, !draft && chance.happens(0.6)),
    );
    return true;
  }

  /** Something may go wrong with an open pull request, and a worker then comes by. */
  private reviewAgain(target: Target, pull): void {
    const { chance, repo } = this.stage;
    if (this.referee.work(target).pull !== pull) return;
    if (chance.happens(0.6)) this.referee.comingBack.trouble(pull);
    this.later(chance.between(SECOND, 20 * MINUTE), () => this.hire(repo.startRun(), true));
    if (chance.happens(0.6))
      this.later(chance.between(5 * MINUTE, HOUR), () => this.reviewAgain(target, pull));
  }

  /** Somebody replies to a question, and a worker then comes by. */
  replyLater(number: number): void {
    const { chance, repo } = this.stage;
    this.later(chance.between(SECOND, 2 * HOUR), () => {
      this.referee.comingBack.reply(number);
      if (chance.happens(0.5)) this.later(chance.between(SECOND, HOUR), () => this.hire(repo.startRun()));
    });
  }

  closePull(target: Target, merge = false): void {
    const { chance, repo, sim } = this.stage;
    const [work, truth] = [this.referee.work(target), this.referee.truth(target)];
    const wasOpen = typeof target === 'number' && repo.issue(target).state === 'open';
    if (merge) {
      this.stage.note(() => `#${work.pull?.number} is merged`);
      this.referee.limits.keepThroughMerge(() =>
        work.pull?.merge({ squash: chance.happens(0.5), deleteBranch: !truth.held && chance.happens(0.5) }),
      );
      work.mergedAt = sim.now();
      work.everDone = true;
      if (wasOpen && repo.issue(target).state === 'closed') this.closed(target);
    } else work.pull?.close();
    Object.assign(work, { pull: undefined, openedAt: Infinity, closedAt: sim.now() });
    Object.assign(truth, { noPullAt: Infinity, touchedAt: sim.now() });
  }

  /** Notes that an issue has been closed, and has somebody reopen it later. */
  private closed(number: number): void {
    const { chance, repo, sim } = this.stage;
    const truth = this.referee.truth(number);
    truth.closedAt = Infinity;
    this.later(chance.between(SECOND, 12 * HOUR), () => {
      repo.issue(number).reopen();
      truth.closedAt = truth.touchedAt = sim.now();
      this.referee.work(number).handBack(sim.now());
    });
  }

  force(target: Target): void {
    void this.command(this.operator(), 'force', (context) =>
      release(context, { target, caller: { chosen: false }, force: true }),
    );
  }

  person(): void {
    const { chance, repo } = this.stage;
    const target = this.favourite();
    const acts = ['force', 'release', 'unlabel', 'unlabel', 'label', 'close', 'retry', 'unpark'];
    const act = chance.pick(typeof target === 'number' ? acts : acts.slice(0, 2));
    this.stage.note(() => `a person: ${act} ${target}`);
    if (act === 'force') return this.force(target);
    if (act === 'release' || act === 'retry') {
      void this.command<unknown>(this.operator(), act, (context) =>
        act === 'retry'
          ? retry(context, { target })
          : release(context, { target, caller: { chosen: false } }),
      );
      return;
    }
    const issue = repo.issue(target as number);
    if (act === 'unpark') issue.unlabel('needs:human');
    if (act === 'label') issue.label(LABEL);
    if (act === 'unlabel') issue.unlabel(LABEL);
    if (act !== 'close' || issue.state === 'closed') return;
    issue.close();
    this.closed(issue.number);
  }

  /** Starts the runs that were dispatched, and delivers webhooks late, twice, out of order or never. */
  react(): void {
    const { chance, repo, sim, served } = this.stage;
    for (const { run } of repo.dispatches.slice(this.dispatches)) {
      this.dispatches++;
      this.referee.dispatched(served!);
      this.later(chance.between(SECOND, 5 * HOUR), () =>
        chance.happens(0.2) ? run.complete('cancelled') : this.hire(run.begin()),
      );
    }
    for (const delivery of sim.webhooks.pending.splice(0)) {
      for (let copies = chance.pick([0, 1, 1, 2]); copies > 0; copies--) {
        this.later(chance.between(50, 20 * MINUTE), () => chance.pick(this.replicas)(delivery));
      }
    }
  }
}
