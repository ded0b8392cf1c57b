import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, rmSync, statfsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Context } from '../../claims/context.js';
import type { Log } from '../../claims/ports.js';
import type { Delivery } from '../../protocol/chain/delivery.js';
import { messageOf } from '../../protocol/errors.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import type { Target } from '../../protocol/target.js';
import type { Claim } from '../../protocol/view.js';
import { settingsFromBase } from '../agents/base-settings.js';
import type { Preset } from '../agents/preset.js';
import { AskFile, excludeScratch, SCRATCH } from '../agents/scratch.js';
import { branchNamesOf, checkout } from '../delivery/checkout.js';
import { deliver } from '../delivery/deliver.js';
import type { Held } from '../delivery/workspace.js';
import { copyRepository, copySubmodules } from '../git/repository.js';
import type { GitWorkingCopy } from '../git/working-copy.js';
import type { GitWorkspace } from '../git/workspace.js';
import type { Lock } from '../processes/folder-lock.js';
import { jobCheckout, ownFolder, type Site } from './sites.js';
import type { WorkFolder, WorkNote } from './work-folder.js';

/** The user's clone, and the means to work beside it. */
export interface LocalClone {
  folder: WorkFolder;
  /** In a job, the agent works at the checkout itself. This is then the runner's temporary folder. */
  runnerTemp?: string;
  open(log: Log): Promise<GitWorkingCopy>;
}

/** Room for the commit of the leftovers, should the agent fill the disk. */
const RESERVE_MEGABYTES = 16;

/** One target's workspace and note, for as long as this process has their lock. */
export class Workplace {
  note: WorkNote;
  private site: Site;
  private readonly repository: string;
  /** The user's clone as it was before the agent started, and the edits that a job's checkout had then. */
  private copy?: GitWorkingCopy;
  private found?: string;

  constructor(
    private readonly local: LocalClone,
    readonly target: Target,
    readonly lock: Lock,
    private readonly log: Log,
  ) {
    this.repository = join(local.folder.own(target), 'repository');
    this.site = ownFolder(local.folder.workspace(target), this.repository);
    this.note = local.folder.read(target) ?? { target };
  }

  get folder(): string {
    return this.site.clone.top;
  }

  get scratch(): string {
    return join(this.folder, SCRATCH);
  }

  get question(): AskFile {
    return new AskFile(this.scratch);
  }

  remember(change: Partial<WorkNote>): void {
    this.note = { ...this.note, ...change };
    this.local.folder.write(this.note);
  }

  /** Puts the workspace on the claim's branch. One that an earlier chain has left brings its work along. */
  async checkOut(context: Context, claim: Claim, signal: AbortSignal): Promise<void> {
    const { local, log, repository } = this;
    const copy = (this.copy = await local.open(log)).endedBy(signal);
    const { base, defaultBranch } = await branchNamesOf(context, claim.record.policy);
    await copyRepository(copy, repository, [base, defaultBranch]);
    excludeScratch(repository);
    if (local.runnerTemp === undefined) await this.mend();
    else this.site = await jobCheckout(copy, repository, local.runnerTemp);
    const { site } = this;
    if (!site.isLinked()) site.link();
    const workspace = await copy.begin(claim, site.clone);
    const { tools, leftovers } = workspace;
    if (site.carries) tools.own.note({ ...(await leftovers.asBystanders()), gitDir: site.clone.gitDir });
    this.found = tools.notes.edits;
    if (this.note.branch && !site.carries && this.note.branch !== claim.record.policy.branch)
      await leftovers.commit('Keep the edits of an earlier run');
    await checkout(context, { claim, workspace, carries: site.carries });
    this.remember({ branch: claim.record.policy.branch });
    // Agents merge the base by its bare name.
    if (tools.base) await tools.git.ask('branch', '--quiet', '--force', '--no-track', '--', base, tools.base);
    if (!site.carries && (await copySubmodules(copy.clone.top, tools.git, repository, tools.options)))
      tools.own.note(await leftovers.asBystanders());
  }

