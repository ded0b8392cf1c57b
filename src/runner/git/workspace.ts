import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Log } from '../../claims/ports.js';
import { sideBranch, WORKFLOWS } from '../../protocol/chain/delivery.js';
import { RefusedError, UsageError } from '../../protocol/errors.js';
import type { RefUpdate } from '../../protocol/record/storage.js';
import type { BranchNames, CheckedOut, Outgoing, Workspace } from '../delivery/workspace.js';
import type { Environment } from '../secrets.js';
import { Git, linesOf, wordsOf } from './command.js';
import { Lfs } from './lfs.js';
import { Remote } from './remote.js';
import { commitStandIn } from './stand-in.js';
import { requireMovable, switchTo } from './switching.js';
import { Tree } from './tree.js';

const IDENTITY = { name: 'issue-claims', email: 'issue-claims@noreply.invalid' };

export interface WorkspaceOptions {
  /** Any folder of a clone, or of one of its linked worktrees. */
  folder: string;
  /** `owner/name`, and the address of its server, such as `https://github.com`. The token goes nowhere else. */
  repo: string;
  server: string;
  token: string;
  /** The environment that git inherits, less every variable that holds the token. */
  env: Environment;
  log: Log;
  /** Ends the git command under way, and fails every later one. */
  signal?: AbortSignal;
  /** Fetch no history. That would cut short the history of a clone that has some. */
  tipsOnly?: boolean;
}

class GitWorkspace implements Workspace {
  readonly folder: string;
  private readonly git: Git;

  constructor(
    private readonly tree: Tree,
    private readonly remote: Remote,
    private readonly lfs: Lfs,
    /** The name by which the clone knows the repository, such as `origin`. */
    private readonly remoteName: string,
  ) {
    this.git = tree.git;
    this.folder = tree.git.folder;
  }

  currentBranch() {
    return this.tree.branch();
  }

  async checkOut(names: BranchNames, mergedHeads: () => Promise<string[]>): Promise<CheckedOut> {
    const { tree } = this;
    const { branch } = names;
    await requireMovable(tree, branch);
    const local = await tree.commitAt(`refs/heads/${branch}`);
    const { base, remote } = await this.fetch(names, local);
    const merged = (remote ?? local) === undefined ? [] : await mergedHeads();
    const pushed = await tree.pastOf(this.tracking(branch));
    const checkedOut = await this.lfs.filling(() => switchTo(tree, { branch, base, remote, merged, pushed }));
    await this.track(branch, remote);
    return checkedOut;
  }

  commitAll(message: string, except?: string[]) {
    return this.tree.commitAll(message, except);
  }

  async hasUnpushed(except?: string[]): Promise<boolean> {
    const { tree } = this;
    const commits = await tree.beyond('HEAD', [], '--not', `--remotes=${this.remoteName}`, '--not');
    return [commits, await tree.edits(), await tree.newFiles(except)].some(({ length }) => length > 0);
  }

  async outgoing(names: BranchNames): Promise<Outgoing> {
    const { tree, git } = this;
    const { branch } = names;
    tree.requireNoRebase();
    const head = await git.run(['rev-parse', '--verify', 'HEAD']);
    const { base, remote: before, heads } = await this.fetch(names, head);
    const own = new Set(await tree.beyond(head, [base]));
    const twins = [...heads].flatMap(([name, oid]) => (name !== branch && own.has(oid) ? [name] : []));
    const to = (after: string | undefined, hasCommits = true) => ({
      branch,
      before,
      after,
      hasCommits,
      twins,
    });

    if (before !== undefined && own.has(before)) return to(head);
    // A `HEAD` that has merely fallen behind, or gone back to the base, takes nothing off the branch.
    if (own.size === 0 || (before !== undefined && (await tree.has(before, head))))
      return to(before, before !== undefined && (await tree.beyond(before, [base])).length > 0);
    if (before === undefined || (await tree.has(head, before)) || (await this.hasRewritten(names, before)))
      return to(head);
    if (!(await this.merge(before, `Merge new commits from ${branch}`)))
      return { ...to(head), conflict: true };
    tree.log.info(`Merged the new commits on ${branch} into this checkout.`);
    return to(await git.run(['rev-parse', 'HEAD']));
  }

