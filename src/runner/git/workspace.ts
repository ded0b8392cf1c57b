import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../digest.js';
import { RefusedError } from '../../protocol/errors.js';
import type {
  BranchNames,
  CheckedOut,
  Gathered,
  Outgoing,
  Pusher,
  Workspace,
} from '../delivery/workspace.js';
import { shown, wordsOf } from './command.js';
import { MERGE } from './drafts.js';
import { learnSecrets } from './findings.js';
import { Gate } from './gate.js';
import { Gathering } from './gathering.js';
import { pathsChanged } from './history.js';
import { Leftovers } from './leftovers.js';
import { type Look, Planner } from './outgoing.js';
import { copyShallowList } from './own-directory.js';
import { commitStandIn, withNewerWorkflows } from './stand-in.js';
import { requireMovable, switchTo } from './switching.js';
import type { Tools } from './tools.js';
import { Visits } from './visits.js';

/** One claim's working tree, as our own git sees it. */
export class GitWorkspace implements Workspace {
  readonly pusher: Pusher;
  readonly leftovers: Leftovers;
  readonly visits: Visits;
  private readonly gathering: Gathering;
  private readonly planner: Planner;
  /** The latest look at the remote that this process has taken, or gone by. */
  private seen: Look | undefined;

  constructor(
    readonly tools: Tools,
    otherClaims: string[] = [],
  ) {
    const gate = new Gate(tools);
    learnSecrets(tools.clone.top, tools.bystanders);
    this.pusher = tools.remote;
    this.leftovers = new Leftovers(tools, gate.findings);
    this.visits = new Visits(tools, this.leftovers);
    this.gathering = new Gathering(tools, this.leftovers, otherClaims);
    this.planner = new Planner(tools, gate);
  }

  currentBranch() {
    return this.tools.history.branch();
  }

  async checkOut(
    names: BranchNames,
    mergedHeads: () => Promise<string[]>,
    { carries = false } = {},
  ): Promise<CheckedOut> {
    const { tools, leftovers } = this;
    const { history, own, clone } = tools;
    const { branch } = names;
    const [current, head, local] = await Promise.all([
      history.branch(),
      history.commitAt('HEAD'),
      history.commitAt(`refs/heads/${branch}`),
    ]);
    const [wasOnIt, isEmpty] = [current === branch, head === undefined];
    if (!carries && !isEmpty) await requireMovable(tools, leftovers, branch);
    const { base, remote } = await this.look(names, local);
    const merged = (remote ?? local) === undefined ? [] : await mergedHeads();
    const result = await tools.lfs.filling(() =>
      switchTo(tools, leftovers, { branch, base, remote, local, merged, carries, wasOnIt, isEmpty }),
    );
    const bystanders =
      wasOnIt || isEmpty ? {} : { ...(await leftovers.asBystanders()), top: clone.top, gitDir: clone.gitDir };
    await this.track(branch, remote);
    own.note({
      ...bystanders,
      checkedOut: true,
      tip: result.continues ? remote : undefined,
      merged: result.continues ? undefined : remote,
      rewritten: undefined,
      tracking: await this.trackingNow(),
    });
    return result;
  }

  /** Begins to merge the base in, and leaves the conflicts to the agent. It is false if there is nothing to begin. */
  async mergeBase(): Promise<boolean> {
    const { git, history, own, lfs, base } = this.tools;
    if (!base || (await history.commitAt('MERGE_HEAD')) || (await history.has('HEAD', base))) return false;
    // Git does not merge over what `setup` or a job's earlier steps have changed.
    const [incoming, others] = [await this.changedBetween('HEAD', base), await this.tools.usersEdits()];
    const untracked = new Set(this.tools.bystanders.untracked);
    await this.visits.discard(incoming.filter((path) => others.has(path) || untracked.has(path)));
    own.note(await this.leftovers.asBystanders({ except: await this.visits.uncommitted() }));
    const exit = await lfs.filling(() => git.exit([...MERGE, base]));
    if (await history.commitAt('MERGE_HEAD')) return true;
    history.log.warn(`The merge of the base could not be begun, and is left to the agent. ${wordsOf(exit)}`);
    return false;
  }

  async gather(names: BranchNames, commit?: { message: string; except?: string[] }): Promise<Gathered> {
    if (this.tools.base === undefined) await this.look(names, await this.tools.history.commitAt('HEAD'));
    const gathered = await this.gathering.gather(commit);
    return { ...gathered, withheldBefore: this.tools.notes.withheld ?? [] };
  }

  hasUnpushed(except?: string[]) {
    return this.gathering.hasUnpushed(except);
  }

  async outgoing(names: BranchNames, work: string | undefined): Promise<Outgoing> {
    const last = this.seen || work === undefined ? undefined : await this.lastLook(names);
    if (last && work) {
      // Plain work needs no new look, since its push fails if the branch has moved.
      const outgoing = await this.planner.outgoing(names, work, (this.seen = last)).catch(() => undefined);
      if (outgoing?.after === work && outgoing.before !== work && !outgoing.conflict) return outgoing;
    }
    const look = await this.look(names, work);
    return this.planner.outgoing(names, work ?? look.base, look);
  }

  async onto(names: BranchNames, commit: string): Promise<Outgoing> {
    const look = this.seen ?? (await this.look(names, commit));
    const before = look.heads[names.branch];
    if (before) await this.tools.remote.fetch([before]);
    return this.planner.onto(names, commit, look);
  }

