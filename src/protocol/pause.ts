import { freeRecord, type Entry } from './record.js';
import { timestamp } from './time.js';

export interface Pause {
  since: number;
  until?: number;
  by?: string;
  reason?: string;
}

/** The pause that is in force, given the commit that the pause's ref points at. One that cannot be read is in force. */
export function pauseIn(entry: Entry | undefined, now: number): Pause | undefined {
  if (entry?.record.state === 'unreadable') return { since: entry.at, reason: entry.record.problem };
  const { pause, by, note } = freeRecord(entry) ?? {};
  return entry && pause && (pause.until ?? Infinity) > now
    ? { since: entry.at, until: pause.until, by, reason: note }
    : undefined;
}

export function describePause({ since, until, by, reason }: Pause): string {
  const who = `${by ? ` by ${by}` : ''} since ${timestamp(since)}${until ? `, until ${timestamp(until)}` : ''}`;
  return `The fleet is paused${who}${reason ? ` ("${reason}")` : ''}. To lift that, run: issue-claims resume`;
}
