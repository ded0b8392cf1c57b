import { firstLacking } from '../backlog/scope.js';
import { DeniedError } from '../errors.js';
import type { Facts } from '../facts.js';
import { afterRun, isCutByDay, runLimit, spentToday, stoppedBy } from '../fleet/limits.js';
import { LAG, USUAL_REF_LAG } from '../lag.js';
import type { Cause, Reason } from '../record/reason.js';
import { budgeted, type Count, hasBegun, type HeldRecord } from '../record/record.js';
import { skipLabelsAmong } from '../record/transitions.js';
import { PARKED_LABEL } from '../settings.js';
import { clip, plain, sameName } from '../text.js';
import { mayBeTampered, type View } from '../view.js';
import { type Decision, NO_CHANGE } from './agent-report.js';
import type { Delivery } from './delivery.js';
import { branchesWithoutPull, closure, mergedDuring } from './footprint.js';
import { releaseWithQuestion } from './question.js';
import { countOf, outcomeOf, type RunEnd, withRunCost } from './run-end.js';
import { release, type Step, stopChain } from './step.js';

/** The last rung. Only a chain that would stop there is worth asking a judge about. */
export const NO_PROGRESS_RUNG = 9;

/** What the holder adds when it reports the end of its own run. A settler has none of this. */
export interface HolderInput {
  decision?: Decision;
  /** There are new commits or tracked edits in a local checkout. */
  localProgress?: boolean;
  /** The judge has been asked, and has said to continue. */
  judged?: boolean;
  question?: string;
  /** The agent's last words. */
  words?: string;
  delivery?: Delivery;
}

export interface LadderInput {
  view: View;
  record: HeldRecord;
  end: RunEnd;
  holder?: HolderInput;
  facts: Facts;
  now: number;
}

function limitReached({ policy, chain }: HeldRecord, now: number, continuations: number): Reason | undefined {
  const limits = [
    { cause: 'continuations', used: chain.continuation, allowed: policy.continuations ?? continuations },
    { cause: 'chain-deadline', used: now - chain.startedAt, allowed: policy.deadlineMs },
    { cause: 'chain-budget', used: budgeted(chain.cost), allowed: policy.budgetUsd },
  ] as const;
  return limits.find(({ used, allowed = Infinity }) => used >= allowed);
}

/**
 * Why a chain must stop for its issue's labels: a skip label has been added since the claim, or one that selected it has
 * been taken off. `own` are labels that the reader itself has added.
 */
export function withdrawal(labels: string[], { chain, policy }: HeldRecord, own: string[] = []) {
  const known = [...(chain.skippedBy ?? []), ...own];
  const skips = skipLabelsAmong(labels, policy).filter((label) => !known.includes(label));
  const detail = skips[0] ?? firstLacking(chain.selectedBy ?? [], labels);
  if (detail === undefined) return undefined;
  const reason: Reason = { cause: skips.length > 0 ? 'skip-label' : 'deselected', detail };
  return { reason, parks: skips.some((label) => sameName(label, PARKED_LABEL)) };
}

/** A writer that has parked the issue and then lost its swap must not take its own label for somebody else's. */
const withdrawalIn = ({ issue, ownWrites }: View, record: HeldRecord) =>
  issue && withdrawal(issue.labels, record, ownWrites?.add);

function parkedIf(parks: boolean, step: Step): Step {
  return parks && step.kind === 'release' && step.count !== 'done' ? { ...step, park: true } : step;
}

/** Whether an outsider's issue has been edited since it was let in. A further run would read the new text. */
async function isEdited({ view, record, facts }: Omit<LadderInput, 'end'>): Promise<boolean> {
  return mayBeTampered(view.issue) && facts.tampered(view, record.chain);
}

/** What becomes of a chain when its next run arrives. Much can have changed while that run was queued. */
export async function onArrival(input: Omit<LadderInput, 'end'>): Promise<Step> {
  const { view, record, facts, now } = input;
  const stop = (reason: Reason) => stopChain({ ...input, reason, count: 'uncounted' });
  const closed = closure(view, record);
  if (closed) return release(closed, 'done');
  const skip = withdrawalIn(view, record);
  if (skip) return parkedIf(skip.parks, await stop(skip.reason));
  if (await isEdited(input)) return stop({ cause: 'edited' });
  const limit = runLimit(view.target, record.tally, await facts.brakes(record.policy), now);
  if (limit) return stop(stoppedBy(limit));
  const goOn: Step = { kind: 'continue', reason: { cause: 'started' } };
  if (!hasBegun(record)) return goOn;
  try {
    const merged = mergedDuring(record, await facts.footprint(view));
    return merged ? await stop({ cause: 'merged', pull: merged.number }) : goOn;
  } catch (error) {
    // A token that may not read pull requests still resumes its chain, which nobody else could.
    if (error instanceof DeniedError) return goOn;
    throw error;
  }
}

