import type { Settled } from '../../protocol/holding/settle.js';
import { endedRecord, runOf, sameRun } from '../../protocol/record/record.js';
import { isIssue } from '../../protocol/target.js';
import type { Context } from '../context.js';
import type { Head } from '../ports.js';
import { heldAmong, type HeldHead } from '../session.js';
import { settleAll, settleHeads } from '../write/settle.js';

/** What webhooks said has happened. It only chooses which claims to look at, and decides nothing. */
export interface Changes {
  endedRuns: Set<number>;
  changedIssues: Set<number>;
  pullClosed: boolean;
}

/** Those of the changed issues that wait for a reply, once their comments show the one that a delivery may have told of. */
async function askedAmong(
  { ledger, feedback }: Context,
  heads: Head[],
  changed: Set<number>,
): Promise<Head[]> {
  const named = heads.filter(({ target }) => isIssue(target) && changed.has(target));
  const entries = await ledger.entries(named.map(({ oid }) => oid));
  const asked = named.filter(({ oid }) => endedRecord(entries.get(oid))?.asked);
  // A list that goes on lagging is read as it is, and the next sweep looks again.
  for (const { target } of asked) await feedback.catchUp(Number(target)).catch(() => undefined);
  return asked;
}

/** Settles the claims that the changes could concern. If there are none, that costs one conditional request. */
export async function settleChanges(
  context: Context,
  { endedRuns, changedIssues, pullClosed }: Changes,
): Promise<Settled[]> {
  const { heads } = await context.ledger.list();
  const held = await heldAmong(context, heads);
  const asked = await askedAmong(context, heads, changedIssues);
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
  const others = [...reviews, ...asked.filter(({ target }) => !held.some((head) => head.target === target))];
  return others.length > 0 ? [...settled, ...(await settleHeads(context, others))] : settled;
}
