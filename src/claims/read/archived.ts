import { shownBy } from '../../protocol/lag.js';
import { mayBeArchived } from '../../protocol/record/archive.js';
import { readable, type ClaimRecord } from '../../protocol/record/record.js';
import type { View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import { poll } from '../waiting.js';

/** The last archived record of an issue that has no live one. Its first new record carries on that one's spend. */
export async function archivedBefore(context: Context, view: View | Seen): Promise<ClaimRecord | undefined> {
  if (view.entry || !mayBeArchived(view)) return undefined;
  // A status comment shows that there has been a record, even if the list of the archive lags.
  const commented = 'detail' in view && view.detail.thread?.shown.length;
  const read = () => context.ledger.archived(view.target);
  const entries = await poll(context, read, ({ length }, began) =>
    commented && !length ? shownBy('refs', began) : undefined,
  );
  return readable(entries.at(-1));
}
