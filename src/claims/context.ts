import { messageOf } from '../protocol/errors.js';
import { poolName } from '../protocol/fleet/pool.js';
import type { Terms } from '../protocol/holding/settle.js';
import type { Run } from '../protocol/record/record.js';
import { DEFAULTS, resolveSettings, type GivenSettings, type Settings } from '../protocol/settings.js';
import type { Ports } from './ports.js';
import { Fleet } from './read/fleet.js';

export interface Loaded {
  settings: Settings;
  /** Why the settings file could not be used. `settings` then holds only the flags and the defaults. */
  error?: Error;
}

/** One command's view of one repository. It caches, so it does not outlive the command. */
export interface Context extends Ports {
  flags: GivenSettings;
  loadSettings(): Promise<Loaded>;
  fleet: Fleet;
}

let parser: Promise<typeof import('../protocol/settings-file.js')> | undefined;

/** Most repositories have no settings file, and their commands start faster without the YAML parser. */
export const loadParser = () => (parser ??= import('../protocol/settings-file.js'));

async function readSettings({ board }: Ports, flags: GivenSettings): Promise<Loaded> {
  const { settingsFile } = await board.repository();
  const parser = settingsFile && (await loadParser());
  try {
    const fromFile = parser?.parseSettingsFile(settingsFile?.text, settingsFile?.path);
    return { settings: resolveSettings({ ...fromFile, ...flags }) };
  } catch (error) {
    return {
      settings: { ...DEFAULTS, ...flags },
      error: error instanceof Error ? error : new Error(messageOf(error)),
    };
  }
}

/** `read` gives the settings. By default they are the repository's file, with the flags laid over it. */
export function createContext(
  ports: Ports,
  flags: GivenSettings = {},
  read = () => readSettings(ports, flags),
): Context {
  let loaded: Loaded | undefined;
  const repository = { ...ports, flags, loadSettings: async () => (loaded ??= await read()) };
  return { ...repository, fleet: new Fleet(repository) };
}

/** A context whose default pool has the agent's name in it, since one login's agents have different providers. */
export function pooledByAgent(context: Context, agent: string, run: Run | undefined): Context {
  return createContext(context, context.flags, async () => {
    const loaded = await context.loadSettings();
    const usual = poolName({ run, login: (await context.board.repository()).viewer });
    return { ...loaded, settings: { ...loaded.settings, pool: loaded.settings.pool ?? `${usual}/${agent}` } };
  });
}

/** The settings for a new claim, which a broken file stops. */
export async function validSettings(context: Context): Promise<Settings> {
  const { settings, error } = await context.loadSettings();
  if (error) throw error;
  return settings;
}

/** The terms on which recorded claims settle, which a broken file does not stop. */
export async function termsOf(context: Context, window?: number): Promise<Terms> {
  const { label, stale } = (await context.loadSettings()).settings;
  // Either the file or the record can ask for `report`. Only a flag can take that back.
  return {
    now: context.now(),
    label,
    window,
    stale: context.flags.stale ?? (stale === 'report' ? stale : undefined),
  };
}
