import { setTimeout as sleep } from 'node:timers/promises';
import type { Runtime } from '../../claims/ports.js';
import { systemRuntime } from '../../github/connect.js';
import { CLOCK_SLACK } from '../../protocol/lag.js';
import { SECOND } from '../../protocol/time.js';
import type { Bounds } from './terms.js';

const TICK = SECOND / 4;

/** The local machine's clocks, timers and chance. Tests and the benchmark supply ones that run in virtual time. */
export interface Machine extends Pick<Runtime, 'random' | 'nonce'> {
  /** It never steps, but may stand still while the machine sleeps. */
  monotonic(): number;
  /** It goes on while the machine sleeps, but may step either way by any amount. */
  wall(): number;
  /** Ends early, and without an error, once `wake` is aborted. */
  sleep(ms: number, wake: AbortSignal): Promise<void>;
  /** Calls `act` every few seconds at most while the process runs. The function given back ends that. */
  everyTick(act: () => void): () => void;
}

export const systemMachine: Machine = {
  ...systemRuntime,
  monotonic: () => performance.now(),
  wall: () => Date.now(),
  sleep: (ms, signal) =>
    signal.aborted ? Promise.resolve() : sleep(ms, undefined, { signal }).catch(() => undefined),
  everyTick(act) {
    const timer = setInterval(act, TICK);
    return () => clearInterval(timer);
  },
};

/** The two local clocks are read a moment apart, so they never agree exactly. */
const JUMP = SECOND;

/**
 * Bounds GitHub's time between its answers. The monotonic clock gives the least time that can have passed.
 * When the wall clock gains on it, the machine has either slept or had its clock set, and nothing local can
 * say which. So that gain counts towards the most that can have passed, until GitHub next gives the time.
 */
export class Clock {
  private offset: number;
  private gained = 0;
  private shortfall = 0;
  /** What turns `least()` and `most()` into bounds on GitHub's time. */
  private github = { earliest: -Infinity, latest: Infinity, askedAt: -Infinity };

  constructor(private readonly machine: Machine) {
    this.offset = machine.wall() - machine.monotonic();
  }

  /** A time that runs no faster than real time. */
  least(): number {
    return this.machine.monotonic() + this.shortfall;
  }

  /** A time that runs no slower than real time. */
  most(): number {
    const offset = this.machine.wall() - this.machine.monotonic();
    if (Math.abs(offset - this.offset) > JUMP) {
      this.gained += Math.max(0, offset - this.offset);
      this.offset = offset;
    }
    return this.least() + this.gained;
  }

  /** Takes the date of GitHub's answer to a request that was made no earlier than `askedAt`, a time from `most()`. */
  set(date: number, askedAt: number): void {
    // An answer that was under way across a sleep says less than one that was asked for after it.
    if (askedAt < this.github.askedAt) return;
    this.github = {
      earliest: date - CLOCK_SLACK - this.least(),
      latest: date + CLOCK_SLACK - askedAt,
      askedAt,
    };
  }

  now(): Bounds {
    return { earliest: this.github.earliest + this.least(), latest: this.github.latest + this.most() };
  }

  /** A timer can fire early. The whole pause counts all the same, so that what it waited for is not waited for again. */
  async sleep(ms: number, wake: AbortSignal): Promise<void> {
    const end = this.least() + ms;
    await this.machine.sleep(ms, wake);
    if (!wake.aborted) this.shortfall += Math.max(0, end - this.least());
  }
}
