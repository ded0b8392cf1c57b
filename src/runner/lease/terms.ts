import { namesTarget } from '../../protocol/chain/footprint.js';
import { PROOF_OF_LIFE, windowOf } from '../../protocol/holding/liveness.js';
import { sinceOf, type Entry, type HeldRecord } from '../../protocol/record/record.js';
import { MINUTE, SECOND } from '../../protocol/time.js';
import { isKnown, type View } from '../../protocol/view.js';

/** An agent is stopped this long before its claim could pass to another, which leaves time for its grace. */
const STOP_MARGIN = MINUTE;
/** An agent is paused for at least this long before it is stopped. A laptop that wakes needs that to find its network. */
export const PATIENCE = 3 * MINUTE;

/** With the lag of a read and the grace of a stop, this keeps within two minutes. */
const LOOK_INTERVAL = 90 * SECOND;
/** An agent may have closed its issue itself, under any login, so it always gets some time to exit. */
const CLOSING_GRACE = 100 * SECOND;
const MERGING_GRACE = 5 * MINUTE;

/**
 * How long each of a supervisor's writes proves its agent alive. It is the whole window, so that there is
 * one moment before which nothing but force takes the claim, and renewals can be rare.
 */
export function supervisedProof(capMs: number): number {
  return windowOf(capMs);
}

/** The time in which nobody can take a claim without force, by GitHub's clock. */
export interface LeaseTerm {
  from: number;
  length: number;
}

/** A claim that is bound to a run lives as long as that run, so its lease has no end. */
export function termOf(entry: Entry<HeldRecord>): LeaseTerm {
  const { run, policy } = entry.record;
  const length = run ? Infinity : Math.min(windowOf(policy.capMs), policy.proofMs ?? PROOF_OF_LIFE);
  return { from: sinceOf(entry), length };
}

/**
 * Whether to renew. One run of an agent takes half a window at most, so a renewal only stores up time against
 * a sleep or an outage, and can usually wait. `spread`, from 0 to 1, keeps a fleet from renewing in step.
 */
export function renewalNeed(
  { from, length }: LeaseTerm,
  now: number,
  spread: number,
): 'none' | 'can-wait' | 'urgent' {
  const used = (now - from) / length;
  if (used >= 2 / 3) return 'urgent';
  return used >= (1 + spread) / 4 ? 'can-wait' : 'none';
}

/** Bounds on what GitHub's clock shows now. They are far apart after a sleep or a step of the local clock. */
export interface Bounds {
  earliest: number;
  latest: number;
}

/**
 * What an agent may do under its lease. It is paused as soon as the lease may be about to end, since a pause
 * can be undone once GitHub has answered. It is stopped only when the lease is surely ending.
 */
export function agentMay(
  { from, length }: LeaseTerm,
  now: Bounds,
  pausedFor: number,
): 'work' | 'pause' | 'stop' {
  const stopAt = from + length - STOP_MARGIN;
  if (now.latest < stopAt - PATIENCE) return 'work';
  return now.earliest >= stopAt && pausedFor >= PATIENCE ? 'stop' : 'pause';
}

/** The time between two looks at a claim. Two requests each time let 600 agents fit in GitHub's 900 a minute. */
export function lookInterval(capMs: number, spread: number): number {
  return Math.max(SECOND, Math.min(LOOK_INTERVAL, capMs / 4)) * (1 - spread / 8);
}

/** How long after its issue has closed an agent is left to exit by itself. */
export function closingGrace({ target, issue }: View, { policy, chain }: HeldRecord): number {
  if (!issue) return 0;
  const mergedOwn =
    isKnown(issue.pulls) &&
    issue.pulls.some(
      ({ branch, mergedAt = 0 }) =>
        mergedAt >= chain.startedAt &&
        (branch === policy.branch || namesTarget(branch, target, policy.branch)),
    );
  return mergedOwn ? MERGING_GRACE : Math.min(CLOSING_GRACE, policy.capMs / 4);
}

/** The time until which the end of a run is worth trying to record. */
export function finishBy(entry: Entry<HeldRecord>, now: number): number {
  const { from, length } = termOf(entry);
  return Math.max(now + PATIENCE, Math.min(from + length, now + windowOf(entry.record.policy.capMs)));
}
