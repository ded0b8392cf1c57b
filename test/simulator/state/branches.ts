import type { BranchRule } from './push-rules.js';
import type { Simulator } from '../simulator.js';
import { type Commit, fileId, type Files, treeId } from './git-objects.js';
import { Git } from './git.js';
import type { By } from './identities.js';
import type { Repo } from './repo.js';

const FIRST_FILES: Files = new Map([['README.md', { content: '# Backlog\n', mode: '100644' }]]);
const FIRST_TREE = treeId(FIRST_FILES);

export interface PushOptions {
  /** A count, or the messages. */
  commits?: number | readonly string[];
  /** Files to write; null deletes one. */
  files?: Record<string, string | null>;
  /** Where a missing branch starts; the default branch otherwise. */
  from?: string;
  /** The dates in the commits, in epoch milliseconds. GitHub takes a client's word for them. Both default to now. */
  authoredAt?: number;
  committedAt?: number;
  by?: By;
}

interface MergeCommitOptions {
  squash?: boolean;
  message?: string;
  isPullRequest?: boolean;
  by?: By;
}

/** The half of a repository's test-side API that stands for a git client. */
export class Branches {
  readonly git: Git;
  /** Settings that real git and `POST /pulls` meet. They may be changed at any time. */
  mostRefsInPush = Infinity;
  readonly protectedBranches = new Set<string>();
  branchRules: BranchRule[] = [];
  /** Texts that push protection takes for secrets. */
  blockedSecrets: string[] = [];
  /** Whether GitHub gives up on finding out if a push to this ref changes a workflow. */
  workflowCheckTimesOut: (ref: string) => boolean = () => false;
  /** The content of each Git LFS object, by its SHA-256. */
  readonly lfsObjects = new Map<string, Buffer>();
  actionsMayOpenPulls = true;
  /** Some plans have none in private repositories. */
  hasDrafts = true;

  constructor(
    readonly sim: Simulator,
    readonly defaultBranch: string,
  ) {
    this.git = new Git(sim, this as unknown as Repo);
  }

  /** Returns the new tip. */
  push(branch: string, { commits = 1, files, from, authoredAt, committedAt, by }: PushOptions = {}): string {
    const actor = this.sim.identities.actor(by);
    const start = this.git.resolve(branch) ?? (from ? this.#tip(from) : this.git.resolve('HEAD'));
    let tree = start?.tree ?? this.git.addTree(FIRST_FILES, FIRST_TREE);
    if (files) {
      const changed = new Map(this.git.trees.get(tree));
      for (const [path, content] of Object.entries(files)) {
        if (content === null) changed.delete(path);
        else changed.set(path, { content, mode: '100644' });
      }
      tree = this.git.addTree(changed);
    }
    const messages =
      typeof commits === 'number'
        ? Array.from({ length: commits }, () => `Change ${this.sim.nextId()}`)
        : commits;
    const dates = { author: { date: authoredAt }, committer: { date: committedAt } };
    let tip = start?.sha;
    for (const message of messages)
      tip = this.git.addCommit({ tree, parents: tip ? [tip] : [], message, ...dates }, actor).sha;
    if (!tip) throw new Error('The first push to an empty repository needs a commit.');
    this.git.setRef(`refs/heads/${branch}`, tip, actor);
    return tip;
  }

  /** Commits to the default branch; null deletes the file. */
  setFile(path: string, content: string | null): void {
    this.push(this.defaultBranch, { files: { [path]: content } });
  }

  createBranch(branch: string, from = this.defaultBranch): void {
    this.setRef(`refs/heads/${branch}`, this.#tip(from).sha);
  }

  deleteBranch(branch: string, by?: By): void {
    this.setRef(`refs/heads/${branch}`, undefined, by);
  }

  /** Never fast-forwards: like the "Update branch" button, it makes a merge commit, unless it squashes. */
  mergeInto(branch: string, from = this.defaultBranch, options: MergeCommitOptions = {}): string {
    const { squash, message = `Merge branch '${from}' into ${branch}`, isPullRequest, by } = options;
    const [ours, theirs] = [this.#tip(branch), this.#tip(from)];
    const tree = this.git.addTree(this.#mergedFiles(ours, theirs));
    const actor = this.sim.identities.actor(by);
    const parents = squash ? [ours.sha] : [ours.sha, theirs.sha];
    const { sha } = this.git.addCommit({ tree, parents, message }, actor);
    this.git.setRef(`refs/heads/${branch}`, sha, actor, isPullRequest);
    return sha;
  }

  /** As in git, commits keep their author dates, get new IDs and committer dates, and merges are dropped. */
  rebase(branch: string, onto = this.defaultBranch): string {
    const actor = this.sim.identities.actor();
    let tip = this.#tip(onto).sha;
    for (const { tree, message, author, parents } of this.git.ahead(tip, this.#tip(branch).sha)) {
      if (parents.length < 2)
        tip = this.git.addCommit({ tree, message, author, committer: {}, parents: [tip] }, actor).sha;
    }
    this.setRef(`refs/heads/${branch}`, tip);
    return tip;
  }

  /** Puts a commit with any message on top of a ref, creating the ref if need be. */
  writeCommit(ref: string, message: string, by?: By): string {
    const actor = this.sim.identities.actor(by);
    const parent = this.head(ref);
    const tree = parent?.tree ?? this.git.addTree(FIRST_FILES, FIRST_TREE);
    const { sha } = this.git.addCommit({ tree, parents: parent ? [parent.sha] : [], message }, actor);
    this.git.setRef(ref, sha, actor);
    return sha;
  }

  setRef(ref: string, sha: string | undefined, by?: By): void {
    this.git.setRef(ref, sha, this.sim.identities.actor(by));
  }

  /** Full names, sorted. */
  refs(prefix = 'refs/'): string[] {
    return this.git.refs(prefix).map(({ name }) => name);
  }

  /** The commit that a ref points at, by the ref's full name. */
  head(ref: string): Commit | undefined {
    return this.git.commits.get(this.git.ref(ref) ?? '');
  }

  /** Newest first; empty when there is no such ref. */
  history(ref: string): Commit[] {
    return this.git.ancestry(this.git.ref(ref) ?? '');
  }

  /** Takes each file that `theirs` has changed since the two parted. Where both have changed one, `theirs` wins. */
  #mergedFiles(ours: Commit, theirs: Commit): Files {
    const { trees } = this.git;
    const [files, changed] = [new Map(trees.get(ours.tree)), trees.get(theirs.tree)!];
    if (ours.tree === theirs.tree) return files;
    const common = trees.get(this.git.compare(ours.sha, theirs.sha)?.mergeBase.tree ?? '');
    for (const path of common?.keys() ?? []) if (!changed.has(path)) files.delete(path);
    for (const [path, file] of changed) if (fileId(file) !== fileId(common?.get(path))) files.set(path, file);
    return files;
  }

  #tip(revision: string): Commit {
    const commit = this.git.resolve(revision);
    if (!commit) throw new Error(`There is no branch ${revision}.`);
    return commit;
  }
}
