import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Log } from '../../claims/ports.js';
import { memo } from '../../claims/waiting.js';
import { UsageError } from '../../protocol/errors.js';
import { SECOND, span } from '../../protocol/time.js';
import { type Git, linesOf, wordsOf } from './command.js';

/** Time enough to touch a hardware key. Nobody is there to type a passphrase. */
const SIGNER_PATIENCE = 15 * SECOND;

/** A file in a tree. */
export interface FileEntry {
  mode: string;
  oid: string;
}

/** How one path differs. A side that lacks the file is undefined. */
export interface FileChange {
  path: string;
  before?: FileEntry;
  after?: FileEntry;
  /** The commit that made the change, if one did, and whether that is a merge. */
  commit?: string;
  inMerge?: boolean;
}

/** The modes of a symbolic link, and of a submodule. */
export const LINK = '120000';
export const SUBMODULE = '160000';

export interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
  /** The commit whose author and dates it takes, so that a repeat gives the same commit. */
  like?: string;
  unsigned?: boolean;
}

/** Reads git's raw format. In a merge, `before` is the first parent's. */
function changesIn(items: string[]): FileChange[] {
  const changes: FileChange[] = [];
  let commit: string | undefined;
  for (let at = 0; at < items.length; at++) {
    const item = items[at] ?? '';
    const sides = item.lastIndexOf(':') + 2;
    const fields = item.slice(sides - 1).split(' ');
    const side = (n: number) => {
      const [mode = '', oid = ''] = [fields[n], fields[sides + n]];
      return Number(mode) === 0 ? undefined : { mode, oid };
    };
    if (!item.startsWith(':')) commit = item;
    else
      changes.push({
        path: items[++at] ?? '',
        before: side(0),
        after: side(sides - 1),
        commit,
        inMerge: sides > 2,
      });
  }
  return changes;
}

/** One repository's commits, trees and refs. Nothing here touches a working file or reaches the remote. */
export class History {
  private signs: boolean | undefined;

  constructor(
    readonly git: Git,
    readonly gitDir: string,
    readonly log: Log,
  ) {}

  commitAt(revision: string): Promise<string | undefined> {
    return this.git.ask('rev-parse', '--quiet', '--verify', `${revision}^{commit}`);
  }

  async branch(): Promise<string | undefined> {
    return (await this.git.run(['branch', '--show-current'])) || undefined;
  }

  /** Where the refs stand that match any of these patterns. */
  async refs(...patterns: string[]): Promise<Record<string, string>> {
    const listed = await this.git.run(['for-each-ref', '--format=%(refname) %(objectname)', ...patterns]);
    return Object.fromEntries(linesOf(listed).map((line) => line.split(' ') as [string, string]));
  }

  /** The commits behind `tip` and behind none of `others`, oldest first. Those of `others` that the clone lacks are ignored. */
  async beyond(tip: string, others: (string | undefined)[], ...flags: string[]): Promise<string[]> {
    const input = [...new Set(others)].map((other) => (other ? `^${other}\n` : '')).join('');
    // A partial clone would otherwise fetch each commit that it lacks.
    const lenient = ['--missing=allow-any', '--ignore-missing'];
    const args = ['rev-list', ...lenient, '--topo-order', '--reverse', ...flags, tip, '--stdin', '--'];
    return linesOf(await this.git.run(args, { input }));
  }

  async has(tip: string, commit: string): Promise<boolean> {
    return tip === commit || (await this.git.ask('merge-base', '--is-ancestor', commit, tip)) !== undefined;
  }

  /** Every commit at which a ref has stood in this clone. */
  async pastOf(ref: string): Promise<string[]> {
    return linesOf(await this.git.ask('rev-list', '--walk-reflogs', ref, '--'));
  }

  /** Each commit as text, in a format of `git log`. */
  async describe(commits: string[], format: string): Promise<string[]> {
    if (commits.length === 0) return [];
    const args = [
      'log',
      '--no-walk=unsorted',
      '--no-show-signature',
      '--date=raw',
      '-z',
      `--format=${format}`,
      '--stdin',
    ];
    return (await this.git.run(args, { input: `${commits.join('\n')}\n` })).split('\0').slice(0, -1);
  }

  /** A commit's files, by path. */
  readonly filesOf = memo(async (commit: string): Promise<Map<string, FileEntry>> => {
    const entries = await this.entriesOf('-r', '--full-tree', commit);
    return new Map(entries.map(({ path, mode, oid }) => [path, { mode, oid }]));
  });

