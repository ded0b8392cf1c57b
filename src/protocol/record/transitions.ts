import { branchFor } from '../chain/footprint.js';
import { isAnswered, type PullRework } from '../chain/rework.js';
import { isFalseStart, withRunCost } from '../chain/run-end.js';
import type { Release, Review } from '../chain/step.js';
import { CLEAN_TALLY, tallyAtEnd, tallyAtStart } from '../chain/tally.js';
import { poolName, poolOf } from '../fleet/pool.js';
import type { Caller } from '../holding/authority.js';
import { DEFAULTS, type GivenSettings, PARKED_LABEL, type Settings } from '../settings.js';
import type { Target } from '../target.js';
import { labelsMatching, sameName } from '../text.js';
import type { View } from '../view.js';
import { isFleetWide, type Reason, reasonShape } from './reason.js';
import {
  type Chain,
  type ClaimRecord,
  type EndedRecord,
  endedRecord,
  type Ending,
  type Entry,
  freeRecord,
  type FreeRecord,
  type HandoffRecord,
  type HeldRecord,
  isHeld,
  isReadable,
  NO_COST,
  type Policy,
  type Run,
  sameRun,
  sinceOf,
  type Workflow,
} from './record.js';

/** Lays settings over a policy. The label is not among them: it never changes under a held claim. */
export function amended(policy: Policy, given: GivenSettings, target: Target): Policy {
  return {
    label: policy.label,
    branch:
      given.branch === undefined || policy.keepsBranch ? policy.branch : branchFor(given.branch, target),
    keepsBranch: policy.keepsBranch,
    capMs: given['session-cap'] ?? policy.capMs,
    stale: given.stale ?? policy.stale,
    maxFailures: given['max-failures'] ?? policy.maxFailures,
    continuations: given.continuations ?? policy.continuations,
    deadlineMs: given['chain-deadline'] ?? policy.deadlineMs,
    budgetUsd: given['chain-budget'] ?? policy.budgetUsd,
    wake: given.wake ?? policy.wake,
    base: given.base ?? policy.base,
    pool: given.pool ?? policy.pool,
    assumedUsd: given['assumed-cost'] ?? policy.assumedUsd,
    skipLabels: given['skip-labels'] ?? policy.skipLabels,
    issueUsd: given['issue-budget'] ?? policy.issueUsd,
    dailyUsd: given['daily-budget'] ?? policy.dailyUsd,
    proofMs: policy.proofMs,
  };
}

/**
 * The policy of a new chain. One that takes over a review keeps the label that the review has. A rework keeps
 * to its pull request's branch, and a chain that follows a question keeps to the branch of the one that asked.
 */
export function policyFor({ target, entry }: View, settings: Settings, pullBranch?: string): Policy {
  const last = freeRecord(entry)?.ending;
  const kept = pullBranch ?? (last?.question && last.branch);
  const place = kept === undefined ? { branch: settings.branch } : { branch: kept, keepsBranch: true };
  const { stale, 'session-cap': capMs, 'max-failures': maxFailures } = settings;
  const label = isHeld(entry) ? entry.record.policy.label : settings.label;
  const policy = amended({ label, ...place, stale, capMs, maxFailures }, settings, target);
  return policy.skipLabels?.join() === DEFAULTS['skip-labels'].join()
    ? { ...policy, skipLabels: undefined }
    : policy;
}

/** The policy with the proof of life that its taker promises. A taker that promises none keeps what the claim has. */
export function withProof(policy: Policy, { proofFor }: Caller): Policy {
  return proofFor ? { ...policy, proofMs: proofFor(policy.capMs) } : policy;
}

/** Those of an issue's labels that are skip labels under a policy. */
export function skipLabelsAmong(
  labels: string[],
  { skipLabels = DEFAULTS['skip-labels'] }: Policy,
): string[] {
  return labelsMatching(skipLabels, labels);
}

const PAST_RUNS_KEPT = 50;

/** The states that a caller can ask for. */
export type ActiveState = 'reserved' | 'working';

