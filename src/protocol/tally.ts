import { hasLabel, type View } from './facts.js';
import { readable, sinceOf, type Count, type FreeRecord, type HeldRecord, type Tally } from './record.js';
import { PARKED_LABEL } from './settings.js';
import { DAY, HOUR } from './time.js';

const FALSE_STARTS_TO_COOL = 3;
const COOL_DOWN = HOUR;
/** Wakes that one issue may cause before it must lie unclaimed for a day. This bounds a wake loop. */
const MAX_WAKES = 3;

export const CLEAN_TALLY: Tally = { failures: 0, falseStarts: 0, wakes: 0 };

/** The tally that a new chain starts with. A person who has taken the parking label off has wiped it. */
export function tallyAtStart({ entry, issue }: View, now: number): Tally {
  const { failures, falseStarts, wakes, parked } = readable(entry)?.tally ?? CLEAN_TALLY;
  if (parked && !hasLabel(issue, PARKED_LABEL)) return CLEAN_TALLY;
  const rested = entry !== undefined && now - sinceOf(entry) > DAY;
  return { failures, falseStarts, wakes: rested ? 0 : wakes, parked };
}

/** The tally once a chain has ended and been counted. */
export function tallyAtEnd({ tally, policy }: HeldRecord, count: Count, now: number): Tally {
  if (count === 'done') return CLEAN_TALLY;
  if (count === 'uncounted') return tally;
  if (count === 'failure') {
    const failures = tally.failures + 1;
    return {
      failures,
      falseStarts: 0,
      wakes: tally.wakes,
      parked: failures >= policy.maxFailures || undefined,
    };
  }
  const falseStarts = tally.falseStarts + 1;
  return {
    ...tally,
    falseStarts,
    coolUntil: falseStarts >= FALSE_STARTS_TO_COOL ? now + COOL_DOWN : undefined,
  };
}

/** The free record with one more wake on its tally, or undefined if `next` could not take the issue or it has had its wakes. */
export function woken(free: FreeRecord, { issue }: View): FreeRecord | undefined {
  const { parked, coolUntil, wakes } = free.tally;
  if (!issue?.open || parked || coolUntil !== undefined || free.unharvested || wakes >= MAX_WAKES)
    return undefined;
  return { ...free, tally: { ...free.tally, wakes: wakes + 1 } };
}
