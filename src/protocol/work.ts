import {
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
import { LAG } from './label.js';

/** The open pull request that closes the issue or comes from the claim's branch. */
export function backingPull(
  { issue }: View,
  { work }: Facts,
  now: number,
): { kind: 'pull'; pull?: Pull } | Undecided {
  const pulls = issue?.pulls ?? [];
  if (!isKnown(pulls)) return unknown(pulls);
  // GitHub closes the issue a moment after the merge. Until then it must not look free.
  const closing =
    openPull(pulls) ??
    pulls.find(({ mergedAt }) => mergedAt !== undefined && !issue?.reopened && now - mergedAt <= LAG);
  if (closing) return { kind: 'pull', pull: closing };
  return isKnown(work) ? { kind: 'pull', pull: openPull(work.pulls) } : wanting('work', work);
}

/** Whether a branch exists that no pull request has picked up since its chain began. */
export function isUnharvested(work: Work, chainStart: number): boolean {
  return (
    work.head !== undefined &&
    !work.pulls.some((pull) => pull.state === 'open' || pull.createdAt >= chainStart)
  );
}

export interface BranchCommit {
  message: string;
  authoredAt: string;
  merge: boolean;
}

/**
 * Compares the commits that a branch has over the default branch, now and when the run began.
 * Merging the default branch in adds only a merge, and a rebase keeps messages and author dates: neither is progress.
 */
export function progressBetween(
  before: BranchCommit[],
  after: BranchCommit[],
): { own: boolean; gained: boolean } {
  const prints = (commits: BranchCommit[]) =>
    commits.filter((commit) => !commit.merge).map((commit) => `${commit.authoredAt} ${commit.message}`);
  const [then, now] = [prints(before), prints(after)];
  const old = new Set(then);
  return { own: now.length > 0, gained: now.length > then.length || now.some((print) => !old.has(print)) };
}
