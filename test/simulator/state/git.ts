import { LRUCache } from 'lru-cache';
import type { Simulator } from '../simulator.js';
import { type Commit, commitId, type Files, isOrdinaryRef, type Signature, treeId } from './git-objects.js';
import type { Account, Actor } from './identities.js';
import type { Repo } from './repo.js';
import { PRESENT, type Stamp, Versioned } from './versioned.js';
import { Walk } from './walk.js';

const BRANCHES = 'refs/heads/';

export interface NewCommit {
  tree: string;
  parents: readonly string[];
  message: string;
  author?: Partial<Signature>;
  committer?: Partial<Signature>;
}

/** A push, or the creation or deletion of a branch. */
export interface BranchMove {
  ref: string;
  before: string | undefined;
  after: string | undefined;
  by: Account;
  stamp: Stamp;
  isPullRequest: boolean;
}

export interface Comparison {
  status: 'ahead' | 'behind' | 'diverged' | 'identical';
  mergeBase: Commit;
  /** Oldest first. */
  ahead: Commit[];
  behindBy: number;
}

/** One repository's objects and refs. Each endpoint applies its own rules before it writes here. */
export class Git {
  readonly commits = new Map<string, Commit>();
  readonly trees = new Map<string, Files>();
  readonly #refs = new Map<string, Versioned<string | undefined>>();
  /** Every name that a ref has had, sorted, so that those with one prefix are side by side. */
  readonly #names: string[] = [];
  /** How many refs live under each folder name. */
  readonly #folders = new Map<string, number>();
  readonly #moves = new Map<string, BranchMove[]>();
  #walks: LRUCache<string, Walk> | undefined;

  constructor(
    private readonly sim: Simulator,
    private readonly repo: Repo,
  ) {}

  get isEmpty(): boolean {
    return !this.#folders.get('refs/heads');
  }

  addTree(files: Files, id = treeId(files)): string {
    this.trees.set(id, files);
    return id;
  }

  addCommit({ tree, parents, message, ...given }: NewCommit, { account }: Actor): Commit {
    const sign = (signature: Partial<Signature> = {}): Signature => ({
      name: signature.name ?? account.login,
      email: signature.email ?? `${account.login}@users.noreply.github.com`,
      date: signature.date ?? this.sim.now(),
    });
    const content = {
      tree,
      parents,
      message,
      author: sign(given.author),
      committer: sign(given.committer ?? given.author),
    };
    const sha = commitId(content);
    const commit = this.commits.get(sha) ?? { ...content, sha, order: this.commits.size };
    this.commits.set(sha, commit);
    return commit;
  }

  /** Copies a commit and its ancestors from another repository. */
  adopt(other: Git, sha: string): void {
    if (this.commits.has(sha)) return;
    for (const commit of other.ancestry(sha).reverse()) {
      if (this.commits.has(commit.sha)) continue;
      this.addTree(other.trees.get(commit.tree)!, commit.tree);
      this.commits.set(commit.sha, { ...commit, order: this.commits.size });
    }
  }

