import type { Facts } from '../facts.js';
import { isUsedUp } from '../fleet/limits.js';
import { shownBy } from '../lag.js';
import type { Reason } from '../record/reason.js';
import type { Count, HeldRecord, Question, Undelivered } from '../record/record.js';
import type { Footprint, Pull, View } from '../view.js';
import { isOwnPull, linkedOpenPulls, mergedDuring, openPulls } from './footprint.js';

/** What any end of a chain has. */
interface End {
  reason: Reason;
  /** The work that is to be tried again, with no agent, after the pool's rest. */
  undelivered?: Undelivered;
  /** The issue is parked, whatever its count of failures. */
  park?: boolean;
  /** The question that parks it. */
  question?: Question;
  /** The `issue-budget` that parks it. */
  overBudget?: number;
}

export interface Release extends End {
  kind: 'release';
  count: Count;
  /** The branch on which a successful chain left commits, and from which it opened no pull request. */
  unharvested?: string;
  /** When the pull request in `reason` merged, if it left the issue open. */
  mergedAt?: number;
  /** The draft pull request that the chain leaves unfinished. */
  draft?: number;
  /** Until this time, a push or a pull request that GitHub does not show yet could change the decision. */
  provisionalUntil?: number;
}

export interface Review extends End {
  kind: 'review';
  pull: number;
  /** For a rework: how its chain counts. */
  count?: Count;
}

/** What becomes of a chain: it is released, held for review, or continued in another run. */
export type Step = Release | Review | { kind: 'continue'; reason: Reason };

export function release(reason: Reason, count: Count): Release {
  return { kind: 'release', reason, count };
}

/** The end of a chain whose pull request has merged and left the issue open. That is no failure. */
export function releaseAsMerged(
  { number, mergedAt = 0 }: Pull,
  { reopenedAt = 0 }: Footprint,
  { rung, outcome, evidence }: Partial<Reason> = {},
): Release {
  return {
    ...release({ cause: 'merged', pull: number, rung, outcome, evidence }, 'done'),
    mergedAt: mergedAt > reopenedAt ? mergedAt : undefined,
  };
}

/** The end of a chain whose pull request has been closed unmerged. A person must say what is to happen instead. */
export function rejection(pull: number, count: Count, { outcome }: Partial<Reason> = {}): Release {
  return { ...release({ cause: 'pull-closed', pull, outcome }, count), park: true };
}

/** Why a chain stops that would go on, when no run can be started for it. */
export function undispatchable(reason: Reason | undefined, detail: string): Reason {
  return { ...reason, cause: 'undispatchable', detail };
}

export interface Stopping {
  view: View;
  record: HeldRecord;
  facts: Facts;
  now: number;
  reason: Reason;
  /** How the chain counts if it leaves nothing behind. */
  count: Count;
  /** When its agent stopped, if it could have opened a pull request just before. */
  endedAt?: number;
}

/** What becomes of a chain that does not go on: that depends on the pull requests that it leaves. */
export async function stopChain({
  view,
  record,
  facts,
  now,
  reason,
  count,
  endedAt,
}: Stopping): Promise<Step> {
  const review = ({ number }: { number: number }): Step => ({
    kind: 'review',
    reason,
    pull: number,
    ...(record.chain.rework && { count }),
  });
  const linked = linkedOpenPulls(view).find(({ draft }) => !draft);
  if (linked) return review(linked);

  const footprint = await facts.footprint(view);

  const open = openPulls(footprint.pulls);
  const ready = open.find(({ draft }) => !draft || reason.outcome === 'success');
  if (ready) return review(ready);
  // Nobody will finish or review the draft of a chain that has failed, so a person must decide.
  const park = count !== 'uncounted';
  const draft = open.find(
    (pull) => isOwnPull(pull, record) || (park && pull.createdAt >= record.chain.startedAt),
  );
  if (draft) return { ...release({ ...reason, pull: draft.number }, count), draft: draft.number, park };
  if (open[0]) return review(open[0]);

  const merged = mergedDuring(record, footprint);
  if (merged) return releaseAsMerged(merged, footprint, reason);
  const closed = footprint.pulls.find(
    ({ number, state }) => state === 'closed' && number === record.chain.pull,
  );
  if (closed) return rejection(closed.number, count, reason);

  const step = release(reason, count);
  const provisionalUntil = endedAt === undefined ? 0 : shownBy('pulls', endedAt);
  if (now >= provisionalUntil) return step;
  // A pull request takes a moment to show, but there can be none on its way if nothing has been pushed.
  const mayBeOnItsWay =
    footprint.branches.length > 0 || (await facts.anyPush(record.chain).catch(() => true));
  return mayBeOnItsWay ? { ...step, provisionalUntil } : step;
}

/** A release, which parks the issue if that has used its budget up and is not done. */
export function underBudget(
  step: Release,
  { issue }: View,
  { tally }: HeldRecord,
  issueUsd = Infinity,
): Release {
  const over = issue?.open && step.count !== 'done' && isUsedUp(tally.usd, issueUsd);
  return over ? { ...step, park: true, overBudget: issueUsd } : step;
}
