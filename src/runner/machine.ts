import { setTimeout as sleep } from 'node:timers/promises';
import type { Runtime } from '../claims/ports.js';
import { systemRuntime } from '../github/connect.js';
import { SECOND } from '../protocol/time.js';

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
