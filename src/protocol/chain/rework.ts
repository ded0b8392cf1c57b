/** When a pull request's open requests bring an agent back, and what the end of that chain does to them. */
import type { Facts } from '../facts.js';
import type { Cause, Reason } from '../record/reason.js';
import { endedRecord, type HeldRecord, type Rework, type Tally } from '../record/record.js';
import { sameName } from '../text.js';
import type { View } from '../view.js';
import { linkedOpenPulls } from './footprint.js';
import type { PullFeedback, Request } from './requests.js';
import type { Release, Review } from './step.js';

/** More than a pull request has requests, so that none is answered twice. */
const SERVED_KEPT = 1000;
/** A rework whose agent keeps failing to start would otherwise come before new issues for ever. */
const STARTS_TRIED = 3;

/** The open pull request that a new chain would go on with. The one that began a review may have been replaced. */
export function pullAwaiting(view: View): number | undefined {
  const record = endedRecord(view.entry);
  if (record?.state !== 'review') return record?.draft ?? (record?.ending?.question && record.ending.pull);
  const open = linkedOpenPulls(view).map(({ number }) => number);
  return open.includes(record.pull) ? record.pull : (open[0] ?? record.pull);
}

/** No agent can push to a fork, and none should to the default branch. */
export function takesRework({ open, fork, branch }: PullFeedback, defaultBranch: string): boolean {
  return open && !fork && branch !== defaultBranch;
}

/** The rework that is to answer these requests. The first names its cause. */
export function reworkFor({ number, branch, head, author = '' }: PullFeedback, requests: Request[]) {
  const people = requests.flatMap(({ by }) => (by && !sameName(by, author) ? by : []));
  return (
    requests[0] && {
      cause: requests[0].cause,
      keys: requests.map(({ key }) => key),
      head,
      reviewers: people.length > 0 ? [...new Set(people)] : undefined,
      pull: number,
      branch,
    }
  );
}

export type PullRework = NonNullable<ReturnType<typeof reworkFor>>;

/** What open requests call for. A person's new one always brings an agent, and the rest only within `max-reworks`. */
export function reworkNeed(requests: Request[], tally: Tally, allowed: number): 'none' | 'due' | 'park' {
  const { parked, tried = [], reworks = 0 } = tally;
  if (requests.some(({ by, isAnswer, key }) => (by ?? isAnswer) && !tried.includes(key))) return 'due';
  if (requests.length === 0 || parked) return 'none';
  return reworks < allowed ? 'due' : 'park';
}

export function usedUp(
  pull: number,
  cause: Rework['cause'],
  { reworks = 0 }: Tally,
  allowed: number,
): Reason {
  return { cause: 'max-reworks', pull, detail: cause, used: reworks, allowed };
}

export function isAnswered({ keys }: Rework, { served = [] }: Tally): boolean {
  return keys.every((key) => served.includes(key));
}

export function withAnswered(tally: Tally, { keys }: Rework): Tally {
  const served = [...new Set([...(tally.served ?? []), ...keys])].slice(-SERVED_KEPT);
  return { ...tally, served, tried: undefined };
}

/** These are a person's acts on the pull request or on the claim's label. */
const ENDS_REVIEW: Cause[] = ['pull-closed', 'branch-deleted', 'label-removed'];

/** However a rework ends, its pull request stays in review. */
export function keepingReview({ state, chain }: HeldRecord, step: Release | Review): Release | Review {
  const { rework, pull, draft } = chain;
  if (step.kind !== 'release' || step.count === 'done' || ENDS_REVIEW.includes(step.reason.cause))
    return step;
  if (state === 'review' || !rework || pull === undefined || draft !== undefined) return step;
  const { reason, count, park, question, undelivered, overBudget } = step;
  return { kind: 'review', pull, reason, count, park, question, undelivered, overBudget };
}

export interface ReworkEnd {
  view: View;
  record: HeldRecord;
  facts: Facts;
  /** The setting `max-reworks`. It is 0 for a caller that was not given it, who leaves the parking to `next`. */
  allowed: number;
}

/**
 * Counts a rework that has ended. It has answered its requests if it succeeded or pushed. Otherwise they stay open,
 * and the step parks the issue if no further rework is allowed.
 */
export async function afterRework(
  { view, record, facts, allowed }: ReworkEnd,
  step: Release | Review,
): Promise<{ tally: Tally; step: Release | Review }> {
  const { chain, tally } = record;
  const { rework } = chain;
  const { reason, count = 'uncounted', park } = step;
  if (!rework || record.state === 'review' || count === 'done') return { tally, step };
  if (count === 'uncounted' && reason.cause !== 'given-back')
    return { tally: park ? { ...tally, tried: rework.keys } : tally, step };
  const falseStarts = tally.falseStarts + 1;
  if (reason.outcome === 'skipped' && falseStarts < STARTS_TRIED && step.kind === 'review')
    return { tally: { ...tally, falseStarts }, step };

  const counted = { ...tally, falseStarts: 0, reworks: (tally.reworks ?? 0) + 1, tried: rework.keys };
  const sinceClaim = { ...record, chain: { ...chain, head: rework.head ?? chain.head } };
  // Where a push cannot be seen, the requests stay open.
  const hasPushed = () => facts.progress(view, sinceClaim).catch(() => false);
  if ((reason.outcome === 'success' && !park) || (await hasPushed()))
    return { tally: withAnswered(counted, rework), step };
  if (park || step.kind !== 'review' || allowed === 0 || counted.reworks < allowed)
    return { tally: counted, step };
  const limit = { ...reason, ...usedUp(step.pull, rework.cause, counted, allowed) };
  return { tally: counted, step: { ...step, reason: limit, park: true } };
}
