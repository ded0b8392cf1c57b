import { messageOf } from '../../protocol/errors.js';
import { type Gathered, type LeftBehind, MixedError, NOTHING_LEFT } from '../delivery/workspace.js';
import type { Leftovers } from './leftovers.js';
import type { Tools } from './tools.js';

/** Who made a commit and when, which a rebase and an amend both keep. */
const MADE = '%at %ae';

/** Finds the agent's work in a working tree: the claim's branch, `HEAD` and the leftovers together. */
export class Gathering {
  constructor(
    private readonly tools: Tools,
    private readonly leftovers: Leftovers,
    /** The branches of the other claims that have been made in this clone. */
    private readonly otherClaims: string[],
  ) {}

  /** Throws, with the remedy, if the work cannot be told from the user's. */
  async gather(commit?: { message: string; except?: string[] }): Promise<Omit<Gathered, 'withheldBefore'>> {
    const { history, notes } = this.tools;
    const current = await history.branch();
    const isHere = current === notes.branch || current === undefined || !this.otherClaims.includes(current);
    if (isHere && current !== notes.branch && notes.personal)
      await this.requireAgents(current, commit?.except);
    const left = commit && isHere ? await this.commit(commit.message, commit.except) : NOTHING_LEFT;
    history.requireNoRebase();
    return { ...left, tips: await this.join(isHere) };
  }

  /** Whether there are edits, new files or commits of the agent's that the remote was not seen to have. */
  async hasUnpushed(except?: string[]): Promise<boolean> {
    const { history, notes } = this.tools;
    const { edited, untracked } = await this.leftovers.list(except);
    if (edited.length + untracked.length > 0 || notes.withheld?.length) return true;
    if ((await this.leftovers.inSubmodules()).length > 0) return true;
    const more = notes.personal ? [`refs/heads/${notes.branch}`] : ['--branches', 'refs/stash'];
    const pushed = ['--not', `--remotes=${notes.remote}`, '--not'];
    return (
      (await history.beyond('HEAD', [...notes.spent, ...this.notWork()], '-1', ...more, ...pushed)).length > 0
    );
  }

  /** The commits before the leftovers are pushed, whatever keeps those from being committed. */
  private commit(message: string, except?: string[]): Promise<LeftBehind> {
    return this.leftovers.commit(message, except).catch((error: unknown) => {
      if (error instanceof MixedError) throw error;
      return { ...NOTHING_LEFT, uncommitted: messageOf(error) };
    });
  }

  /** Where the user's refs stood, but for those that lead to earlier work on the claim's branch. */
  private notWork(): string[] {
    const { refs, branch } = this.tools.notes;
    const earlierWork = refs[`refs/heads/${branch}`];
    return Object.values(refs).flatMap((oid) => (oid && oid !== earlierWork ? [oid] : []));
  }

  private async isNew(tip: string): Promise<boolean> {
    const { history, notes, base } = this.tools;
    const known = [base, notes.tip, ...notes.spent, ...this.notWork()];
    return (await history.beyond(tip, known, '-1')).length > 0;
  }

  /** Off the claim's branch, a checkout that a person shares holds the agent's work only if nothing suggests otherwise. */
  private async requireAgents(current: string | undefined, except?: string[]): Promise<void> {
    const { clone, notes } = this.tools;
    const refuse = (why: string) => {
      const remedy = `Put the work on ${notes.branch}, check that out, and try again.`;
      return new MixedError(
        `${why}, so the agent's work cannot be told from your own, and nothing was pushed. ${remedy}`,
      );
    };
    if (!notes.atClaim || (clone.gitDir !== notes.gitDir && notes.worktrees.includes(clone.top)))
      throw refuse('The claim was not made in this checkout');
    if (clone.gitDir !== notes.gitDir) return;
    if (notes.checkedOut && `refs/heads/${current}` in notes.refs) {
      const { edited, untracked } = await this.leftovers.list(except);
      if (edited.length + untracked.length > 0 || (await this.isNew('HEAD')))
        throw refuse(`This checkout is back on ${current}, with changes`);
    }
    const added = notes.checkedOut
      ? undefined
      : (await this.tools.worktrees()).find(({ top }) => !notes.worktrees.includes(top));
    if (added) throw refuse(`The worktree ${added.top} has been added since the claim`);
  }

  /** The work as one commit or, where its parts conflict, as several. The first belongs on the claim's branch. */
  private async join(isHere: boolean): Promise<string[]> {
    const { history, drafts, notes } = this.tools;
    const [own, head] = await Promise.all([
      history.commitAt(`refs/heads/${notes.branch}`),
      isHere ? history.commitAt('HEAD') : undefined,
    ]);
    if (!head || head === own || !(await this.isNew(head))) {
      const abandoned = (await history.branch()) === notes.branch ? [] : await this.abandoned(own);
      return abandoned.length > 0 || !own ? abandoned : [own];
    }
    if (!own || !(await this.isNew(own)) || (await this.supersedes(head, own))) return [head];
    const merged = await drafts.merge(head, own, `Merge ${notes.branch}`);
    return merged ? [merged] : [own, head];
  }

  /** Whether `HEAD` has each of the branch's commits, though perhaps rebased or amended. */
  private async supersedes(head: string, own: string): Promise<boolean> {
    const { history, base } = this.tools;
    const current = await history.branch();
    const hadThem =
      current !== undefined &&
      (await history.beyond(own, await history.pastOf(`refs/heads/${current}`))).length === 0;
    const prints = async (tip: string, other: string) =>
      history.describe(
        await history.beyond(tip, [other, base], '--no-merges'),
        hadThem ? MADE : `${MADE} %s`,
      );
    const kept = new Set(await prints(head, own));
    return (await prints(own, head)).every((print) => kept.has(print));
  }

  /** An agent that has gone back to the base may have left all its work on a branch of its own naming. */
  private async abandoned(own: string | undefined): Promise<string[]> {
    const { history, notes } = this.tools;
    if (notes.personal || (own && (await this.isNew(own)))) return [];
    const tips = new Set<string>();
    for (const [name, tip] of Object.entries(await history.refs('refs/heads')))
      if (!name.startsWith('refs/heads/kept/') && (await this.isNew(tip))) tips.add(tip);
    return [...tips];
  }
}
