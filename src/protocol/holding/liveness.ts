import type { Outcome } from '../chain/agent-report.js';
import { isUndecided, wanting, type Facts, type Undecided } from '../facts.js';
import { runOf, sinceOf, type Entry, type HeldRecord } from '../record/record.js';
import { DAY, HOUR, MINUTE, span } from '../time.js';
import { isKnown } from '../view.js';

/** A holder with no run is provably alive for this long after each of its writes, unless its policy says otherwise. */
export const PROOF_OF_LIFE = 15 * MINUTE;
/** GitHub ends every run after 35 days, whatever its status goes on saying. */
const RUN_LIMIT = 35 * DAY;

/** How long a claim with no other evidence of life is kept. No override takes it down to the claim's cap. */
export function windowOf(capMs: number, override?: number): number {
  return override !== undefined && override > capMs ? override : Math.max(2 * HOUR, 2 * capMs);
}

/** Whether judging a claim may take a read of its run's jobs, as it does once the holder has been quiet for a window. */
export function mayNeedJobs(
  entry: Entry<HeldRecord>,
  now: number,
  window = windowOf(entry.record.policy.capMs),
): boolean {
  // A holder that has written within the window has shown more life than its jobs could.
  return runOf(entry.record) !== undefined && now - sinceOf(entry) > window;
}

export type Life =
  | { kind: 'running'; why: string }
  | { kind: 'ended'; why: string; outcome: Outcome; endedAt: number }
  /** There is no run to ask: the holder has none, or it was deleted. */
  | { kind: 'silent'; why: string };

export interface LifeTerms {
  now: number;
  window?: number;
}

/**
 * How long a holder with no run to ask has been quiet. One that never had a run also shows its life by
 * pushing, which costs a read, so that is asked only if its last write is older than `enough`.
 */
export function quietOf(
  entry: Entry<HeldRecord>,
  { lastPush }: Facts,
  { now, enough, why }: { now: number; enough: number; why: string },
): { kind: 'quiet'; ms: number; why: string } | Undecided {
  const ms = now - sinceOf(entry);
  if (ms <= enough || entry.record.run || entry.record.state !== 'working') return { kind: 'quiet', ms, why };
  if (!isKnown(lastPush)) return wanting('lastPush', lastPush);
  const pushed = now - (lastPush.at ?? 0);
  return pushed < ms
    ? { kind: 'quiet', ms: pushed, why: `it has no run, and last pushed ${span(pushed)} ago` }
    : { kind: 'quiet', ms, why };
}

/** Whether a holder is provably alive, with the evidence either way. */
export function proofOfLife(
  entry: Entry<HeldRecord>,
  facts: Facts,
  terms: LifeTerms,
): { kind: 'proof'; alive: boolean; why: string } | Undecided {
  const life = lifeOf(entry, facts, terms);
  if (isUndecided(life)) return life;
  if (life.kind !== 'silent' || runOf(entry.record))
    return { kind: 'proof', alive: life.kind === 'running', why: life.why };
  // No supervisor watches over a review.
  const enough = (entry.record.state === 'review' ? undefined : entry.record.policy.proofMs) ?? PROOF_OF_LIFE;
  const quiet = quietOf(entry, facts, { now: terms.now, enough, why: life.why });
  return isUndecided(quiet) ? quiet : { kind: 'proof', alive: quiet.ms <= enough, why: quiet.why };
}

/** What is known of a holder's life. */
export function lifeOf(
  entry: Entry<HeldRecord>,
  facts: Facts,
  { now, window = windowOf(entry.record.policy.capMs) }: LifeTerms,
): Life | Undecided {
  const run = runOf(entry.record);
  const quiet = now - sinceOf(entry);
  const wrote = `last wrote ${span(quiet)} ago`;
  if (!run)
    return {
      kind: 'silent',
      why: `it has no run, and ${wrote}`,
    };

  const { run: status, jobs } = facts;
  if (!isKnown(status)) return wanting('run', status);
  const name = `run ${run.id}`;
  if (status.state === 'deleted') {
    return { kind: 'silent', why: `${name} was deleted, and it ${wrote}` };
  }
  // An answer about an attempt before the holder's is a stale read, and no read is stale for a whole window.
  if (status.attempt < run.attempt && quiet <= window)
    return { kind: 'running', why: `${name} is in attempt ${run.attempt}` };
  if (status.state === 'completed') {
    return {
      kind: 'ended',
      why: `${name} ended (${status.outcome})`,
      outcome: status.outcome,
      endedAt: status.endedAt,
    };
  }
  if (now - status.startedAt > RUN_LIMIT) {
    return {
      kind: 'ended',
      why: `${name} is past GitHub's 35-day limit`,
      outcome: 'timeout',
      endedAt: status.startedAt + RUN_LIMIT,
    };
  }
  if (status.state === 'running' && mayNeedJobs(entry, now, window)) {
    if (!isKnown(jobs)) return wanting('jobs', jobs);
    if (jobs.ended && now - Math.max(jobs.endedAt, status.startedAt) > window) {
      const why = `${name} says in progress, but its last job ended ${span(now - jobs.endedAt)} ago`;
      return { kind: 'ended', why, outcome: jobs.outcome, endedAt: jobs.endedAt };
    }
  }
  return {
    kind: 'running',
    why: `${name} is ${status.state === 'running' ? 'in progress' : 'queued or waiting'}`,
  };
}
