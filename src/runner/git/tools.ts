import { resolve } from 'node:path';
import type { Log } from '../../claims/ports.js';
import { type Clone, worktreesOf } from './clone.js';
import { Git, type GitOptions } from './command.js';
import { Drafts } from './drafts.js';
import { type FileChange, History } from './history.js';
import { Lfs } from './lfs.js';
import { type Bystanders, copyShallowList, type Notes, type OwnDirectory } from './own-directory.js';
import { onRequest, Remote } from './remote.js';

export const NO_BYSTANDERS: Bystanders = { untracked: [], seenAt: 0 };

/** All that our own git has for one claim in one working tree. */
export class Tools {
  readonly git: Git;
  readonly history: History;
  readonly drafts: Drafts;
  readonly remote: Remote;
  readonly lfs: Lfs;

  constructor(
    readonly clone: Clone,
    readonly own: OwnDirectory,
    readonly options: GitOptions & { url: string; token: string; deliveryToken?: string; log: Log },
  ) {
    const { url, token, log, env } = options;
    const { partial, lfsStorage, lfsSmudges, refs } = own.notes;
    const storage = resolve(clone.commonDir, lfsStorage);
    const git = new Git(clone.top, options, {
      env: own.variablesFor(clone),
      settings: [['lfs.storage', storage]],
    });
    // In a partial clone, any command may have to fetch a file.
    const asking = partial ? onRequest(url, token) : undefined;
    this.git = asking ? git.in(clone.top, asking.env, asking.settings) : git;
    this.history = new History(this.git, clone.gitDir, log);
    this.drafts = new Drafts(this.history, own.folder);
    this.remote = new Remote(this.git, url, options);
    const smudges = lfsSmudges && !/^(1|t|true|on|yes)$/i.test(env.GIT_LFS_SKIP_SMUDGE ?? '');
    this.lfs = new Lfs(this.history, { url, token, storage, smudges, start: refs.HEAD });
    copyShallowList(clone.commonDir, own.folder);
  }

  get notes(): Notes {
    return this.own.notes;
  }

  /** The base as it was last seen. It is known before any work is judged. */
  get base(): string | undefined {
    return this.notes.base;
  }

  get bystanders(): Bystanders {
    return this.notes.gitDir === this.clone.gitDir ? this.notes : NO_BYSTANDERS;
  }

  /** The edits to tracked files that were there before the agent, by path. */
  async usersEdits(): Promise<Map<string, FileChange>> {
    const { edits } = this.bystanders;
    return new Map((await this.history.changesBy(edits ? [edits] : [])).map((edit) => [edit.path, edit]));
  }

  /** Our own directory does not list the clone's working trees. To ask the clone for them runs nothing. */
  worktrees() {
    return worktreesOf(new Git(this.clone.top, this.options));
  }

  /** The ref in which the clone notes where one of the remote's branches stands. */
  tracking(branch = ''): string {
    return `refs/remotes/${this.notes.remote}/${branch}`;
  }

  /** The commits from before the claim. Those that are `open` were on the remote, or were earlier work on the claim's branch. */
  get earlier(): { open: string[]; users: string[] } {
    const { refs, stashes, branch } = this.notes;
    const isOpen = (name: string) =>
      name === `refs/heads/${branch}` ||
      name.startsWith(`refs/heads/kept/${branch}-`) ||
      name.startsWith(this.tracking());
    const those = (open: boolean) =>
      Object.entries(refs).flatMap(([name, oid]) => (oid && isOpen(name) === open ? [oid] : []));
    return { open: those(true), users: [...those(false), ...stashes] };
  }
}