  /** What `git ls-tree` lists for these arguments. */
  async entriesOf(...args: string[]): Promise<(FileEntry & { type: string; path: string })[]> {
    return (await this.git.list(['ls-tree', '-z', ...args])).map((entry) => {
      const [mode = '', type = '', oid = ''] = entry.split(/[ \t]/, 3);
      return { mode, type, oid, path: entry.slice(entry.indexOf('\t') + 1) };
    });
  }

  /** What each of these commits has changed, in their order. For a merge that is what it has from none of its parents. */
  async changesBy(commits: string[], flags = ['-c']): Promise<FileChange[]> {
    if (commits.length === 0) return [];
    const args = [
      'diff-tree',
      '--stdin',
      '-r',
      '-z',
      '--root',
      '--raw',
      '--ignore-submodules=none',
      ...flags,
    ];
    const output = await this.git.run(args, { input: `${commits.join('\n')}\n`, bytes: true });
    return changesIn(output.split('\0').filter(Boolean));
  }

  /** How one commit differs from another or, with no other, how the index does. */
  async changesSince(commit: string, other?: string): Promise<FileChange[]> {
    const sides = other ? ['diff-tree', '-r', commit, other] : ['diff-index', '--cached', commit];
    return changesIn(await this.git.list([...sides, '-z', '--raw', '--ignore-submodules=none', '--']));
  }

  /** Makes a commit that no ref has. It signs if git is set to, but work is not lost for want of the key. */
  async commit({ tree, parents, message, like, unsigned }: NewCommit): Promise<string> {
    const { git } = this;
    const [name, email, authored, committed] = like
      ? ((await this.describe([like], '%an%n%ae%n%ad%n%cd'))[0] ?? '').split('\n')
      : [];
    const env = like
      ? {
          GIT_AUTHOR_NAME: name,
          GIT_AUTHOR_EMAIL: email,
          GIT_AUTHOR_DATE: `@${authored}`,
          GIT_COMMITTER_DATE: `@${committed}`,
        }
      : {};
    const args = ['commit-tree', ...parents.flatMap((parent) => ['-p', parent]), tree];
    const options = { input: `${message.trimEnd()}\n`, env };
    this.signs ??= (await git.ask('config', '--type=bool', 'commit.gpgSign')) === 'true';
    if (this.signs && !unsigned) {
      const exit = await git.exit([...args, '-S'], { ...options, patience: SIGNER_PATIENCE });
      if (exit.code === 0) return exit.stdout.trim();
      this.signs = false;
      const why =
        exit.code === null ? `the signer did not answer in ${span(SIGNER_PATIENCE)}` : wordsOf(exit);
      this.log.warn(`The commit is unsigned, since it could not be signed (${why}).`);
    }
    return git.run([...args, '--no-gpg-sign'], options);
  }

  /** Makes a local branch that keeps a commit, and gives its name. */
  async setAside(name: string, revision = 'HEAD'): Promise<string> {
    const commit = await this.git.run(['rev-parse', revision]);
    const branch = `kept/${name}-${commit.slice(0, 7)}`;
    await this.git.run(['update-ref', `refs/heads/${branch}`, commit]);
    return branch;
  }

  isRebasing(): boolean {
    return ['rebase-merge', 'rebase-apply'].some((name) => existsSync(join(this.gitDir, name)));
  }

  requireNoRebase(): void {
    if (this.isRebasing())
      throw new UsageError(`A rebase is under way in ${this.git.folder}. Finish or abort it first.`);
  }
}

/** Puts these files in git's index, and takes out those that are undefined. */
export async function setEntries(
  git: Git,
  entries: [path: string, file: FileEntry | undefined][],
  like: string,
): Promise<void> {
  if (entries.length === 0) return;
  const none = { mode: '0', oid: '0'.repeat(like.length) };
  const lines = entries.map(([path, { mode, oid } = none]) => `${mode} ${oid}\t${path}`);
  await git.list(['update-index', '-z', '--replace', '--index-info'], lines);
}

/** The paths that differ in a range or, given one commit, between that and the working tree. `ignoring` is what does not count in a submodule. */
export function pathsChanged(
  git: Git,
  range: string,
  ignoring: 'none' | 'dirty' | 'all',
  places: string[] = [],
): Promise<string[]> {
  const flags = ['--name-only', '-z', '--no-renames', '--no-ext-diff', `--ignore-submodules=${ignoring}`];
  return git.list(['--literal-pathspecs', 'diff', ...flags, range, '--', ...places]);
}

/** The paths that a merge has left in conflict. */
export async function unmergedIn(git: Git, which = '--unmerged'): Promise<string[]> {
  return [
    ...new Set(
      (await git.list(['ls-files', '-z', which])).map((entry) => entry.slice(entry.indexOf('\t') + 1)),
    ),
  ];
}
