export interface BranchCommit {
  message: string;
  authoredAt: string;
  merge: boolean;
}

/**
 * Whether a branch has gained work, given the commits that it had over its base before and has now.
 * Merging the base in adds only a merge, and a rebase keeps messages and author dates: neither is progress.
 */
export function hasGained(before: BranchCommit[], after: BranchCommit[]): boolean {
  const prints = (commits: BranchCommit[]) =>
    commits.filter((commit) => !commit.merge).map((commit) => `${commit.authoredAt} ${commit.message}`);
  const [then, now] = [prints(before), prints(after)];
  const old = new Set(then);
  return now.length > then.length || now.some((print) => !old.has(print));
}
