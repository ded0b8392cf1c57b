import { UsageError } from '../../protocol/errors.js';
import { parseDuration } from '../../protocol/settings.js';
import { DAY, dayOf, midnightOf, timestamp } from '../../protocol/time.js';

/** The archive is listed by the day, so a period's length bounds the requests that a report takes. */
const LONGEST_PERIOD_DAYS = 366;

/** Where a period starts: this long before now, at the midnight this many days before today's, or at a fixed time. */
export type Since = { ago: number } | { daysBack: number } | { at: number };

const LONG_UNITS = [
  [/(\d*\.?\d+) *w(?:(?:ee)?ks?)?(?![a-z])/g, 7],
  [/(\d*\.?\d+) *mo(?:nth)?s?(?![a-z])/g, 30],
  [/(\d*\.?\d+) *y(?:(?:ea)?rs?)?(?![a-z])/g, 365],
] as const;

const DATE =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[t ] *(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?)? *(?:z|utc|([+-]\d\d):?(\d\d))?$/;

function parseDate(text: string): Since | undefined {
  const found = DATE.exec(text);
  if (!found) return undefined;
  const part = (at: number) => (found[at] ?? '').padStart(2, '0');
  const day = `${part(1)}-${part(2)}-${part(3)}`;
  const at = Date.parse(`${day}T${part(4)}:${part(5)}:${part(6)}${found[7] ? `${part(7)}:${part(8)}` : 'Z'}`);
  // `Date.parse` takes the 31st of February for a day in March.
  return Number.isNaN(at) || dayOf(Date.parse(day)) !== day ? undefined : { at };
}

/** Reads `7d`, `24h`, `2 weeks ago`, `yesterday` or a date. A bare number is days, and a time with no zone is in UTC. */
export function parseSince(typed: string): Since | undefined {
  const text = typed.trim().toLowerCase().replace(/\s+/g, ' ');
  if (text === 'today' || text === 'yesterday') return { daysBack: text === 'today' ? 0 : 1 };
  const length = LONG_UNITS.reduce(
    (rest, [unit, days]) => rest.replace(unit, (_, amount: string) => `${Number(amount) * days}d`),
    text
      .replace(/^(?:last|past) | ago$/g, '')
      .replace(/^(?:an? |one )?(?=(?:hour|day|week|month|year)$)/, '1'),
  );
  const ago = parseDuration(length, DAY);
  return ago > 0 ? { ago } : parseDate(text);
}

export function startOf(since: Since, now: number): number {
  const from =
    'at' in since ? since.at : 'ago' in since ? now - since.ago : midnightOf(now) - since.daysBack * DAY;
  if (from > now) {
    throw new UsageError(
      `since is ${timestamp(from)}, but by GitHub's clock it is only ${timestamp(now)}. Give an earlier time.`,
    );
  }
  if (now - from > LONGEST_PERIOD_DAYS * DAY) {
    throw new UsageError(`A report reaches back at most ${LONGEST_PERIOD_DAYS} days. Give a later since.`);
  }
  return from;
}
