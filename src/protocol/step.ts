import type { Pull, Work } from './facts.js';
import type { Reason } from './reason.js';
import type { Count, Question } from './record.js';

export interface Release {
  kind: 'release';
  reason: Reason;
  count: Count;
  /** The branch on which a successful chain left commits, and from which it opened no pull request. */
  unharvested?: string;
  /** When the pull request in `reason` merged, if it left the issue open. */
  mergedAt?: number;
  /** The draft pull request that the chain leaves unfinished. */
  draft?: number;
  /** The issue is parked, whatever its count of failures. */
  park?: boolean;
  /** The question that parks it. */
  question?: Question;
  /** The `issue-budget` that parks it. */
  overBudget?: number;
  /** Until this time, a push or a pull request that GitHub does not show yet could change the decision. */
  provisionalUntil?: number;
}

interface Review {
  kind: 'review';
  reason: Reason;
  pull: number;
  /** For a rework: how its chain counts. */
  count?: Count;
}

/** What becomes of a chain: it is released, held for review, or continued in another run. */
export type Step = Release | Review | { kind: 'continue'; reason: Reason };

export function release(reason: Reason, count: Count): Release {
  return { kind: 'release', reason, count };
}

/** The end of a chain whose pull request has merged and left the issue open. That is no failure. */
export function releaseAsMerged(
  { number, mergedAt = 0 }: Pull,
  { reopenedAt = 0 }: Work,
  { rung, outcome, evidence }: Partial<Reason> = {},
): Release {
  return {
    ...release({ cause: 'merged', pull: number, rung, outcome, evidence }, 'done'),
    mergedAt: mergedAt > reopenedAt ? mergedAt : undefined,
  };
}

/** Why a chain stops that would go on, when no run can be started for it. */
export function undispatchable({ reason }: Step, detail: string): Reason {
  return { ...reason, cause: 'undispatchable', detail };
}
