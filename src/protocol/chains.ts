import { endingOf, isHeld, readable, type Ending, type Entry, type HeldRecord } from './record.js';
import { summaryOf } from './transitions.js';

/** One chain of a target's history. It has the fields of an ending once its work has ended. */
export type PastChain = ReturnType<typeof summaryOf> &
  Partial<Ending> & { state: HeldRecord['state'] | 'ended' };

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
    const open = chains.at(-1)?.state === 'ended' ? undefined : chains.pop();
    justBegun = isHeld(entry) && (!open || (open.state === 'review' && entry.record.state !== 'review'));
    const ending = record && endingOf(record);
    if (open && justBegun) chains.push({ ...open, state: 'ended' });
    if (isHeld(entry)) chains.push({ ...summaryOf(entry.record), ...ending, state: entry.record.state });
    else if (open) {
      // The reason for a review's release replaces the reason for the review, and its work ended at the first.
      const replaced = ending && { rung: undefined, evidence: undefined, detail: undefined, ...ending };
      chains.push({ ...open, ...replaced, endedAt: open.endedAt ?? ending?.endedAt, state: 'ended' });
    }
  }
  return chains;
}
