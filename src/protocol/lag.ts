import { SECOND } from './time.js';

/**
 * How long after a write each kind of read may still show what was there before. GitHub promises no bound,
 * so these are the worst that its users have reported. No claim's safety rests on them, since a swap
 * from a stale read loses. They only say how long it is worth waiting for a read to catch up.
 */
export const LAG = {
  /** Records and branches. */
  refs: 10 * SECOND,
  /** Lists of pull requests, and the link from an issue to a pull request that closes it. */
  pulls: 12 * SECOND,
  comments: 20 * SECOND,
  runs: 10 * SECOND,
  /** Whether a pull request conflicts, counted from when it is first asked. */
  conflicts: 10 * SECOND,
};

/**
 * Refs nearly always show within this time. A command that has no sign of a recent write, and only wants to
 * be careful, waits this long. One that has such a sign waits for the whole of `LAG.refs`.
 */
export const USUAL_REF_LAG = 2.5 * SECOND;

/** Whether a pull request conflicts is seldom known sooner. */
export const USUAL_MERGE_TIME = 3 * SECOND;

/** GitHub's times are whole seconds, and come from servers whose clocks differ by up to a second. */
export const CLOCK_SLACK = 2 * SECOND;

/** The time by which every read of this kind shows a write that GitHub dated `writtenAt`. */
export function shownBy(kind: keyof typeof LAG, writtenAt: number): number {
  return writtenAt + LAG[kind] + CLOCK_SLACK;
}
