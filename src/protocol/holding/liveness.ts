import type { Outcome } from '../chain/agent-report.js';
import type { Facts } from '../facts.js';
import { runOf, sinceOf } from '../record/record.js';
import { DAY, HOUR, MINUTE, span } from '../time.js';
import type { HeldView } from '../view.js';

/** A holder with no run is provably alive for this long after each of its writes, unless its policy says otherwise. */
export const PROOF_OF_LIFE = 15 * MINUTE;
/** GitHub ends every run after 35 days, whatever its status goes on saying. */
const RUN_LIMIT = 35 * DAY;

/** How long a claim with no other evidence of life is kept. No override takes it down to the claim's cap. */
export function windowOf(capMs: number, override?: number): number {
  return override !== undefined && override > capMs ? override : Math.max(2 * HOUR, 2 * capMs);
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
export async function quietOf(
  view: HeldView,
  facts: Facts,
  { now, enough, why }: { now: number; enough: number; why: string },
): Promise<{ ms: number; why: string }> {
  const { entry } = view;
  const ms = now - sinceOf(entry);
  if (ms <= enough || entry.record.run || entry.record.state !== 'working') return { ms, why };
  const pushed = now - ((await facts.lastPush(view)) ?? 0);
  return pushed < ms
    ? { ms: pushed, why: `it has no run, and last pushed ${span(pushed)} ago` }
    : { ms, why };
}

/** Whether a holder is provably alive, with the evidence either way. */
export async function proofOfLife(
  view: HeldView,
  facts: Facts,
  terms: LifeTerms,
): Promise<{ alive: boolean; why: string }> {
  const { record } = view.entry;
  const life = await lifeOf(view, facts, terms);
  if (life.kind !== 'silent' || runOf(record)) return { alive: life.kind === 'running', why: life.why };
  // No supervisor watches over a review.
  const enough = (record.state === 'review' ? undefined : record.policy.proofMs) ?? PROOF_OF_LIFE;
  const quiet = await quietOf(view, facts, { now: terms.now, enough, why: life.why });
  return { alive: quiet.ms <= enough, why: quiet.why };
}

/** What is known of a holder's life. */
export async function lifeOf(
  { entry }: HeldView,
  facts: Facts,
  { now, window = windowOf(entry.record.policy.capMs) }: LifeTerms,
): Promise<Life> {
  const run = runOf(entry.record);
  const quiet = now - sinceOf(entry);
  const wrote = `last wrote ${span(quiet)} ago`;
  if (!run) return { kind: 'silent', why: `it has no run, and ${wrote}` };

  const status = await facts.run(run);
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
  // A holder that has written within the window has shown more life than its jobs could.
  if (status.state === 'running' && quiet > window) {
    const jobs = await facts.jobs(run);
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
