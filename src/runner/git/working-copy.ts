import { rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Log } from '../../claims/ports.js';
import { memo } from '../../claims/waiting.js';
import { digest } from '../../digest.js';
import { UsageError } from '../../protocol/errors.js';
import type { Held, ScratchClone, WorkingCopy } from '../delivery/workspace.js';
import {
  carriedConfig,
  type Clone,
  configOf,
  findClone,
  IDENTITY,
  remoteFor,
  settingIn,
  withoutRefFormat,
  worktreesOf,
} from './clone.js';
import { type ConfigEntry, Git, type GitOptions, wordsOf } from './command.js';
import { History } from './history.js';
import { OwnDirectory, stateFolder } from './own-directory.js';
import { Remote } from './remote.js';
import { NO_BYSTANDERS, Tools } from './tools.js';
import { GitWorkspace } from './workspace.js';

export interface CopyOptions extends GitOptions {
  /** Any folder of a clone, or of one of its linked worktrees. */
  folder: string;
  /** `owner/name`, and the address of its server, such as `https://github.com`. The token goes nowhere else. */
  repo: string;
  server: string;
  token: string;
  deliveryToken?: string;
  log: Log;
  /** A person may work in it too. */
  personal: boolean;
}

/** All that the notes of a working tree need to know of a claim. */
interface Binding {
  name: string;
  chain: string;
  branch: string;
  head?: string;
}

const bindingOf = ({ target, record }: Held): Binding => ({
  name: digest(String(target), 16),
  chain: `${record.session} ${record.chain.startedAt} ${record.policy.branch}`,
  branch: record.policy.branch,
  head: record.chain.head,
});

/** The user's clone, with its settings as they were when it was opened. */
export class GitWorkingCopy implements WorkingCopy {
  readonly url: string;

  private constructor(
    readonly clone: Clone,
    readonly git: Git,
    readonly config: ConfigEntry[],
    readonly remote: string,
    private readonly options: CopyOptions,
  ) {
    this.url = `${options.server}/${options.repo}.git`;
  }

  /** It sends no request, and throws `UsageError` unless the folder is in a clone of the repository. */
  static async open(options: CopyOptions): Promise<GitWorkingCopy> {
    const { folder, repo, env } = options;
    const git = new Git(folder, options);
    const [clone, config] = await Promise.all([findClone(folder, env), configOf(git), requireVersion(git)]);
    if (!clone) {
      const why = wordsOf(await git.exit(['rev-parse', '--show-toplevel']));
      throw new UsageError(
        `This needs a clone of ${repo} (${why}). Run it in one, or after actions/checkout.`,
      );
    }
    // Another repository's code, which may be private, must not be pushed to this one.
    const remote = remoteFor(repo, config);
    if (remote === undefined)
      throw new UsageError(
        `No git remote of ${clone.top} is ${repo}. Run this in a clone of ${repo}, or add it as a remote.`,
      );
    return new GitWorkingCopy(clone, git, config, remote, options);
  }

  /** The same, but that `signal` ends its git commands. */
  endedBy(signal: AbortSignal): GitWorkingCopy {
    return new GitWorkingCopy(this.clone, this.git, this.config, this.remote, { ...this.options, signal });
  }

  currentBranch(): Promise<string | undefined> {
    return new History(this.git, this.clone.gitDir, this.options.log).branch();
  }

  /** With `at`, the agent works in another repository, which was made from this one. */
  async begin(claim: Held, at?: Clone): Promise<GitWorkspace> {
    return this.workspace(at ?? this.clone, await this.ownFor(bindingOf(claim), { at, atClaim: true }));
  }

  async open(claim: Held, at?: Clone): Promise<GitWorkspace> {
    const own = await this.ownFor(bindingOf(claim), { at, atClaim: false });
    if (at) return this.workspace(at, own);
    const { top, gitDir, branch } = own.notes;
    // The agent may have told git that the working tree is elsewhere.
    const here = this.clone.gitDir === gitDir ? { ...this.clone, top } : this.clone;
    const home =
      (await this.currentBranch()) === branch
        ? undefined
        : (await worktreesOf(this.git)).find((one) => one.branch === branch);
    const there = home && (await findClone(home.top, this.options.env));
    return this.workspace(home && there ? { ...there, top: home.top } : here, own);
  }

  async hasUnpushed(except?: string[]): Promise<boolean> {
    const owns = OwnDirectory.allIn(this.rootOf(this.clone));
    const branch = (await this.currentBranch()) ?? '';
    const latest = owns.find(({ notes }) => notes.branch === branch) ?? owns[0];
    const own = latest ?? (await this.ownFor({ name: 'none', chain: '', branch }, { atClaim: false }));
    return this.workspace(this.clone, own).hasUnpushed(except);
  }

