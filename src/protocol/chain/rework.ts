import type { Reason } from '../record/reason.js';
import type { Count, HeldRecord, Rework, Tally } from '../record/record.js';
import { unknown, type Unknown } from '../unknown.js';
import { isKnown, type View } from '../view.js';
import { failingChecks, type PullFeedback, requestsForChanges } from './feedback.js';
import { linkedOpenPulls } from './pulls.js';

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
