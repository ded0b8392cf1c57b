import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, rmSync, statfsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Context } from '../../claims/context.js';
import type { Log } from '../../claims/ports.js';
import type { Delivery } from '../../protocol/chain/delivery.js';
import type { Account } from '../../protocol/chain/proposal.js';
import { messageOf } from '../../protocol/errors.js';
import type { Target } from '../../protocol/target.js';
import type { Claim } from '../../protocol/view.js';
import { settingsFromBase } from '../agents/base-settings.js';
import type { Preset } from '../agents/preset.js';
import { excludeScratch, Scratch, SCRATCH } from '../agents/scratch.js';
import { branchNamesOf, checkout } from '../delivery/checkout.js';
import { deliver, type DeliverInput } from '../delivery/deliver.js';
import { commitMessage } from '../delivery/offer.js';
import { EARLIER_EDITS, type Held } from '../delivery/workspace.js';
import { copyRepository, copySubmodules } from '../git/repository.js';
import type { GitWorkingCopy } from '../git/working-copy.js';
import type { GitWorkspace } from '../git/workspace.js';
import type { Lock } from '../processes/folder-lock.js';
import { jobCheckout, ownFolder, type Site } from './sites.js';
import type { LastRun, WorkFolder, WorkNote } from './work-folder.js';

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
  private beforeCommit?: string;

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

  /** The user's checkout. */
  get source(): string {
    return this.copy?.clone.top ?? '';
  }

  get scratch(): Scratch {
    return new Scratch(join(this.folder, SCRATCH));
  }

  /** The folder of the files that the agent is given and cannot write, and the one in it that is on its `PATH`. */
  get own(): string {
    return this.local.folder.own(this.target);
  }

  get bin(): string {
    return join(this.own, 'bin');
  }

  remember(change: Partial<WorkNote>): void {
    this.note = { ...this.note, ...change };
    this.local.folder.write(this.note);
  }

  keepLastRun(run: Omit<LastRun, 'folder'>): void {
    this.local.folder.keepLastRun(this.target, { ...run, folder: this.folder });
  }

  /** The working tree as our own git sees it, once no process is at work there. */
  async workspace(): Promise<GitWorkspace> {
    const workspace = await this.mend();
    if (!workspace) throw new Error(`${this.folder} is not checked out.`);
    return workspace;
  }

  /** Whether anything here may differ from the base. */
  async hasWork(): Promise<boolean> {
    try {
      const workspace = await this.workspace();
      return (
        (await workspace.changedFiles('HEAD')).length + (await workspace.visits.uncommitted()).length > 0
      );
    } catch {
      return true;
    }
  }

  /** The files that a merge has left to resolve. It is undefined if no merge is under way. */
  async conflicts(): Promise<string[] | undefined> {
    if (!existsSync(join(this.site.clone.gitDir, 'MERGE_HEAD'))) return undefined;
    return (await this.workspace()).leftovers.unresolved();
  }

  /** Commits the leftovers, and gives the commit that has the work. */
  async commit(account: Account, except: string[]): Promise<string> {
    const { leftovers, tools } = await this.workspace();
    const head = () => tools.git.run(['rev-parse', 'HEAD']);
    const [before, merging] = [await head(), await tools.history.commitAt('MERGE_HEAD')];
    await leftovers.commit(await commitMessage(this.target, account), except);
    const after = await head();
    this.beforeCommit = merging || after === before ? undefined : before;
    return after;
  }

  /** Undoes that commit, so that the leftovers and their mending become one commit, under the agent's last title. */
  async uncommit(): Promise<void> {
    const { git } = (await this.workspace()).tools;
    if (this.beforeCommit) await git.ask('reset', '--quiet', this.beforeCommit, '--');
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
      await leftovers.commit(EARLIER_EDITS);
    await checkout(context, { claim, workspace, carries: site.carries });
    this.remember({ branch: claim.record.policy.branch });
    // Agents merge the base by its bare name.
    if (tools.base) await tools.git.ask('branch', '--quiet', '--force', '--no-track', '--', base, tools.base);
    if (!site.carries && (await copySubmodules(copy.clone.top, tools.git, repository, tools.options)))
      tools.own.note(await leftovers.asBystanders());
  }

  /** Makes the workspace ready for a run, and gives the arguments that keep the branch's own settings from the agent. */
  async prepare(preset: Preset | undefined): Promise<string[]> {
    const { tools } = await this.workspace();
    const { bavail, bsize } = statfsSync(this.repository);
    const chunk = randomBytes(Math.min(2 ** 20, Math.floor((bavail * bsize) / (4 * RESERVE_MEGABYTES))));
    await writeFile(join(this.repository, 'reserve'), Array<Buffer>(RESERVE_MEGABYTES).fill(chunk));
    return preset ? settingsFromBase(tools, preset, join(this.own, 'base')) : [];
  }

  /** Commits and pushes what a run has left, and with a proposal opens the pull request. */
  async deliver(
    context: Context,
    input: Omit<DeliverInput, 'copy'>,
    signal: AbortSignal,
  ): Promise<Delivery | undefined> {
    const { log, note, target } = this;
    if (!(await this.mend())) return undefined;
    const { account, except, proposal } = input;
    if (note.run) this.remember({ run: { ...note.run, ending: { account, except, proposal } } });
    const { clone } = this.site;
    const users = (await this.opened()).endedBy(signal);
    const copy = {
      open: (claim: Held) => users.open(claim, clone),
      currentBranch: async () => users.left(clone)?.currentBranch(),
      hasUnpushed: async () => (await users.left(clone)?.hasUnpushed()) ?? true,
    };
    const delivery = await deliver(context, { ...input, target, copy });
    if (delivery?.problem) log.warn(delivery.problem);
    return delivery;
  }

  /** Removes the workspace unless it has unpushed work or its claim may still be held, and gives up the lock. */
  async close(): Promise<void> {
    const { log, local, note, site } = this;
    try {
      const isUsed = (await this.mend()) !== undefined;
      const workspace = await this.left();
      const isKept = isUsed && (note.session !== undefined || ((await workspace?.hasUnpushed()) ?? true));
      if (isKept && site.carries) await workspace?.leftovers.commit(EARLIER_EDITS).catch(() => undefined);
      if (site.carries) rmSync(this.scratch.folder, { recursive: true, force: true });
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
   * Puts right what an agent may have left wrong: a full disk, git's locks, if it was killed, and the folder, if it has
   * deleted that. No process may be at work there. It is undefined if the branch has never been checked out.
   */
  private async mend(): Promise<GitWorkspace | undefined> {
    const { site, repository, note } = this;
    rmSync(join(repository, 'reserve'), { force: true });
    const workspace = note.branch === undefined ? undefined : await this.left();
    if (!workspace) return undefined;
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
    if (!site.isLinked()) {
      site.link();
      const { git } = workspace.tools;
      if (!existsSync(join(gitDir, 'index')) || site.carries) {
        await git.run(['symbolic-ref', 'HEAD', `refs/heads/${note.branch}`]);
        await git.run(['read-tree', 'HEAD']);
      }
      // A file that went with the folder was not meant to go from the project.
      await git.ask('checkout-index', '--all', '--quiet');
    }
    await workspace.visits.undo();
    return workspace;
  }
}
