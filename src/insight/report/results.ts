// What came of each chain of one target, and what each of its merged pull requests cost.
import { type Cause, describeReason, OUTCOME_WORDS } from '../../protocol/record/reason.js';
import { addCosts, type Cost, type Entry, freeRecord, NO_COST } from '../../protocol/record/record.js';
import { isIssue, type Target } from '../../protocol/target.js';
import type { Pull } from '../../protocol/view.js';
import type { PastChain } from '../../protocol/record/chains.js';

/** Every chain has exactly one of these, so their costs add up to the total. */
export const RESULTS = ['merged', 'review', 'working', 'unharvested', 'done', 'nothing'] as const;
export type ChainResult = (typeof RESULTS)[number];

export interface JudgedChain extends PastChain {
  result: ChainResult;
  /** Why it came to nothing, in words that chains of the same kind share. */
  waste?: string;
  /** It opened a pull request, and this says whether that was ready with no failed chain before it. */
  isFirstTry?: boolean;
}

export interface Merge {
  pull: number;
  at: number;
  /** The chains that led to it, failed ones included, whenever they ran. */
  chains: number;
  cost: Cost;
}

/**
 * Whether a report can do without all that came before this entry. A pull request's cost includes
 * the failed chains before it, so an issue is read back to when it was last done. A key's chains are unrelated.
 */
export function isFarEnough(target: Target, entry: Entry, from: number): boolean {
  const free = freeRecord(entry);
  return free !== undefined && entry.at < from && (!isIssue(target) || free.ending?.count === 'done');
}

/** Whether a chain may have led to a pull request that its record does not name. */
export function mayHaveOtherPull({ state, unharvested }: PastChain): boolean {
  return state !== 'ended' || unharvested === true;
}

/** The pull request that a chain led to. One that merged goes before an open one, and that before a closed one. */
function pullOf(chain: PastChain, next: PastChain | undefined, pulls: Pull[]): Pull | undefined {
  const own = pulls.filter(
    ({ number, createdAt, branch }) =>
      number === chain.pull ||
      (createdAt >= chain.startedAt &&
        createdAt < (next?.startedAt ?? Infinity) &&
        (branch === chain.branch || mayHaveOtherPull(chain))),
  );
  return own.find(({ state }) => state === 'merged') ?? own.find(({ state }) => state === 'open') ?? own[0];
}

function resultOf(chain: PastChain, pull: Pull | undefined): ChainResult {
  if (pull?.state === 'merged' || chain.cause === 'merged') return 'merged';
  if (chain.state !== 'ended' && chain.state !== 'review') return 'working';
  if (pull) return pull.state === 'open' ? 'review' : 'nothing';
  if (chain.unharvested) return 'unharvested';
  return chain.count === 'done' ? 'done' : 'nothing';
}

const BY_CAUSE: Partial<Record<Cause, string>> = {
  'no-pull-request': 'success with nothing to show',
  window: 'its holder went silent',
  'chain-budget': 'chain-budget was used up',
  'issue-budget': 'issue-budget was used up',
  'daily-budget': 'daily-budget was used up',
  pause: 'the fleet was paused',
  'chain-deadline': 'chain-deadline passed',
  undispatchable: 'no further run could be dispatched',
};

function wasteOf(chain: PastChain, pull: Pull | undefined): string {
  const { cause = 'other', outcome, count } = chain;
  if (pull) return 'its pull request was closed unmerged';
  if (count === 'false-start') return 'a false start';
  // These causes say only that the chain was not continued. How its last run ended says more.
  const byOutcome = ['continuations', 'no-progress', 'caller-released'].includes(cause) && outcome;
  const words = byOutcome ? OUTCOME_WORDS[byOutcome] : BY_CAUSE[cause];
  return words ?? describeReason({ ...chain, cause, rung: undefined, evidence: undefined });
}

/** The chains are those of one record, oldest first. The pull requests are the target's, as they stand now. */
export function resultsOf(
  target: Target,
  chains: PastChain[],
  pulls: Pull[],
): { chains: JudgedChain[]; merges: Merge[] } {
  const merges: Merge[] = [];
  let unrewarded: PastChain[] = [];
  const worked = chains.filter(({ begun }) => begun);
  const judged = worked.map((chain, at): JudgedChain => {
    const found = pullOf(chain, worked[at + 1], pulls);
    const result = resultOf(chain, found);
    const pull = found?.number ?? chain.pull;
    const opened = pull !== undefined && !worked.slice(0, at).some((one) => one.pull === pull);
    const isFirstTry = opened
      ? chain.reviewed === true &&
        !unrewarded.some(({ count }) => count === 'failure' || count === 'false-start')
      : undefined;
    unrewarded.push(chain);
    if (result === 'merged' && pull !== undefined) {
      const cost = unrewarded.map((one) => one.cost).reduce(addCosts, NO_COST);
      merges.push({ pull, at: found?.mergedAt ?? chain.endedAt ?? 0, chains: unrewarded.length, cost });
    }
    if (result === 'merged' || chain.count === 'done' || !isIssue(target)) unrewarded = [];
    return {
      ...chain,
      pull,
      result,
      isFirstTry,
      waste: result === 'nothing' ? wasteOf(chain, found) : undefined,
    };
  });
  return { chains: judged, merges };
}
