import {
  isClosed,
  isKnown,
  openPull,
  unknown,
  wanting,
  type Facts,
  type Pull,
  type Undecided,
  type View,
  type Work,
} from './facts.js';
import { LAG } from './lag.js';
import type { Reason } from './reason.js';
import type { HeldRecord } from './record.js';

export interface FoundPull {
  kind: 'pull';
  pull?: Pull;
}

/** The open pull request that closes the issue or comes from the claim's branch. */
export function backingPull({ issue }: View, { work }: Facts, now: number): FoundPull | Undecided {
  const pulls = issue?.pulls ?? [];
  if (!isKnown(pulls)) return unknown(pulls);
  // GitHub closes the issue a moment after the merge. Until then it must not look free.
  const closing =
    openPull(pulls) ??
    pulls.find(({ mergedAt }) => mergedAt !== undefined && !issue?.reopened && now - mergedAt <= LAG.closing);
  if (closing) return { kind: 'pull', pull: closing };
  return isKnown(work) ? { kind: 'pull', pull: openPull(work.pulls) } : wanting('work', work);
}

/** An open pull request that closes the issue, and is not the chain's own. */
export function rivalPull({ issue }: View, { policy, chain }: HeldRecord): FoundPull | Undecided {
  const pulls = issue?.pulls ?? [];
  if (!isKnown(pulls)) return unknown(pulls);
  const others = pulls.filter(({ branch, number }) => branch !== policy.branch && number !== chain.pull);
  return { kind: 'pull', pull: openPull(others) };
}

/** Why a chain is over if its issue is closed or gone, or undefined if it is neither. */
export function closure(view: View, record: HeldRecord): Reason | undefined {
  if (!isClosed(view)) return undefined;
  if (view.absence) return { cause: 'gone', detail: view.absence };
  const pulls = view.issue?.pulls;
  const merged = isKnown(pulls)
    ? pulls.find(({ mergedAt = 0 }) => mergedAt >= record.chain.startedAt)
    : undefined;
  return merged ? { cause: 'merged', pull: merged.number } : { cause: 'closed' };
}

/** Whether a branch exists that no pull request has picked up since its chain began. */
export function isUnharvested(work: Work, chainStart: number): boolean {
  return (
    work.head !== undefined &&
    !work.pulls.some((pull) => pull.state === 'open' || pull.createdAt >= chainStart)
  );
}
