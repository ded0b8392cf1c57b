import type { Log } from '../../claims/ports.js';
import { describeWithheld, sideBranch, type StandIn } from '../../protocol/chain/delivery.js';
import { RefusedError } from '../../protocol/errors.js';
import type { Target } from '../../protocol/target.js';
import { shellWord, someOf } from '../../protocol/text.js';
import { type Cargo, uploadRef } from './fence.js';
import type { BranchNames, Obstacle, Outgoing, Pusher, Rejection, Workspace } from './workspace.js';

/** How often a push is tried that GitHub could not judge, and a stand-in, which fails if the default branch has changed again. */
const TRIES = 3;

const REMEDIES: Record<Exclude<Obstacle, 'conflict'>, string> = {
  workflows:
    'To change workflow files, pass a token with the permission "workflows", which GITHUB_TOKEN never has.',
  branch: "Check the repository's rules for that branch.",
  content: 'Take what it names out of the commits.',
};

export interface RouteOptions {
  target: Target;
  names: BranchNames;
  work: string | undefined;
  /** The obstacles around which the work may be taken. Any other is thrown. */
  detours: Obstacle[];
  /** The work may go out without files that the agent had committed. */
  mayLack: boolean;
  /** Another branch than the claim's: that of the chain's pull request, or `aside` for one of the work's own. */
  to?: { branch: string } | 'aside';
  log: Log;
}

/**
 * Where some work goes. That is the claim's branch, unless an obstacle is in the way:
 *
 * - after a `conflict`, a branch of its own;
 * - after `workflows`, a stand-in goes to a branch of its own;
 * - after `branch`, a ref that is no branch;
 * - after `content`, nowhere.
 */
export class Route implements Cargo {
  readonly pusher: Pusher;
  /** What has been met, in GitHub's words. */
  readonly obstacles = new Map<Obstacle, string>();
  standIn?: StandIn;
  private last?: Outgoing;
  /** The work with newer workflow files on top, once that has been made. */
  private updated?: Pick<Outgoing, 'after' | 'withheld' | 'unresolved'>;
  /** GitHub's words for workflow files that it has just refused. */
  private outdated?: string;
  private readonly rejections = { doubted: 0, workflows: 0 };

  constructor(
    private readonly workspace: Workspace,
    private readonly options: RouteOptions,
  ) {
    this.pusher = workspace.pusher;
  }

  /** What the latest swap set out to push. */
  get taken(): Outgoing {
    if (!this.last) throw new Error('Nothing has been pushed.');
    return this.last;
  }

  async outgoing(): Promise<Outgoing> {
    const { workspace, options, obstacles } = this;
    const { names, target, to } = options;
    const direct = await this.direct();
    const { withheld, unresolved } = direct;
    let outgoing = direct;
    if (
      direct.after !== undefined &&
      direct.after !== direct.before &&
      (obstacles.has('conflict') || obstacles.has('workflows') || to === 'aside')
    ) {
      const made = obstacles.has('workflows')
        ? await workspace.standIn(names, direct.after)
        : { commit: direct.after };
      this.standIn = 'standIn' in made ? made.standIn : undefined;
      outgoing = await workspace.onto(
        { ...names, branch: sideBranch(names.branch, made.commit) },
        made.commit,
      );
    }
    const { after } = outgoing;
    if (after !== undefined) await workspace.uploadLargeFiles(after);
    const kept = obstacles.has('branch') && after ? sideBranch(uploadRef(target), after) : undefined;
    return (this.last = { ...outgoing, withheld, unresolved, kept });
  }

  rejected(rejection: Rejection): void {
    const { obstacles, rejections } = this;
    const { words } = rejection;
    if (rejection.kind === 'doubted' && ++rejections.doubted < TRIES) return;
    const kind = rejection.kind === 'doubted' ? rejection.then : rejection.kind;
    if (kind !== 'workflows') this.meet(kind, words, { again: obstacles.has(kind) });
    else if (!obstacles.has(kind)) this.outdated = words;
    // A stand-in that is refused every time has met something else than the work's own workflow files.
    else if (++rejections.workflows >= TRIES) this.meet('branch', words, { again: obstacles.has('branch') });
  }

  /** What would go to the branch where the work belongs. */
  private async direct(): Promise<Outgoing> {
    const { workspace, options } = this;
    const { names, work, to, mayLack, log } = options;
    let outgoing = await workspace.outgoing(names, this.updated?.after ?? work);
    const { withheld, unresolved } = this.updated ?? outgoing;
    if (!mayLack) requireWhole(outgoing);
    if (typeof to === 'object' && outgoing.after)
      outgoing = await workspace.onto({ ...names, ...to }, outgoing.after);
    const { conflict, before = '', after } = outgoing;
    if (!conflict) this.obstacles.delete('conflict');
    else if (options.detours.includes('conflict')) this.obstacles.set('conflict', '');
    else {
      throw new RefusedError(
        `${outgoing.branch} has new commits that could not be merged into this checkout, so nothing was pushed. Commit your edits, run git merge ${shellWord(before)}, and push again.`,
      );
    }

    const { outdated } = this;
    this.outdated = undefined;
    if (outdated === undefined || after === undefined) return { ...outgoing, withheld, unresolved };
    const newer = await workspace.withNewerWorkflows(names, after);
    if (newer) {
      log.info(`${newer.how}, since this token cannot push older workflow files.`);
      this.updated = { after: newer.commit, withheld, unresolved };
    } else this.meet('workflows', outdated, { again: false });
    return { ...outgoing, withheld, unresolved, after: newer?.commit ?? after };
  }

  private meet(obstacle: Exclude<Obstacle, 'conflict'>, words: string, { again }: { again: boolean }): void {
    if (again || !this.options.detours.includes(obstacle))
      throw new RefusedError(`GitHub refused the push (${words}). ${REMEDIES[obstacle]}`);
    this.obstacles.set(obstacle, words);
  }
}

function requireWhole({ withheld, unresolved, deleted, branch }: Outgoing): void {
  const refuse = (why: string, remedy: string) =>
    new RefusedError(`Nothing was pushed, since ${why}. ${remedy}.`);
  if (deleted) throw refuse(`${branch} has been deleted on GitHub`, 'End the claim with finish');
  if (unresolved.length > 0)
    throw refuse(
      `conflict markers are committed in ${someOf(unresolved)}`,
      'Resolve the conflict, and commit',
    );
  if (withheld.length > 0)
    throw refuse(
      `the commits have ${describeWithheld(withheld)}`,
      'Undo them with git reset --soft, and commit the rest',
    );
}
