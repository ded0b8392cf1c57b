import type { Reason } from './reason.js';
import type { Count } from './record.js';

export interface Release {
  kind: 'release';
  reason: Reason;
  count: Count;
  /** The chain succeeded, and left commits on its branch but no pull request. */
  unharvested?: boolean;
  /** Until this time, a push or a pull request that GitHub does not show yet could change the decision. */
  provisionalUntil?: number;
}

/** What becomes of a chain: it is released, held for review, or continued in another run. */
export type Step =
  Release | { kind: 'review'; reason: Reason; pull: number } | { kind: 'continue'; reason: Reason };

export function release(reason: Reason, count: Count): Release {
  return { kind: 'release', reason, count };
}

/** What a step that would continue a chain becomes when no run can be started for it. */
export function undispatchable({ reason }: Step, detail: string): Release {
  return release({ ...reason, cause: 'undispatchable', detail }, 'failure');
}
