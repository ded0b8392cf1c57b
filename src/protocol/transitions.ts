import { branchFor } from './branch.js';
import { hasLabel, type View } from './facts.js';
import type { Count, Release } from './ladder.js';
import {
  isHeld,
  readable,
  sameRun,
  sinceOf,
  type Chain,
  type ClaimRecord,
  type Entry,
  type FreeRecord,
  type HandoffRecord,
  type HeldRecord,
  type Policy,
  type Run,
  type Tally,
  type Workflow,
} from './record.js';
import { PARKED_LABEL, type GivenSettings, type Settings } from './settings.js';
import type { Target } from './target.js';
import { DAY, HOUR } from './time.js';

const FALSE_STARTS_TO_COOL = 3;
const COOL_DOWN = HOUR;
/** Wakes that one issue may cause before it must lie unclaimed for a day. This bounds a wake loop. */
const MAX_WAKES = 3;
const PAST_RUNS_KEPT = 50;

const CLEAN: Tally = { failures: 0, falseStarts: 0, wakes: 0 };

/** Lays settings over a policy. The label is not among them: it never changes under a held claim. */
export function amended(policy: Policy, given: GivenSettings, target: Target): Policy {
  return {
    label: policy.label,
    branch: given.branch === undefined ? policy.branch : branchFor(given.branch, target),
    capMs: given['session-cap'] ?? policy.capMs,
    stale: given.stale ?? policy.stale,
    maxFailures: given['max-failures'] ?? policy.maxFailures,
    continuations: given.continuations ?? policy.continuations,
    deadlineMs: given['chain-deadline'] ?? policy.deadlineMs,
    budgetUsd: given['chain-budget'] ?? policy.budgetUsd,
    wake: given.wake ?? policy.wake,
  };
}

export function policyFor({ target, entry }: View, settings: Settings): Policy {
  const { branch, stale, 'session-cap': capMs, 'max-failures': maxFailures } = settings;
  const label = isHeld(entry) ? entry.record.policy.label : settings.label;
  return amended({ label, branch, stale, capMs, maxFailures }, settings, target);
}

export interface Taking {
  state: 'reserved' | 'working';
  session: string;
  run?: Run;
  policy: Policy;
  /** Where the claim's branch stands now. */
  head?: string;
  now: number;
}

/** A new chain, over no record, a free one or a review. */
export function begun(
  { entry, issue }: View,
  { state, session, run, policy, head, now }: Taking,
): HeldRecord {
  const { failures, falseStarts, wakes, parked } = readable(entry)?.tally ?? CLEAN;
  const rested = entry !== undefined && now - sinceOf(entry) > DAY;
  const pull = entry?.record.state === 'review' ? entry.record.pull : undefined;
  return {
    state,
    event: state === 'reserved' ? 'reserve' : 'claim',
    session,
    run,
    policy,
    chain: { startedAt: now, continuation: 0, costUsd: 0, head, pull, pastRuns: [] },
    tally:
      parked && !hasLabel(issue, PARKED_LABEL)
        ? CLEAN
        : { failures, falseStarts, wakes: rested ? 0 : wakes, parked },
  };
}

/** What every later record of a chain keeps. */
function carried({ session, run, policy, chain, tally }: HeldRecord) {
  return { session, run, policy, chain, tally };
}

function leaving(chain: Chain, run: Run | undefined): Chain {
  if (!run || chain.pastRuns.includes(run.id)) return chain;
  return { ...chain, pastRuns: [...chain.pastRuns, run.id].slice(-PAST_RUNS_KEPT) };
}

/** The same chain, taken again by its holder or taken over by its heir. Work that has begun stays begun. */
export function retaken(record: HeldRecord, { state, session, run, policy, head, now }: Taking): HeldRecord {
  const working = state === 'working' || record.state !== 'reserved';
  const moved = !sameRun(record.run, run);
  const starts = working && record.state !== 'working' && record.chain.continuation === 0;
  const newRun =
    record.state !== 'working' || (run !== undefined && (moved || run.attempt !== record.run?.attempt));
  const chain = moved && working ? leaving(record.chain, record.run) : record.chain;
  return {
    ...carried(record),
    state: working ? 'working' : 'reserved',
    event: starts ? 'start' : record.state === 'handoff' ? 'resume' : working ? 'claim' : 'reserve',
    session,
    run,
    policy,
    chain: { ...chain, startedAt: starts ? now : chain.startedAt, head: newRun ? head : chain.head },
  };
}

export function renewed(record: HeldRecord, event: 'renew' | 'verify'): HeldRecord {
  return { ...carried(record), state: record.state === 'reserved' ? 'reserved' : 'working', event };
}

/** The next run of a chain whose caller does the resuming. */
export function continuedInPlace(record: HeldRecord, reason: string, head: string | undefined): HeldRecord {
  const chain = { ...record.chain, continuation: record.chain.continuation + 1, head };
  return { ...carried(record), state: 'working', event: 'continue', reason, chain };
}

/** Whoever wins the swap of this record, and nobody else, dispatches the successor. */
export function handedOff(
  record: HeldRecord,
  workflow: Workflow,
  reason: string,
  now: number,
): HandoffRecord {
  const continuation = record.chain.continuation + (record.state === 'working' ? 1 : 0);
  const chain = { ...leaving(record.chain, record.run), continuation };
  return {
    ...carried(record),
    state: 'handoff',
    event: 'handoff',
    reason,
    chain,
    workflow,
    dispatchedAt: now,
  };
}

export function inReview(record: HeldRecord, pull: number, reason: string): HeldRecord {
  return { ...carried(record), state: 'review', event: 'review', reason, pull };
}

/** The same state again, written by someone other than the holder, so that its age stays what it was. */
export function restated<R extends ClaimRecord>(entry: Entry<R>, event: string): R {
  return { ...entry.record, event, since: sinceOf(entry), forced: undefined };
}

/** A free record where there was none that could be read. With `since` 0 it makes no label a leftover. */
export function blank(label: string, event: string, since?: number): FreeRecord {
  return { state: 'free', event, label, since, tally: CLEAN };
}

function counted({ tally, policy }: HeldRecord, count: Count, now: number): Tally {
  if (count === 'done') return CLEAN;
  if (count === 'uncounted') return tally;
  if (count === 'failure') {
    const failures = tally.failures + 1;
    return {
      failures,
      falseStarts: 0,
      wakes: tally.wakes,
      parked: failures >= policy.maxFailures || undefined,
    };
  }
  const falseStarts = tally.falseStarts + 1;
  return {
    ...tally,
    falseStarts,
    coolUntil: falseStarts >= FALSE_STARTS_TO_COOL ? now + COOL_DOWN : undefined,
  };
}

export function freed(record: HeldRecord, { why, count, unharvested }: Release, now: number): FreeRecord {
  const { session, run, policy, chain } = record;
  return {
    state: 'free',
    event: 'release',
    reason: why,
    label: policy.label,
    last: { session, run, costUsd: chain.costUsd },
    unharvested: unharvested ? { branch: policy.branch, after: chain.startedAt } : undefined,
    tally: counted(record, count, now),
  };
}

/** The free record with one more wake on its tally, or undefined if `next` could not take the issue or it has had its wakes. */
export function woken(free: FreeRecord, { issue }: View): FreeRecord | undefined {
  const { parked, coolUntil, wakes } = free.tally;
  if (!issue?.open || parked || coolUntil !== undefined || free.unharvested || wakes >= MAX_WAKES)
    return undefined;
  return { ...free, tally: { ...free.tally, wakes: wakes + 1 } };
}
