import { runOf, sameRun } from '../../protocol/record.js';
import { isIssue } from '../../protocol/target.js';
import type { Context } from '../context.js';
import { heldAmong, type HeldHead } from '../read/session.js';
import { settleHeads } from '../write/settle-views.js';
import { settleAll, type Settled } from '../write/settle.js';

/** What webhooks said has happened. It only chooses which claims to look at, and decides nothing. */
export interface Changes {
  endedRuns: Set<number>;
  changedIssues: Set<number>;
  pullClosed: boolean;
}

/** Settles the claims that the changes could concern. If there are none, that costs one conditional request. */
export async function settleChanges(
  context: Context,
  { endedRuns, changedIssues, pullClosed }: Changes,
): Promise<Settled[]> {
  const held = await heldAmong(context, (await context.ledger.list()).heads);
  const isNamed = ({ target, record }: HeldHead) => {
    const run = record.state === 'review' ? undefined : runOf(record);
    const ended =
      run !== undefined && endedRuns.has(run.id) && sameRun(run, { repo: context.repo, id: run.id });
    return ended || (isIssue(target) && changedIssues.has(target));
  };
  const reviews = held.filter((head) => pullClosed && head.record.state === 'review' && !isNamed(head));
  const settled = await settleAll(
    context,
    held.filter(isNamed).map(({ target }) => ({ target })),
  );
  return reviews.length > 0 ? [...settled, ...(await settleHeads(context, reviews))] : settled;
}
