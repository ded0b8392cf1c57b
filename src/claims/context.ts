import type { SelectionTerms } from '../protocol/backlog/eligibility.js';
import { forNewIssues, type Scope } from '../protocol/backlog/scope.js';
import { messageOf } from '../protocol/errors.js';
import type { SettlingTerms } from '../protocol/holding/settle.js';
import { DEFAULTS, type GivenSettings, resolveSettings, type Settings } from '../protocol/settings.js';
import type { Connection, LoadedSettings, Ports, Repository } from './ports.js';
import { Fleet } from './read/fleet.js';
import { Writers } from './read/writers.js';

/** One command's view of one repository. It caches, so it does not outlive the command. */
export interface Context extends Connection {
  fleet: Fleet;
  writers: Writers;
}

let parser: Promise<typeof import('../protocol/settings-file.js')> | undefined;

/** Most repositories have no settings file, and their commands start faster without the YAML parser. */
export const loadParser = () => (parser ??= import('../protocol/settings-file.js'));

/** The flags, laid over the repository's settings file or, where there is none, over a `local` one. */
export async function readSettings(
  { board }: Ports,
  flags: GivenSettings,
  local?: Repository['settingsFile'],
): Promise<LoadedSettings> {
  const { settingsFile = local } = await board.repository();
  const parser = settingsFile && (await loadParser());
  try {
    const where = settingsFile === local ? 'in this checkout' : undefined;
    const fromFile = parser?.parseSettingsFile(settingsFile?.text, settingsFile?.path, where);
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
  let loaded: LoadedSettings | undefined;
  const connection = { ...ports, flags, loadSettings: async () => (loaded ??= await read()) };
  return { ...connection, fleet: new Fleet(connection), writers: new Writers(ports.board) };
}

/** The settings for a new claim, which a broken file stops. */
export async function validSettings(context: Context): Promise<Settings> {
  const { settings, error } = await context.loadSettings();
  if (error) throw error;
  return settings;
}

/** The terms on which recorded claims settle, which a broken file does not stop. */
export async function settlingTerms(context: Context, window?: number): Promise<SettlingTerms> {
  const { label, stale } = (await context.loadSettings()).settings;
  // Either the file or the record can ask for `report`. Only a flag can take that back.
  return {
    now: context.now(),
    label,
    window,
    stale: context.flags.stale ?? (stale === 'report' ? stale : undefined),
  };
}

export async function selectionTerms(
  context: Context,
  asked: Scope = { labels: [] },
): Promise<SelectionTerms> {
  const { settings } = await context.loadSettings();
  const { viewer } = await context.board.repository();
  return { settings, viewer, scope: forNewIssues(asked, settings), repo: context.repo, now: context.now() };
}

/** Catches the failure of a step that the command can do without. */
export const warning =
  ({ log }: Context, what: string) =>
  (error: unknown) => {
    log.warn(`${what} ${messageOf(error)}`);
    return undefined;
  };
