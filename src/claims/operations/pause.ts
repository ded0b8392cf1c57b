import { pauseIn, type Pause } from '../../protocol/fleet/limits.js';
import { shownBy, USUAL_REF_LAG } from '../../protocol/lag.js';
import type { FreeRecord } from '../../protocol/record/record.js';
import { PAUSE_REF, poolRef } from '../../protocol/record/storage.js';
import { blank } from '../../protocol/record/transitions.js';
import type { Context } from '../context.js';
import { restingPools } from '../read/pool.js';
import { waitUntil } from '../waiting.js';

export interface PauseInput {
  /** With none, the pause lasts until `resume`. */
  forMs?: number;
  reason?: string;
}

/** Points these refs at a new record. The last writer is as right as any, so there is nothing to compare. */
async function point(context: Context, refs: string[], event: string, fields: Partial<FreeRecord> = {}) {
  const { label } = (await context.loadSettings()).settings;
  const { viewer: by } = await context.board.repository();
  const entry = await context.ledger.commit({ ...blank(label, event), ...fields, by }, undefined);
  await context.ledger.swap(refs.map((ref) => ({ ref, after: entry.oid, unconditional: true })));
  return entry;
}

/** Stops every new claim and continuation. It ends only once every worker's reads show the pause. */
export async function pause(context: Context, { forMs, reason }: PauseInput): Promise<Pause> {
  const { viewer: by } = await context.board.repository();
  const until = forMs === undefined ? undefined : context.now() + forMs;
  const { at } = await point(context, [PAUSE_REF], 'pause', { pause: { until }, note: reason });
  context.log.progress('Waiting until every worker can see the pause');
  await waitUntil(context, shownBy('refs', context.now()));
  return { since: at, until, by, reason };
}

export interface Resumed {
  wasPaused: boolean;
  /** The pools that were resting. */
  woken: string[];
}

/** Lifts the pause, and wakes every resting pool. */
export async function resume(context: Context): Promise<Resumed> {
  const { fleet } = context;
  const resting = await restingPools(context);
  const wasPaused = pauseIn(await fleet.pointedAt(PAUSE_REF), context.now()) !== undefined;
  // The pause's ref is moved whatever the list says of it, since the list may be stale.
  await point(context, [PAUSE_REF, ...resting.map(({ pool }) => poolRef(pool))], 'resume');
  await context.runtime.sleep(USUAL_REF_LAG);
  return { wasPaused, woken: resting.map(({ pool }) => pool) };
}
