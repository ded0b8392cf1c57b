import { questionComment, questionIn } from '../../protocol/chain/question.js';
import type { Release } from '../../protocol/chain/step.js';
import { RefusedError } from '../../protocol/errors.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { readable, type HeldRecord } from '../../protocol/record/record.js';
import { commandFor, isIssue, nameOf, type Target } from '../../protocol/target.js';
import type { Context } from '../context.js';

/**
 * Posts the question of a release, and gives the release with the comment in it. The comment goes first,
 * since an issue that was parked with no question on it would wait for ever. A repeat posts nothing.
 */
export async function withQuestionPosted(
  context: Context,
  target: Target,
  { chain }: HeldRecord,
  step: Release,
): Promise<Release> {
  const { question, reason } = step;
  if (!question || !isIssue(target)) return step;
  const body = questionComment(question.text, String(chain.startedAt));
  try {
    const { id, at } = await context.feedback.postOnce(target, body, (posted) => posted.trim() === body);
    return { ...step, question: { ...question, comment: id, at } };
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    context.log.warn(
      `The question is not on ${nameOf(target)}, but ${commandFor('status', target)} shows it. ${error.message}`,
    );
    return { ...step, reason: { ...reason, detail: question.text } };
  }
}

/** The targets that a session has given up by asking, and whose run has yet to say what it cost. */
export async function unbilledOf(context: Context, { session }: Claimant): Promise<Target[]> {
  return [...(await context.fleet.records())].flatMap(([target, entry]) => {
    const question = questionIn(readable(entry));
    return question?.session === session && question.unbilled ? [target] : [];
  });
}
