import { UsageError } from '../../protocol/errors.js';
import { clip, plural } from '../../protocol/text.js';
import type { CheckedOut } from '../delivery/workspace.js';
import type { Tree } from './tree.js';

/** What is known of a claim's branch. The clone has the commits `base` and `remote`. */
export interface BranchState {
  branch: string;
  base: string;
  remote?: string;
  /** The commits at which its pull requests merged. */
  merged: string[];
  /** The commits at which this clone has seen it on the remote. */
  pushed: string[];
}

/** Throws if checking the branch out would mix up or lose local work. */
export async function requireMovable(tree: Tree, branch: string): Promise<void> {
  const { git } = tree;
  tree.requireNoRebase();
  if ((await tree.branch()) === branch) return;
  const edits = await tree.edits();
  if (edits.length > 0) {
    throw new UsageError(
      `${git.folder} has uncommitted edits (${clip(edits.join(', '), 200)}), which would become part of the claim's work. Commit or stash them first.`,
    );
  }
  const worktrees = await git.run(['worktree', 'list', '--porcelain']);
  const other = worktrees
    .split('\n\n')
    .find((one) => one.split('\n').includes(`branch refs/heads/${branch}`));
  if (other) {
    throw new UsageError(
      `${branch} is checked out in the ${other.split('\n')[0] ?? ''}. Work there, or remove that worktree.`,
    );
  }
}

/** Leaves the present branch, or detached commits, with nothing lost and nothing carried along. */
async function leave(tree: Tree, base: string): Promise<void> {
  await tree.noteBystanders();
  if ((await tree.beyond('HEAD', [base], '--not', '--glob=refs/*', '--not')).length > 0)
    tree.log.warn(`HEAD had commits that are on no branch. They are now on ${await tree.setAside('head')}.`);
}

/** Puts commits on top of `HEAD`, or none of them if they conflict. */
async function replay(tree: Tree, commits: string[]): Promise<boolean> {
  for (const signing of [[], ['--no-gpg-sign']]) {
    const flags = ['--keep-redundant-commits', '--allow-empty-message', ...signing];
    if (
      (await tree.git.exit(['cherry-pick', ...flags, '--stdin'], { input: `${commits.join('\n')}\n` }))
        .code === 0
    )
      return true;
    await tree.git.ask('cherry-pick', '--abort');
  }
  return false;
}

/** Puts the working tree on the branch as the remote has it, with the local commits that were never pushed on top. */
export async function switchTo(tree: Tree, state: BranchState): Promise<CheckedOut> {
  const { git, log } = tree;
  const { branch, base, remote, merged, pushed } = state;
  const continues = remote !== undefined && !merged.includes(remote);
  const start = continues ? remote : base;
  const moveTo = (commit: string) => git.run(['checkout', '--quiet', '-B', branch, commit, '--']);
  const result = async (unpushed: number) => ({
    branch,
    head: await git.run(['rev-parse', 'HEAD']),
    continues,
    unpushed,
  });

  const isCurrent = (await tree.branch()) === branch;
  if (isCurrent) await tree.commitAll('Keep the edits of an earlier run');
  else await leave(tree, base);

  const local = await tree.commitAt(`refs/heads/${branch}`);
  const known = [start, base, ...merged, ...pushed];
  const unpushed = local === undefined ? [] : await tree.beyond(local, known, '--no-merges');
  if (local !== undefined) {
    const fits = continues
      ? await tree.has(local, start)
      : unpushed.length > 0 && (await tree.beyond(local, [base], '--no-merges')).length === unpushed.length;
    if (fits) {
      await moveTo(local);
      return result(unpushed.length);
    }
  }

  const kept = unpushed.length > 0 ? await tree.setAside(branch, local) : undefined;
  // A push may replace only commits at which the local branch has stood, and a merged branch is to be replaced.
  if (remote !== undefined && !continues) await moveTo(remote);
  await moveTo(start);
  if (kept === undefined) return result(0);
  if (await replay(tree, unpushed)) {
    await git.run(['update-ref', '-d', `refs/heads/${kept}`]);
    return result(unpushed.length);
  }
  log.warn(
    `${branch} has changed in conflict with ${plural(unpushed.length, 'local commit')}, now kept on ${kept}.`,
  );
  return result(0);
}
