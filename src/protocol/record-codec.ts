import { fromVersion1 } from './record-v1.js';
import { recordShape, type ClaimRecord, type UnreadableRecord } from './record.js';

export const RECORD_VERSION = 2;

/** A commit message. The nonce makes each writer's commit its own, so a writer can recognise a swap it won. */
export function encodeRecord(record: ClaimRecord, nonce: string): string {
  return JSON.stringify({ v: RECORD_VERSION, nonce, ...record });
}

/** Reads a commit message of any version so far. `at` is the commit's date. */
export function decodeRecord(message: string, at: number): ClaimRecord | UnreadableRecord {
  const unreadable = (problem: string) => ({ state: 'unreadable' as const, problem });
  let json: unknown;
  try {
    json = JSON.parse(message);
  } catch {
    return unreadable('its record is not JSON');
  }
  const version = typeof json === 'object' && json !== null && 'v' in json ? json.v : undefined;
  if (typeof version === 'number' && version > RECORD_VERSION) {
    return unreadable(`its record is of version ${version}, which needs a newer issue-claims`);
  }
  const current = version === 1 ? fromVersion1(json, at) : version === RECORD_VERSION && json;
  return recordShape.safeParse(current).data ?? unreadable('its record is malformed');
}
