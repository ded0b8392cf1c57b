import { isResting, mayGoOn, poolName, poolOf, restAfter, showsRecovery } from '../../protocol/pool.js';
import { readable, type HeldRecord, type Rest, type Run } from '../../protocol/record.js';
import { poolRef } from '../../protocol/refs.js';
import type { RunEnd } from '../../protocol/run-end.js';
import type { Context } from '../context.js';
import type { LiveRefs } from '../ports.js';

async function lastRest(
  { ledger }: Context,
  { pools }: LiveRefs,
  pool: string | undefined,
): Promise<Rest | undefined> {
  const oid = pool === undefined ? undefined : pools.get(poolRef(pool));
  return oid === undefined ? undefined : readable((await ledger.entries([oid])).get(oid))?.rest;
}

/** The rest that keeps a caller from new claims, if one does. It costs no request if the pools' records have been prefetched. */
export async function restOf(
  context: Context,
  live: LiveRefs,
  run: Run | undefined,
): Promise<Rest | undefined> {
  const { pool: setting } = (await context.loadSettings()).settings;
  const { viewer: login } = await context.board.repository();
  const rest = await lastRest(context, live, poolName({ setting, run, login }));
  return isResting(rest, context.now()) ? rest : undefined;
}

/** The rest that a chain's outage calls for. */
export async function restFor(context: Context, record: HeldRecord, { report }: RunEnd): Promise<Rest> {
  const pool = poolOf(record) ?? (await context.board.repository()).viewer.toLowerCase();
  const live = await context.ledger.list();
  const last = await lastRest(context, live, pool);
  const now = context.now();
  const entries = mayGoOn(last, now) ? await context.ledger.entries(live.heads.map(({ oid }) => oid)) : [];
  const recovered = [...entries.values()].some((entry) => {
    const other = readable(entry);
    return last && other && showsRecovery(other, last);
  });
  return restAfter({ pool, outage: report?.outage, last, recovered, now });
}
