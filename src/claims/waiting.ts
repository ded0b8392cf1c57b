import { MINUTE } from '../protocol/time.js';
import type { Runtime } from './ports.js';

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 8000;
/** No lag is this long, so a deadline beyond it can only come from a date that is wrong. */
const LONGEST_POLL = MINUTE;

export interface Clock {
  /** GitHub's clock at its latest answer. */
  now(): number;
  runtime: Runtime;
}

/** Pauses about twice as long at each attempt, unevenly, so that a crowd does not retry in step. */
export function backOff(runtime: Runtime, attempt: number): Promise<void> {
  return runtime.sleep(Math.min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** attempt) * (0.75 + runtime.random() / 2));
}

/** Sleeps until GitHub's clock has reached a time. */
export async function waitUntil(clock: Clock, time: number): Promise<void> {
  const left = Math.min(time - clock.now(), LONGEST_POLL);
  if (left > 0) await clock.runtime.sleep(left);
}

/**
 * Reads again while a value may be out of date, and gives the last value read. `doubtUntil` gives the time
 * until which a value is in doubt, or undefined for one that is not. It is told when the first read ended.
 */
export async function poll<T>(
  clock: Clock,
  read: () => Promise<T>,
  doubtUntil: (value: T, began: number) => number | undefined,
  firstPause = FIRST_PAUSE,
): Promise<T> {
  let value = await read();
  const began = clock.now();
  // A read that was slow to end may show what was there when it began, so only its beginning counts.
  for (let askedAt = began, pause = firstPause; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const deadline = Math.min(doubtUntil(value, began) ?? 0, began + LONGEST_POLL);
    if (askedAt >= deadline) return value;
    const now = Math.max(clock.now(), askedAt);
    const wait = Math.max(0, Math.min(pause, deadline - now));
    if (wait > 0) await clock.runtime.sleep(wait);
    askedAt = now + wait;
    value = await read();
  }
}
