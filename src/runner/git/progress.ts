import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Environment } from '../secrets.js';
import { type ConfigEntry, Git, linesOf, type RunOptions } from './command.js';

/** These bounds keep the search quick even in a home folder. */
const DEPTH = 3;
const MOST_FOLDERS = 5000;
const MOST_REPOSITORIES = 50;
const SKIPPED = new Set(['.git', 'node_modules']);

/**
 * The folder itself, which may lie inside a repository, and the repositories and worktrees below it,
 * nearest first. `whole` is false if there were too many to look at. Links are not followed.
 */
async function repositoriesIn(top: string): Promise<{ found: string[]; whole: boolean }> {
  const found = [top];
  const folders = [{ path: top, depth: 0 }];
  for (const [visited, { path, depth }] of folders.entries()) {
    if (visited === MOST_FOLDERS || found.length > MOST_REPOSITORIES) return { found, whole: false };
    const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
    if (depth > 0 && entries.some(({ name }) => name === '.git')) found.push(path);
    for (const entry of depth < DEPTH ? entries : []) {
      if (entry.isDirectory() && !SKIPPED.has(entry.name))
        folders.push({ path: join(path, entry.name), depth: depth + 1 });
    }
  }
  return { found, whole: true };
}

/** Commits are told apart by author date and subject, which a rebase keeps. */
const PRINT = '%at %s';
const OWN_COMMIT = /^(commit(?! \(merge)|cherry-pick|revert|am)\b/;
const NO_EDITS = createHash('sha256').digest('hex');

/** Reads a repository whose configuration the agent may have written, and so runs no program that it names. */
class Inspector {
  private readonly git: Git;

  constructor(folder: string, env: Environment) {
    // A partial clone would otherwise fetch what it lacks, by whatever command its remote names.
    this.git = new Git(folder, { env: { ...env, GIT_ALLOW_PROTOCOL: '' } });
  }

  async tips(): Promise<string[]> {
    return linesOf(await this.ask(['rev-parse', '--all', 'HEAD']));
  }

  /** The prints of the commits in a range, less those behind `tips`. */
  async prints(range: string[], tips: string[] = []): Promise<string[]> {
    const input = tips.map((tip) => `^${tip}\n`).join('');
    return this.log(['--no-merges', `--format=${PRINT}`, '--stdin', ...range], input);
  }

  /** The prints of the commits that were made here, and not fetched, wherever they have been pushed since. */
  async made(): Promise<string[]> {
    const entries = await this.log(['--walk-reflogs', `--format=%gs%x00${PRINT}`, 'HEAD']);
    return entries.filter((entry) => OWN_COMMIT.test(entry)).map((entry) => entry.split('\0')[1] ?? '');
  }

  /** A digest of the edits to tracked files. Git compares them through their filters, so those are turned off. */
  async edits(): Promise<string> {
    const keys = linesOf(await this.ask(['config', '--name-only', '--get-regexp', String.raw`^filter\.`]));
    const settings = keys.map((key): ConfigEntry => [key, '']);
    const args = ['diff-index', '--patch', '--binary', '--ignore-submodules=dirty', 'HEAD', '--'];
    return (await this.ask(args, { settings, hashed: true })) ?? NO_EDITS;
  }

  private async log(args: string[], input?: string): Promise<string[]> {
    return linesOf(
      await this.ask(['log', '--ignore-missing', '--no-show-signature', '-10000', ...args, '--'], { input }),
    );
  }

  /** Undefined if there is no git, no repository or no commit. */
  private async ask(args: string[], options?: RunOptions): Promise<string | undefined> {
    return this.git.run(args, options).catch(() => undefined);
  }
}

/**
 * Notes the state of the checkouts in and below a folder. The function given back says whether the agent has since
 * made a commit or edited a tracked file. To switch branches, rebase, or merge what others wrote is no progress.
 */
export async function watchCheckout(folder: string, env: Environment): Promise<() => Promise<boolean>> {
  const before = await repositoriesIn(folder);
  const edits = new Map<string, string>();
  const [tips, old] = [new Set<string>(), new Set<string>()];
  for (const path of before.found) {
    const repository = new Inspector(path, env);
    const [refs, prints, edited] = await Promise.all([
      repository.tips(),
      repository.prints(['--all']),
      repository.edits(),
    ]);
    for (const tip of refs) tips.add(tip);
    for (const print of prints) old.add(print);
    edits.set(path, edited);
  }

  const wasWorkedIn = async (path: string) => {
    const repository = new Inspector(path, env);
    const fresh = (await repository.prints(['HEAD'], [...tips])).filter((print) => !old.has(print));
    if (fresh.length > 0) {
      const unfetched = await repository.prints(['HEAD', '--not', '--remotes', '--tags', 'FETCH_HEAD']);
      const own = new Set([...unfetched, ...(await repository.made())]);
      if (fresh.some((print) => own.has(print))) return true;
    }
    return ![NO_EDITS, edits.get(path)].includes(await repository.edits());
  };
  return async () => {
    // If the first search was cut short, a repository that it lacks may not be new.
    const paths = before.whole ? (await repositoriesIn(folder)).found : before.found;
    for (const path of paths) if (await wasWorkedIn(path)) return true;
    return false;
  };
}
