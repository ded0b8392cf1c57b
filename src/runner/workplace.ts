import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Context } from '../claims/context.js';
import type { Log } from '../claims/ports.js';
import type { Claim } from '../claims/write/acquire.js';
import type { Delivery } from '../protocol/chain/delivery.js';
import { outcomeOf } from '../protocol/chain/run-end.js';
import { messageOf } from '../protocol/errors.js';
import type { Target } from '../protocol/target.js';
import { MINUTE } from '../protocol/time.js';
import { AskFile, makeScratch, SCRATCH } from './agent-environment.js';
import { checkout } from './delivery/checkout.js';
import { deliver } from './delivery/deliver.js';
import type { Workspace } from './delivery/workspace.js';
import type { RunEnding } from './finishing.js';
import { describeOccupant, lockFolder, type Lock } from './folder-lock.js';
import type { Git } from './git/command.js';
import { Worktree, type Clone } from './git/worktree.js';
import type { Supervision } from './supervision.js';
import type { Note, WorkFolder } from './work-folder.js';

/** The user's clone, and the means to work beside it. */
export interface Site {
  clone: Clone;
  /** It runs in the clone's own working tree. */
  git: Git;
  folder: WorkFolder;
  /** The clone's ignored files were put there for the agent, as by a job's earlier steps. A person's may be secrets. */
  sharesIgnored: boolean;
  open(folder: string, options: { log: Log; signal?: AbortSignal }): Promise<Workspace>;
}

/** Git fails if it reads the list of worktrees while one is half made or half removed. */
const inTurn = pLimit(1);
const CLONE_PATIENCE = 10 * MINUTE;

/** One target's worktree and note, for as long as this process has their lock. */
export class Workplace {
  readonly worktree: Worktree;
  readonly scratch: string;
  readonly question: AskFile;
  note: Note;
  /** What became of the latest run's work. */
  delivery: Delivery | undefined;

  constructor(
    private readonly site: Site,
    readonly target: Target,
    readonly lock: Lock,
    private readonly log: Log,
  ) {
    this.worktree = new Worktree(site.git, site.clone, site.folder.worktree(target));
    this.scratch = join(this.worktree.path, SCRATCH);
    this.question = new AskFile(this.scratch);
    this.note = site.folder.read(target) ?? { target };
  }

  remember(change: Partial<Note>): void {
    this.note = { ...this.note, ...change };
    this.site.folder.write(this.note);
  }

  /** Puts the worktree on the claim's branch. One that an earlier chain has left brings its work along. */
  async checkOut(context: Context, claim: Claim, signal: AbortSignal): Promise<void> {
    const { worktree, log } = this;
    const { branch } = claim.record.policy;
    const earlier = (await worktree.gitDir()) === undefined ? undefined : this.note.checkout;
    const refs =
      this.note.checkout?.branch === branch ? this.note.checkout.refs : await worktree.refsOf(branch);
    if (earlier) await worktree.dropStaleLocks(earlier.branch);
    else {
      this.remember({ checkout: undefined });
      await this.alone(() => worktree.create(log));
    }
    const workspace = await this.site.open(worktree.path, { log, signal });
    try {
      if (earlier) await workspace.commitAll('Keep the edits of an earlier run');
      await checkout(context, { claim, workspace });
    } catch (error) {
      if (!earlier) await this.alone(() => worktree.discard());
      throw error;
    }
    this.remember({ checkout: { branch, refs } });
    if (!this.site.sharesIgnored) return;
    await worktree.copyIgnored().catch((error: unknown) => {
      log.warn(`Not all of the checkout's ignored files were copied to the worktree. ${messageOf(error)}`);
    });
  }

  /** Commits and pushes what a run has left, and after a success opens the pull request. */
  async save(
    context: Context,
    { target, caller }: Supervision,
    ending: RunEnding,
    signal: AbortSignal,
  ): Promise<Partial<RunEnding>> {
    const { worktree, log, note } = this;
    this.delivery = undefined;
    if (!note.checkout || (await worktree.gitDir()) === undefined) return {};
    const success = outcomeOf({ ...ending, at: 0 }) === 'success' && ending.question === undefined;
    await worktree.dropStaleLocks(note.checkout.branch);
    if (existsSync(this.scratch)) makeScratch(this.scratch);
    const workspace = await this.site.open(worktree.path, { log, signal });
    const delivery = (this.delivery = await deliver(context, { target, caller, workspace, success }));
    if (delivery?.problem) log.warn(delivery.problem);
    return { delivery };
  }

  /** Removes the worktree unless it has unpushed work or its claim may still be held, and gives up the lock. */
  async close(): Promise<void> {
    const { worktree, log, site, note } = this;
    try {
      const { checkout: done, session } = note;
      const present = done !== undefined && (await worktree.gitDir()) !== undefined;
      if (session !== undefined) {
        if (present)
          log.warn(`Its work is kept in ${worktree.path}. Run work in this clone again to save it.`);
        return;
      }
      const removed =
        !present ||
        (!(await (await site.open(worktree.path, { log })).hasUnpushed()) &&
          (await this.alone(() => worktree.remove(done.branch, done.refs))));
      if (removed) site.folder.forget(this.target);
      else
        log.warn(
          `Work that is not pushed is kept in ${worktree.path}. This clone's next claim on it goes on from there.`,
        );
    } catch (error) {
      log.warn(`${worktree.path} was not removed. ${messageOf(error)}`);
    } finally {
      this.lock.release();
    }
  }

  private alone<T>(act: () => Promise<T>): Promise<T> {
    return inTurn(async () => {
      const lock = await lockFolder(this.site.folder.lock(), { patience: CLONE_PATIENCE });
      if (!('mark' in lock))
        throw new Error(`The clone's worktrees are locked by ${describeOccupant(lock)}.`);
      try {
        return await act();
      } finally {
        lock.release();
      }
    });
  }
}
