import {
  addCosts,
  type Cost,
  type Ending,
  endingOf,
  type Entry,
  freeRecord,
  hasBegun,
  type HeldRecord,
  isHeld,
  NO_COST,
  readable,
} from './record.js';
import { summaryOf } from './transitions.js';

/** What one write added to a chain's cost. A run's cost is written when the run ends. */
export interface RunCost {
  at: number;
  cost: Cost;
}

/** One chain of a target's history. It has the fields of an ending once its work has ended. */
export type PastChain = ReturnType<typeof summaryOf> &
  Partial<Ending> & {
    state: HeldRecord['state'] | 'ended';
    /** An agent has been at work, which is not so for a reservation that was never started. */
    begun: boolean;
    /** Their dollars add up to those of `cost`. */
    charges: RunCost[];
    /** It left commits, and no pull request. */
    unharvested?: boolean;
    /** It has been held for review. */
    reviewed?: boolean;
  };

/** The charges so far, and one more if they fall short of the chain's cost. */
function charged(charges: RunCost[], cost: Cost, at: number): RunCost[] {
  const sum = charges.map((charge) => charge.cost).reduce(addCosts, NO_COST);
  const usd = cost.usd === undefined || cost.usd === sum.usd ? undefined : cost.usd - (sum.usd ?? 0);
  // Version 1 did not count unpriced runs, and the count that is inferred for it can go down.
  const unpricedRuns = Math.max(0, cost.unpricedRuns - sum.unpricedRuns);
  return usd === undefined && unpricedRuns === 0
    ? charges
    : [...charges, { at, cost: { usd, unpricedRuns } }];
}

/** Every chain in a run of records, which are given oldest first. */
export function chainsIn(entries: Entry[]): PastChain[] {
  const chains: PastChain[] = [];
  let justBegun = false;
  for (const entry of entries) {
    const record = readable(entry);
    // A claim that could not be labelled was put back at once, and was no chain.
    if (justBegun && record?.event === 'undo') {
      chains.pop();
      if (record.state === 'review') chains.push({ ...(chains.pop() as PastChain), state: 'review' });
      justBegun = false;
      continue;
    }
    // The run that asked a question says what it cost only after its chain has ended.
    if (record?.state === 'free' && record.event === 'cost' && chains.at(-1)?.state === 'ended') {
      chains.push({ ...(chains.pop() as PastChain), ...record.ending });
      continue;
    }
    // A pull request that was refused at first, or is reopened, puts the chain that had ended into review.
    if (record?.state === 'review' && record.event === 'deliver' && chains.at(-1)?.state === 'ended')
      chains.push({ ...(chains.pop() as PastChain), state: 'review', unharvested: undefined });
    const open = chains.at(-1)?.state === 'ended' ? undefined : chains.pop();
    justBegun = isHeld(entry) && (!open || (open.state === 'review' && entry.record.state !== 'review'));
    const ending = record && endingOf(record);
    if (open && justBegun) chains.push({ ...open, state: 'ended' });
    if (isHeld(entry)) {
      const { state, chain } = entry.record;
      const charges = charged(open && !justBegun ? open.charges : [], chain.cost, entry.at);
      chains.push({
        ...summaryOf(entry.record),
        ...ending,
        state,
        begun: hasBegun(entry.record),
        charges,
        reviewed: state === 'review',
      });
    } else if (open) {
      // The reason for a review's release replaces the reason for the review, and its work ended at the first.
      const replaced = ending && { rung: undefined, evidence: undefined, detail: undefined, ...ending };
      chains.push({
        ...open,
        ...replaced,
        endedAt: open.endedAt ?? ending?.endedAt,
        state: 'ended',
        charges: open.begun ? charged(open.charges, (ending ?? open).cost, entry.at) : open.charges,
        unharvested: freeRecord(entry)?.unharvested && true,
      });
    }
  }
  return chains;
}
