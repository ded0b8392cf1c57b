import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Context } from '../../claims/context.js';
import type { Log } from '../../claims/ports.js';
import type { Delivery } from '../../protocol/chain/delivery.js';
import { messageOf } from '../../protocol/errors.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import type { Target } from '../../protocol/target.js';
import { MINUTE } from '../../protocol/time.js';
import type { Claim } from '../../protocol/view.js';
import { AskFile, makeScratch, SCRATCH } from '../agents/scratch.js';
import { checkout } from '../delivery/checkout.js';
import { deliver } from '../delivery/deliver.js';
import type { Workspace } from '../delivery/workspace.js';
import type { Clone, Git } from '../git/command.js';
import { Worktree } from '../git/worktree.js';
import { describeLockHolder, type Lock, lockFolder } from '../processes/folder-lock.js';
import type { WorkFolder, WorkNote } from './work-folder.js';

/** The user's clone, and the means to work beside it. */
export interface LocalClone {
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
  note: WorkNote;

  constructor(
    private readonly local: LocalClone,
    readonly target: Target,
    readonly lock: Lock,
    private readonly log: Log,
  ) {
    this.worktree = new Worktree(local.git, local.clone, local.folder.worktree(target));
    this.scratch = join(this.worktree.path, SCRATCH);
    this.question = new AskFile(this.scratch);
    this.note = local.folder.read(target) ?? { target };
  }

  remember(change: Partial<WorkNote>): void {
    this.note = { ...this.note, ...change };
    this.local.folder.write(this.note);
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
    const workspace = await this.local.open(worktree.path, { log, signal });
    try {
      if (earlier) await workspace.commitAll('Keep the edits of an earlier run');
      await checkout(context, { claim, workspace });
    } catch (error) {
      if (!earlier) await this.alone(() => worktree.discard());
      throw error;
    }
    this.remember({ checkout: { branch, refs } });
    if (!this.local.sharesIgnored) return;
    await worktree.copyIgnored().catch((error: unknown) => {
      log.warn(`Not all of the checkout's ignored files were copied to the worktree. ${messageOf(error)}`);
    });
  }

  /** Commits and pushes what a run has left, and after a success opens the pull request. */
  async deliver(
    context: Context,
    caller: Claimant,
    { success, signal }: { success: boolean; signal: AbortSignal },
  ): Promise<Delivery | undefined> {
    const { worktree, log, note, target } = this;
    if (success && note.run) this.remember({ run: { ...note.run, succeeded: true } });
    if (!note.checkout || (await worktree.gitDir()) === undefined) return undefined;
    await worktree.dropStaleLocks(note.checkout.branch);
    if (existsSync(this.scratch)) makeScratch(this.scratch);
    const workspace = await this.local.open(worktree.path, { log, signal });
    const delivery = await deliver(context, { target, caller, workspace, success });
    if (delivery?.problem) log.warn(delivery.problem);
    return delivery;
  }

  /** Removes the worktree unless it has unpushed work or its claim may still be held, and gives up the lock. */
  async close(): Promise<void> {
    const { worktree, log, local, note } = this;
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
        (!(await (await local.open(worktree.path, { log })).hasUnpushed()) &&
          (await this.alone(() => worktree.remove(done.branch, done.refs))));
      if (removed) local.folder.forget(this.target);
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
      const lock = await lockFolder(this.local.folder.lock(), { patience: CLONE_PATIENCE });
      if (!('mark' in lock))
        throw new Error(`The clone's worktrees are locked by ${describeLockHolder(lock)}.`);
      try {
        return await act();
      } finally {
        lock.release();
      }
    });
  }
}
