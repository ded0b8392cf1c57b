import { NO_COST } from './cost.js';
import type { View } from './facts.js';
import type { Reason } from './reason.js';
import {
  isReadable,
  readable,
  sameRun,
  sinceOf,
  type Chain,
  type ClaimRecord,
  type Ending,
  type Entry,
  type FreeRecord,
  type HandoffRecord,
  type HeldRecord,
  type Policy,
  type Run,
  type Workflow,
} from './record.js';
import type { Release } from './step.js';
import { CLEAN_TALLY, tallyAtEnd, tallyAtStart } from './tally.js';

const PAST_RUNS_KEPT = 50;

/** The states that a caller can ask for. */
export type ActiveState = 'reserved' | 'working';

/** Who takes a claim, and on what terms. */
export interface Taker {
  state: ActiveState;
  session: string;
  run?: Run;
  policy: Policy;
  /** Where the claim's branch stands now. */
  head?: string;
  /** `next` chose the target, so the caller has yet to learn which it is. */
  selected?: boolean;
  now: number;
}

/** A new chain, over no record, a free one or a review. */
export function begun(view: View, { state, session, run, policy, head, selected, now }: Taker): HeldRecord {
  const before = readable(view.entry);
  const pull = before?.state === 'review' ? before.pull : undefined;
  return {
    state,
    event: state === 'reserved' ? 'reserve' : 'claim',
    session,
    run,
    policy,
    chain: {
      startedAt: now,
      continuation: 0,
      cost: NO_COST,
      head,
      pull,
      pastRuns: [],
      unconfirmed: selected && run ? 'selected' : undefined,
    },
    tally: tallyAtStart(view, now),
    total: before?.total ?? NO_COST,
  };
}

/** What every later record of a chain keeps. */
function carried({ session, run, policy, chain, tally, total }: HeldRecord) {
  return { session, run, policy, chain, tally, total };
}

function leaving(chain: Chain, run: Run | undefined): Chain {
  if (!run || chain.pastRuns.includes(run.id)) return chain;
  return { ...chain, pastRuns: [...chain.pastRuns, run.id].slice(-PAST_RUNS_KEPT) };
}

/** A claim that its holder has named in a command, which shows that the holder knows of it. */
export function confirmed<R extends HeldRecord>(record: R): R {
  return { ...record, chain: { ...record.chain, unconfirmed: undefined } };
}

/** A claim whose run has asked for other work without having used it. */
export function overlooked(entry: Entry<HeldRecord>): HeldRecord {
  return { ...restated(entry, 'overlook'), chain: { ...entry.record.chain, unconfirmed: 'overlooked' } };
}

/** The same chain, taken again by its holder or taken over by its successor. Work that has begun stays begun. */
export function retaken(record: HeldRecord, { state, session, run, policy, head, now }: Taker): HeldRecord {
  const working = state === 'working' || record.state !== 'reserved';
  const moved = !sameRun(record.run, run);
  const starts = working && record.state !== 'working' && record.chain.continuation === 0;
  const newRun =
    record.state !== 'working' || (run !== undefined && (moved || run.attempt !== record.run?.attempt));
  const chain = moved && working ? leaving(record.chain, record.run) : record.chain;
  return confirmed({
    ...carried(record),
    state: working ? 'working' : 'reserved',
    event: starts ? 'start' : record.state === 'handoff' ? 'resume' : working ? 'claim' : 'reserve',
    session,
    run,
    policy,
    chain: { ...chain, startedAt: starts ? now : chain.startedAt, head: newRun ? head : chain.head },
  });
}

export function renewed(record: HeldRecord, event: 'renew' | 'verify'): HeldRecord {
  return confirmed({
    ...carried(record),
    state: record.state === 'reserved' ? 'reserved' : 'working',
    event,
  });
}

/** The next run of a chain whose caller does the resuming. */
export function continuedInPlace(record: HeldRecord, reason: Reason, head: string | undefined): HeldRecord {
  const chain = { ...record.chain, continuation: record.chain.continuation + 1, head };
  return { ...carried(record), state: 'working', event: 'continue', reason, chain };
}

/** Whoever wins the swap of this record, and nobody else, dispatches the successor. */
export function handedOff(
  record: HeldRecord,
  workflow: Workflow,
  reason: Reason,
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

/** What a chain has done so far, in the terms of an ending. */
export function summaryOf({ session, run, chain }: HeldRecord) {
  const { startedAt, continuation: continuations, cost, agent, pull } = chain;
  return { session, run, runs: leaving(chain, run).pastRuns, startedAt, continuations, cost, agent, pull };
}

export function inReview(record: HeldRecord, pull: number, reason: Reason, now: number): HeldRecord {
  const ending = { ...summaryOf(record), ...reason, pull, endedAt: now };
  return { ...carried(record), state: 'review', event: 'review', pull, ending };
}

export function freed(record: HeldRecord, { reason, count, unharvested }: Release, now: number): FreeRecord {
  const { policy, chain, total } = record;
  // The work of a chain in review ended earlier. The release only adds what became of its pull request.
  const {
    outcome,
    endedAt = now,
    pull,
  } = record.state === 'review' ? record.ending : ({} as Partial<Ending>);
  return {
    state: 'free',
    event: 'release',
    label: policy.label,
    ending: { ...summaryOf(record), outcome, ...(pull && { pull }), ...reason, count, endedAt },
    unharvested: unharvested ? { branch: policy.branch, after: chain.startedAt } : undefined,
    tally: tallyAtEnd(record, count, now),
    total,
  };
}

/** The same state again, written by someone other than the holder, so that its age stays what it was. */
export function restated<R extends ClaimRecord>(entry: Entry<R>, event: string): R {
  return { ...entry.record, event, since: sinceOf(entry), forced: undefined };
}

/** The record with its label under the name that the label has been given since. */
export function withLabel(record: ClaimRecord, label: string): ClaimRecord {
  return record.state === 'free' ? { ...record, label } : { ...record, policy: { ...record.policy, label } };
}

/** A free record with no past, for a target that had none that could be read. */
export function blank(label: string, event: string): FreeRecord {
  return { state: 'free', event, label, tally: CLEAN_TALLY, total: NO_COST };
}

/** A record that changes nothing, whose swap proves that the one which was read is still current. */
export function unchanged({ entry, issue }: View, label: string, event: string): ClaimRecord {
  // An issue that had no record was never released, so no label on it may count as older than its release.
  return isReadable(entry) ? restated(entry, event) : { ...blank(label, event), since: issue && 0 };
}
