import type { Exclusion } from '../protocol/backlog/eligibility.js';
import { openQuestion } from '../protocol/chain/question.js';
import { describeParking, tallyOf } from '../protocol/chain/tally.js';
import { isUsedUp } from '../protocol/fleet/limits.js';
import { needsPerson, whyOf, type Settlement } from '../protocol/holding/settle.js';
import { dollars } from '../protocol/record/cost.js';
import { describeReason } from '../protocol/record/reason.js';
import { freeRecord, sinceOf, type Entry } from '../protocol/record/record.js';
import type { Settings } from '../protocol/settings.js';
import { commandFor, type Target } from '../protocol/target.js';
import { clip, plain, shellWord } from '../protocol/text.js';
import type { View } from '../protocol/view.js';

/** Something that no agent will move on, with the command that clears it. */
export interface Attention {
  target: Target;
  title?: string;
  kind: 'review' | 'question' | 'parked' | 'issue-budget' | 'merged' | 'unharvested' | 'stale' | 'unreadable';
  why: string;
  command: string;
  /** Since when it has waited. */
  since: number;
}

/** Whether a record gives cause to look at its issue for what waits for a person. */
export function mayNeedPerson(entry: Entry, { 'issue-budget': issueUsd }: Settings): boolean {
  const free = freeRecord(entry);
  if (!free) return true;
  const { tally, merged, unharvested } = free;
  return (tally.parked ?? merged ?? unharvested) !== undefined || isUsedUp(tally.usd, issueUsd);
}

/** What a person must do about a target, given what settling would do with it and why `next` passes over it. */
export function attentionFor(
  view: View & { entry: Entry },
  settlement: Settlement,
  exclusions: Exclusion[],
): Attention | undefined {
  const { target, entry, issue } = view;
  const { record } = entry;
  const needs = (kind: Attention['kind'], why: string, command: string) => ({
    target,
    title: issue?.title,
    kind,
    why,
    command,
    since: sinceOf(entry),
  });
  if (needsPerson(settlement))
    return needs(
      settlement.kind === 'unreadable' ? 'unreadable' : 'stale',
      whyOf(settlement),
      commandFor('release', target, '--force'),
    );
  if (!issue?.open) return undefined;
  const retry = commandFor('retry', target);
  if (record.state === 'review' && settlement.kind === 'keep' && tallyOf(view).parked && record.reason)
    return needs('parked', `parked since ${describeReason(record.reason)}`, retry);
  if (record.state === 'review' && settlement.kind === 'keep')
    return needs(
      'review',
      `pull request #${record.pull} waits for a review`,
      `gh pr view ${record.pull} --web`,
    );

  const has = (code: Exclusion['code']) => exclusions.some((one) => one.code === code);
  const question = has('parked') && settlement.kind !== 'answered' ? openQuestion(view) : undefined;
  if (question)
    return needs(
      'question',
      `the agent asks: ${clip(plain(question.text), 200)}`,
      `gh issue comment ${target}`,
    );
  const { merged, unharvested, tally } = freeRecord(entry) ?? {};
  // To retry an issue that is parked with its work on a branch would pay for that work again.
  const left = has('unharvested') || (has('parked') && !has('pull-request')) ? unharvested : undefined;
  if (has('parked') && record.state === 'free' && !left)
    return needs('parked', `parked ${describeParking(record)}`, retry);
  if (has('merged'))
    return needs(
      'merged',
      `${merged ? `pull request #${merged.pull}` : 'its pull request'} is merged, and the issue is still open`,
      `gh issue close ${target}`,
    );
  if (left)
    return needs(
      'unharvested',
      `finished work on ${left.branch} has no pull request`,
      `gh pr create --fill --head ${shellWord(left.branch)}`,
    );
  return has('issue-budget')
    ? needs('issue-budget', `it has cost ${dollars(tally?.usd ?? 0)}, which uses up its issue-budget`, retry)
    : undefined;
}
