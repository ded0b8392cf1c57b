/** How one run of an agent can end. */
export const OUTCOMES = [
  'success',
  'failure',
  'cancelled',
  'skipped',
  'timeout',
  'max-turns',
  'outage',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** What a caller may decide in place of the ladder. */
export const DECISIONS = ['continue', 'release'] as const;
export type Decision = (typeof DECISIONS)[number];
