import { mayHaveWork } from '../../protocol/backlog/past-work.js';
import {
  branchesWithoutPull,
  claimBranch,
  hasGained,
  linkedOpenPulls,
  withoutStrangers,
  workOf,
  type BranchCommit,
} from '../../protocol/chain/pulls.js';
import { freeRecord, isHeld, isVacant, type HeldRecord } from '../../protocol/record/record.js';
import type { View, Work } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen, WorkRequest } from '../ports.js';
import { Batch, memo, type Upcoming } from './batch.js';

const WORK_AT_ONCE = 64;

export interface WorkOptions {
  /** Let other branches name a key too. */
  keysByName?: boolean;
  canWrite: (login: string) => Promise<boolean>;
}

/** What to ask GitHub for, so that `workOf` finds all of a target's work in the answer. */
export function workRequest(view: View, template: string): WorkRequest {
  const record = view.entry?.record;
  return {
    target: view.target,
    branch: claimBranch(view, template),
    pull: record?.state === 'review' ? record.pull : undefined,
  };
}

/** `workOf`, by the repository's own names. */
export async function pickWork(
  context: Context,
  view: View,
  offered: Work,
  { keysByName }: Pick<WorkOptions, 'keysByName'> = {},
): Promise<Work> {
  const { branch: template } = (await context.loadSettings()).settings;
  const { defaultBranch } = await context.board.repository();
  return workOf(view, offered, { template, defaultBranch, keysByName });
}

/** Reviews are asked about together, and so are free issues whose record points to work, and the other free ones. */
function kindOf(view: View): string | undefined {
  if (linkedOpenPulls(view).length > 0) return undefined;
  if (isVacant(view.entry)) return mayHaveWork(view) ? 'recorded' : 'free';
  return view.entry?.record.state === 'review' ? 'review' : undefined;
}

/** Fetches the facts about a target's branches and pull requests. */
export class WorkLoader {
  private readonly offered: Batch<Work>;
  private readonly compared: (key: string) => Promise<BranchCommit[] | undefined>;

  constructor(
    private readonly context: Context,
    upcoming: Upcoming,
    private readonly options: WorkOptions,
  ) {
    const read = async (views: View[]) => {
      const { branch } = (await context.loadSettings()).settings;
      return context.branches.work(views.map((view) => workRequest(view, branch)));
    };
    const alike = (later: View, asked: View) =>
      kindOf(asked) !== undefined && kindOf(later) === kindOf(asked);
    this.offered = new Batch(upcoming, { size: WORK_AT_ONCE, alike, read });
    // No branch's name has a space in it.
    this.compared = memo((key) =>
      context.branches.ownCommits(...(key.split(' ') as [head: string, base?: string])),
    );
  }

  async work(view: View | Seen): Promise<Work> {
    const offered = ('detail' in view ? view.detail.work : undefined) ?? (await this.offered.get(view));
    return withoutStrangers(await pickWork(this.context, view, offered, this.options), this.options.canWrite);
  }

  async progress(view: View, { policy, chain }: HeldRecord): Promise<boolean> {
    const branch = (await this.work(view)).branches.find(({ name }) => name === policy.branch);
    return branch !== undefined && this.hasGained(branch, chain.head, policy.base);
  }

  async unharvested(view: View): Promise<{ branch?: string }> {
    const { entry } = view;
    const { endedAt, base } = isHeld(entry)
      ? { ...entry.record.policy, endedAt: undefined }
      : (freeRecord(entry)?.ending ?? {});
    for (const branch of branchesWithoutPull(await this.work(view), endedAt)) {
      if (await this.hasGained(branch, branch.harvested, base)) return { branch: branch.name };
    }
    return {};
  }

  async lastPush(view: View | Seen): Promise<{ at?: number }> {
    // A detailed read has usually listed the branches already, and mostly there is none.
    const listed = 'detail' in view ? view.detail.branches : undefined;
    const { branches } = listed?.covers(claimBranch(view, '') ?? '')
      ? await pickWork(this.context, view, { branches: listed.all, pulls: [] }, this.options)
      : await this.work(view);
    const times: number[] = [];
    for (const { name } of branches) times.push((await this.context.branches.lastPush(name)) ?? 0);
    return { at: times.length > 0 ? Math.max(...times) : undefined };
  }

  async anyPush({ chain }: HeldRecord): Promise<boolean> {
    return ((await this.context.branches.lastPush()) ?? 0) >= chain.startedAt;
  }

  /** Whether a branch has commits of its own that it did not have at an earlier head. */
  private async hasGained(
    { name, head }: Work['branches'][number],
    earlier: string | undefined,
    base: string | undefined,
  ) {
    if (head === earlier) return false;
    const commitsAt = (oid: string) => this.compared(base === undefined ? oid : `${oid} ${base}`);
    const after = await commitsAt(head);
    if (!after) {
      const remedy = base === undefined ? 'Try again.' : `Check that the base branch ${base} exists.`;
      throw new Error(`GitHub shows ${name}, but not its commits. ${remedy}`);
    }
    // The earlier head may since have been force-pushed away and collected.
    return hasGained((earlier === undefined ? undefined : await commitsAt(earlier)) ?? [], after);
  }
}
