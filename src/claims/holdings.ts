import { isHeld, type HeldRecord } from '../protocol/record.js';
import { compareTargets } from '../protocol/target.js';
import type { Claim } from './acquire.js';
import { backOff } from './backoff.js';
import type { Context } from './context.js';
import { REREADS } from './observe.js';
import type { Head } from './ports.js';

/** The held records among these heads that pass a test. */
export async function heldAmong(
  { ledger }: Context,
  heads: Head[],
  test: (record: HeldRecord) => boolean,
): Promise<(Claim & Head)[]> {
  const entries = await ledger.entries(heads.map(({ oid }) => oid));
  return heads
    .flatMap((head) => {
      const entry = entries.get(head.oid);
      return isHeld(entry) && test(entry.record) ? [{ ...head, record: entry.record }] : [];
    })
    .sort((a, b) => compareTargets(a.target, b.target));
}

/** Every claim of a session. A claim just made may be missing from the list, so finding none earns a few more looks. */
export async function holdings(context: Context, session: string): Promise<Claim[]> {
  for (let look = 0; ; look++) {
    const found = await heldAmong(
      context,
      await context.ledger.list(),
      (record) => record.session === session,
    );
    if (found.length > 0 || look === REREADS.brief) return found;
    await backOff(context.runtime, look);
  }
}
