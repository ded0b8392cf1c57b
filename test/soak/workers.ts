import type { Claim } from '../../src/claims/write/acquire.js';
import { claim } from '../../src/claims/operations/claim.js';
import type { Context } from '../../src/claims/context.js';
import { finish } from '../../src/claims/operations/finish.js';
import { next } from '../../src/claims/operations/next.js';
import { release } from '../../src/claims/operations/release.js';
import { renew } from '../../src/claims/operations/renew.js';
import { start } from '../../src/claims/operations/start.js';
import type { GivenSettings } from '../../src/protocol/settings.js';
import type { Target } from '../../src/protocol/target.js';
import { HOUR, MINUTE, SECOND } from '../../src/protocol/time.js';
import { callerIn, won } from '../harness/in-process.js';
import type { Run } from '../simulator/index.js';
import type { Cast } from './cast.js';
import type { Operation, Process } from './stage.js';

export const WORKFLOW = 'agent.yml';

/** An agent, in a run or at a terminal: it takes a claim, works, and ends in one of the ways that agents do. */
export class Worker {
  private readonly process: Process;
  private readonly flags: GivenSettings;

  constructor(
    private readonly cast: Cast,
    private readonly run?: Run,
  ) {
    const { stage } = cast;
    const name = `${run ? 'run' : 'local'}-${cast.nextNumber()}`;
    const personal = !run || stage.chance.happens(0.15);
    this.process = stage.process(name, {
      token: personal ? cast.personToken : cast.botToken,
      personal,
      session: name,
      run,
      onKill: () => this.endRun('failure'),
    });
    this.flags = { continuations: stage.chance.pick([0, 1, 2]), 'max-failures': stage.chance.pick([1, 3]) };
  }

  async live(): Promise<void> {
    const held = await this.take();
    if (held) await this.work(held.target);
    this.cast.stage.kill(this.process);
  }

  private get caller() {
    return { ...callerIn(this.process.session!, this.run), chosen: !this.run };
  }

  private command<T>(kind: string, act: (context: Context, operation: Operation) => Promise<T>) {
    return this.cast.command(this.process, kind, act, this.flags);
  }

  private hold(
    kind: string,
    act: (context: Context) => Promise<Claim | undefined>,
  ): Promise<Claim | undefined> {
    return this.command(kind, async (context, operation) => {
      const held = await act(context);
      if (!held) return void this.cast.referee.toldNoWork(operation);
      this.process.session = held.record.session;
      this.cast.referee.toldHeld(operation, held.target);
      return held;
    });
  }

  private async take(): Promise<Claim | undefined> {
    const { chance } = this.cast.stage;
    const target = this.cast.favourite();
    const resumes = this.run && (this.run.event === 'workflow_dispatch' || this.run.attempt > 1);
    const how = chance.pick(resumes ? ['next', 'next', 'claim'] : ['next', 'claim', 'claim', 'reserve']);
    if (how === 'claim')
      return this.hold(how, async (context) => won(await claim(context, { target, caller: this.caller })));
    if (how === 'next') {
      const options = { caller: this.caller, scope: { labels: [] }, count: 1 };
      return this.hold(how, async (context) => (await next(context, options)).claims[0]);
    }
    if (
      !(await this.hold(how, async (context) =>
        won(await claim(context, { target, caller: this.caller, state: 'reserved' })),
      ))
    )
      return undefined;
    await this.pause(chance.between(SECOND, 3 * HOUR));
    const go = chance.pick(['start', 'dispatch', 'cancel', 'forget']);
    if (go === 'start') return this.hold(go, (context) => start(context, { target, caller: this.caller }));
    if (go === 'dispatch')
      await this.letGo('start', target, (context) =>
        start(context, { target, caller: this.caller, dispatch: WORKFLOW }),
      );
    if (go === 'cancel')
      await this.letGo(go, target, (context) =>
        release(context, { target, caller: this.caller, cancel: true }),
      );
    if (go === 'forget') this.endRun('success');
    return undefined;
  }

  private async work(target: Target): Promise<void> {
    const { chance, repo } = this.cast.stage;
    for (let stints = chance.pick([1, 1, 2, 3]); stints > 0; stints--) {
      await this.pause(chance.between(SECOND, this.run ? 6 * HOUR : 3 * HOUR));
      if (
        stints > 1 &&
        !(await this.hold(
          'renew',
          async (context) => (await renew(context, { target, caller: this.caller }))[0],
        ))
      )
        return;
    }
    const branch = typeof target === 'number' ? `agent/issue-${target}` : `agent/key-${target}`;
    const end = chance.pick([
      'die',
      'die',
      'release',
      'success',
      'pull',
      'max-turns',
      'max-turns',
      'max-turns',
    ]);
    if (end === 'pull' || chance.happens(0.7)) repo.push(branch);
    if (end === 'die') return;
    if (end === 'release')
      return this.letGo('give back', target, (context) => release(context, { target, caller: this.caller }));
    if (end === 'pull') this.cast.openPull(target, branch);

    const outcome = end === 'max-turns' ? end : 'success';
    const goesOn = await this.command('finish', async (context, operation) => {
      const [{ record }] = await finish(context, { target, caller: this.caller, outcome });
      if (record?.state === 'working') this.cast.referee.toldHeld(operation, target);
      else this.cast.referee.toldEnded(operation, target);
      return record?.state === 'working';
    });
    if (goesOn) await this.work(target);
  }

  private async letGo(
    kind: string,
    target: Target,
    act: (context: Context) => Promise<unknown>,
  ): Promise<void> {
    await this.command(kind, async (context, operation) => {
      await act(context);
      this.cast.referee.toldEnded(operation, target);
    });
  }

  /** Work that is still going on when the faults stop just goes on: the last sweep must leave it alone. */
  private async pause(ms: number): Promise<void> {
    await this.cast.stage.sleep(this.process, ms);
    if (this.cast.calm) await new Promise(() => undefined);
  }

  private endRun(conclusion: 'success' | 'failure'): void {
    const { run, cast } = this;
    const { chance, scheduler } = cast.stage;
    if (!run) return;
    this.process.onKill = undefined;
    scheduler.after(chance.between(100, MINUTE), () => {
      if (chance.happens(0.05)) return void run.endJobs(conclusion);
      run.complete(
        conclusion === 'success' ? conclusion : chance.pick(['failure', 'failure', 'cancelled', 'timed_out']),
      );
      const later = chance.between(100, HOUR);
      if (chance.happens(0.12)) cast.later(later, () => cast.hire(run.rerun()));
      else if (chance.happens(0.05)) cast.later(later, () => run.delete());
    });
  }
}