/** Who takes a claim, and on what terms. */
export interface Taker extends Pick<Chain, 'selectedBy' | 'letInAt' | 'rejected'> {
  state: ActiveState;
  session: string;
  run?: Run;
  policy: Policy;
  /** Where the claim's branch stands now. */
  head?: string;
  /** The login of the taker's token. */
  login: string;
  /** `next` chose the target, so the caller has yet to learn which it is. */
  selected?: boolean;
  rework?: PullRework;
  /** The claim takes the parking label off. */
  unpark?: boolean;
  now: number;
}

/** A new chain, over no record, a free one or a review. */
export function begun(view: View, taker: Taker): HeldRecord {
  const { state, session, run, policy, head, login, selected, rework, now, selectedBy, letInAt } = taker;
  const { rejected, unpark } = taker;
  const before = endedRecord(view.entry);
  const last = before?.ending;
  const asker = last?.question && last;
  const draft = rejected === undefined ? freeRecord(view.entry)?.draft : undefined;
  const pull = rework?.pull ?? (before?.state === 'review' ? before.pull : (asker?.pull ?? draft));
  // The agent's conversation is worth going on with if it was cut off or reviewed, and only its own pool can have it.
  const unfinished =
    before?.state === 'review' ||
    (rework ?? asker) !== undefined ||
    last?.outcome === 'outage' ||
    (last !== undefined && isFleetWide(last));
  const samePool = last?.pool === poolName({ setting: policy.pool, run, login });
  const skippedBy = skipLabelsAmong(view.issue?.labels ?? [], policy).filter(
    (label) => !(unpark && sameName(label, PARKED_LABEL)),
  );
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
      agent: unfinished && samePool ? last?.agent : undefined,
      head,
      login,
      selectedBy: selectedBy?.length ? selectedBy : undefined,
      letInAt,
      skippedBy: skippedBy.length > 0 ? skippedBy : undefined,
      pull: pull === rejected ? undefined : pull,
      rework: rework && {
        cause: rework.cause,
        keys: rework.keys,
        head: rework.head,
        reviewers: rework.reviewers,
      },
      rejected,
      question: asker?.question,
      earlier: last && reasonShape.parse(last),
      draft,
      pastRuns: [],
      unconfirmed: selected && run ? 'selected' : undefined,
    },
    tally: { ...tallyAtStart(view, now), ...(unpark && { parked: undefined }) },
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
export function retaken(
  before: HeldRecord,
  { state, session, run, policy, head, login, now }: Taker,
): HeldRecord {
  // An attempt or a run that is replaced while at work has ended without saying what it cost.
  const replaced = before.run && run && (!sameRun(before.run, run) || before.run.attempt !== run.attempt);
  const record = replaced
    ? withRunCost(before, { at: now }, { free: isFalseStart(before, { at: now }) })
    : before;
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
    chain: { ...chain, login, startedAt: starts ? now : chain.startedAt, head: newRun ? head : chain.head },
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
export function continuedInPlace(
  record: HeldRecord,
  reason: Reason,
  start: Pick<Chain, 'head' | 'leftUsd'>,
): HeldRecord {
  const chain = { ...record.chain, ...start, continuation: record.chain.continuation + 1 };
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
export function summaryOf(record: HeldRecord) {
  const { session, run, chain, policy } = record;
  const { startedAt, continuation: continuations, cost, agent, pull, rework, letInAt } = chain;
  const runs = leaving(chain, run).pastRuns;
  const { branch, base } = policy;
  return {
    session,
    run,
    runs,
    startedAt,
    continuations,
    cost,
    agent,
    pull,
    rework,
    letInAt,
    pool: poolOf(record),
    branch,
    base,
  };
}

/** What a chain's end leaves waiting: for a reply, a delivery or more money. If it is `unfinished`, it has not used up the answer that it was given. */
function leftBy({ policy, chain }: HeldRecord, step: Release | Review, unfinished: boolean) {
  const { question, undelivered, overBudget } = step;
  const unused = unfinished && chain.question ? { ...chain.question, unbilled: undefined } : undefined;
  return { question: question ?? unused, asked: question && { wake: policy.wake }, undelivered, overBudget };
}

export function inReview(record: HeldRecord, step: Review, now: number): HeldRecord {
  const { pull, reason, park } = step;
  const { rework } = record.chain;
  const { question, ...left } = leftBy(
    record,
    step,
    rework !== undefined && !isAnswered(rework, record.tally),
  );
  const ending = { ...summaryOf(record), ...reason, pull, endedAt: now, question };
  const tally = park ? { ...record.tally, parked: true } : record.tally;
  return { ...carried(record), ...left, state: 'review', event: 'review', pull, ending, tally };
}

export function freed(record: HeldRecord, step: Release, now: number): FreeRecord {
  const { reason, count, unharvested, mergedAt, draft } = step;
  const { policy, chain, total } = record;
  const cutShort = record.state !== 'review' && (count === 'uncounted' || count === 'false-start');
  const { question, ...left } = leftBy(record, step, cutShort);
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
    ending: {
      ...summaryOf(record),
      ...(pull && { pull }),
      ...reason,
      outcome: reason.outcome ?? outcome,
      count,
      endedAt,
      question,
    },
    ...left,
    unharvested: unharvested === undefined ? undefined : { branch: unharvested, after: endedAt },
    emptySuccess: (reason.cause === 'no-pull-request' && unharvested === undefined) || undefined,
    merged:
      mergedAt === undefined || reason.pull === undefined ? undefined : { pull: reason.pull, at: mergedAt },
    // A draft that the chain took over still waits for the next one, however this one ended.
    draft: draft ?? (count === 'done' || record.state === 'review' ? undefined : chain.draft),
    tally: tallyAtEnd(record, step, now),
    total,
  };
}

/** The review of a chain that had ended without its pull request, now that the pull request is open. */
export function lateReview(
  { tally, total }: FreeRecord,
  last: Ending,
  policy: Policy,
  reason: Reason & { pull: number },
): HeldRecord {
  const { session, run, startedAt = last.endedAt, continuations = 0, cost, agent, runs = [], letInAt } = last;
  const { pull } = reason;
  const chain = { startedAt, continuation: continuations, cost, agent, letInAt, pastRuns: runs };
  const ending: Ending = { ...last, evidence: undefined, count: undefined, ...reason };
  const counts = { ...tally, parked: undefined };
  return {
    state: 'review',
    event: 'deliver',
    session,
    run,
    policy: { ...policy, pool: last.pool },
    chain,
    pull,
    ending,
    tally: counts,
    total,
  };
}

/** The same state again, written by someone other than the holder, so that its age stays what it was. */
export function restated<R extends ClaimRecord>(entry: Entry<R>, event: string): R {
  return { ...entry.record, event, since: sinceOf(entry), forced: undefined, rest: undefined };
}

/** The record with its label under the name that the label has been given since. */
export function withLabel(record: ClaimRecord, label: string): ClaimRecord {
  return record.state === 'free' ? { ...record, label } : { ...record, policy: { ...record.policy, label } };
}

/** A free record with no past, for a target that had none that could be read. */
export function blank(label: string, event: string): FreeRecord {
  return { state: 'free', event, label, tally: CLEAN_TALLY, total: NO_COST };
}

/** A record that `next` has no cause to pass over, and whose counts start afresh. Its cost, its pull request and what was answered there stay. */
export function retried({ entry }: View, label: string, now: number): EndedRecord {
  const record = endedRecord(entry) ?? blank(label, 'retry');
  const { ending, total } = record;
  const kept =
    record.state === 'review'
      ? { ...carried(record), state: record.state, pull: record.pull, ending: record.ending }
      : { ...blank(label, 'retry'), ending, total, draft: record.draft };
  const tally = { ...CLEAN_TALLY, retriedAt: now, served: record.tally.served };
  return { ...kept, event: 'retry', reason: { cause: 'retried' }, since: entry ? sinceOf(entry) : 0, tally };
}

/** A record that changes nothing, whose swap proves that the one which was read is still current. */
export function unchanged({ entry, issue }: View, label: string, event: string): ClaimRecord {
  // An issue that had no record was never released, so no label on it may count as older than its release.
  return isReadable(entry) ? restated(entry, event) : { ...blank(label, event), since: issue && 0 };
}
