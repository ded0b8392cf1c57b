import type { Entry } from '../protocol/record.js';
import type { Target } from '../protocol/target.js';
import type { Context } from './context.js';
import { observe, requirePresent } from './observe.js';
import { obstaclesTo } from './obstacles.js';
import { Survey } from './survey.js';
import type { Swept } from './settle.js';

export const HISTORY_LIMIT = 100;

/** One target as it stands, its latest writes, oldest first, and why `next` would pass it over if it is free. */
export async function history(
  context: Context,
  target: Target,
): Promise<{ current: Swept; entries: Entry[]; obstacles: string[] }> {
  const seen = await observe(context, target);
  if (!seen.entry) requirePresent(context, seen);
  const survey = new Survey(context);
  const [settlement, entries] = await Promise.all([
    survey.assess(seen),
    seen.entry ? context.ledger.history(seen.entry.oid, HISTORY_LIMIT) : [],
  ]);
  const { issue } = seen;
  const verdict =
    issue && settlement.kind === 'idle'
      ? await obstaclesTo(context, survey, { view: { ...seen, issue }, settlement })
      : undefined;
  return {
    current: { ...seen, settlement: verdict?.kind === 'unknown' ? verdict : settlement },
    entries: entries.reverse(),
    obstacles: verdict?.kind === 'eligibility' ? verdict.obstacles.map(({ why }) => why) : [],
  };
}
