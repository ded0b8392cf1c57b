/** Comments that follow from a record. What they tell of has happened, so one that cannot be posted only warns. */
import type { Reply } from '../../protocol/chain/reply.js';
import type { Remark } from '../../protocol/chain/requests.js';
import { nameOf } from '../../protocol/target.js';
import { type Context, warning } from '../context.js';

export function postOrWarn(
  context: Context,
  on: number,
  body: string,
): Promise<Pick<Remark, 'id'> | undefined> {
  return context.feedback
    .postOnce(on, body)
    .catch(warning(context, `A comment on ${nameOf(on)} was not posted.`));
}

/** Only the writer of a record replies for it. One that `isRepeat` may have replied already. */
export async function sendReply(
  context: Context,
  { pull, body, reviewers }: Reply,
  isRepeat: boolean,
): Promise<void> {
  if (isRepeat) await postOrWarn(context, pull, body);
  else
    await context.feedback
      .postNew(pull, body)
      .catch(warning(context, `The reply on ${nameOf(pull)} was not posted.`));
  if (reviewers)
    await context.pulls
      .askToReview(pull, reviewers)
      .catch(warning(context, 'The reviewers were not asked again.'));
}
