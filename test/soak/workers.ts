import { HeldError } from '../../src/protocol/errors.js';
import { push } from '../../src/runner/delivery/push.js';
import { supervisedProof } from '../../src/runner/lease/terms.js';
import { checkoutFor } from './checkout.js';
import { Laptop } from './laptop.js';
import type { Context } from '../../src/claims/context.js';
import { claim } from '../../src/claims/operations/claim.js';
import { finish } from '../../src/claims/operations/finish.js';
import { next } from '../../src/claims/operations/next.js';
import { release } from '../../src/claims/operations/release.js';
import { renew, verify } from '../../src/claims/operations/renew.js';
import { start } from '../../src/claims/operations/start.js';
import type { GivenSettings } from '../../src/protocol/settings.js';
import type { Target } from '../../src/protocol/target.js';
import { HOUR, MINUTE, SECOND } from '../../src/protocol/time.js';
import type { Claim } from '../../src/protocol/view.js';
import { callerIn, won } from '../harness/in-process.js';
import type { Run } from '../simulator/index.js';
import type { Cast } from './cast.js';
import type { Operation, Process } from './stage.js';

export const WORKFLOW = 'agent.yml';

const ENDS = [
  'die',
  'die',
  'release',
  'success',
  'pull',
  'pull',
  'max-turns',
  'max-turns',
  'max-turns',
  'outage',
  'draft',
  'draft and die',
  'ask',
  'ask',
] as const;
const QUICK_ENDS = ['die', 'release', 'release', 'success', 'max-turns', 'pull', 'outage'] as const;

/** An agent, in a run or at a terminal: it takes a claim, works, and ends in one of the ways that agents do. */
export class Worker {
  private readonly process: Process;
  private readonly flags: GivenSettings;
  /** It holds its claim under a lease, as `run` and `work` do. */
  private readonly supervised: boolean;
  /** The branch that each of its claims names. */
  private readonly branches = new Map<Target, string>();

  constructor(
    private readonly cast: Cast,
    private readonly run?: Run,
    /** It belongs to a schedule of short runs that only ever ask `next`. */
    private readonly onlyNext = false,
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
    const { chance } = stage;
    const sometimes = <T>(odds: number, value: T) => (chance.happens(odds) ? value : undefined);
    const settings = {
      continuations: chance.pick([0, 1, 2]),
      'max-failures': chance.pick([1, 3, 9]),
      'session-cap': sometimes(0.2, 20 * MINUTE),
      'chain-deadline': sometimes(0.1, 2 * HOUR),
      'chain-budget': sometimes(0.2, 8),
      'assumed-cost': sometimes(0.2, 1),
      'skip-labels': sometimes(0.1, ['needs:*']),
      'priority-labels': sometimes(0.1, ['urgent']),
      base: sometimes(0.3, 'develop'),
      wake: sometimes(0.1, WORKFLOW),
      pool: sometimes(0.3, 'second'),
      'max-reworks': cast.reworks,
    };
    this.flags = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
    this.supervised = !run && chance.happens(0.15);
    this.process.pool = settings.pool ?? (run ? WORKFLOW : 'maintainer');
  }

  async live(): Promise<void> {
    const held = await this.take();
    const [only, another] = held ?? [];
    const leased = this.supervised && only?.record.state === 'working' && !another;
    const goesOn = only && (!leased || (await new Laptop(this.cast, this.process, this.flags).work(only)));
    if (goesOn) await this.work(held.map(({ target }) => target));
    this.cast.stage.kill(this.process);
  }

  private get caller() {
    return {
      ...callerIn(this.process.session!, this.run),
      chosen: !this.run,
      ...(this.supervised && { proofFor: supervisedProof }),
    };
  }

  private command<T>(kind: string, act: (context: Context, operation: Operation) => Promise<T>) {
    return this.cast.command(this.process, kind, act, this.flags);
  }

  private hold(kind: string, act: (context: Context, operation: Operation) => Promise<Claim | Claim[]>) {
    return this.command(kind, async (context, operation) => {
      const held = [await act(context, operation)].flat();
      this.process.session = held[0]?.record.session ?? this.process.session;
      for (const { target, record } of held) {
        this.branches.set(target, record.policy.branch);
        this.cast.referee.toldHeld(operation, target);
      }
      return held;
    });
  }