  async withNewerWorkflows(names: BranchNames, head: string) {
    return withNewerWorkflows(this.tools, names, { head, ...(await this.defaults(names, head)) });
  }

  async standIn(names: BranchNames, head: string) {
    const { base, remote = base, latest } = await this.defaults(names, head);
    return commitStandIn(this.tools, { head, latest, pushed: [base, remote] });
  }

  uploadLargeFiles(commit: string) {
    return this.tools.lfs.upload(commit, this.tools.base);
  }

  async changedFiles(commit: string): Promise<string[]> {
    return (await this.changedBetween(this.tools.base ?? commit, commit)).map(shown);
  }

  async onlySubject(commit: string): Promise<string | undefined> {
    const { history, base } = this.tools;
    const commits = await history.beyond(commit, [base], '--no-merges', '-2');
    return commits.length === 1 ? (await history.describe(commits, '%s'))[0] : undefined;
  }

  async pushed(work: string | undefined, outgoing: Outgoing): Promise<void> {
    const { git, history, own, lfs, notes } = this.tools;
    const { branch, kept, before, after, withheld, unresolved } = outgoing;
    await this.track(kept ?? branch, after);
    if (branch !== notes.branch || kept || after === undefined) return;
    const isRewritten = work !== undefined && unresolved.length === 0 && !(await history.has(after, work));
    own.note({
      heads: { ...notes.heads, [branch]: after },
      tip: after === notes.merged ? undefined : after,
      rewritten: undefined,
      spent: [...new Set([...notes.spent, ...(isRewritten ? [work] : [])])],
      withheld: [...(notes.withheld ?? []), ...withheld],
      tracking: await this.trackingNow(),
    });
    // A copy lacks files that the working tree must keep, so the checkout follows only what was added on top of it.
    if (isRewritten || after === work || after === before || (await history.branch()) !== branch) return;
    const flags = ['--quiet', '--ff-only', '--no-autostash', '--no-verify-signatures'];
    if ((await lfs.filling(() => git.ask('merge', ...flags, after))) !== undefined)
      history.log.info(`Merged the new commits on ${branch} into this checkout.`);
  }

  /** The files that `to` has changed since it parted from `from`. */
  private changedBetween(from: string, to: string): Promise<string[]> {
    return pathsChanged(this.tools.git, `${from}...${to}`, 'none');
  }

  private async defaults(names: BranchNames, head: string): Promise<Look & { latest: string }> {
    const look = this.seen ?? (await this.look(names, head));
    const latest = look.heads[names.defaultBranch] ?? look.base;
    await this.tools.remote.fetch([latest]);
    return { ...look, latest };
  }

  /** The last look of an earlier command, unless the default branch has moved since, or the agent has fetched, pushed or switched. */
  private async lastLook({
    branch,
    base: name,
    defaultBranch,
    defaultHead,
  }: BranchNames): Promise<Look | undefined> {
    const { heads, tracking } = this.tools.notes;
    const base = heads?.[name];
    const holds = base && heads[defaultBranch] === defaultHead && (await this.currentBranch()) === branch;
    return holds && tracking === (await this.trackingNow())
      ? { heads, base, remote: heads[branch] }
      : undefined;
  }

  /** Fetches the base and the branch, with enough history to compare them with each other and with `local`. */
  private async look(names: BranchNames, local: string | undefined): Promise<Look> {
    const { git, history, remote: github, own, clone, notes } = this.tools;
    const heads = await github.heads();
    const [base, remote] = [heads[names.base], heads[names.branch]];
    if (base === undefined)
      throw new RefusedError(
        `The base branch ${names.base} does not exist. Create it, or change the setting base.`,
      );
    const tips = remote === undefined ? [base] : [base, remote];
    await github.fetch(tips);
    const isShallow = existsSync(join(own.folder, 'shallow'));
    if (
      isShallow &&
      (await git.ask('merge-base', '--octopus', ...new Set([...tips, local ?? base]))) === undefined
    ) {
      await github.fetch(tips, { allHistory: true });
      copyShallowList(own.folder, clone.commonDir);
    }
    await this.track(names.base, base);

    // Whatever the remote has had, and has no more, somebody has taken off it.
    const tracked = this.tools.tracking(names.branch);
    const had = [notes.tip, notes.base, notes.refs[tracked], ...(await history.pastOf(tracked))];
    const isRewritten = notes.tip && remote && !(await history.has(remote, notes.tip));
    own.note({
      heads,
      base,
      tip: remote === notes.merged ? notes.tip : (remote ?? notes.tip),
      rewritten: isRewritten ? notes.tip : notes.rewritten,
      spent: [...new Set([...notes.spent, ...had.filter((commit) => commit !== undefined)])],
    });
    return (this.seen = { heads, base, remote });
  }

  /** A failure is let pass, since the work is then only taken for unpushed, and kept. */
  private async track(branch: string, oid: string | undefined): Promise<void> {
    const ref = this.tools.tracking(branch);
    await this.tools.git.ask('update-ref', ...(oid === undefined ? ['-d', ref] : [ref, oid]));
  }

  private async trackingNow(): Promise<string> {
    return digest(JSON.stringify(await this.tools.history.refs('refs/remotes')), 16);
  }
}
