import { arch, availableParallelism, cpus, platform, totalmem } from 'node:os';

export const LATENCY = 100;

export interface Figures {
  requests?: number;
  roundTrips?: number;
  /** GraphQL points, of the hourly budget. */
  points?: number;
  milliseconds?: number;
  megabytes?: number;
}

export interface Limit {
  text: string;
  holds: boolean;
}

export interface Result extends Figures {
  limits: Limit[];
  /** What was seen that has no column. */
  note?: string;
}

export interface Row {
  name: string;
  work: string;
  measure(): Promise<Result>;
}

const UNITS = { requests: 'request', roundTrips: 'round trip', milliseconds: 'ms', megabytes: 'MB' };

export function atMost(figures: Figures, most: Omit<Figures, 'points'>): Limit[] {
  return (Object.entries(most) as [keyof typeof UNITS, number][]).map(([name, limit]) => ({
    text: `${round(limit)} ${UNITS[name]}${limit > 1 && ['requests', 'roundTrips'].includes(name) ? 's' : ''}`,
    holds: (figures[name] ?? Infinity) <= limit,
  }));
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function round(value: number | undefined, digits = 1): string {
  return value?.toLocaleString('en-US', { maximumFractionDigits: digits }) ?? '';
}

const line = (cells: string[]) => `| ${cells.join(' | ')} |`;

export function header(): string {
  const columns = ['Row', 'Work', 'Requests', 'Round trips', 'GraphQL points', 'Wall ms', 'Peak MB'];
  return [
    `Against a simulated GitHub with ${LATENCY} ms of latency. Node ${process.versions.node}, ${platform()} ${arch()}, ` +
      `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${round(totalmem() / 2 ** 30, 0)} GiB.`,
    '',
    line([...columns, 'Limit', 'Holds', 'Notes']),
    line(['---', '---', '--:', '--:', '--:', '--:', '--:', '---', '---', '---']),
  ].join('\n');
}

export function format({ name, work }: Row, result: Result): string {
  const { limits } = result;
  const missed = limits.filter(({ holds }) => !holds).map(({ text }) => text);
  return line([
    `\`${name}\``,
    work,
    ...[result.requests, result.roundTrips, result.points].map((count) => round(count)),
    ...[result.milliseconds, result.megabytes].map((amount) => round(amount, 0)),
    limits.map(({ text }) => text).join(', '),
    missed.length ? `**no**: ${missed.join(', ')}` : limits.length ? 'yes' : '',
    result.note ?? '',
  ]);
}
