import type { GivenSettings } from '../../src/protocol/settings.js';
import { HeldError } from '../../src/protocol/errors.js';
import { HOUR, MINUTE, SECOND } from '../../src/protocol/time.js';
import type { Claim } from '../../src/protocol/view.js';
import { supervise } from '../../src/runner/chain/supervise.js';
import { Gateway } from '../../src/runner/lease/gateway.js';
import { Interruption } from '../../src/runner/lease/interruption.js';
import { Lease } from '../../src/runner/lease/lease.js';
import type { Cast } from './cast.js';
import type { Process } from './stage.js';

const TICK = 8 * SECOND;

/** A machine that supervises an agent with the real lease. It may sleep for hours while that agent is at work. */
export class Laptop {
  readonly gateway: Gateway;
  private readonly tickers = new Set<() => void>();
  private readonly interruption = new Interruption();
  private slept = 0;
  private ticking = false;
  /** It is called after each tick, and gives how long the machine then sleeps. */
  private afterTick = () => 0;

  constructor(
    private readonly cast: Cast,
    private readonly process: Process,
    flags: GivenSettings,
  ) {
    this.gateway = new Gateway(this, (pacing) => cast.stage.begin(process, 'renew', flags, pacing).context);
  }

  monotonic = () => this.cast.stage.sim.now() - this.slept;
  wall = () => this.cast.stage.sim.now() + this.process.skew;
  random = () => this.cast.stage.chance.next();
  nonce = () => String(this.cast.stage.sim.nextId());

  sleep(ms: number, wake: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (wake.aborted) resolve();
      wake.addEventListener('abort', () => resolve(), { once: true });
      void this.cast.stage.sleep(this.process, ms).then(resolve);
    });
  }

  everyTick(act: () => void): () => void {
    this.tickers.add(act);
    if (!this.ticking) void this.tick();
    return () => void this.tickers.delete(act);
  }

  /** Runs an agent for some minutes of work. It is false if the agent was stopped, or the claim lost. */
  async work(claim: Claim): Promise<boolean> {
    const { cast, process, gateway, interruption } = this;
    const { stage, referee } = cast;
    const { chance, sim } = stage;
    const say = (message: string) => stage.note(() => `${process.name}: ${message}`);
    // A supervisor has GitHub's time from its claim.
    const synced = await gateway
      .call((context) => context.ledger.list(), { hurry: interruption.ever })
      .catch(() => undefined);
    if (!synced) return false;

    let [state, left, awakeSince] = ['working', chance.between(MINUTE, 15 * MINUTE), sim.now()];
    let sleeps = chance.happens(0.6);
    const agent = { pause: () => (state = 'paused'), resume: () => (state = 'working') };
    const ended = new Promise<number>((exit) => {
      const end = (code: number) => {
        state = 'ended';
        exit(code);
      };
      agent.stop = () => end(143);
      this.afterTick = () => {
        if (state === 'paused') stage.count('ticks of a paused agent');
        if (state !== 'working') return 0;
        referee.atWork(process, claim.target, awakeSince);
        if ((left -= TICK) <= 0) end(0);
        if (!sleeps || !chance.happens(0.2)) return 0;
        sleeps = false;
        const sleep = chance.between(HOUR, 6 * HOUR);
        awakeSince = sim.now() + sleep;
        // Somebody usually comes by before it wakes.
        cast.later(sleep - chance.between(SECOND, HOUR), () => cast.sweep());
        return sleep;
      };
    });
    if (chance.happens(0.7))
      cast.later(chance.between(SECOND, 5 * MINUTE), () => referee.choosing.act(claim.target));
    const lease = new Lease(
      { gateway, interruption, log: { info: say, warn: say, progress: say } },
      claim,
      undefined,
    );
    try {
      return (await supervise(lease, () => ({ ...agent, ended }))).outcome === 'success';
    } catch (error) {
      if (!(error instanceof HeldError)) throw error;
      stage.count('agents stopped for a lost claim');
      return false;
    } finally {
      await lease.close();
    }
  }

  private async tick(): Promise<void> {
    const { stage } = this.cast;
    this.ticking = true;
    for (let asleep = 0; this.tickers.size > 0 && !this.cast.calm;) {
      await stage.sleep(this.process, TICK + asleep);
      this.slept += asleep;
      for (const act of this.tickers) act();
      asleep = this.afterTick();
    }
    this.ticking = false;
  }
}
