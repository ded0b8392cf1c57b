import { runOf, sameRun } from '../protocol/record.js';
import { isIssue } from '../protocol/target.js';
import type { Context } from './context.js';
import { heldAmong } from './holdings.js';
import { trySettling, type Swept } from './settle.js';
import { sweepHeads } from './sweep.js';

/** What webhooks said has happened. It only chooses which claims to look at, and decides nothing. */
export interface Hints {
  endedRuns: Set<number>;
  changedIssues: Set<number>;
  pullClosed: boolean;
}

/** Settles the claims that the hints could concern. With none, that costs one conditional request. */
export async function settleHinted(
  context: Context,
  { endedRuns, changedIssues, pullClosed }: Hints,
): Promise<Swept[]> {
  const held = await heldAmong(context, await context.ledger.list(), () => true);
  const swept: Swept[] = [];
  const reviews = [];
  for (const { target, oid, record } of held) {
    const run = record.state === 'review' ? undefined : runOf(record);
    const ended = run && endedRuns.has(run.id) && sameRun(run, { repo: context.repo, id: run.id });
    if (ended || (isIssue(target) && changedIssues.has(target))) {
      swept.push(await trySettling(context, { target }));
    } else if (pullClosed && record.state === 'review') {
      reviews.push({ target, oid });
    }
  }
  return reviews.length > 0 ? [...swept, ...(await sweepHeads(context, reviews))] : swept;
}