  async updateWorkflows(names: BranchNames): Promise<string | undefined> {
    const { tree, git } = this;
    const { base, heads } = await this.fetch(names, await tree.commitAt('HEAD'));
    const latest = heads.get(names.defaultBranch) ?? base;
    await this.remote.fetch([latest]);
    const differs = async (...commits: string[]) =>
      (await git.ask('diff', '--quiet', '--no-ext-diff', ...commits, '--', WORKFLOWS)) === undefined;
    if (!(await differs(latest, 'HEAD'))) return undefined;
    // Changes that the agent made to workflows are its work, and are not undone.
    const fork = await git.run(['merge-base', 'HEAD', base]);
    if (await differs(fork)) return undefined;
    if ((await differs(fork, base)) && (await this.merge(base, `Merge ${names.base} for its workflow files`)))
      return `Merged ${names.base}`;
    const message = `Take the workflow files from ${names.defaultBranch}`;
    await git.run(['restore', `--source=${latest}`, '--staged', '--worktree', '--', WORKFLOWS]);
    await tree.signing('commit', '--message', message, '--', WORKFLOWS);
    return `Took the workflow files from ${names.defaultBranch}`;
  }

  async standIn(names: BranchNames): Promise<Outgoing> {
    const head = await this.git.run(['rev-parse', '--verify', 'HEAD']);
    const { base, remote = base, heads } = await this.fetch(names, head);
    const latest = heads.get(names.defaultBranch) ?? base;
    await this.remote.fetch([latest]);
    const { commit, standIn } = await commitStandIn(this.tree, { head, latest, pushed: [base, remote] });
    const branch = sideBranch(names.branch, commit);
    // If the branch is there, an earlier delivery has made it, and a person may have gone on with it.
    const before = heads.get(branch);
    return { branch, before, after: before ?? commit, hasCommits: true, twins: [], standIn };
  }

  uploadLargeFiles(commit: string, { base }: BranchNames) {
    return this.lfs.upload(commit, this.tracking(base));
  }

  async commitOn(parent: string, { message, at, file }: { message: string; at: number; file?: string }) {
    const { git } = this;
    await this.remote.fetch([parent]);
    let files = `${parent}^{tree}`;
    if (file !== undefined) {
      const blob = await git.run(['hash-object', '-w', '--stdin'], { input: message });
      const input = `${await git.run(['ls-tree', '-z', parent])}100644 blob ${blob}\t${file}\0`;
      files = await git.run(['mktree', '-z', '--missing'], { input });
    }
    const date = `${Math.floor(at / 1000)} +0000`;
    const env = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const settings: [string, string][] = [['i18n.commitEncoding', 'UTF-8']];
    return git.run(['commit-tree', '--no-gpg-sign', '-p', parent, files], { input: message, env, settings });
  }

  push(updates: RefUpdate[]) {
    return this.remote.push(updates);
  }

  /** A failure is let pass, since the work is then only taken for unpushed, and kept. */
  async track(branch: string, oid: string | undefined): Promise<void> {
    const ref = this.tracking(branch);
    await this.git.ask('update-ref', ...(oid === undefined ? ['-d', ref] : [ref, oid]));
  }

  private merge(commit: string, message: string): Promise<boolean> {
    return this.lfs.filling(() => this.tree.merge(commit, message));
  }

  private tracking(branch: string): string {
    return `refs/remotes/${this.remoteName}/${branch}`;
  }

  /** Fetches the base and the branch, with enough history to compare them with each other and with `local`. */
  private async fetch(names: BranchNames, local: string | undefined) {
    const heads = await this.remote.heads();
    const [base, remote] = [heads.get(names.base), heads.get(names.branch)];
    if (base === undefined)
      throw new RefusedError(
        `The base branch ${names.base} does not exist. Create it, or change the setting base.`,
      );
    const tips = remote === undefined ? [base] : [base, remote];
    await this.remote.fetch(tips);
    if ((await this.git.run(['rev-parse', '--is-shallow-repository'])) === 'true') {
      const compared = [...new Set([...tips, local ?? base])];
      if ((await this.git.ask('merge-base', '--octopus', ...compared)) === undefined)
        await this.remote.fetch(tips, { allHistory: true });
    }
    await this.track(names.base, base);
    return { heads, base, remote };
  }