  private async take(): Promise<Claim[] | undefined> {
    const { chance } = this.cast.stage;
    const target = this.cast.favourite();
    const resumes = this.run && (this.run.event === 'workflow_dispatch' || this.run.attempt > 1);
    const how = this.onlyNext
      ? 'next'
      : chance.pick(resumes ? ['next', 'next', 'claim'] : ['next', 'next', 'claim', 'claim', 'reserve']);
    if (how === 'claim')
      return this.hold(how, async (context) => won(await claim(context, { target, caller: this.caller })));
    if (how === 'next') {
      const input = {
        caller: this.caller,
        scope: { labels: [], optIn: this.cast.referee.choosing.optIn },
        count: !this.onlyNext && chance.happens(0.25) ? 2 : 1,
      };
      return this.hold(how, async (context, operation) => {
        const { claims, rest, limit } = await next(context, input);
        if (claims.length === 0)
          this.cast.referee.toldNoWork(operation, { resting: rest !== undefined, limit: limit?.name });
        return claims;
      });
    }
    const reserve = async (context: Context) =>
      won(await claim(context, { target, caller: this.caller, state: 'reserved' }));
    if (!(await this.hold(how, reserve))) return undefined;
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

  private async work(targets: Target[]): Promise<void> {
    const { chance, sim } = this.cast.stage;
    const began = sim.now();
    for (let stints = this.onlyNext ? 1 : chance.pick([1, 1, 2, 3]); stints > 0; stints--) {
      await this.pause(chance.between(SECOND, this.onlyNext ? 10 * MINUTE : this.run ? 6 * HOUR : 3 * HOUR));
      const [kind, beat] = chance.pick([
        ['renew', renew],
        ['verify', verify],
      ] as const);
      for (const target of stints > 1 ? targets : [])
        if (!(await this.hold(kind, (context) => beat(context, { target, caller: this.caller })))) return;
    }
    const end = chance.pick(this.onlyNext ? QUICK_ENDS : ENDS);
    const [first] = targets;
    if (chance.happens(0.25) && !(await this.push(first))) return;
    if (end === 'ask') return typeof first === 'number' ? this.ask(first) : undefined;
    const leftOn = new Set(targets.filter((target) => this.deliver(target, end)));
    if (end === 'die' || end === 'draft and die') return;
    if (end === 'release') {
      for (const target of targets)
        await this.letGo('give back', target, (context) => release(context, { target, caller: this.caller }));
      return;
    }

    const outcome = end === 'pull' ? 'success' : end === 'draft' ? 'failure' : end;
    const resetAt =
      outcome === 'outage' && chance.happens(0.5) ? sim.now() + chance.between(MINUTE, 5 * HOUR) : undefined;
    const report = {
      costUsd: chance.pick([undefined, 3]),
      ...(resetAt && { outcome, usedTools: true, outage: { kind: 'limit' as const, resetAt } }),
    };
    const goOn = await this.command('finish', async (context, operation) => {
      operation.ending = { outcome, resetAt, began, leftOn: outcome === 'success' ? leftOn : undefined };
      const target = targets.length === 1 ? targets[0] : undefined;
      const finished = await finish(context, { target, caller: this.caller, outcome, report });
      for (const one of finished) {
        if (one.claim?.record.state === 'working') this.cast.referee.toldHeld(operation, one.target);
        else this.cast.referee.toldEnded(operation, one.target);
      }
      return finished.filter(({ claim }) => claim?.record.state === 'working').map((one) => one.target);
    });
    if (goOn?.length) await this.work(goOn);
  }

  /** The fenced push. A person sometimes takes the claim away just then. */
  private push(target: Target) {
    const { cast } = this;
    const { stage } = cast;
    if (stage.chance.happens(0.2)) cast.later(stage.chance.between(10, SECOND), () => cast.force(target));
    return this.command('push', (context, operation) => {
      operation.target = target;
      return push(context, { target, caller: this.caller, copy: checkoutFor(stage, operation) });
    });
  }

  /** Asks a question while the agent runs, and mostly says afterwards what the run cost. */
  private async ask(target: number): Promise<void> {
    const { cast, caller } = this;
    const { chance } = cast.stage;
    const question = `Which API, asks ${this.process.name}?`;
    if (chance.happens(0.2)) cast.later(chance.between(10, 2 * SECOND), () => cast.force(target));
    const asked = await this.command('finish', async (context, operation) => {
      const notAsked = () => cast.referee.comingBack.toldNotAsked(operation, target, question);
      const [finished] = await finish(context, { target, caller, question, stillRunning: true }).catch(
        (error) => {
          if (error instanceof HeldError) notAsked();
          throw error;
        },
      );
      if (!finished.asked) notAsked();
      return finished.asked;
    });
    cast.replyLater(target);
    if (!asked || chance.happens(0.3)) return;
    await this.pause(chance.between(SECOND, HOUR));
    await this.command('bill', (context) =>
      finish(context, { target, caller, outcome: 'success', report: { costUsd: 3 } }),
    );
  }

  /** Pushes, opens pull requests and labels, as the ending calls for. It says whether it left commits with no pull request. */
  private deliver(target: Target, end: (typeof ENDS)[number]): boolean {
    const { stage, referee } = this.cast;
    const { chance, repo, sim } = stage;
    const opens = end === 'pull' || end.startsWith('draft');
    if (typeof target === 'number' && chance.happens(0.04)) repo.issue(target).label('needs:human');
    if (!opens && chance.happens(this.onlyNext ? 0.8 : 0.3)) return false;
    const own = this.branches.get(target)!;
    const others = [`claude/issue-${target}-fix`, ...(opens ? [`topic-${this.cast.nextNumber()}`] : [])];
    const branch = typeof target === 'number' && chance.happens(0.3) ? chance.pick(others) : own;
    repo.push(branch);
    referee.work(target).pushed = true;
    if (!branch.startsWith('topic')) referee.truth(target).pushedAt = sim.now();
    if (opens) this.cast.openPull(target, branch, { base: this.flags.base, draft: end !== 'pull' });
    return !opens;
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
