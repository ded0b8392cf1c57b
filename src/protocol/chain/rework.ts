import type { Reason } from '../record/reason.js';
import type { Count, HeldRecord, Rework, Tally } from '../record/record.js';
import { type Author, type Failed, isKnown, unknown, type Unknown, type View } from '../view.js';
import { linkedOpenPulls } from './footprint.js';

/** Something that was written on an issue or a pull request. */
export interface Remark {
  id: string;
  /** It is absent if the account was deleted. */
  author?: Author;
  body: string;
  at: number;
  editedAt?: number;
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

const SERVED_KEPT = 100;
/** A rework whose agent keeps failing to start would otherwise come before new issues for ever. */
const STARTS_TRIED = 3;

export type ReworkNeed =
  | { kind: 'none' }
  | { kind: 'due'; rework: Rework }
  /** One would be due, but `max-reworks` is used up. */
  | { kind: 'park'; reason: Reason };

export interface ReworkTerms {
  /** The setting `max-reworks`. */
  allowed: number;
  defaultBranch: string;
}

/** The pull request that keeps an issue in review. The one that began the review may have been replaced. */
export function pullInReview(view: View): number | undefined {
  const record = view.entry?.record;
  if (record?.state !== 'review') return undefined;
  const open = linkedOpenPulls(view).map(({ number }) => number);
  return open.includes(record.pull) ? record.pull : (open[0] ?? record.pull);
}

/**
 * Everything that is wrong with a pull request. Checks and conflicts are named by the head commit, and a request
 * for changes by itself, since it stands through later pushes. It comes first, as a push renews the others anyway.
 */
function troubles(pull: PullFeedback): Rework[] {
  const atHead = (cause: Rework['cause'], found = false) => ({
    cause,
    keys: found ? [`${cause} ${pull.head}`] : [],
  });
  return [
    { cause: 'review', keys: requestsForChanges(pull).map(({ id }) => `review ${id}`) },
    atHead('conflict', pull.conflicts),
    atHead('checks', failingChecks(pull).length > 0),
  ];
}

/** Whether a pull request in review needs an agent again. */
export function reworkNeed(
  pull: PullFeedback,
  { reworks: used = 0, served = [] }: Tally,
  { allowed, defaultBranch }: ReworkTerms,
): ReworkNeed | Unknown {
  // No agent can push to a fork, and none should to the default branch.
  if (!pull.open || pull.fork || pull.branch === defaultBranch) return { kind: 'none' };
  const rework = troubles(pull).find(({ keys }) => keys.some((key) => !served.includes(key)));
  if (!rework) return isKnown(pull.checks) ? { kind: 'none' } : unknown(pull.checks);
  return used < allowed
    ? { kind: 'due', rework }
    : {
        kind: 'park',
        reason: { cause: 'max-reworks', pull: pull.number, detail: rework.cause, used, allowed },
      };
}

/** The tally once a chain has stopped. Its rework is used up, unless the chain is not counted or its agent never started. */
export function tallyAfterRework(
  { chain: { rework }, tally }: HeldRecord,
  count: Count,
  { outcome }: Reason,
): Tally {
  if (!rework || count === 'uncounted') return tally;
  const falseStarts = tally.falseStarts + 1;
  if (outcome === 'skipped' && falseStarts < STARTS_TRIED) return { ...tally, falseStarts };
  const served = [...(tally.served ?? []).filter((key) => !rework.keys.includes(key)), ...rework.keys];
  return { ...tally, falseStarts: 0, reworks: (tally.reworks ?? 0) + 1, served: served.slice(-SERVED_KEPT) };
}
