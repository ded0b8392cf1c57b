import { type Author, type Failed, isKnown } from '../view.js';

/** Something that was written on an issue or a pull request. */
export interface Remark {
  id: string;
  /** It is absent if the account was deleted. */
  author?: Author;
  body: string;
  at: number;
  /** A moderator has hidden it. */
  hidden: boolean;
}

/** A check run or a commit status. */
export interface PullCheck {
  name: string;
  /** The workflow that ran it, and the event that started the workflow. */
  workflow?: string;
  event?: string;
  /** It is absent for a check run that is still queued, and for a status, of which GitHub lists only the latest. */
  startedAt?: number;
  /** It is false for one that was cancelled or waits for approval, which no change to the code would mend. */
  failed: boolean;
  url?: string;
}

/** A reviewer's latest approval or request for changes. */
export interface ReviewVerdict extends Remark {
  requestsChanges: boolean;
  authorWrites: boolean;
}

/** How a pull request is faring. */
export interface PullFeedback {
  number: number;
  open: boolean;
  branch: string;
  base: string;
  head: string;
  fork: boolean;
  /** It is undefined while GitHub works it out. */
  conflicts?: boolean;
  checks: PullCheck[] | Failed;
  verdicts: ReviewVerdict[];
}

/** The comments on one place in a pull request's diff. */
export interface ReviewThread {
  path: string;
  line?: number;
  resolved: boolean;
  remarks: Remark[];
}

/** GitHub goes on listing a check run after a later one has replaced it, so only the latest of each counts. */
export function failingChecks({ checks }: PullFeedback): PullCheck[] {
  const start = ({ startedAt = Number.MAX_SAFE_INTEGER }: PullCheck) => startedAt;
  const inOrder = isKnown(checks) ? checks.toSorted((a, b) => start(a) - start(b)) : [];
  const latest = new Map(inOrder.map((one) => [JSON.stringify([one.workflow, one.event, one.name]), one]));
  return [...latest.values()].filter(({ failed }) => failed);
}

/** The requests for changes that stand, by people who can write. */
export function requestsForChanges({ verdicts }: PullFeedback): ReviewVerdict[] {
  return verdicts.filter(
    ({ requestsChanges, authorWrites, author }) => requestsChanges && authorWrites && author?.bot === false,
  );
}
