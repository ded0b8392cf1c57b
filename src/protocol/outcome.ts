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
