import { isHandedBack } from '../../protocol/chain/tally.js';
import { carriedOn, type EarlierSpend } from '../../protocol/fleet/limits.js';
import { shownBy } from '../../protocol/lag.js';
import { chainsIn } from '../../protocol/record/chains.js';
import { addCosts, type Entry, isReadable, NO_COST, readable } from '../../protocol/record/record.js';
import { mayBeArchived } from '../../protocol/record/storage.js';
import type { View } from '../../protocol/view.js';
import type { Connection } from '../ports.js';
import { poll } from '../waiting.js';
import { isSeen } from './observe.js';

/** What the chains before the last have cost, for a record of version 1. Only its history has those. */
async function ofOlderChains({ ledger }: Connection, entry: Entry): Promise<EarlierSpend | undefined> {
  if (!readable(entry)?.lastChainOnly) return undefined;
  const history = await ledger.history(entry.oid);
  const costOf = (entries: Entry[]) =>
    chainsIn(entries)
      .slice(0, -1)
      .map(({ cost }) => cost)
      .reduce(addCosts, NO_COST);
  const isParked = (one: Entry | undefined) => readable(one)?.tally.parked === true;
  const handedBack = history.findLastIndex((one, at) => isParked(history[at - 1]) && !isParked(one));
  return { total: costOf(history), usd: costOf(history.slice(Math.max(0, handedBack))).usd };
}

/** What an issue with no live record had cost when it was archived. */
async function ofArchive(context: Connection, view: View): Promise<EarlierSpend | undefined> {
  // A status comment shows that there has been a record, even if the list of the archive lags.
  const commented = isSeen(view) && view.detail.thread?.shown.length;
  const read = () => context.ledger.archived(view.target);
  const entries = await poll(context, read, ({ length }, began) =>
    commented && !length ? shownBy('refs', began) : undefined,
  );
  const last = entries.at(-1);
  if (!isReadable(last)) return undefined;
  const older = await ofOlderChains(context, last);
  const { total, tally } = older ? carriedOn(older, last.record) : last.record;
  return { total, usd: tally.usd };
}

/** What a target has cost beyond what its live record says. Its next record carries that on. */
export async function spentBefore(context: Connection, view: View): Promise<EarlierSpend | undefined> {
  if (!view.entry) return mayBeArchived(view) ? ofArchive(context, view) : undefined;
  const older = await ofOlderChains(context, view.entry);
  return older && isHandedBack(view) ? { total: older.total } : older;
}