/** The continuation ladder: what becomes of a chain when one of its runs ends. The first match wins. */
export async function ladder(input: LadderInput): Promise<Step> {
  const { view, record, end, holder, facts, now } = input;
  const outcome = outcomeOf(end);
  const count = countOf(record, end);
  const charged = withRunCost(record, end);
  const rung = (number: number, cause: Cause): Reason => ({ rung: number, cause, outcome });
  const endedAt = end.interrupted || outcome === 'skipped' ? undefined : end.at;
  const stop = (reason: Reason, countAs: Count = count) =>
    stopChain({ view, record, facts, now, reason, count: countAs, endedAt });
  // The step before `finish` usually pushes, which GitHub takes a moment to show. A run's end comes later than that.
  const awaitingPush = (step: Step, lag: number): Step =>
    step.kind === 'release' && holder && endedAt !== undefined && step.reason.pull === undefined
      ? { ...step, provisionalUntil: Math.max(step.provisionalUntil ?? 0, endedAt + lag) }
      : step;
  const goOn = async (reason: Reason): Promise<Step> => {
    if (await isEdited(input)) return stop(rung(5, 'edited'), 'uncounted');
    const brakes = afterRun(await facts.brakes(record.policy), record, charged, now);
    const limit = runLimit(view.target, charged.tally, brakes, now);
    return limit
      ? stop({ ...stoppedBy(limit), rung: 5, outcome }, 'uncounted')
      : { kind: 'continue', reason };
  };
  const limit = (continuations: number) => {
    const reached = limitReached(charged, now, continuations);
    return reached && { ...reached, rung: 5, outcome };
  };

  if (holder?.question !== undefined && view.issue?.open)
    return releaseWithQuestion(input, holder.question, rung(1, 'question'));

  if (record.state === 'reserved') return release({ cause: 'reservation-unused' }, count);

  const closed = closure(view, record);
  if (closed) return release({ ...closed, rung: 1, outcome }, 'done');

  const skip = withdrawalIn(view, record);
  if (skip) return parkedIf(skip.parks, await stop({ ...skip.reason, rung: 1, outcome }, 'uncounted'));

  if (outcome !== 'success' && outcome !== 'outage' && isCutByDay(record, charged)) {
    const { dailyUsd: allowed, charges } = afterRun(await facts.brakes(record.policy), record, charged, now);
    return stop({ ...rung(1, 'daily-budget'), used: spentToday(charges, now), allowed }, 'uncounted');
  }

  if (holder?.decision === 'release') {
    // The caller wants no review, but a merge is still no failure, and a draft is still named.
    const step = await stop(rung(2, 'caller-released'));
    return step.kind === 'review' ? release(step.reason, count) : step;
  }
  // A run that followed an outage at once would only meet it again.
  if (holder?.decision === 'continue' && outcome !== 'outage') {
    const reached = limit(Infinity);
    return reached ? stop(reached) : goOn(rung(2, 'caller-continued'));
  }

  if (outcome === 'success') {
    // A push that is later still is found by `next`, which looks again at the branches of an empty success.
    const step = awaitingPush(await stop(rung(3, 'success')), USUAL_REF_LAG);
    if (step.kind !== 'release' || step.count === 'done' || step.park) return step;
    if (holder?.words && holder.delivery?.unchanged && view.issue)
      return releaseWithQuestion(input, NO_CHANGE, rung(3, 'question'));
    const empty = { ...step, reason: rung(3, 'no-pull-request') };
    const bare = branchesWithoutPull(await facts.footprint(view));
    return bare.length === 0 ? empty : { ...empty, unharvested: await facts.unharvested(view) };
  }

  if (outcome === 'cancelled') return stop(rung(4, 'cancelled'));
  if (outcome === 'skipped') return stop(rung(4, 'never-started'));
  if (outcome === 'outage') return stop(rung(4, 'outage'));

  const reached = limit(0);
  if (reached) return stop(reached);

  if (end.report?.usedTools === false) return stop(rung(6, 'no-tool-call'));

  const merged = mergedDuring(record, await facts.footprint(view));
  if (merged) return stop({ ...rung(6, 'merged'), pull: merged.number });

  if (holder?.localProgress) return goOn(rung(7, 'checkout-progress'));
  if (await facts.progress(view, record)) return goOn(rung(7, 'branch-progress'));

  if (holder?.judged) return goOn(rung(8, 'judge'));

  return awaitingPush(await stop(rung(NO_PROGRESS_RUNG, 'no-progress')), LAG.refs);
}

const LONGEST_PROBLEM = 900;

/** The step in place of one that would leave the issue to another run. */
function parked(step: Step, stop: Pick<Reason, 'cause' | 'pull'>, draft?: number): Step {
  if (step.kind === 'release' && (step.count === 'done' || step.question)) return step;
  const reason = { ...stop, outcome: step.reason.outcome };
  return {
    ...(step.kind === 'release'
      ? step
      : release(reason, (step.kind === 'review' && step.count) || 'uncounted')),
    reason,
    park: true,
    ...(draft && { draft }),
  };
}

/** The step, with what went wrong in the delivery where the status comment and the history show it. */
export function afterDelivery(step: Step, delivery: Delivery | undefined): Step {
  const { problem, remark, stop, undelivered, branch, isDraft, pull } = delivery ?? {};
  const words = [problem, remark].filter(Boolean).join(' ');
  // GitHub's lists may not show the branch yet.
  const isBare = problem !== undefined && step.kind === 'release' && step.reason.cause === 'no-pull-request';
  const known = isBare ? { ...step, unharvested: branch ?? step.unharvested } : step;
  const stopped = stop ? parked(known, stop, isDraft ? pull?.number : undefined) : known;
  const isOwed = undelivered && stopped.kind === 'release' && stopped.count !== 'done' && !stopped.question;
  const next: Step = isOwed ? { ...stopped, undelivered, count: 'uncounted' } : stopped;
  return words
    ? {
        ...next,
        reason: { ...next.reason, evidence: clip(plain(words), LONGEST_PROBLEM).replace(/\.$/, '') },
      }
    : next;
}
