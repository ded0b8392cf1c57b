import { isKnown, wanting, type Facts, type Undecided, type View } from './facts.js';
import { shownBy } from './lag.js';
import { isOwnPull, linkedOpenPulls, mergedDuring, openPulls } from './pulls.js';
import type { Reason } from './reason.js';
import type { Count, HeldRecord } from './record.js';
import { release, releaseAsMerged, type Step } from './step.js';

export interface Stop {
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
export function stopChain({ view, record, facts, now, reason, count, endedAt }: Stop): Step | Undecided {
  const review = ({ number }: { number: number }): Step => ({
    kind: 'review',
    reason,
    pull: number,
    ...(record.chain.rework && { count }),
  });
  const linked = linkedOpenPulls(view).find(({ draft }) => !draft);
  if (linked) return review(linked);
  const { work, anyPush } = facts;
  if (!isKnown(work)) return wanting('work', work);

  const open = openPulls(work.pulls);
  const ready = open.find(({ draft }) => !draft || reason.outcome === 'success');
  if (ready) return review(ready);
  // Nobody will finish or review the draft of a chain that has failed, so a person must decide.
  const park = count !== 'uncounted';
  const draft = open.find(
    (pull) => isOwnPull(pull, record) || (park && pull.createdAt >= record.chain.startedAt),
  );
  if (draft) return { ...release({ ...reason, pull: draft.number }, count), draft: draft.number, park };
  if (open[0]) return review(open[0]);

  const merged = mergedDuring(record, work);
  if (merged) return releaseAsMerged(merged, work, reason);

  const step = release(reason, count);
  const provisionalUntil = endedAt === undefined ? 0 : shownBy('pulls', endedAt);
  if (now >= provisionalUntil) return step;
  // A pull request takes a moment to show, but there can be none on its way if nothing has been pushed.
  if (work.branches.length === 0 && anyPush === undefined) return wanting('anyPush', anyPush);
  return work.branches.length === 0 && anyPush === false ? step : { ...step, provisionalUntil };
}
