import { plural } from '../../protocol/text.js';
import { type BranchNames, mixedRefusal, type Outgoing } from '../delivery/workspace.js';
import { shown } from './command.js';
import type { Drafted } from './drafts.js';
import type { Gate } from './gate.js';
import type { Tools } from './tools.js';

/** Where the remote's branches stand. The clone has the commits `base` and `remote`, which is the claim's branch. */
export interface Look {
  heads: Partial<Record<string, string>>;
  base: string;
  remote?: string;
}

/** Works out what a push of some work would send. It changes no ref and no file. */
export class Planner {
  constructor(
    private readonly tools: Tools,
    private readonly gate: Gate,
  ) {}

  async outgoing(names: BranchNames, tip: string, look: Look): Promise<Outgoing> {
    const { notes, earlier } = this.tools;
    const { base, remote, heads } = look;
    if (remote === undefined && notes.tip !== undefined)
      return {
        branch: names.branch,
        hasCommits: false,
        twins: [],
        withheld: [],
        unresolved: [],
        deleted: true,
      };
    // The clone's old idea of a branch is as good as the remote's word that its commits are published.
    const onRemote = Object.entries(notes.refs).flatMap(([name, oid]) =>
      name.startsWith(this.tools.tracking()) ? [oid] : [],
    );
    const published = [...Object.values(heads), ...onRemote];
    const own = await this.ownOf(names, tip, look, [...published, ...earlier.open]);
    const passed = await this.gate.pass(own.commit, [base, remote, ...published]);
    const withheld = [...own.withheld, ...passed.withheld];
    const mixed = withheld.filter(({ why }) => why === 'mixed');
    if (notes.personal && mixed.length > 0)
      throw mixedRefusal(
        mixed.map(({ path }) => path),
        names.branch,
      );
    return {
      ...(await this.onto(names, passed.commit, look, { isWhole: passed.unresolved.length === 0 })),
      withheld,
      unresolved: passed.unresolved,
    };
  }

  /** Joins a commit that has passed the gate with what a branch of the remote has. Only work that is whole may replace that. */
  async onto(
    names: BranchNames,
    commit: string,
    { base, heads }: Look,
    { isWhole = true } = {},
  ): Promise<Outgoing> {
    const { history, drafts } = this.tools;
    const { branch } = names;
    const before = heads[branch];
    const own = new Set(await history.beyond(commit, [base]));
    const twins = Object.entries(heads).flatMap(([name, oid = '']) =>
      name !== branch && own.has(oid) ? [name] : [],
    );
    const to = (after: string | undefined, hasCommits = true) => ({
      branch,
      before,
      after,
      hasCommits,
      twins,
      withheld: [],
      unresolved: [],
    });

    if (before !== undefined && own.has(before)) return to(commit);
    // Work that has merely fallen behind, or gone back to the base, takes nothing off the branch.
    if (own.size === 0 || (before !== undefined && (await history.has(before, commit))))
      return to(before, before !== undefined && (await history.beyond(before, [base])).length > 0);
    if (before === undefined || (isWhole && (await this.replaces(names, commit, before, base))))
      return to(commit);
    const merged = await drafts.merge(commit, before, `Merge new commits from ${branch}`);
    return merged ? to(merged) : { ...to(commit), conflict: true };
  }

  /**
   * The work without the commits that are not the agent's to push: the user's unpushed ones, and those that have
   * been taken off the branch. If it stands on any, the rest are copied to where the branch stands now.
   */
  private async ownOf(names: BranchNames, tip: string, { base, remote }: Look, open: (string | undefined)[]) {
    const { history, drafts, notes, earlier } = this.tools;
    const beyond = (others: (string | undefined)[], ...flags: string[]) =>
      history.beyond(tip, [base, remote, ...others], ...flags);
    const [all, unspent, unpublished, notUsers] = await Promise.all(
      [[], notes.spent, open, earlier.users].map(async (others) => new Set(await beyond(others))),
    );
    const isUsers = (commit: string) => unpublished?.has(commit) && !notUsers?.has(commit);
    const isOwn = (commit: string) => unspent?.has(commit) && !isUsers(commit);
    const users = [...(all ?? [])].filter((commit) => unspent?.has(commit) && isUsers(commit));
    if (users.length > 0)
      history.log.warn(
        `${plural(users.length, 'unpushed commit')} from before the claim stayed out of the work.`,
      );

    const drafted = [...(all ?? [])].every(isOwn)
      ? await this.afterRewrite(names, tip, { base, remote })
      : await drafts.replay(remote ?? base, [...(all ?? [])].filter(isOwn));
    const why = users.length > 0 ? ('mixed' as const) : ('purged' as const);
    return {
      commit: drafted.commit,
      withheld: [...new Set(drafted.clashes)].map((path) => ({ path: shown(path), why })),
    };
  }

  /** If a person and the agent have both rewritten the branch, the agent's copies may hold what the person took out. */
  private async afterRewrite(
    names: BranchNames,
    tip: string,
    { base, remote }: Omit<Look, 'heads'>,
  ): Promise<Drafted> {
    const { git, history, drafts, notes } = this.tools;
    const { rewritten } = notes;
    const isClear =
      !rewritten ||
      !remote ||
      (await history.has(tip, remote)) ||
      (await history.beyond(tip, [base, remote], '-1')).length === 0;
    if (isClear || (await this.replaces(names, tip, remote, base))) return { commit: tip, clashes: [] };
    const [message = ''] = await history.describe([tip], '%B');
    const change = await history.commit({
      tree: `${tip}^{tree}`,
      parents: [rewritten],
      message,
      like: tip,
      unsigned: true,
    });
    const { commit, clashes } = await drafts.replay(remote, [change]);
    const fork = await git.run(['merge-base', tip, base]);
    const parents = (await history.has(remote, fork)) ? [remote] : [remote, fork];
    return {
      commit: await history.commit({ tree: `${commit}^{tree}`, parents, message, like: tip }),
      clashes,
    };
  }

  /**
   * Whether the local branch once had the remote's commit, and so has dropped it by a rebase or an amend, and not by
   * ignorance. Somebody else's commits are never dropped, so each of their authors must be among those of the work.
   */
  private async replaces(
    { branch, base: name, defaultBranch }: BranchNames,
    commit: string,
    before: string,
    base: string,
  ): Promise<boolean> {
    const { history } = this.tools;
    if (branch === name || branch === defaultBranch) return false;
    if (before === this.tools.notes.merged) return true;
    const hasDropped = async (local: string | undefined) => {
      const past = local === undefined ? [] : await history.pastOf(`refs/heads/${local}`);
      return (
        (await history.beyond(before, past, '-1')).length === 0 &&
        !(await history.has(`refs/heads/${local}`, before))
      );
    };
    if (!(await hasDropped(branch)) && !(await hasDropped(await history.branch()))) return false;
    const authors = async (tip: string, other: string) =>
      history.describe(await history.beyond(tip, [other, base], '--no-merges'), '%ae');
    const known = new Set([
      ...(await authors(commit, before)),
      await history.git.ask('config', 'user.email'),
    ]);
    return (await authors(before, commit)).every((author) => known.has(author));
  }
}
