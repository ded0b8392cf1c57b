import { isHeld, type HeldRecord } from '../protocol/record.js';
import { compareTargets } from '../protocol/target.js';
import { SECOND } from '../protocol/time.js';
import type { Claim } from './acquire.js';
import type { Context } from './context.js';
import type { Head } from './ports.js';

const SECOND_LOOK = 1.5 * SECOND;

/** The held records among these heads that pass a test. */
export async function heldAmong(
  { ledger }: Context,
  heads: Head[],
  test: (record: HeldRecord, head: Head) => boolean,
): Promise<(Claim & Head)[]> {
  const entries = await ledger.entries(heads.map(({ oid }) => oid));
  return heads
    .flatMap((head) => {
      const entry = entries.get(head.oid);
      return isHeld(entry) && test(entry.record, head) ? [{ ...head, record: entry.record }] : [];
    })
    .sort((a, b) => compareTargets(a.target, b.target));
}

/** Every claim of a session. A claim just made may be missing from the list, so finding none earns a second look. */
export async function holdings(context: Context, session: string): Promise<Claim[]> {
  const look = async () =>
    heldAmong(context, await context.ledger.list(), (record) => record.session === session);
  const found = await look();
  if (found.length > 0) return found;
  await context.runtime.sleep(SECOND_LOOK);
  return look();
}
