import type { Context } from '../claims/context.js';
import type { Sign, Signs } from '../claims/ports/watch.js';
import { windowOf } from '../protocol/holding/liveness.js';
import { REDISPATCH } from '../protocol/holding/settle.js';
import { freeRecord, isHeld, runOf, sinceOf, type Entry } from '../protocol/record/record.js';

/** What a worker with nothing to do keeps between its looks. */
export interface Outlook {
  signs: Signs;
  /** The live records, as they were at the last change of any. */
  entries?: Entry[];
  reworks?: boolean;
}

function signsOf(entry: Entry, { reworks }: Outlook): Sign[] {
  if (!isHeld(entry)) return [];
  const { record } = entry;
  if (record.state === 'review') return reworks ? [{ kind: 'pull', number: record.pull }] : [];
  const run = runOf(record);
  return run ? [{ kind: 'run', run }] : [];
}

/** The times at which a target may come free with no write: a cool-down's end, or that of a silent holder's window. */
function timesOf(entry: Entry, after: number): number[] {
  if (!isHeld(entry)) return [freeRecord(entry)?.tally.coolUntil ?? 0];
  const { record } = entry;
  if (record.state === 'review') return [];
  const window = windowOf(record.policy.capMs);
  // A holder can outlive its window by a push or a run, so it is looked at again after each further quarter of one.
  const late = Math.max(0, Math.floor((4 * (after - sinceOf(entry) - window)) / window) + 1);
  const stale = sinceOf(entry) + window + (late * window) / 4;
  return record.state === 'handoff' ? [stale, record.dispatchedAt + REDISPATCH] : [stale];
}

/** The first time after `after` at which the records alone may give work. */
export function nextChance({ entries = [] }: Outlook, after: number): number {
  const times = entries.flatMap((entry) => timesOf(entry, after)).filter((time) => time > after);
  return times.reduce((first, time) => Math.min(first, time), Infinity);
}

/** Says whether anything has changed that could give work. While nothing has, it makes only conditional requests. */
export async function lookOut(context: Context, outlook: Outlook): Promise<boolean> {
  const { watch, ledger } = context;
  const { signs } = outlook;
  // What a change makes out of date is dropped at once, so that a read which fails is made up for at the next look.
  if (await watch.changed({ kind: 'claims' }, signs)) outlook.entries = undefined;
  if (await watch.changed({ kind: 'branches' }, signs)) outlook.reworks = undefined;
  let changed = outlook.entries === undefined || outlook.reworks === undefined;
  outlook.entries ??= [...(await ledger.entries((await ledger.list()).heads.map(({ oid }) => oid))).values()];
  outlook.reworks ??= (await context.loadSettings()).settings['max-reworks'] > 0;
  const others = outlook.entries.flatMap((entry) => signsOf(entry, outlook));
  for (const sign of [{ kind: 'issues' } as const, ...others])
    changed = (await watch.changed(sign, signs)) || changed;
  return changed;
}
