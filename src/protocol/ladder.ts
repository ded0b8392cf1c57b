import { isKnown, isUndecided, wanting, type Facts, type Undecided, type View } from './facts.js';
import { LAG, USUAL_REF_LAG } from './lag.js';
import { backingPull, closure, isUnharvested } from './pulls.js';
import type { Cause, Reason } from './reason.js';
import type { HeldRecord } from './record.js';
import { countOf, outcomeOf, withRunCost, type RunEnd } from './run-end.js';
import { release, type Step } from './step.js';

export const DECISIONS = ['continue', 'release'] as const;
export type Decision = (typeof DECISIONS)[number];

/** What the holder adds when it reports the end of its own run. A settler has none of this. */
export interface HolderInput {
  decision?: Decision;
  /** There are new commits or tracked edits in a local checkout. */
  localProgress?: boolean;
  hasJudge?: boolean;
  /** GitHub shows a branch that is the claim's or names its target. */
  hasBranch?: boolean;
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
    { cause: 'chain-budget', used: chain.cost.usd ?? 0, allowed: policy.budgetUsd },
  ] as const;
  return limits.find(({ used, allowed = Infinity }) => used >= allowed);
}

/** The continuation ladder: what becomes of a chain when one of its runs ends. The first match wins. */
export function ladder({ view, record, end, holder, facts, now }: LadderInput): Step | Undecided {
  const outcome = outcomeOf(end);
  const count = countOf(record, end);
  const rung = (number: number, cause: Cause): Reason => ({ rung: number, cause, outcome });
  const goOn = (reason: Reason): Step => ({ kind: 'continue', reason });
  const stop = (reason: Reason, provisionalUntil?: number): Step | Undecided => {
    const backing = backingPull(view, facts, now);
    if (isUndecided(backing)) return backing;
    return backing.pull
      ? { kind: 'review', reason, pull: backing.pull.number }
      : { ...release(reason, count), provisionalUntil };
  };
  const limit = (continuations: number) => {
    const reached = limitReached(withRunCost(record, end), now, continuations);
    return reached && { ...reached, rung: 5, outcome };
  };
  // The step before `finish` usually pushes or opens a pull request, which GitHub takes a moment to show.
  const pushShows = holder && end.at + USUAL_REF_LAG;
  const pullShows = holder?.hasBranch ? end.at + LAG.pulls : pushShows;

  if (record.state === 'reserved') return release({ cause: 'reservation-unused' }, count);

  const closed = closure(view, record);
  if (closed) return release({ ...closed, rung: 1, outcome }, 'done');

  if (holder?.decision === 'release') return release(rung(2, 'caller-released'), count);
  if (holder?.decision === 'continue') {
    const reached = limit(Infinity);
    return reached ? stop(reached) : goOn(rung(2, 'caller-continued'));
  }

  const { work, progress, judge } = facts;
  if (outcome === 'success') {
    const step = stop(rung(3, 'success'), pullShows);
    if (step.kind !== 'release') return step;
    const empty = { ...step, reason: rung(3, 'no-pull-request') };
    if (!isKnown(work) || !isUnharvested(work, record.chain.startedAt)) return empty;
    return isKnown(progress) ? { ...empty, unharvested: progress.own } : wanting('progress', progress);
  }

  if (outcome === 'cancelled') return stop(rung(4, 'cancelled'));
  if (outcome === 'skipped') return stop(rung(4, 'never-started'));

  const reached = limit(0);
  if (reached) return stop(reached);

  if (end.report?.usedTools === false) return stop(rung(6, 'no-tool-call'));

  if (holder?.localProgress) return goOn(rung(7, 'checkout-progress'));
  if (!isKnown(progress)) return wanting('progress', progress);
  if (progress.gained) return goOn(rung(7, 'branch-progress'));

  if (holder?.hasJudge) {
    if (!isKnown(judge)) return wanting('judge', judge);
    if (judge) return goOn(rung(8, 'judge'));
  }

  return stop(rung(9, 'no-progress'), holder && end.at + LAG.refs);
}
