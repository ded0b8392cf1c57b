import { someOf } from '../../protocol/text.js';
import { type StandIn, type Withheld } from '../../protocol/chain/delivery.js';
import type { RefUpdate } from '../../protocol/record/storage.js';
import type { Claim } from '../../protocol/view.js';

/** A claim, as far as a working tree is concerned. */
export type Held = Pick<Claim, 'target' | 'record'>;

/** Where a claim's work goes, and where it starts from. */
export interface BranchNames {
  branch: string;
  base: string;
  defaultBranch: string;
  /** Where the API says that the default branch stands. */
  defaultHead: string;
}

export interface CheckedOut {
  branch: string;
  head: string;
  /** The work goes on from the remote's branch, and does not start from the base. */
  continues: boolean;
  /** How many local commits that were never pushed are part of it. */
  unpushed: number;
}

/** What is not part of a commit, and why. */
export interface LeftBehind {
  withheld: Withheld[];
  /** The files of a merge that is not finished. */
  unresolved: string[];
  /** Why no leftovers at all could be committed. */
  uncommitted?: string;
}

/** The message of a commit of what an earlier run has left. */
export const EARLIER_EDITS = 'Keep the edits of an earlier run';

export const NOTHING_LEFT: LeftBehind = { withheld: [], unresolved: [] };

/** The agent's work, and the leftovers that are not in it. */
export interface Gathered extends LeftBehind {
  /** The first is for the claim's branch. There are more only if they could not be joined with it. */
  tips: string[];
  /** The committed files that an earlier push of this chain has left out. */
  withheldBefore: Withheld[];
}

/** What a push would do. What it leaves behind, the agent had committed. */
export interface Outgoing extends LeftBehind {
  branch: string;
  /** Where the remote's branch stands, and where it is to stand. They are the same if there is nothing to push. */
  before?: string;
  after?: string;
  /** The branch is refused, so `after` goes to this ref in its place. */
  kept?: string;
  /** The branch will have commits that the base lacks. */
  hasCommits: boolean;
  /** The remote's other branches that stand at one of those commits. The agent may have pushed them. */
  twins: string[];
  /** The remote's branch has commits that this checkout has not seen, and that could not be merged in. */
  conflict?: boolean;
  /** The remote had the branch during this chain, and has it no more. */
  deleted?: boolean;
}

/** Why work cannot go where it belongs: for what it meets there, or because GitHub refuses its workflow files, its branch or its content. */
export type Obstacle = 'conflict' | 'workflows' | 'branch' | 'content';

/** What became of a push. A refusal of the token is thrown. */
export type PushAnswer =
  | { kind: 'pushed' }
  /** Nothing was sent, since a ref was not where it was expected. `unmoved` names those that were. */
  | { kind: 'stale'; unmoved: string[]; words: string }
  | { kind: 'too-many-refs'; words: string }
  | { kind: 'unclear'; words: string }
  | Rejection;

/** GitHub has refused a push. One that is `doubted` may be taken on another try, and otherwise counts as `then`. */
export type Rejection =
  | { kind: Exclude<Obstacle, 'conflict'>; words: string }
  | { kind: 'doubted'; then: 'workflows' | 'content'; words: string };

/** The means to reach the remote. Nothing here asks who holds a claim. */
export interface Pusher {
  /** Makes a commit that changes no branch and no working file: its parent's files, and `file` if that is given. */
  commitOn(parent: string, commit: { message: string; at: number; file?: string }): Promise<string>;
  /** Makes all of these updates, or none if any ref is not where it is expected to be. */
  push(updates: RefUpdate[]): Promise<PushAnswer>;
}

/** An empty clone of the repository, for trials. */
export interface ScratchClone {
  pusher: Pusher;
  /** Gives the folder that then has the commit's files. */
  checkOut(commit: string): Promise<string>;
}

/** A clone of the repository. It may be shallow, and needs no identity or credentials. */
export interface WorkingCopy {
  currentBranch(): Promise<string | undefined>;
  /** Notes what is there as a claim is made, which is the user's, and the settings by which our git will go. */
  begin(claim: Held): Promise<Workspace>;
  /** The working tree that has a claim's work. */
  open(claim: Held): Promise<Workspace>;
  /** Whether there are edits, new files or commits of an agent's that the remote was not seen to have. */
  hasUnpushed(except?: string[]): Promise<boolean>;
}

/** One claim's working tree. */
export interface Workspace {
  pusher: Pusher;
  /** `mergedHeads` gives the commits at which the branch's pull requests merged. It is asked only if the branch exists. */
  checkOut(
    names: BranchNames,
    mergedHeads: () => Promise<string[]>,
    options?: { carries?: boolean },
  ): Promise<CheckedOut>;
  /** Finds the work. With `commit`, the leftovers are committed first, but for the files in `except`. */
  gather(names: BranchNames, commit?: { message: string; except?: string[] }): Promise<Gathered>;
  /** Takes some work through the gate, and joins it with what the claim's branch has on the remote. */
  outgoing(names: BranchNames, work: string | undefined): Promise<Outgoing>;
  /** Joins a commit that has passed the gate with what another branch has. */
  onto(names: BranchNames, commit: string): Promise<Outgoing>;
  /** A commit on top of `head` whose workflow files are a step nearer to the default branch's, if there can be one. */
  withNewerWorkflows(names: BranchNames, head: string): Promise<{ commit: string; how: string } | undefined>;
  /** The work as one commit, with its workflow files moved aside. */
  standIn(names: BranchNames, head: string): Promise<{ commit: string; standIn: StandIn }>;
  /** Uploads the Git LFS objects to which a commit and its history beyond the base point. */
  uploadLargeFiles(commit: string): Promise<void>;
  /** The files that a pull request from this commit would change. */
  changedFiles(commit: string): Promise<string[]>;
  /** The subject of the one commit that such a pull request would have, if it would have only one. */
  onlySubject(commit: string): Promise<string | undefined>;
  /** Notes that some work has gone out. */
  pushed(work: string | undefined, outgoing: Outgoing): Promise<void>;
}

/** The agent's work cannot be told from the user's, so nothing is pushed, and the claim is kept. */
export class MixedError extends Error {}

export function mixedRefusal(paths: string[], branch: string): MixedError {
  return new MixedError(
    `The agent's changes to ${someOf(paths)} cannot be told from your own from before the claim, so nothing was pushed. Put the agent's work alone on ${branch}, started from the base, and try again.`,
  );
}
