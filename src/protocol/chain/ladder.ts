import { mayBeTampered } from '../backlog/admission.js';
import { wanting, type Facts, type Undecided } from '../facts.js';
import { afterRun, runLimit, stoppedBy } from '../fleet/budget.js';
import { LAG, USUAL_REF_LAG } from '../lag.js';
import { budgeted } from '../record/cost.js';
import { skipLabelsOn } from '../record/policy.js';
import type { Cause, Reason } from '../record/reason.js';
import { hasBegun, type Count, type HeldRecord } from '../record/record.js';
import { PARKED_LABEL } from '../settings.js';
import { sameName } from '../text.js';
import { isKnown, type View } from '../view.js';
import type { Decision } from './agent-report.js';
import { branchesWithoutPull, closure, mergedDuring } from './pulls.js';
import { releaseWithQuestion } from './question.js';
import { countOf, outcomeOf, withRunCost, type RunEnd } from './run-end.js';
import { release, stopChain, type Step } from './step.js';

/** What the holder adds when it reports the end of its own run. A settler has none of this. */
export interface HolderInput {
  decision?: Decision;
  /** There are new commits or tracked edits in a local checkout. */
  localProgress?: boolean;
  hasJudge?: boolean;
  question?: string;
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

/** How a chain ends whose issue has been given a skip label since it was claimed, if it has. */
function skipped(
  view: View,
  record: HeldRecord,
  stop: (reason: Reason) => Step | Undecided,
): Step | Undecided | undefined {
  // A writer that has parked the issue and then lost its swap must not take its own label for somebody else's.
  const known = [...(record.chain.skippedBy ?? []), ...(view.ownWrites?.add ?? [])];
  const skips = skipLabelsOn(view, record.policy).filter((label) => !known.includes(label));
  if (skips.length === 0) return undefined;
  const step = stop({ cause: 'skip-label', detail: skips[0] });
  const parks =
    step.kind === 'release' && step.count !== 'done' && skips.some((label) => sameName(label, PARKED_LABEL));
  return parks ? { ...step, park: true } : step;
}

/** How a chain ends whose issue an outsider has changed, if one has. A further run would read the new text. */
function edited(
  { issue }: View,
  { tampered }: Facts,
  stop: (reason: Reason) => Step | Undecided,
): Step | Undecided | undefined {
  if (!mayBeTampered(issue)) return undefined;
  if (!isKnown(tampered)) return wanting('tampered', tampered);
  return tampered ? stop({ cause: 'edited' }) : undefined;
}

/** What becomes of a chain when its next run arrives. Much can have changed while that run was queued. */
export function onArrival({ view, record, facts, now }: Omit<LadderInput, 'end'>): Step | Undecided {
  const stop = (reason: Reason) => stopChain({ view, record, facts, now, reason, count: 'uncounted' });
  const closed = closure(view, record);
  if (closed) return release(closed, 'done');
  const skip = skipped(view, record, stop) ?? edited(view, facts, stop);
  if (skip) return skip;
  const { work, brakes } = facts;
  if (!isKnown(brakes)) return wanting('brakes', brakes);
  const limit = runLimit(view.target, record.tally, brakes, now);
  if (limit) return stop(stoppedBy(limit));
  // A token that may not read pull requests still resumes its chain, which nobody else could.
  if (!isKnown(work) && !work?.denied && hasBegun(record)) return wanting('work', work);
  const merged = isKnown(work) && mergedDuring(record, work);
  return merged
    ? stop({ cause: 'merged', pull: merged.number })
    : { kind: 'continue', reason: { cause: 'started' } };
}

/** The continuation ladder: what becomes of a chain when one of its runs ends. The first match wins. */
export function ladder({ view, record, end, holder, facts, now }: LadderInput): Step | Undecided {
  const outcome = outcomeOf(end);
  const count = countOf(record, end);
  const rung = (number: number, cause: Cause): Reason => ({ rung: number, cause, outcome });
  const endedAt = end.interrupted || outcome === 'skipped' ? undefined : end.at;
  const stop = (reason: Reason, countAs: Count = count) =>
    stopChain({ view, record, facts, now, reason, count: countAs, endedAt });
  // The step before `finish` usually pushes, which GitHub takes a moment to show. A run's end comes later than that.
  const awaitingPush = (step: Step | Undecided, lag: number): Step | Undecided =>
    step.kind === 'release' && holder && endedAt !== undefined && step.reason.pull === undefined
      ? { ...step, provisionalUntil: Math.max(step.provisionalUntil ?? 0, endedAt + lag) }
      : step;
  const charged = withRunCost(record, end);
  const goOn = (reason: Reason): Step | Undecided => {
    const changed = edited(view, facts, (why) => stop({ ...why, rung: 5, outcome }, 'uncounted'));
    if (changed) return changed;
    const { brakes } = facts;
    if (!isKnown(brakes)) return wanting('brakes', brakes);
    const limit = runLimit(view.target, charged.tally, afterRun(brakes, record, charged, now), now);
    return limit
      ? stop({ ...stoppedBy(limit), rung: 5, outcome }, 'uncounted')
      : { kind: 'continue', reason };
  };
  const limit = (continuations: number) => {
    const reached = limitReached(charged, now, continuations);
    return reached && { ...reached, rung: 5, outcome };
  };

  if (holder?.question !== undefined && view.issue?.open)
    return releaseWithQuestion({ view, record, facts, now }, holder.question, rung(1, 'question'));

  if (record.state === 'reserved') return release({ cause: 'reservation-unused' }, count);

  const closed = closure(view, record);
  if (closed) return release({ ...closed, rung: 1, outcome }, 'done');

  const skip = skipped(view, record, (reason) => stop({ ...reason, rung: 1, outcome }, 'uncounted'));
  if (skip) return skip;

  if (holder?.decision === 'release') {
    // The caller wants no review, but a merge is still no failure, and a draft is still named.
    const step = stop(rung(2, 'caller-released'));
    return step.kind === 'review' ? release(step.reason, count) : step;
  }
  // A run that followed an outage at once would only meet it again.
  if (holder?.decision === 'continue' && outcome !== 'outage') {
    const reached = limit(Infinity);
    return reached ? stop(reached) : goOn(rung(2, 'caller-continued'));
  }

  const { work, progress, unharvested, judge } = facts;
  if (outcome === 'success') {
    // A push that is later still is found by `next`, which looks again at the branches of an empty success.
    const step = awaitingPush(stop(rung(3, 'success')), USUAL_REF_LAG);
    if (step.kind !== 'release' || step.count === 'done') return step;
    const empty = { ...step, reason: rung(3, 'no-pull-request') };
    if (!isKnown(work) || branchesWithoutPull(work).length === 0) return empty;
    return isKnown(unharvested)
      ? { ...empty, unharvested: unharvested.branch }
      : wanting('unharvested', unharvested);
  }

  if (outcome === 'cancelled') return stop(rung(4, 'cancelled'));
  if (outcome === 'skipped') return stop(rung(4, 'never-started'));
  if (outcome === 'outage') return stop(rung(4, 'outage'));

  const reached = limit(0);
  if (reached) return stop(reached);

  if (end.report?.usedTools === false) return stop(rung(6, 'no-tool-call'));

  if (!isKnown(work)) return wanting('work', work);
  const merged = mergedDuring(record, work);
  if (merged) return stop({ ...rung(6, 'merged'), pull: merged.number });

  if (holder?.localProgress) return goOn(rung(7, 'checkout-progress'));
  if (!isKnown(progress)) return wanting('progress', progress);
  if (progress) return goOn(rung(7, 'branch-progress'));

  if (holder?.hasJudge) {
    if (!isKnown(judge)) return wanting('judge', judge);
    if (judge) return goOn(rung(8, 'judge'));
  }

  return awaitingPush(stop(rung(9, 'no-progress')), LAG.refs);
}
