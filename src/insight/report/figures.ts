// The sums of a report. A run's cost counts at the moment when it was recorded, so every dollar falls on exactly one day.
import { addCosts, type Cost, NO_COST } from '../../protocol/record/record.js';
import type { Target } from '../../protocol/target.js';
import { dayOf, daysIn, type Period } from '../../protocol/time.js';
import { type ChainResult, type JudgedChain, type Merge, RESULTS } from './results.js';

/** What a line of a report is about. */
export interface Subject {
  repo: string;
  target: Target;
  /** It is absent for a key, and for an issue that is gone. */
  title?: string;
}

/** What came of one record's chains, including some from before the period. */
export interface Account extends Subject {
  chains: JudgedChain[];
  merges: Merge[];
}

export interface WorkedChain extends Subject {
  chain: JudgedChain;
  /** The part of the chain's cost that falls in the period. */
  cost: Cost;
}

export interface MergedPull extends Merge {
  repo: string;
  subjects: Subject[];
}

export interface Sum {
  chains: number;
  cost: Cost;
}

export interface Day {
  /** Its midnight, in UTC. */
  at: number;
  cost: Cost;
  byResult: Record<ChainResult, Cost>;
}

export interface Figures {
  total: Sum;
  /** Oldest first. */
  worked: WorkedChain[];
  /** The dearest first. */
  merged: MergedPull[];
  byResult: Record<ChainResult, Sum>;
  /** The chains that came to nothing, by cause, the dearest first. */
  waste: (Sum & { why: string; subjects: Subject[] })[];
  days: Day[];
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export function subjectKey({ repo, target }: Subject): string {
  return JSON.stringify([repo, target]);
}

export function costOf(items: { cost: Cost }[]): Cost {
  return items.map(({ cost }) => cost).reduce(addCosts, NO_COST);
}

/** With no run ended, nothing was spent, unless one is under way whose cost is not known yet. */
export function sumOf(worked: WorkedChain[]): Sum {
  const underWay = worked.some(({ chain }) => chain.state === 'working');
  return { chains: worked.length, cost: underWay ? costOf(worked) : zeroIfNone(costOf(worked)) };
}

function zeroIfNone(cost: Cost): Cost {
  return cost.unpricedRuns > 0 ? cost : { ...cost, usd: cost.usd ?? 0 };
}

function forEachResult<T>(value: (result: ChainResult) => T): Record<ChainResult, T> {
  return Object.fromEntries(RESULTS.map((result) => [result, value(result)])) as Record<ChainResult, T>;
}

export function dearestFirst(a: { cost: Cost }, b: { cost: Cost }): number {
  return (b.cost.usd ?? -1) - (a.cost.usd ?? -1);
}

function distinct(subjects: Subject[]): Subject[] {
  return [...groupBy(subjects, subjectKey).values()].map(([{ repo, target, title }]) => ({
    repo,
    target,
    title,
  }));
}

function workedIn(accounts: Account[], { from }: Period): WorkedChain[] {
  const worked = accounts.flatMap(({ repo, target, title, chains }) =>
    chains.flatMap((chain) => {
      const charges = chain.charges.filter(({ at }) => at >= from);
      const lastAt = chain.endedAt ?? (chain.state === 'ended' ? chain.startedAt : Infinity);
      return charges.length > 0 || lastAt >= from
        ? [{ repo, target, title, chain: { ...chain, charges }, cost: costOf(charges) }]
        : [];
    }),
  );
  return worked.sort((a, b) => a.chain.startedAt - b.chain.startedAt);
}

/** One pull request can close several issues, and can take several chains. It is still one. */
function mergedIn(accounts: Account[], { from }: Period): MergedPull[] {
  const merges = accounts.flatMap((account) => account.merges.map((merge) => ({ ...account, ...merge })));
  return [...groupBy(merges, ({ repo, pull }) => `${repo} ${pull}`).values()]
    .map((parts) => {
      const [{ repo, pull, at }] = parts;
      const chains = parts.reduce((sum, part) => sum + part.chains, 0);
      return { repo, pull, at, chains, cost: costOf(parts), subjects: distinct(parts) };
    })
    .filter(({ at }) => at >= from)
    .sort((a, b) => dearestFirst(a, b) || a.at - b.at);
}

function daysOf(worked: WorkedChain[], period: Period): Day[] {
  const charges = worked.flatMap(({ chain }) =>
    chain.charges.map((one) => ({ ...one, result: chain.result })),
  );
  const byDay = groupBy(charges, ({ at }) => dayOf(at));
  // The clock that dates a commit can be a moment ahead of the one that dates an answer.
  const to = charges.reduce((last, { at }) => Math.max(last, at), period.to);
  return daysIn({ ...period, to }).map((at) => {
    const own = byDay.get(dayOf(at)) ?? [];
    const byResult = forEachResult((result) => costOf(own.filter((one) => one.result === result)));
    return { at, cost: zeroIfNone(costOf(own)), byResult };
  });
}

export function figuresOf(accounts: Account[], period: Period): Figures {
  const worked = workedIn(accounts, period);
  const having = (result: ChainResult) => worked.filter(({ chain }) => chain.result === result);
  return {
    total: sumOf(worked),
    worked,
    merged: mergedIn(accounts, period),
    byResult: forEachResult((result) => sumOf(having(result))),
    waste: [...groupBy(having('nothing'), ({ chain }) => chain.waste ?? '')]
      .map(([why, some]) => ({ why, ...sumOf(some), subjects: distinct(some) }))
      .sort(dearestFirst),
    days: daysOf(worked, period),
  };
}

/** All that the period cost, what came to nothing included, over the pull requests that merged in it. */
export function costPerMerge({ total: { cost }, merged }: Figures): Cost | undefined {
  if (merged.length === 0) return undefined;
  const usd = cost.usd === undefined ? undefined : Math.round((cost.usd / merged.length) * 1e6) / 1e6;
  return { usd, unpricedRuns: cost.unpricedRuns };
}

/** Of the pull requests that the period's chains opened, how many were ready at the first try, and how many of those have merged. */
export function firstTries({ worked }: Figures): { opened: number; ready: number; merged: number } {
  const count = (some: WorkedChain[]) => groupBy(some, ({ repo, chain }) => `${repo} ${chain.pull}`).size;
  const ready = worked.filter(({ chain }) => chain.isFirstTry);
  return {
    opened: count(worked.filter(({ chain }) => chain.isFirstTry !== undefined)),
    ready: count(ready),
    merged: count(ready.filter(({ chain }) => chain.result === 'merged')),
  };
}
