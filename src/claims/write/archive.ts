import { archiving, isArchivable } from '../../protocol/archive.js';
import { messageOf } from '../../protocol/errors.js';
import type { Context } from '../context.js';
import type { Settled } from './settle.js';

/** Each record takes three ref updates, and GitHub states no limit on the number in one request. */
const RECORDS_AT_ONCE = 25;

/** Moves spent records to the archive. It only warns if it fails, since a record that stays live is harmless. */
export async function archive(context: Context, settled: Settled[]): Promise<void> {
  const spent = settled.flatMap((view) =>
    view.settlement.kind !== 'unknown' && isArchivable(view, context.now())
      ? [archiving(view.target, view.entry)]
      : [],
  );
  const warn = (cause: string) =>
    context.log.warn(`Some spent records were not archived; the next sweep tries again. ${cause}`);
  try {
    for (let at = 0; at < spent.length; at += RECORDS_AT_ONCE) {
      const result = await context.ledger.swap(spent.slice(at, at + RECORDS_AT_ONCE).flat());
      if (result === 'lost') warn('One of them changed meanwhile.');
    }
  } catch (error) {
    warn(messageOf(error));
  }
}
