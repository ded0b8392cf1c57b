import type { Runtime } from './ports.js';

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 8000;

/** Pauses about twice as long at each attempt, unevenly, so that a crowd does not retry in step. */
export function backOff(runtime: Runtime, attempt: number): Promise<void> {
  return runtime.sleep(Math.min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** attempt) * (0.75 + runtime.random() / 2));
}

/** Before another try at a swap. A lost swap is mostly a race and not an outage, so the pauses start late and grow slowly. */
export async function afterLosses(runtime: Runtime, losses: number): Promise<void> {
  if (losses > 1) await backOff(runtime, Math.floor(losses / 3));
}