  /** Makes the workspace ready for a run, and gives the arguments that keep the branch's own settings from the agent. */
  async prepare(preset: Preset | undefined): Promise<string[]> {
    const { bavail, bsize } = statfsSync(this.repository);
    const chunk = randomBytes(Math.min(2 ** 20, Math.floor((bavail * bsize) / (4 * RESERVE_MEGABYTES))));
    await writeFile(join(this.repository, 'reserve'), Array<Buffer>(RESERVE_MEGABYTES).fill(chunk));
    const tools = preset && (await this.left())?.tools;
    return tools ? settingsFromBase(tools, preset, join(this.local.folder.own(this.target), 'base')) : [];
  }

  /** Commits and pushes what a run has left, and after a success opens the pull request. */
  async deliver(
    context: Context,
    caller: Claimant,
    { success, signal }: { success: boolean; signal: AbortSignal },
  ): Promise<Delivery | undefined> {
    const { log, note, target } = this;
    rmSync(join(this.repository, 'reserve'), { force: true });
    if (success && note.run) this.remember({ run: { ...note.run, succeeded: true } });
    if (!(await this.mend())) return undefined;
    const { clone } = this.site;
    const users = (await this.opened()).endedBy(signal);
    const copy = {
      open: (claim: Held) => users.open(claim, clone),
      currentBranch: async () => users.left(clone)?.currentBranch(),
      hasUnpushed: async () => (await users.left(clone)?.hasUnpushed()) ?? true,
    };
    const delivery = await deliver(context, { target, caller, copy, success });
    if (delivery?.problem) log.warn(delivery.problem);
    return delivery;
  }

  /** Removes the workspace unless it has unpushed work or its claim may still be held, and gives up the lock. */
  async close(): Promise<void> {
    const { log, local, note, site } = this;
    try {
      rmSync(join(this.repository, 'reserve'), { force: true });
      const isUsed = await this.mend();
      const workspace = await this.left();
      const isKept = isUsed && (note.session !== undefined || ((await workspace?.hasUnpushed()) ?? true));
      if (isKept && site.carries)
        await workspace?.leftovers.commit('Keep the edits of an earlier run').catch(() => undefined);
      if (site.carries) rmSync(this.scratch, { recursive: true, force: true });
      const isFree = !workspace || (await site.leave(workspace.tools, this.found));
      const where = site.carries ? this.repository : this.folder;
      if (isKept && note.session !== undefined)
        log.warn(`Its work is kept in ${where}. Run work in this clone again to save it.`);
      else if (isKept)
        log.warn(
          `Work that is not pushed is kept in ${where}. This clone's next claim on it goes on from there.`,
        );
      if (isKept || !isFree || note.session !== undefined) return;
      await ownFolder(
        site.carries ? local.folder.workspace(this.target) : this.folder,
        this.repository,
      ).remove();
      this.copy?.forget(site.clone);
      local.folder.forget(this.target);
    } catch (error) {
      log.warn(`The workspace in ${this.folder} was not removed. ${messageOf(error)}`);
    } finally {
      this.lock.release();
    }
  }

  private async opened(): Promise<GitWorkingCopy> {
    return (this.copy ??= await this.local.open(this.log));
  }

  private async left(): Promise<GitWorkspace | undefined> {
    return existsSync(this.repository) ? (await this.opened()).left(this.site.clone) : undefined;
  }

  /**
   * Puts right what an agent may have left wrong: git's locks, if it was killed, and the folder, if it has deleted that.
   * No process may be at work there. It is false if no agent has been.
   */
  private async mend(): Promise<boolean> {
    const { site, repository, note } = this;
    const workspace = note.branch === undefined ? undefined : await this.left();
    if (!workspace) return false;
    const { gitDir } = site.clone;
    const refs = readdirSync(join(repository, 'refs'), { recursive: true, encoding: 'utf8' }).map((name) =>
      join(repository, 'refs', name),
    );
    const locks = [
      join(gitDir, 'index.lock'),
      join(gitDir, 'HEAD.lock'),
      join(repository, 'packed-refs.lock'),
    ];
    for (const path of [...locks, ...refs.filter((name) => name.endsWith('.lock'))])
      rmSync(path, { force: true });
    if (site.isLinked()) return true;
    site.link();
    const { git } = workspace.tools;
    if (!existsSync(join(gitDir, 'index')) || site.carries) {
      await git.run(['symbolic-ref', 'HEAD', `refs/heads/${note.branch}`]);
      await git.run(['read-tree', 'HEAD']);
    }
    // A file that went with the folder was not meant to go from the project.
    await git.ask('checkout-index', '--all', '--quiet');
    return true;
  }
}
