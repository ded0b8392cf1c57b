import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ConfigEntry, type Git, wordsOf } from './command.js';
import { type FileEntry, type History, setEntries, unmergedIn } from './history.js';

/** With these, git writes no file to the working tree but one that is in conflict. */
const NO_FILES: ConfigEntry[] = [
  ['core.sparseCheckout', 'true'],
  ['core.sparseCheckoutCone', 'false'],
  ['core.splitIndex', 'false'],
  ['index.sparse', 'false'],
  ['rerere.enabled', 'false'],
];

/** Begins a merge, and leaves it to the caller to commit. */
export const MERGE = [
  'merge',
  '--quiet',
  '--no-commit',
  '--no-ff',
  '--no-autostash',
  '--no-verify-signatures',
];

/** A commit that was made from others. The `clashes` are the files whose changes it lacks, since they did not apply. */
export interface Drafted {
  commit: string;
  clashes: string[];
}

/** Makes commits from other commits. It works in an empty checkout of its own, so that nobody's files, index or refs change. */
export class Drafts {
  constructor(
    private readonly history: History,
    private readonly folder: string,
  ) {}

  /** Gives the merge of two commits, or undefined if they conflict. */
  async merge(ours: string, theirs: string, message: string): Promise<string | undefined> {
    const { history } = this;
    if (await history.has(ours, theirs)) return ours;
    if (await history.has(theirs, ours)) return theirs;
    const tree = await this.at(ours, async (git) =>
      (await git.ask(...MERGE, theirs)) === undefined ? undefined : git.run(['write-tree']),
    );
    return tree && history.commit({ tree, parents: [ours, theirs], message, like: ours });
  }

  /** Puts copies of some commits on top of another. Of a merge, only what was changed in it by hand is copied. */
  replay(onto: string, commits: string[]): Promise<Drafted> {
    const { history } = this;
    return this.at(onto, async (git) => {
      const drafted: Drafted = { commit: onto, clashes: [] };
      const described = await history.describe(commits, '%P%n%B');
      for (const [at, like] of commits.entries()) {
        const [, parents = '', message = ''] = /(.*)\n([^]*)/.exec(described[at] ?? '') ?? [];
        const change = parents.includes(' ') ? await this.byHand(like, parents.split(' ')) : like;
        if (!change) continue;
        const { tree, clashes } = await this.apply(git, drafted.commit, ['cherry-pick', change]);
        drafted.commit = await history.commit({ tree, parents: [drafted.commit], message, like });
        drafted.clashes.push(...clashes);
        await git.run(['reset', '--quiet', '--hard', drafted.commit, '--']);
      }
      return drafted;
    });
  }

  /** The files of a commit with another's changes undone. */
  without(commit: string, undone: string): Promise<{ tree: string; clashes: string[] }> {
    return this.at(commit, (git) => this.apply(git, commit, ['revert', undone]));
  }

  /** The files of a commit or a tree, with some replaced or taken out. */
  edit(tree: string, entries: [string, FileEntry | undefined][]): Promise<string> {
    return this.within(async (git) => {
      await git.run(['read-tree', tree]);
      await setEntries(git, entries, tree);
      return git.run(['write-tree', '--missing-ok']);
    });
  }

  /** Those of these paths that a commit's own rules ignore. */
  ignoredBy(commit: string, paths: string[]): Promise<string[]> {
    return this.at(commit, async (git) => {
      // A path that begins with a colon would be taken for a pattern.
      const input = paths.map((path) => `./${path}\0`).join('');
      const { stdout } = await git.exit(['check-ignore', '-z', '--stdin'], { input, bytes: true });
      return stdout.split('\0').flatMap((path) => (path ? path.slice('./'.length) : []));
    });
  }

  /** Writes some of a commit's files into a folder. */
  copyOut(commit: string, paths: string[], folder: string): Promise<void> {
    return this.within(async (git) => {
      await git.run(['read-tree', commit]);
      await git.list(['checkout-index', '--force', `--prefix=${folder}/`, '-z', '--stdin'], paths);
    });
  }

  /** A commit of what a merge has beyond what git would have merged, if it has anything. A resolved conflict does not count. */
  private async byHand(merge: string, [first = '', ...others]: string[]): Promise<string | undefined> {
    const { history } = this;
    const { tree } = await this.at(first, async (git) => {
      await git.exit([...MERGE, '--allow-unrelated-histories', ...others]);
      return this.settle(git, merge);
    });
    if (tree === (await history.git.run(['rev-parse', `${merge}^{tree}`]))) return undefined;
    const draft = { message: 'Draft', unsigned: true };
    const parent = await history.commit({ ...draft, tree, parents: [] });
    return history.commit({ ...draft, tree: `${merge}^{tree}`, parents: [parent] });
  }

  private async apply(git: Git, head: string, [command = '', commit = '']: string[]) {
    const exit = await git.exit([command, '--no-commit', commit]);
    const settled = await this.settle(git, head);
    if (exit.code !== 0 && settled.clashes.length === 0)
      throw new Error(`git ${command} failed (${wordsOf(exit)}).`);
    return settled;
  }

  /** The staged files, with each that is in conflict as a commit has it. */
  private async settle(git: Git, commit: string): Promise<{ tree: string; clashes: string[] }> {
    const clashes = await unmergedIn(git);
    const files = clashes.length > 0 ? await this.history.filesOf(commit) : undefined;
    await setEntries(
      git,
      clashes.map((path) => [path, files?.get(path)]),
      commit,
    );
    return { tree: await git.run(['write-tree', '--missing-ok']), clashes };
  }

  private at<T>(commit: string, act: (git: Git) => Promise<T>): Promise<T> {
    return this.within(async (git) => {
      await git.run(['reset', '--quiet', '--hard', commit, '--']);
      return act(git);
    });
  }

  private async within<T>(act: (git: Git) => Promise<T>): Promise<T> {
    const gitDir = mkdtempSync(join(this.folder, 'draft-'));
    const top = join(gitDir, 'files');
    try {
      for (const name of ['files', 'info', 'reftable']) mkdirSync(join(gitDir, name));
      writeFileSync(join(gitDir, 'HEAD'), 'ref: refs/heads/draft\n');
      writeFileSync(join(gitDir, 'info/sparse-checkout'), '!/*\n');
      return await act(this.history.git.in(top, { GIT_DIR: gitDir, GIT_WORK_TREE: top }, NO_FILES));
    } finally {
      rmSync(gitDir, { recursive: true, force: true });
    }
  }
}
