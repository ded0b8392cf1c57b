import { setImmediate } from 'node:timers/promises';
import type { Simulator } from '../simulator/index.js';

/** Virtual time. One event runs at a time, and all that it wakes runs until it waits again, so a seed fixes the order. */
export class Scheduler {
  /** Latest first. */
  private readonly events: { at: number; act: () => void }[] = [];

  constructor(private readonly sim: Simulator) {}

  after(ms: number, act: () => void): void {
    const at = this.sim.now() + Math.round(ms);
    const index = this.events.findIndex((event) => event.at <= at);
    this.events.splice(index < 0 ? this.events.length : index, 0, { at, act });
  }

  /** Runs until nothing is left to happen, or `afterEach` returns false. */
  async run(afterEach: () => boolean): Promise<void> {
    await setImmediate();
    for (let event = this.events.pop(); event; event = this.events.pop()) {
      this.sim.clock.jumped += event.at - this.sim.now();
      event.act();
      await setImmediate();
      if (!afterEach()) return;
    }
  }
}
