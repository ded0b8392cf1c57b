import { constants, existsSync, renameSync, rmSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Log } from '../../claims/ports.js';
import { type Clone, type Git, linesOf } from './command.js';

/** One linked worktree of a clone, which may not exist yet. `git` runs in the clone's own working tree. */
export class Worktree {
  constructor(
    private readonly git: Git,
    private readonly clone: Clone,
    readonly path: string,
  ) {}

  /** Its own git directory. It is undefined if the folder is missing, or the clone no longer knows it. */
  async gitDir(): Promise<string | undefined> {
    const link = join(this.path, '.git');
    const args = ['rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir'];
    const [own, common] = linesOf(existsSync(link) ? await this.git.ask(`--git-dir=${link}`, ...args) : '');
    return common === this.clone.commonDir ? own : undefined;
  }

  /** Makes it anew, on no branch. A folder that is in the way may hold work, so it is moved aside. */
  async create(log: Log): Promise<void> {
    if (existsSync(this.path)) {
      const aside = `${this.path}.${Date.now()}`;
      renameSync(this.path, aside);
      log.warn(`A folder of earlier work was in the way, and is now ${aside}.`);
    }
    // The force is for a worktree whose folder is gone, which git still has on its list.
    await this.git.run(['worktree', 'add', '--quiet', '--force', '--force', '--detach', this.path, 'HEAD']);
  }

  /** Copies in the clone's ignored files, such as installed dependencies, if the worktree's branch ignores them too. */
  async copyIgnored(): Promise<void> {
    const input = await this.git.run([
      'ls-files',
      '-z',
      '--others',
      '--ignored',
      '--exclude-standard',
      '--directory',
    ]);
    const { stdout } = await this.git.exit(['-C', this.path, 'check-ignore', '-z', '--stdin'], { input });
    const options = {
      recursive: true,
      verbatimSymlinks: true,
      preserveTimestamps: true,
      mode: constants.COPYFILE_FICLONE,
    };
    for (const name of stdout.split('\0').filter((one) => one && !existsSync(join(this.path, one))))
      await cp(join(this.clone.top, name), join(this.path, name), options);
  }

  /** Call it only when no process is at work there. An agent that was killed in a git command leaves these behind. */
  async dropStaleLocks(branch: string): Promise<void> {
    const own = await this.gitDir();
    if (own === undefined) return;
    const locks = [join(own, 'index'), join(own, 'HEAD'), join(this.clone.commonDir, 'refs/heads', branch)];
    for (const path of locks) rmSync(`${path}.lock`, { force: true });
  }

  /** The refs of a branch that the clone has: its own, and those of its remotes. */
  async refsOf(branch: string): Promise<string[]> {
    const patterns = [`refs/heads/${branch}`, `refs/remotes/*/${branch}`];
    const refs = linesOf(await this.git.run(['for-each-ref', '--format=%(refname)', ...patterns]));
    return refs.filter((ref) => ref.endsWith(`/${branch}`));
  }

  /** Removes a worktree in which no agent has been. */
  async discard(): Promise<void> {
    rmSync(this.path, { recursive: true, force: true });
    await this.git.ask('worktree', 'remove', '--force', '--force', this.path);
  }

  /**
   * Removes it, and those of the branch's refs that are not in `keep`. It is false, and nothing is removed, if git
   * finds an edit, a new file or another repository there, or if the branch has commits that no remote has.
   */
  async remove(branch: string, keep: string[]): Promise<boolean> {
    const { git } = this;
    const refs = (await this.refsOf(branch)).filter((ref) => !keep.includes(ref));
    if (refs.length > 0 && (await git.run(['rev-list', '-1', ...refs, '--not', '--remotes', '--'])))
      return false;
    const removal = ['-c', 'status.showUntrackedFiles=normal', 'worktree', 'remove', this.path];
    if ((await git.ask(...removal)) === undefined) return false;
    // Unlike `update-ref`, `git branch` refuses a branch that somebody has checked out meanwhile.
    for (const ref of refs) {
      const isLocal = ref.startsWith('refs/heads/');
      await (isLocal ? git.ask('branch', '--quiet', '-D', '--', branch) : git.ask('update-ref', '-d', ref));
    }
    return true;
  }
}