  /** Whether the local branch once had this commit, and so has dropped it by a rebase or an amend, and not by ignorance. */
  private async hasRewritten({ branch, base, defaultBranch }: BranchNames, commit: string): Promise<boolean> {
    const current = await this.tree.branch();
    if (current === undefined || branch === base || branch === defaultBranch) return false;
    return (await this.tree.beyond(commit, await this.tree.pastOf(`refs/heads/${current}`))).length === 0;
  }
}

/** Settings in the environment, which carry the token, came with git 2.31. */
function requireVersion(output: string): void {
  const [major = 0, minor = 0] = (/\d+\.\d+/.exec(output)?.[0] ?? '').split('.').map(Number);
  if (major < 2 || (major === 2 && minor < 31))
    throw new UsageError(`This is ${output}. Install git 2.31 or later.`);
}

/**
 * Opens a folder for the operations `checkout`, `push` and `deliver`. It sends no request, and throws `UsageError`
 * unless the folder is in a clone of the repository. The clone may be shallow, and needs no identity or credentials.
 * Workers that share a clone can each use a worktree of it at once: no config and no `FETCH_HEAD` is written.
 */
export async function openWorkspace({
  folder,
  repo,
  server,
  log,
  ...options
}: WorkspaceOptions): Promise<Workspace> {
  const probe = new Git(folder, options);
  const [version, found, config] = await Promise.all([
    probe.run(['version']),
    probe.exit([
      'rev-parse',
      '--show-toplevel',
      '--absolute-git-dir',
      '--path-format=absolute',
      '--git-common-dir',
    ]),
    probe.ask(
      'config',
      '--get-regexp',
      '^(remote\\..*\\.url|user\\.(name|email)|lfs\\.storage|filter\\.lfs\\.smudge)$',
    ),
  ]);
  requireVersion(version);
  const [top, gitFolder, sharedFolder] = linesOf(found.stdout);
  if (found.code !== 0 || !top || !gitFolder || !sharedFolder)
    throw new UsageError(
      `This needs a clone of ${repo} (${wordsOf(found)}). Run it in one, or after actions/checkout.`,
    );

  // Another repository's code, which may be private, must not be pushed to this one.
  const remotes = linesOf(config).flatMap((line) => {
    const [, name, path] = /^remote\.(\S+)\.url .*?([^/:]+\/[^/]+?)(?:\.git)?\/*$/.exec(line) ?? [];
    return name && path?.toLowerCase() === repo.toLowerCase() ? [name] : [];
  });
  const name = remotes.includes('origin') ? 'origin' : remotes[0];
  if (name === undefined)
    throw new UsageError(
      `No git remote of ${top} is ${repo}. Run this in a clone of ${repo}, or add it as a remote.`,
    );

  const git = new Git(top, options);
  const setting = (key: string) =>
    linesOf(config)
      .findLast((line) => line.startsWith(`${key} `))
      ?.slice(key.length)
      .trim() || undefined;
  for (const [key, value] of Object.entries(IDENTITY))
    if (!setting(`user.${key}`)) git.settings.push([`user.${key}`, value]);
  const tree = new Tree(git, gitFolder, log);
  const url = `${server}/${repo}.git`;
  const lfs = new Lfs(tree, {
    url,
    token: options.token,
    storage: resolve(sharedFolder, setting('lfs.storage') ?? 'lfs'),
    smudges:
      setting('filter.lfs.smudge')?.includes('--skip') === false &&
      !/^(1|t|true|on|yes)$/i.test(options.env.GIT_LFS_SKIP_SMUDGE ?? ''),
  });
  return new GitWorkspace(tree, new Remote(git, url, options), lfs, name);
}

/** Lends an empty clone in a temporary folder. It fetches commits without their history. */
export async function withScratchClone<T>(
  options: Omit<WorkspaceOptions, 'folder'>,
  use: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'issue-claims-'));
  try {
    const git = new Git(folder, options);
    await git.run(['init', '--quiet', '--template=']);
    await git.run(['config', 'remote.origin.url', `${options.server}/${options.repo}`]);
    return await use(await openWorkspace({ ...options, folder, tipsOnly: true }));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
