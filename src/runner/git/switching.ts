import { UsageError } from '../../protocol/errors.js';
import { plural, someOf } from '../../protocol/text.js';
import { type CheckedOut, EARLIER_EDITS } from '../delivery/workspace.js';
import { shown } from './command.js';
import type { Leftovers } from './leftovers.js';
import type { Tools } from './tools.js';

/** What is known of a claim's branch. The clone has the commits `base` and `remote`. */
export interface BranchState {
  branch: string;
  base: string;
  remote?: string;
  /** Where the clone's own branch stands, whether it is checked out, and whether nothing is. */
  local?: string;
  wasOnIt: boolean;
  isEmpty: boolean;
  /** The commits at which its pull requests merged. */
  merged: string[];
  /** The working tree's edits and untracked files were made for the agent, as by a job's earlier steps, and go along. */
  carries?: boolean;
}

/** Throws if checking the branch out would mix up or lose local work. */
export async function requireMovable(tools: Tools, leftovers: Leftovers, branch: string): Promise<void> {
  const { git, history } = tools;
  history.requireNoRebase();
  if ((await history.branch()) === branch) return;
  const edits = await leftovers.edits();
  if (edits.length > 0) {
    throw new UsageError(
      `${git.folder} has uncommitted edits (${someOf(edits)}), which would become part of the claim's work. Commit or stash them first.`,
    );
  }
  const other = (await tools.worktrees()).find((one) => one.branch === branch);
  if (other)
    throw new UsageError(
      `${branch} is checked out in the worktree ${other.top}. Work there, or remove that worktree.`,
    );
}

/** Gives the files that lie in a checkout's way the content that it is about to give them. */
async function clearWay(
  { git, history, bystanders }: Tools,
  leftovers: Leftovers,
  commit: string,
): Promise<void> {
  const there = new Set([...(await leftovers.edits()), ...bystanders.untracked.map(shown)]);
  const paths = there.size > 0 ? (await history.changesSince('HEAD', commit)).map(({ path }) => path) : [];
  const inTheWay = paths.filter((path) => there.has(shown(path)));
  const flags = [
    `--source=${commit}`,
    '--staged',
    '--worktree',
    '--pathspec-from-file=-',
    '--pathspec-file-nul',
  ];
  if (inTheWay.length > 0) await git.list(['--literal-pathspecs', 'restore', ...flags], inTheWay);
}

/** Puts the working tree on the branch as the remote has it, with the local commits that were never pushed on top. */
export async function switchTo(tools: Tools, leftovers: Leftovers, state: BranchState): Promise<CheckedOut> {
  const { git, history, notes } = tools;
  const { branch, base, remote, merged, carries } = state;
  const continues = remote !== undefined && !merged.includes(remote);
  const start = continues ? remote : base;

  let { local } = state;
  if (state.wasOnIt && local) {
    const { unresolved } = await leftovers.commit(EARLIER_EDITS);
    // The agent is to finish the merge, and the delivery then joins its work with the remote's.
    if (unresolved.length > 0) return { branch, head: local, continues, unpushed: 0 };
    local = await history.commitAt('HEAD');
  } else if (!state.isEmpty) {
    const known = [base, carries ? notes.refs.HEAD : undefined];
    if ((await history.beyond('HEAD', known, '--not', '--glob=refs/*', '--not')).length > 0)
      history.log.warn(
        `HEAD had commits that are on no branch. They are now on ${await history.setAside('head')}.`,
      );
  }

  const { head, unpushed } = await startOf(tools, { ...state, local, start, continues });
  if (carries) await clearWay(tools, leftovers, head);
  await git.run(['checkout', '--quiet', '-B', branch, head, '--'], { settings: [['checkout.workers', '0']] });
  return { branch, head, continues, unpushed };
}

/** The commit on which the work goes on. Local commits that do not fit on it are set aside. */
async function startOf(
  { history, drafts, notes }: Tools,
  { branch, base, local, merged, start, continues }: BranchState & { start: string; continues: boolean },
): Promise<{ head: string; unpushed: number }> {
  const beyond = async (others: string[], ...flags: string[]) =>
    local ? history.beyond(local, [start, base, ...others], ...flags) : [];
  const gone = [...merged, ...notes.spent];
  const [commits, { length: unpushed }] = await Promise.all([beyond(gone), beyond(gone, '--no-merges')]);
  const isWhole = (await beyond([], '--no-merges')).length === unpushed;
  if (local && isWhole && (continues ? await history.has(local, start) : unpushed > 0))
    return { head: local, unpushed };

  if (commits.length === 0) return { head: start, unpushed };
  const { commit, clashes } = await drafts.replay(start, commits);
  if (clashes.length === 0) return { head: commit, unpushed };
  const kept = await history.setAside(branch, local);
  history.log.warn(
    `${branch} has changed in conflict with ${plural(commits.length, 'local commit')}, now kept on ${kept}.`,
  );
  return { head: start, unpushed: 0 };
}
