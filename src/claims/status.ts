import type { Entry } from '../protocol/record.js';
import type { Target } from '../protocol/target.js';
import type { Context } from './context.js';
import { observe, requirePresent } from './observe.js';
import { Survey } from './survey.js';
import type { Swept } from './sweep.js';

export const HISTORY_LIMIT = 100;

/** One target as it stands, and its latest writes, oldest first. */
export async function history(
  context: Context,
  target: Target,
): Promise<{ current: Swept; entries: Entry[] }> {
  const seen = await observe(context, target);
  if (!seen.entry) requirePresent(context, seen);
  const [settlement, entries] = await Promise.all([
    new Survey(context).assess(seen),
    seen.entry ? context.ledger.history(seen.entry.oid, HISTORY_LIMIT) : [],
  ]);
  return { current: { ...seen, settlement }, entries: entries.reverse() };
}
