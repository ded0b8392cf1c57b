import {
  branchesWithoutPull,
  claimBranch,
  footprintOf,
  hasGained,
  linkedOpenPulls,
  withoutStrangers,
} from '../../protocol/chain/pulls.js';
import { freeRecord, type HeldRecord, isHeld } from '../../protocol/record/record.js';
import type { Branch, Footprint, View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import { type FootprintRequest, isSeen } from '../ports.js';
import { Batch, memo, type Upcoming } from './batch.js';

const TARGETS_AT_ONCE = 64;

export interface FootprintOptions {
  /** Let other branches name a key too. */
  keysByName?: boolean;
}

/** What to ask GitHub for, so that `footprintOf` finds all of a target's footprint in the answer. */
export function footprintRequest(view: View, template: string): FootprintRequest {
  const record = view.entry?.record;
  return {
    target: view.target,
    branch: claimBranch(view, template),
    pull: record?.state === 'review' ? record.pull : undefined,
  };
}

/** `footprintOf`, by the repository's own names, and without strangers' pull requests. */
export async function pickFootprint(
  context: Context,
  view: View,
  offered: Footprint,
  { keysByName }: FootprintOptions = {},
): Promise<Footprint> {
  const { branch: template } = (await context.loadSettings()).settings;
  const { defaultBranch } = await context.board.repository();
  return withoutStrangers(
    footprintOf(view, offered, { template, defaultBranch, keysByName }),
    context.writers.has,
  );
}

/** Reviews are read together, and so are free issues. One whose open pull request shows on the issue needs no read. */
function kindOf(view: View): string | undefined {
  const state = view.entry?.record.state ?? 'free';
  return linkedOpenPulls(view).length === 0 && (state === 'free' || state === 'review') ? state : undefined;
}

/** Fetches the facts about a target's branches and pull requests. */
export class FootprintLoader {
  private readonly offered: Batch<Footprint>;
  private readonly ownCommits = memo(
    (head: string, base?: string) => this.context.branches.ownCommits(head, base),
    (head, base) => `${head} ${base ?? ''}`,
  );

  constructor(
    private readonly context: Context,
    upcoming: Upcoming,
    private readonly options: FootprintOptions,
  ) {
    const read = async (views: View[]) => {
      const { branch } = (await context.loadSettings()).settings;
      return context.branches.footprints(views.map((view) => footprintRequest(view, branch)));
    };
    const alike = (later: View, asked: View) =>
      kindOf(asked) !== undefined && kindOf(later) === kindOf(asked);
    this.offered = new Batch(upcoming, { size: TARGETS_AT_ONCE, alike, read });
  }

  async footprint(view: View): Promise<Footprint> {
    const offered = (isSeen(view) ? view.detail.footprint : undefined) ?? (await this.offered.get(view));
    return pickFootprint(this.context, view, offered, this.options);
  }

  async progress(view: View, { policy, chain }: HeldRecord): Promise<boolean> {
    const branch = (await this.footprint(view)).branches.find(({ name }) => name === policy.branch);
    return branch !== undefined && this.hasGained(branch, chain.head, policy.base);
  }

  async unharvested(view: View): Promise<string | undefined> {
    const { entry } = view;
    const { endedAt, base } = isHeld(entry)
      ? { ...entry.record.policy, endedAt: undefined }
      : (freeRecord(entry)?.ending ?? {});
    for (const branch of branchesWithoutPull(await this.footprint(view), endedAt)) {
      if (await this.hasGained(branch, branch.harvested, base)) return branch.name;
    }
    return undefined;
  }

  async lastPush(view: View): Promise<number | undefined> {
    // A detailed read has usually listed the branches already, and mostly there is none.
    const listed = isSeen(view) ? view.detail.branches : undefined;
    const { branches } = listed?.covers(claimBranch(view, '') ?? '')
      ? await pickFootprint(this.context, view, { branches: listed.all, pulls: [] }, this.options)
      : await this.footprint(view);
    const times: number[] = [];
    for (const { name } of branches) times.push((await this.context.branches.lastPush(name)) ?? 0);
    return times.length > 0 ? Math.max(...times) : undefined;
  }

  /** Whether a branch has commits of its own that it did not have at an earlier head. */
  private async hasGained({ name, head }: Branch, earlier: string | undefined, base: string | undefined) {
    if (head === earlier) return false;
    const after = await this.ownCommits(head, base);
    if (!after) {
      const remedy = base === undefined ? 'Try again.' : `Check that the base branch ${base} exists.`;
      throw new Error(`GitHub shows ${name}, but not its commits. ${remedy}`);
    }
    // The earlier head may since have been force-pushed away and collected.
    return hasGained((earlier === undefined ? undefined : await this.ownCommits(earlier, base)) ?? [], after);
  }
}
