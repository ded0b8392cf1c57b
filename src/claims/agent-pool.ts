import { poolName } from '../protocol/fleet/pool.js';
import type { Run } from '../protocol/record/record.js';
import type { Context, Loaded } from './context.js';

/** Makes the agent's name part of the default pool, since one login's agents have different providers. */
export function poolByAgent(context: Context, agent: string, run: Run | undefined): void {
  const load = context.loadSettings.bind(context);
  context.loadSettings = async (): Promise<Loaded> => {
    const loaded = await load();
    const usual = poolName({ run, login: (await context.board.repository()).viewer });
    return { ...loaded, settings: { ...loaded.settings, pool: loaded.settings.pool ?? `${usual}/${agent}` } };
  };
}
