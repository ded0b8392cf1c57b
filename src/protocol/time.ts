export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A length of time for people: `40s`, `78m`, `5h 10m`, `3d 2h`. */
export function span(ms: number): string {
  const whole = (unit: number, of = ms) => Math.floor(Math.max(0, of) / unit);
  const pair = (big: number, bigName: string, small: number, smallName: string) => {
    const rest = whole(small, ms % big);
    return `${whole(big)}${bigName}${rest ? ` ${rest}${smallName}` : ''}`;
  };
  if (ms < MINUTE) return `${whole(SECOND)}s`;
  if (ms < 2 * HOUR) return `${whole(MINUTE)}m`;
  return ms < 2 * DAY ? pair(HOUR, 'h', MINUTE, 'm') : pair(DAY, 'd', HOUR, 'h');
}

export function timestamp(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** The date in UTC, such as `2026-03-09`. */
export function dayOf(at: number): string {
  return timestamp(at).slice(0, 10);
}

export interface Period {
  from: number;
  to: number;
}

export function midnightOf(at: number): number {
  return Math.floor(at / DAY) * DAY;
}

/** The midnight that starts each day which the period touches. */
export function daysIn({ from, to }: Period): number[] {
  const first = midnightOf(from);
  return Array.from({ length: (midnightOf(to) - first) / DAY + 1 }, (_, at) => first + at * DAY);
}
