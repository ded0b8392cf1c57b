/** The one comment that the end of a chain adds to a pull request that was open already. */
import type { ClaimRecord } from '../record/record.js';
import { marked } from '../record/status-comment.js';
import { PARKED_LABEL } from '../settings.js';
import { nameOf, type Target } from '../target.js';
import { clip, code, markdown, verbatim } from '../text.js';
import type { Delivery } from './delivery.js';
import { MAX_SUMMARY } from './proposal.js';
import { isAnswered } from './rework.js';
import { describeParking } from './tally.js';

export interface Reply {
  pull: number;
  body: string;
  /** Those who are asked to review it again. */
  reviewers?: string[];
}

/** What the holder knows of its run. A settler knows none of it. */
export interface Told {
  delivery?: Delivery;
  /** The agent's last words. */
  words?: string;
}

function aboutParking(target: Target, record: ClaimRecord & { state: 'review' }): string[] {
  const { asked, overBudget, ending } = record;
  const unlabel = `remove ${code(PARKED_LABEL)} from ${nameOf(target)}`;
  const comment = `comment here with a line that starts with ${code('/agent')}`;
  const isSpent = overBudget !== undefined || record.reason?.cause === 'issue-budget';
  return [
    `**No agent comes back by itself**, ${describeParking(record)}.`,
    ...(asked && ending.question ? [verbatim(ending.question.text)] : []),
    `To send one back, ${isSpent ? unlabel : `${comment}, or ${asked ? `reply on ${nameOf(target)}` : unlabel}`}.`,
  ];
}

/** It is undefined if there is nothing to tell, as when a rework has failed and an agent will be sent again. */
export function replyFor(
  target: Target,
  record: ClaimRecord,
  { delivery, words }: Told = {},
): Reply | undefined {
  const { onPull, problem, stop } = delivery ?? {};
  const review = record.state === 'review' ? record : undefined;
  const pull = onPull?.number ?? review?.pull;
  const { rework, outcome, startedAt } = ('ending' in record && record.ending) || {};
  const answers = record.event !== 'park' && rework && isAnswered(rework, record.tally);
  const isParked = review?.tally.parked;
  const lacks = onPull && stop && problem;
  if (pull === undefined || !(onPull?.account || lacks || answers || isParked)) return undefined;
  const said = onPull?.account ?? (words && verbatim(clip(words, MAX_SUMMARY)));
  const parts = [
    answers &&
      outcome !== 'success' &&
      '**The agent has pushed changes, but stopped before it had finished.**',
    said ||
      (answers && outcome === 'success' && 'The agent has finished, and its work is on this pull request.'),
    lacks && markdown(`This pull request lacks the latest work. ${lacks}`),
    ...(isParked ? aboutParking(target, review) : []),
  ];
  return {
    pull,
    body: marked('reply', String(startedAt), parts),
    reviewers: answers && outcome === 'success' && !onPull?.isUnready ? rework.reviewers : undefined,
  };
}
