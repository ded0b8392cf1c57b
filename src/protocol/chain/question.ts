import type { Facts } from '../facts.js';
import { isUsedUp } from '../fleet/limits.js';
import type { Reason } from '../record/reason.js';
import {
  addCosts,
  budgeted,
  type ClaimRecord,
  type Cost,
  type EndedRecord,
  endedRecord,
  type Entry,
  type HeldRecord,
  type Question,
  sum,
} from '../record/record.js';
import { isOurs, marked } from '../record/status-comment.js';
import { restated } from '../record/transitions.js';
import { PARKED_LABEL } from '../settings.js';
import { clip, code, verbatim, withoutSecrets } from '../text.js';
import { hasLabel, type View } from '../view.js';
import { changedNothing, MAX_QUESTION, NO_CHANGE } from './agent-report.js';
import { isOwnPull, linkedOpenPulls, openPulls } from './footprint.js';
import { MAX_SUMMARY } from './proposal.js';
import type { Remark } from './requests.js';
import { costOfRun, type RunEnd } from './run-end.js';
import { release, type Release } from './step.js';

/** How a question changes a record: it ends a chain, waits for a reply, and passes to the next chain. */

export const KEYS_CANNOT_ASK = 'A question is posted on an issue, and a key has none. Use release --reason.';

/** A question as it is recorded and posted. */
export function questionText(text: string): string {
  return clip(withoutSecrets(text.trim()), MAX_QUESTION);
}

/** The end of a chain whose agent has a question. It names the chain's open pull request, which waits for the next chain. */
export async function releaseWithQuestion(
  { view, record, facts, now }: { view: View; record: HeldRecord; facts: Facts; now: number },
  text: string,
  reason: Reason,
): Promise<Release> {
  // A question must not be lost because pull requests cannot be read.
  const open = await facts.footprint(view).then(
    ({ pulls }) => openPulls(pulls),
    () => linkedOpenPulls(view),
  );
  const pull = open.find((one) => isOwnPull(one, record))?.number;
  const question = { text: questionText(text), at: now, session: record.session };
  return { ...release({ ...reason, ...(pull && { pull }) }, 'uncounted'), park: true, question };
}

const isEnded = (record: ClaimRecord | undefined): record is EndedRecord =>
  record?.state === 'free' || record?.state === 'review';

/** The question that a record tells of, answered or not. */
export function questionIn(record: ClaimRecord | undefined): Question | undefined {
  return isEnded(record) ? record.ending?.question : record?.chain.question;
}

/** The question that keeps an open issue parked. */
export function openQuestion({ entry, issue }: View): Question | undefined {
  const record = endedRecord(entry);
  return record?.asked && issue?.open && hasLabel(issue, PARKED_LABEL) ? questionIn(record) : undefined;
}

/** The record once its question has a reply. Its counts go on, so an issue that has used up its budget stays parked for that. */
export function answered(entry: Entry<EndedRecord>, reason: Reason, issueUsd = Infinity): EndedRecord {
  const { tally } = entry.record;
  const over = isUsedUp(tally.usd, issueUsd) || undefined;
  return {
    ...restated(entry, 'answer'),
    reason,
    asked: undefined,
    overBudget: over && issueUsd,
    tally: { ...tally, parked: over },
  };
}

/** Marks the release of a run that is still going, with what that run has been taken to cost. */
export function awaitingCost(before: HeldRecord, after: ClaimRecord): ClaimRecord {
  if (!isEnded(after)) return after;
  const { ending } = after;
  if (!ending?.question || after.total.unpricedRuns === before.total.unpricedRuns) return after;
  const usd = sum(budgeted(after.total), -budgeted(before.total)) ?? 0;
  const unbilled = { usd, assumedUsd: before.policy.assumedUsd };
  return { ...after, ending: { ...ending, question: { ...ending.question, unbilled } } };
}

/**
 * The record with the cost of the run that asked, in place of what it was taken to cost. It is undefined if
 * that has been done. The reply may have come first, so the record can be another chain's by now.
 */
export function billed(entry: Entry<ClaimRecord>, end: RunEnd): ClaimRecord | undefined {
  const record = restated(entry, 'cost');
  const { unbilled, ...question } = questionIn(record) ?? ({} as Question);
  if (!unbilled) return undefined;
  const earlier = isEnded(record) ? record.ending?.agent : record.chain.agent;
  const { cost, agent } = costOfRun(earlier, end, unbilled.assumedUsd);
  const corrected = (old: Cost): Cost => {
    const all = addCosts(addCosts(old, cost), { unpricedRuns: -1, assumedUsd: -unbilled.usd });
    return all.assumedUsd === 0 ? { ...all, assumedUsd: undefined } : all;
  };
  const total = corrected(record.total);
  // A `retry` in between has wiped what was assumed.
  const usd = Math.max(budgeted(cost), sum(record.tally.usd, budgeted(cost) - unbilled.usd) ?? 0);
  const totals = { total, tally: { ...record.tally, usd } };
  if (!isEnded(record)) return { ...record, ...totals, chain: { ...record.chain, question } };
  const { ending } = record;
  if (!ending) return undefined;
  const paid = { agent, cost: corrected(ending.cost) };
  const chain = record.state === 'review' && { chain: { ...record.chain, ...paid } };
  return { ...record, ...totals, ...chain, ending: { ...ending, ...paid, question } };
}

/** The comment that asks a question. */
export function questionComment(text: string, key: string, words = ''): string {
  return marked('question', key, [
    ...(changedNothing({ text })
      ? [`**${NO_CHANGE}**`, verbatim(clip(words, MAX_SUMMARY))]
      : ['**The agent has a question.**', verbatim(text)]),
    `Reply here and an agent will go on. Only a collaborator's reply counts. Until then the issue has ${code(PARKED_LABEL)}.`,
  ]);
}

/** What an agent has asked. The words of one that changed nothing are only in its comment. */
export function askedIn({ text, comment }: Question, comments: Remark[]): string {
  const body = changedNothing({ text }) ? comments.find(({ id }) => id === comment)?.body : undefined;
  const words = /^(`{3,})text\r?\n([^]*)\n\1/m.exec(body ?? '')?.[2];
  return words ? `${text}\n\n${words}` : text;
}

/** The comment on an issue that is parked with no question. */
export function lastWordsComment(words: string, key: string): string {
  return marked('words', key, [
    "**The issue is parked. These were the agent's last words.**",
    verbatim(clip(words, MAX_SUMMARY)),
  ]);
}

/** Whether a remark is its author's own words, and not hidden. */
export const isOwnWords = ({ body, hidden }: Remark) => !hidden && !isOurs(body);

export const isByPerson = (remark: Remark) => remark.author?.bot === false && isOwnWords(remark);

/** The comments that follow a question, among some that are given oldest first. */
export function remarksAfter({ comment, at }: Question, remarks: Remark[]): Remark[] {
  // Times are in whole seconds, so they decide only if the question's own comment is not there.
  const place = remarks.findIndex(({ id }) => id === comment);
  return place < 0 ? remarks.filter((remark) => remark.at > at) : remarks.slice(place + 1);
}
