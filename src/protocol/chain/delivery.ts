import type { Reason } from '../record/reason.js';
import type { HeldRecord, Undelivered } from '../record/record.js';
import type { Target } from '../target.js';
import { clip, plain, shellWord, someOf } from '../text.js';
import type { Pull } from '../view.js';
import { type AgentTraces, isOwnPull, openPulls } from './footprint.js';

export const WORKFLOWS = '.github/workflows';
/** Actions runs nothing from this folder, so any token may write to it. */
export const PROPOSED_WORKFLOWS = '.github/proposed-workflows';

export const ACTIONS_SETTING =
  '"Allow GitHub Actions to create and approve pull requests" under Settings, Actions, General';
export const ACTIONS_MAY_NOT_OPEN = `GITHUB_TOKEN may not open pull requests here. Turn on ${ACTIONS_SETTING}, or pass a delivery-token.`;
export const DELIVERY_TOKEN_NEEDS =
  'The delivery-token must not have expired, and must be able to write contents and pull requests here.';

/** What became of a run's work. The ladder goes by it, since GitHub's lists may not show it yet. */
export interface Delivery {
  target: Target;
  /** The commit of the record that the push wrote. */
  oid?: string;
  /** The branch that has the work, and its commit. They are absent if there is no work, or it was not pushed. */
  branch?: string;
  head?: string;
  pull?: Pull;
  /** The chain's pull request that was open already, the account that it is to be given, and whether that finds the work unready. */
  onPull?: { number: number; account?: string; isUnready?: boolean };
  /** What GitHub refused, and what to do about it. */
  problem?: string;
  /** What the work is whole without, and a reviewer should still know of. */
  remark?: string;
  /** Why the chain must end, and a person be told. Another run would start without the work, or undo what a person has done. */
  stop?: Pick<Reason, 'cause' | 'pull'>;
  /** The pull request is not ready, and waits for the next chain. */
  isDraft?: boolean;
  /** The run went well, and no file differs from the base. */
  unchanged?: boolean;
  /** The push has made a commit that the check has not seen, so nothing is proposed yet. */
  awaitsCheck?: boolean;
  /** A merge is left half done, so the run was no success, whatever it says. */
  unfinished?: boolean;
  /** GitHub has refused what it would refuse for any issue. */
  undelivered?: Undelivered;
}

/** Why a file is not published, as it reads after its name. */
export const WITHHELD_FOR = {
  secret: 'it holds a secret',
  env: 'a new .env file',
  key: 'a private key',
  link: 'a link out of the repository',
  large: "over GitHub's 100 MB",
  ignored: 'the base ignores it',
  clone: 'a clone of another repository',
  submodule: 'changes inside a submodule',
  unreadable: 'git could not add it',
  mixed: 'it had changes from before the claim',
  purged: 'its change clashes with a rewrite of the branch',
};

export interface Withheld {
  path: string;
  why: keyof typeof WITHHELD_FOR;
}

/** Whether a file was left out for a cause that does not make it unfit to publish, so that the work is not whole without it. */
export const isLoss = ({ why }: Withheld) => why === 'submodule' || why === 'unreadable' || why === 'mixed';

export function describeWithheld(files: Withheld[]): string {
  return someOf([
    ...new Set(files.map(({ path, why }) => `${clip(plain(path), 100)} (${WITHHELD_FOR[why]})`)),
  ]);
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
export function standInProblem(branch: string, { replaced, folder }: StandIn, own: string): string {
  const commands = [
    `git fetch && git switch ${shellWord(branch)}`,
    replaced && `git rm -rq ${WORKFLOWS}`,
    folder && `git mv ${folder} ${WORKFLOWS}`,
    'git commit -m "Change the workflows" && git push',
  ].filter(Boolean);
  const proposal = `open a pull request from that branch or, if one is open, merge it into ${own}`;
  const remedy =
    replaced || folder
      ? `, without its changes to ${WORKFLOWS}. To put them back, run: ${commands.join(' && ')}. Then ${proposal}.`
      : `, as one commit: ${proposal}.`;
  return `The token lacks the permission "workflows", so the work is on ${branch}${remedy}`;
}

/** The pull request that leaves no room for another: the chain's own, also if it has ended meanwhile, a rival's, or one that has merged this very commit. */
export function existingPull(
  record: HeldRecord,
  pulls: Pull[],
  { head, ...worker }: AgentTraces & { head: string | undefined },
): { pull: Pull; own: boolean } | undefined {
  const open = openPulls(pulls);
  const own =
    open.find(({ fork, branch }) => !fork && branch === record.policy.branch) ??
    open.find((pull) => isOwnPull(pull, record, worker));
  const { chain } = record;
  const ended = pulls.find(
    (pull) =>
      pull.state !== 'open' &&
      isOwnPull(pull, record, worker) &&
      (pull.number === chain.pull ||
        pull.createdAt >= chain.startedAt ||
        (pull.closedAt ?? 0) > chain.startedAt),
  );
  const pull = own ?? ended ?? open[0] ?? pulls.find((one) => one.head === head && one.state === 'merged');
  return pull && { pull, own: pull === (own ?? ended) };
}
