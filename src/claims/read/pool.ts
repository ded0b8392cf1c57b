import type { RunEnd } from '../../protocol/chain/run-end.js';
import { isResting, mayGoOn, poolName, poolOf, restAfter, showsRecovery } from '../../protocol/fleet/pool.js';
import {
  isReadable,
  readable,
  type Entry,
  type HeldRecord,
  type Rest,
  type Run,
} from '../../protocol/record/record.js';
import { poolRef } from '../../protocol/record/storage.js';
import type { View } from '../../protocol/view.js';
import type { Context } from '../context.js';

async function lastRest({ fleet }: Context, pool: string | undefined): Promise<Rest | undefined> {
  return pool === undefined ? undefined : readable(await fleet.pointedAt(poolRef(pool)))?.rest;
}

/** The last rest of a caller's pool, which may be over. It costs no request if the fleet's signals have been fetched. */
export async function lastRestOf(context: Context, run: Run | undefined): Promise<Rest | undefined> {
  const { pool: setting } = (await context.loadSettings()).settings;
  const { viewer: login } = await context.board.repository();
  return lastRest(context, poolName({ setting, run, login }));
}

/** The rest that keeps a caller from new claims, if one does. */
export async function restOf(context: Context, run: Run | undefined): Promise<Rest | undefined> {
  const rest = await lastRestOf(context, run);
  return isResting(rest, context.now()) ? rest : undefined;
}

/** The rests that are in force. */
export async function restingPools(context: Context): Promise<Rest[]> {
  const entries = await context.ledger.entries(await context.fleet.signals());
  return [...entries.values()]
    .flatMap((entry) => readable(entry)?.rest ?? [])
    .filter((rest) => isResting(rest, context.now()));
}

/** Whether any chain has been served since a rest began: another target's last, an archived one, or an earlier one of this target. */
async function hasRecovered(
  { fleet, ledger, ...context }: Context,
  { entry }: View,
  last: Rest,
): Promise<boolean> {
  const shows = (entries: Iterable<Entry>) =>
    [...entries].some((one) => isReadable(one) && showsRecovery(one.record, last));
  if (shows((await fleet.records()).values())) return true;
  const archived = await ledger.archivedBetween(last.since, context.now());
  if (shows((await ledger.entries(archived.map(({ oid }) => oid))).values())) return true;
  return entry !== undefined && shows(await ledger.history(entry.oid));
}

/** The rest that a chain's outage or fault calls for. */
export async function restFor(
  context: Context,
  view: View,
  record: HeldRecord,
  { report, fault }: RunEnd,
): Promise<Rest> {
  const pool = poolOf(record) ?? (await context.board.repository()).viewer.toLowerCase();
  context.fleet.forget();
  const last = await lastRest(context, pool);
  const now = context.now();
  const recovered = last !== undefined && mayGoOn(last, now) && (await hasRecovered(context, view, last));
  return restAfter({ pool, outage: fault ? { kind: fault } : report?.outage, last, recovered, now });
}
