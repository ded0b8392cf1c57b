import type { Simulator } from '../simulator/index.js';
import { until } from './processes.js';

export const crowd = <T>(size: number, start: (at: number) => T) =>
  Array.from({ length: size }, (_, at) => start(at));

/** Processes start at different speeds. Holding their first writes makes all act on the same reading. */
export async function atOnce<T>(sim: Simulator, size: number, start: (at: number) => Promise<T>) {
  const gate = sim.faults.hold({ write: true, times: 'forever' });
  const running = crowd(size, start);
  await until(() => gate.hits >= size, `${size} writers`, 100_000);
  gate.release();
  return Promise.all(running);
}