  /** A repository that was made from this one, by the notes of its last claim. */
  left(at: Clone): GitWorkspace | undefined {
    const [own] = OwnDirectory.allIn(this.rootOf(at));
    return own && this.workspace(at, own);
  }

  /** Deletes those notes. */
  forget(at: Clone): void {
    rmSync(dirname(this.rootOf(at)), { recursive: true, force: true });
  }

  private rootOf(clone: Clone): string {
    return join(stateFolder(clone, this.options.repo, this.options.env), 'claims');
  }

  private workspace(at: Clone, own: OwnDirectory): GitWorkspace {
    const others = OwnDirectory.allIn(this.rootOf(at)).filter(({ folder }) => folder !== own.folder);
    const tools = new Tools(at, own, { ...this.options, url: this.url });
    return new GitWorkspace(
      tools,
      others.map(({ notes }) => notes.branch),
    );
  }

  /** A chain's own directory is made once, so an agent cannot bring its settings in by claiming again. */
  private async ownFor(
    binding: Binding,
    { at, atClaim }: { at?: Clone; atClaim: boolean },
  ): Promise<OwnDirectory> {
    const { config, remote } = this;
    const { name, chain, branch, head } = binding;
    const clone = at ?? this.clone;
    const folder = join(this.rootOf(clone), name);
    const earlier = OwnDirectory.at(folder);
    if (earlier?.notes.chain === chain) return earlier;

    const same = earlier?.notes.branch === branch ? earlier.notes : undefined;
    const carried = carriedConfig(config, remote, this.url);
    const own = OwnDirectory.create(folder, this.clone, at ? withoutRefFormat(carried) : carried, {
      ...NO_BYSTANDERS,
      ...(await this.surroundings()),
      // What is there after the agent's run may be its work.
      ...(!atClaim && !at && { refs: {}, stashes: [] }),
      ...{ chain, branch, atClaim, remote, top: clone.top, gitDir: clone.gitDir, tip: head },
      personal: this.options.personal && !at,
      spent: same?.spent ?? [],
    });
    const { leftovers, tools } = this.workspace(clone, own);
    const hasFiles = atClaim && (await tools.history.commitAt('HEAD')) !== undefined;
    if (!hasFiles) own.note({});
    else if (!at && (await tools.history.branch()) !== branch) own.note(await leftovers.asBystanders());
    else {
      const { untracked, seenAt } = await leftovers.asBystanders({ ignoredOnly: true });
      own.note({
        seenAt,
        untracked: [...new Set([...untracked, ...(same?.untracked ?? [])])],
        edits: same?.edits,
      });
    }
    return own;
  }

  private readonly surroundings = memo(async () => {
    const { git, config, remote, clone } = this;
    const history = new History(git, clone.gitDir, this.options.log);
    const [refs, HEAD, stashes, worktrees] = await Promise.all([
      history.refs(),
      history.commitAt('HEAD'),
      history.pastOf('refs/stash'),
      worktreesOf(git),
    ]);
    return {
      refs: { ...refs, HEAD },
      stashes,
      worktrees: worktrees.map(({ top }) => top),
      lfsStorage: settingIn(config, 'lfs.storage') ?? 'lfs',
      lfsSmudges: settingIn(config, 'filter.lfs.smudge')?.includes('--skip') === false,
      partial: settingIn(config, `remote.${remote}.promisor`) === 'true',
    };
  });
}

/** Settings in the environment, which carry the token, came with git 2.31. */
async function requireVersion(git: Git): Promise<void> {
  const output = await git.run(['version']);
  const [major = 0, minor = 0] = (/\d+\.\d+/.exec(output)?.[0] ?? '').split('.').map(Number);
  if (major < 2 || (major === 2 && minor < 31))
    throw new UsageError(`This is ${output}. Install git 2.31 or later.`);
}

/** Lends the means to push from an empty repository in a temporary folder. It fetches commits without their history. */
export async function withScratchClone<T>(
  options: Omit<CopyOptions, 'folder'>,
  use: (clone: ScratchClone) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'issue-claims-'));
  try {
    const git = new Git(folder, options, { settings: IDENTITY });
    await requireVersion(git);
    await git.run(['init', '--quiet', '--template=']);
    const url = `${options.server}/${options.repo}.git`;
    const pusher = new Remote(git, url, { ...options, tipsOnly: true });
    const checkOut = async (commit: string) => {
      await pusher.fetch([commit], { unrelated: true });
      await git.run(['checkout', '--quiet', '--detach', commit, '--']);
      return folder;
    };
    return await use({ pusher, checkOut });
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
