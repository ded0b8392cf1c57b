import { UnclearError } from '../protocol/errors.js';
import { MINUTE } from '../protocol/time.js';
import type { Runtime } from './ports.js';

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 8000;
/** No lag is this long, so a deadline beyond it can only come from a date that is wrong. */
const LONGEST_POLL = MINUTE;

export interface GitHubTime {
  /** GitHub's clock at its latest answer. */
  now(): number;
  runtime: Runtime;
}

/** Pauses about twice as long at each attempt, unevenly, so that a crowd does not retry in step. */
export function backOff(runtime: Runtime, attempt: number): Promise<void> {
  return runtime.sleep(Math.min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** attempt) * (0.75 + runtime.random() / 2));
}

export interface Retries {
  /** The most tries. The default's pauses add up to about a quarter of a minute, which outlasts most of GitHub's blips. */
  tries?: number;
  /** Which failures are worth another try. By default, those that got no clear answer. */
  when?: (error: unknown) => boolean;
}

/** Tries again, after a growing pause, for as long as a failure may pass by itself. `act` is told how many tries have failed. */
export async function retrying<T>(
  runtime: Runtime,
  act: (failures: number) => Promise<T>,
  { tries = 7, when = (error) => error instanceof UnclearError }: Retries = {},
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await act(failures);
    } catch (error) {
      if (failures + 1 >= tries || !when(error)) throw error;
    }
    await backOff(runtime, failures);
  }
}

/** Sleeps until GitHub's clock has reached a time. */
export async function waitUntil(clock: GitHubTime, time: number): Promise<void> {
  const left = Math.min(time - clock.now(), LONGEST_POLL);
  if (left > 0) await clock.runtime.sleep(left);
}

/**
 * Reads again while a value may be out of date, and gives the last value read. `doubtUntil` gives the time
 * until which a value is in doubt, or undefined for one that is not. It is told when the first read ended.
 */
export async function poll<T>(
  clock: GitHubTime,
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

export function anyOf<T>(runtime: Runtime, items: T[]): T | undefined {
  return items[Math.floor(runtime.random() * items.length)];
}

/** The items in their order, but from a random one on, so that calls which each take only a few reach them all in time. */
export function fromAnywhere<T>(runtime: Runtime, items: T[]): T[] {
  const from = Math.floor(runtime.random() * items.length);
  return [...items.slice(from), ...items.slice(0, from)];
}

/** Gives a function that reads each value once. By default its first argument tells the values apart. */
export function memo<Arguments extends unknown[], V>(
  read: (...args: Arguments) => Promise<V>,
  keyOf: (...args: Arguments) => unknown = (...args) => args[0],
): (...args: Arguments) => Promise<V> {
  const values = new Map<unknown, Promise<V>>();
  return (...args) => {
    const key = keyOf(...args);
    const value = values.get(key) ?? read(...args);
    values.set(key, value);
    return value;
  };
}
