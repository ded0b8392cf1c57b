import type { StandIn } from '../../protocol/chain/delivery.js';
import type { RefUpdate } from '../../protocol/record/storage.js';

/** Where a claim's work goes, and where it starts from. */
export interface BranchNames {
  branch: string;
  base: string;
  defaultBranch: string;
}

export interface CheckedOut {
  branch: string;
  head: string;
  /** The work goes on from the remote's branch, and does not start from the base. */
  continues: boolean;
  /** How many local commits that were never pushed are part of it. */
  unpushed: number;
}

/** What a push would do. */
export interface Outgoing {
  branch: string;
  /** Where the remote's branch stands, and where it is to stand. They are the same if there is nothing to push. */
  before?: string;
  after?: string;
  /** The branch will have commits that the base lacks. */
  hasCommits: boolean;
  /** The remote's other branches that stand at one of those commits. The agent may have pushed them. */
  twins: string[];
  /** The remote's branch has commits that this checkout has not seen, and that could not be merged in. */
  conflict?: boolean;
  /** `after` is not the checkout's own commit, but stands in for it. */
  standIn?: StandIn;
}

/** What became of a push. Any other refusal is thrown. */
export type PushAnswer =
  | { kind: 'pushed' }
  /** Nothing was sent, since a ref was not where it was expected. `unmoved` names those that were. */
  | { kind: 'stale'; unmoved: string[]; words: string }
  | { kind: 'too-many-refs' | 'workflows' | 'unclear'; words: string };

/** A working tree of the repository, with the means to reach its remote. Nothing here asks who holds a claim. */
export interface Workspace {
  /** The top of the working tree. */
  folder: string;
  currentBranch(): Promise<string | undefined>;
  /** `mergedHeads` gives the commits at which the branch's pull requests merged. It is asked only if the branch exists. */
  checkOut(names: BranchNames, mergedHeads: () => Promise<string[]>): Promise<CheckedOut>;
  /** Commits every edit and new file but those named, and those that were lying there before the checkout. */
  commitAll(message: string, except?: string[]): Promise<void>;
  /** Whether there are edits, new files or commits that the remote was not seen to have. */
  hasUnpushed(except?: string[]): Promise<boolean>;
  /** Fetches the branch, and merges in any of its commits that this checkout has not seen. */
  outgoing(names: BranchNames): Promise<Outgoing>;
  /** Brings the workflow files a step nearer to the default branch's, and says how. Undefined if it cannot. */
  updateWorkflows(names: BranchNames): Promise<string | undefined>;
  /** The work as one commit for a branch of its own, with its workflow files moved aside. The checkout stays as it is. */
  standIn(names: BranchNames): Promise<Outgoing>;
  /** Uploads the Git LFS objects to which a commit and its history beyond the base point. */
  uploadLargeFiles(commit: string, names: BranchNames): Promise<void>;
  /** Makes a commit that changes no branch and no working file: its parent's files, and `file` if that is given. */
  commitOn(parent: string, commit: { message: string; at: number; file?: string }): Promise<string>;
  /** Makes all of these updates, or none if any ref is not where it is expected to be. */
  push(updates: RefUpdate[]): Promise<PushAnswer>;
  /** Notes where the remote's branch now stands. */
  track(branch: string, oid: string | undefined): Promise<void>;
}
