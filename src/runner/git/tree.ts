import { existsSync } from 'node:fs';
import { readFile, realpath, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { Log } from '../../claims/ports.js';
import { UsageError } from '../../protocol/errors.js';
import { type Git, linesOf } from './command.js';

/** Lists the untracked files that were there before the checkout. Each worktree has its own. */
const BYSTANDERS = 'issue-claims-bystanders';

const namesIn = (output: string) => output.split('\0').filter(Boolean);

/** One working tree and its history. Nothing here reaches the remote. */
export class Tree {
  constructor(
    readonly git: Git,
    private readonly gitFolder: string,
    readonly log: Log,
  ) {}

  commitAt(revision: string): Promise<string | undefined> {
    return this.git.ask('rev-parse', '--quiet', '--verify', `${revision}^{commit}`);
  }

  async branch(): Promise<string | undefined> {
    return (await this.git.run(['branch', '--show-current'])) || undefined;
  }

  /** The commits behind `tip` and behind none of `others`, oldest first. Those of `others` that the clone lacks are ignored. */
  async beyond(tip: string, others: string[], ...flags: string[]): Promise<string[]> {
    const input = others.map((other) => `^${other}\n`).join('');
    const args = [
      'rev-list',
      '--ignore-missing',
      '--topo-order',
      '--reverse',
      ...flags,
      tip,
      '--stdin',
      '--',
    ];
    return linesOf(await this.git.run(args, { input }));
  }

  async has(tip: string, commit: string): Promise<boolean> {
    return (await this.git.ask('merge-base', '--is-ancestor', commit, tip)) !== undefined;
  }

  /** Every commit at which a ref has stood in this clone. */
  async pastOf(ref: string): Promise<string[]> {
    return linesOf(await this.git.ask('rev-list', '--walk-reflogs', ref, '--'));
  }

  requireNoRebase(): void {
    if (this.isRebasing())
      throw new UsageError(`A rebase is under way in ${this.git.folder}. Finish or abort it first.`);
  }

  /** The tracked files that differ from `HEAD`. */
  async edits(): Promise<string[]> {
    const args = ['status', '--porcelain', '--untracked-files=no', '--ignore-submodules=dirty'];
    return linesOf(await this.git.run(args)).map((line) => line.slice(3));
  }

  /** The untracked files that are part of the work. A repository inside this one is not: git lists it with a slash. */
  async newFiles(except: string[] = []): Promise<string[]> {
    const before = await readFile(join(this.gitFolder, BYSTANDERS), 'utf8').catch(() => '');
    const paths = await Promise.all(except.map((path) => realpath(path).catch(() => path)));
    const named = paths.map((path) => relative(this.git.folder, path).replaceAll(sep, '/'));
    const left = new Set([...namesIn(before), ...named]);
    return namesIn(await this.untracked()).filter((path) => !path.endsWith('/') && !left.has(path));
  }

  /** Keeps the files that are untracked now out of every later `commitAll`. They may be a person's notes or secrets. */
  async noteBystanders(): Promise<void> {
    await writeFile(join(this.gitFolder, BYSTANDERS), await this.untracked());
  }

  async commitAll(message: string, except?: string[]): Promise<void> {
    const { git } = this;
    const input = (await this.newFiles(except)).map((path) => `${path}\0`).join('');
    await git.run(['add', '--update']);
    if (input) await git.run(['update-index', '--add', '--replace', '-z', '--stdin'], { input });
    if ((await this.edits()).length > 0 || this.isMerging())
      await this.signing('commit', '--message', message);
    if (!this.isRebasing()) return;
    // Half a rebase lacks the commits that it has not reached, and would take them off the branch.
    this.log.warn(
      `A rebase was left unfinished, and is undone. Its state is on ${await this.setAside('rebase')}.`,
    );
    await git.run(['rebase', '--abort']);
  }

  /** Gives whether the merge was made. If it was not, nothing has changed. */
  async merge(commit: string, message: string): Promise<boolean> {
    if (this.isMerging()) return false;
    const flags = ['--ff', '--no-autostash', '--no-verify-signatures', '--message', message];
    for (const signing of [[], ['--no-gpg-sign']]) {
      if ((await this.git.ask('merge', ...flags, ...signing, commit)) !== undefined) return true;
      if (this.isMerging()) await this.git.run(['merge', '--abort']);
    }
    return false;
  }

  /** Runs a command that commits. It signs if git is set to, but work is not lost for want of the key. */
  async signing(command: string, ...args: string[]): Promise<void> {
    if ((await this.git.ask(command, ...args)) === undefined)
      await this.git.run([command, '--no-gpg-sign', ...args]);
  }

  /** Makes a local branch that keeps a commit, and gives its name. */
  async setAside(name: string, revision = 'HEAD'): Promise<string> {
    const commit = await this.git.run(['rev-parse', revision]);
    const branch = `kept/${name}-${commit.slice(0, 7)}`;
    await this.git.run(['update-ref', `refs/heads/${branch}`, commit]);
    return branch;
  }

  private isRebasing(): boolean {
    return ['rebase-merge', 'rebase-apply'].some((name) => existsSync(join(this.gitFolder, name)));
  }

  private isMerging(): boolean {
    return existsSync(join(this.gitFolder, 'MERGE_HEAD'));
  }

  private untracked(): Promise<string> {
    return this.git.run(['ls-files', '--others', '--exclude-standard', '-z']);
  }
}