  /** What happened to one branch, by its full name, or to all. */
  moves(ref?: string): readonly BranchMove[] {
    return ref ? (this.#moves.get(ref) ?? []) : [...this.#moves.values()].flat();
  }

  ref(name: string, horizon: Stamp = PRESENT): string | undefined {
    return this.#refs.get(name)?.asOf(horizon);
  }

  /** Matches by string, not by path segment, and sorts by name. */
  refs(prefix: string, horizon: Stamp = PRESENT): { name: string; sha: string }[] {
    const found = [];
    for (let index = this.#placeOf(prefix); this.#names[index]?.startsWith(prefix); index++) {
      const name = this.#names[index]!;
      const sha = this.ref(name, horizon);
      if (sha) found.push({ name, sha });
    }
    return found;
  }

  /** Git keeps refs as files, so no name can be both a ref and a folder of refs. */
  collides(name: string): boolean {
    return !!this.#folders.get(name) || foldersOf(name).some((folder) => this.ref(folder));
  }

  /** Deletes the ref when `after` is undefined. */
  setRef(name: string, after: string | undefined, actor: Actor, isPullRequest = false): void {
    const history = this.#refs.get(name);
    const before = history?.current;
    if (before === after) return;
    const stamp = this.sim.stamp();
    if (history) history.set(stamp, after);
    else {
      this.#refs.set(name, new Versioned<string | undefined>(stamp, after));
      this.#names.splice(this.#placeOf(name), 0, name);
    }
    if (!before || !after) {
      for (const folder of foldersOf(name))
        this.#folders.set(folder, (this.#folders.get(folder) ?? 0) + (after ? 1 : -1));
    }
    if (name.startsWith(BRANCHES)) {
      if (!this.#moves.has(name)) this.#moves.set(name, []);
      this.#moves.get(name)!.push({ ref: name, before, after, by: actor.account, stamp, isPullRequest });
      for (const pull of this.repo.pullsFrom(name.slice(BRANCHES.length))) pull.followBranch(after, actor);
    }
    for (const observe of this.sim.refObservers) {
      const commit = after ? this.commits.get(after) : undefined;
      observe({
        repo: this.repo,
        ref: name,
        before,
        after,
        commit,
        login: actor.account.login,
        token: actor.token,
      });
    }
  }

  /** A SHA, `HEAD`, a branch or a tag. Custom refs do not resolve by name. */
  resolve(revision: string): Commit | undefined {
    const name = revision === 'HEAD' ? this.repo.defaultBranch : revision;
    const candidates = [name, `refs/${name}`, `refs/tags/${name}`, `refs/heads/${name}`].filter(
      isOrdinaryRef,
    );
    return this.commits.get(candidates.map((ref) => this.ref(ref)).find(Boolean) ?? revision);
  }

  /** The commit and all its ancestors, newest first. */
  ancestry(sha: string): Commit[] {
    const seen = new Set([sha]);
    const found: Commit[] = [];
    for (const next of seen) {
      const commit = this.commits.get(next);
      if (!commit) continue;
      found.push(commit);
      for (const parent of commit.parents) seen.add(parent);
    }
    return found.sort((a, b) => b.order - a.order);
  }

  /** The same as `ancestry`, for reading in pages. Recent walks are kept, so a later page goes on from the last. */
  walk(tip: Commit): Walk {
    this.#walks ??= new LRUCache({ max: 64 });
    let walk = this.#walks.get(tip.sha);
    if (!walk) this.#walks.set(tip.sha, (walk = new Walk(this.commits, tip)));
    return walk;
  }

  /** Commits that `head` has and `base` lacks, oldest first. */
  ahead(base: string, head: string): Commit[] {
    const shared = new Set(this.ancestry(base));
    return this.ancestry(head)
      .filter((commit) => !shared.has(commit))
      .reverse();
  }

  /** Undefined when the two have no ancestor in common. */
  compare(base: string, head: string): Comparison | undefined {
    const ofBase = new Set(this.ancestry(base));
    const ofHead = this.ancestry(head);
    const mergeBase = ofHead.find((commit) => ofBase.has(commit));
    if (!mergeBase) return undefined;
    const ahead = ofHead.filter((commit) => !ofBase.has(commit)).reverse();
    const behindBy = ofBase.size - (ofHead.length - ahead.length);
    const status = ahead.length ? (behindBy ? 'diverged' : 'ahead') : behindBy ? 'behind' : 'identical';
    return { status, mergeBase, ahead, behindBy };
  }

  reaches(tip: string, sha: string): boolean {
    return (
      !!this.commits.get(tip)?.parents.includes(sha) ||
      this.ancestry(tip).some((commit) => commit.sha === sha)
    );
  }

  onBranchOrTag(sha: string): boolean {
    return [...this.refs(BRANCHES), ...this.refs('refs/tags/')].some((ref) => this.reaches(ref.sha, sha));
  }

  /** The index of the first name that does not sort before this one. */
  #placeOf(name: string): number {
    let [low, high] = [0, this.#names.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#names[middle]! < name) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function foldersOf(name: string): string[] {
  const folders = [];
  for (let slash = name.indexOf('/', 5); slash > 0; slash = name.indexOf('/', slash + 1))
    folders.push(name.slice(0, slash));
  return folders;
}
