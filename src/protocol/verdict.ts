import type { Settlement } from './settle.js';

export type Verdict =
  | 'PROBE-INCOMPLETE'
  | 'DONE-UNHARVESTED'
  | 'STALE-CLAIM'
  | 'CLAIMED'
  | 'ALREADY-DONE'
  | 'IN-FLIGHT'
  | 'FRESH';

export interface Findings {
  /** Absent if a read failed. */
  settlement?: Settlement;
  incomplete: boolean;
  unharvested: boolean;
  done: boolean;
  inFlight: boolean;
}

export function verdictOf({ settlement, incomplete, unharvested, done, inFlight }: Findings): Verdict {
  if (incomplete || !settlement) return 'PROBE-INCOMPLETE';
  if (unharvested) return 'DONE-UNHARVESTED';
  const { kind } = settlement;
  if (kind === 'release' || kind === 'leftover' || (kind === 'keep' && settlement.stale))
    return 'STALE-CLAIM';
  if (kind !== 'idle' && kind !== 'answered') return 'CLAIMED';
  if (done) return 'ALREADY-DONE';
  return inFlight ? 'IN-FLIGHT' : 'FRESH';
}
