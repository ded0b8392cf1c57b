import type { HeldRecord } from '../record/record.js';
import { isIssue, nameOf, type Target } from '../target.js';
import { clip, plain, shellWord } from '../text.js';
import type { Issue, Pull } from '../view.js';
import { type AgentTraces, isOwnPull, openPulls } from './footprint.js';

const LONGEST_TITLE = 256;

export const WORKFLOWS = '.github/workflows';
/** Actions runs nothing from this folder, so any token may write to it. */
export const PROPOSED_WORKFLOWS = '.github/proposed-workflows';

export const ACTIONS_SETTING =
  '"Allow GitHub Actions to create and approve pull requests" under Settings, Actions, General';
export const ACTIONS_MAY_NOT_OPEN = `GITHUB_TOKEN may not open pull requests here. Turn on ${ACTIONS_SETTING}, or pass another token.`;

/** What became of a run's work. The ladder goes by it, since GitHub's lists may not show it yet. */
export interface Delivery {
  target: Target;
  /** The commit of the record that the push wrote. */
  oid?: string;
  /** The branch that has the work, and its commit. They are absent if there is no work, or it was not pushed. */
  branch?: string;
  head?: string;
  pull?: Pull;
  /** What GitHub refused, and what to do about it. */
  problem?: string;
  /** Why only a person can put the work where it belongs. Another run would start without it, and end the same way. */
  needsPerson?: 'workflows' | 'unpushed';
}

/** How a commit differs from the work that it stands in for, whose workflow files the token may not push. */
export interface StandIn {
  /** It has the default branch's workflow folder, which the work lacks or has changed. */
  replaced: boolean;
  /** Where the work's own workflow folder is. */
  folder?: string;
}

/** The branch for a commit that cannot go to the claim's. */
export const sideBranch = (branch: string, commit: string) => `${branch}-${commit.slice(0, 7)}`;

/** Why the work is on a side branch, and how a person makes it whole. */
export function standInProblem(branch: string, { replaced, folder }: StandIn, pull?: Pull): string {
  const commands = [
    `git fetch && git switch ${shellWord(branch)}`,
    replaced && `git rm -rq ${WORKFLOWS}`,
    folder && `git mv ${folder} ${WORKFLOWS}`,
    'git commit -m "Change the workflows" && git push',
  ].filter(Boolean);
  const proposal = pull ? `merge that branch into ${pull.branch}` : 'open a pull request from that branch';
  const remedy =
    replaced || folder
      ? `, without its changes to ${WORKFLOWS}. To put them back, run: ${commands.join(' && ')}. Then ${proposal}.`
      : `, as one commit: ${proposal}.`;
  const lacking = pull ? `Pull request #${pull.number} lacks the latest work. ` : '';
  return `${lacking}The token lacks the permission "workflows", so the work is on ${branch}${remedy}`;
}

export const closingLine = (issue: number) => `Closes #${issue}`;

export function pullText(target: Target, issue: Issue | undefined): { title: string; body: string } {
  const title = plain(issue?.title ?? String(target)).trim() || nameOf(target);
  return { title: clip(title, LONGEST_TITLE), body: isIssue(target) ? closingLine(target) : '' };
}

/** The pull request that leaves no room for another: the chain's own, a rival's, or one that has had this very commit. */
export function existingPull(
  record: HeldRecord,
  pulls: Pull[],
  { head, ...worker }: AgentTraces & { head: string | undefined },
): { pull: Pull; own: boolean } | undefined {
  const open = openPulls(pulls);
  const own =
    open.find(({ fork, branch }) => !fork && branch === record.policy.branch) ??
    open.find((pull) => isOwnPull(pull, record, worker));
  const ended = pulls.find(
    (pull) => pull.head === head && (pull.state === 'merged' || pull.createdAt >= record.chain.startedAt),
  );
  const pull = own ?? open[0] ?? ended;
  return pull && { pull, own: pull === own };
}
