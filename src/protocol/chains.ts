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
      justBegun = false;
      continue;
    }
    const last = chains.at(-1);
    const open = last?.state === 'ended' ? undefined : last;
    justBegun = isHeld(entry) && (!open || (open.state === 'review' && entry.record.state !== 'review'));
    if (open && !justBegun) chains.pop();
    const ending = record && endingOf(record);
    if (isHeld(entry)) chains.push({ ...summaryOf(entry.record), ...ending, state: entry.record.state });
    else if (open) chains.push({ ...open, ...(ending && { rung: undefined }), ...ending, state: 'ended' });
  }
  return chains;
}
