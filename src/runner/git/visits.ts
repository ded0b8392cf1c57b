import { rmSync } from 'node:fs';
import { LARGEST_FILE, learnSecrets, onDisk, untrackedBefore } from './findings.js';
import { pathsChanged } from './history.js';
import { type Leftovers, sizeOf, statusOf } from './leftovers.js';
import type { Visit } from './own-directory.js';
import type { Tools } from './tools.js';

/** Keeps what `setup` and `check` do to a working tree apart from the agent's work. What git ignores is left alone. */
export class Visits {
  constructor(
    private readonly tools: Tools,
    private readonly leftovers: Leftovers,
  ) {}

  /** The agent's files that are not committed. */
  async uncommitted(): Promise<string[]> {
    const { edited, untracked } = await this.leftovers.list();
    return [...edited, ...untracked];
  }

  /** What `act` leaves stays there for the agent, but is no part of its work. So what it does to uncommitted work, as of a merge, is undone. */
  async adopting<T>(act: () => Promise<T>): Promise<T> {
    const except = await this.uncommitted();
    const saved = this.savable(except);
    const visit = await this.begin(saved);
    const result = await act();
    await this.returnHead(visit);
    if (saved.length > 0 && visit.edits) {
      const changed = new Set(await this.changedSince(visit.edits));
      await this.restore(
        visit.edits,
        saved.filter((path) => changed.has(path)),
      );
    }
    const bystanders = await this.leftovers.asBystanders({ except });
    this.tools.own.note({ ...bystanders, visit: undefined });
    learnSecrets(this.tools.clone.top, bystanders);
    return result;
  }

  /** Runs `act` without the agent's uncommitted files, and then undoes all that it has left. */
  async onCommit<T>(act: () => Promise<T>): Promise<T> {
    const aside = this.savable(await this.uncommitted());
    await this.begin(aside);
    try {
      await this.discard(aside);
      return await act();
    } finally {
      await this.undo();
    }
  }

  /** Undoes the visit that is under way, or that a crash has cut short. */
  async undo(): Promise<void> {
    const { git, history, own, clone } = this.tools;
    const { visit } = own.notes;
    if (!visit) return;
    await this.returnHead(visit);
    const source = visit.edits ?? visit.head;
    await this.restore(source, await this.changedSince(source));
    const wasThere = untrackedBefore(clone.top, visit);
    const files = await history.filesOf(source);
    this.remove((await statusOf(git)).untracked.filter((path) => !wasThere(path) && !files.has(path)));
    own.note({ visit: undefined });
  }

  /** Puts these files back as `HEAD` has them, and deletes those that it lacks. */
  async discard(paths: string[]): Promise<void> {
    if (paths.length > 0) await this.restore(await this.tools.git.run(['rev-parse', 'HEAD']), paths);
  }

  /** Gives the working tree a commit's files, and keeps its edits. It is false if those, or a merge, are in the way. Use it within `onCommit`. */
  async lookAt(commit: string): Promise<boolean> {
    const { git, history, lfs } = this.tools;
    if (await history.commitAt('MERGE_HEAD')) return false;
    return (await lfs.filling(() => git.ask('checkout', '--quiet', '--detach', commit, '--'))) !== undefined;
  }

  /** Puts the working tree on the claim's branch at a commit that a push has made of its work. Files that are not the agent's stay. */
  async follow(commit: string): Promise<void> {
    const { git, lfs, notes } = this.tools;
    const before = new Set(await this.uncommitted());
    await lfs.filling(async () => {
      await git.run(['symbolic-ref', 'HEAD', `refs/heads/${notes.branch}`]);
      await git.run(['reset', '--quiet', commit, '--']);
      await this.discard((await this.uncommitted()).filter((path) => !before.has(path)));
    });
  }

  /** A huge file or a clone stays where it is. */
  private savable(paths: string[]): string[] {
    const { top } = this.tools.clone;
    return paths.filter((path) => !path.endsWith('/') && sizeOf(onDisk(top, path)) <= LARGEST_FILE);
  }

  private changedSince(commit: string): Promise<string[]> {
    return pathsChanged(this.tools.git, commit, 'all');
  }

  private async begin(saved: string[]): Promise<Visit> {
    const { git, history, own } = this.tools;
    const [head, branch] = [await git.run(['rev-parse', 'HEAD']), await history.branch()];
    const found = await this.leftovers.asBystanders();
    const edits = (await this.leftovers.snapshot(found.edits ?? head, saved)) ?? found.edits;
    const visit = { ...found, edits, head, branch };
    own.note({ visit });
    return visit;
  }

  private async returnHead({ head, branch }: Visit): Promise<void> {
    const { git, history } = this.tools;
    await git.run(
      branch ? ['symbolic-ref', 'HEAD', `refs/heads/${branch}`] : ['update-ref', '--no-deref', 'HEAD', head],
    );
    // A reset would end a merge that the agent is still to finish.
    if (!(await history.commitAt('MERGE_HEAD'))) await git.run(['reset', '--quiet', head, '--']);
  }

  private async restore(source: string, paths: string[]): Promise<void> {
    if (paths.length === 0) return;
    const { git, history, lfs } = this.tools;
    const files = await history.filesOf(source);
    this.remove(paths.filter((path) => !files.has(path)));
    const known = paths.filter((path) => files.has(path));
    const flags = [`--source=${source}`, '--worktree', '--pathspec-from-file=-', '--pathspec-file-nul'];
    if (known.length > 0)
      await lfs.filling(() => git.list(['--literal-pathspecs', 'restore', ...flags], known));
  }

  private remove(paths: string[]): void {
    for (const path of paths) rmSync(onDisk(this.tools.clone.top, path), { recursive: true, force: true });
  }
}
