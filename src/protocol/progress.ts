import type { Progress } from './facts.js';

export interface BranchCommit {
  message: string;
  authoredAt: string;
  merge: boolean;
}

/**
 * Compares the commits that a branch has over the default branch, now and when the run began.
 * Merging the default branch in adds only a merge, and a rebase keeps messages and author dates: neither is progress.
 */
export function progressBetween(before: BranchCommit[], after: BranchCommit[]): Progress {
  const prints = (commits: BranchCommit[]) =>
    commits.filter((commit) => !commit.merge).map((commit) => `${commit.authoredAt} ${commit.message}`);
  const [then, now] = [prints(before), prints(after)];
  const old = new Set(then);
  return { own: now.length > 0, gained: now.length > then.length || now.some((print) => !old.has(print)) };
}
