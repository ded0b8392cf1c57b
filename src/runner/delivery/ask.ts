import type { Context } from '../../claims/context.js';
import { finish } from '../../claims/operations/finish.js';
import { observe } from '../../claims/read/observe.js';
import { claimsAtWork, unbilledOf } from '../../claims/session.js';
import { KEYS_CANNOT_ASK } from '../../protocol/chain/question.js';
import { HeldError, UsageError } from '../../protocol/errors.js';
import { activeEntry, type Claimant } from '../../protocol/holding/authority.js';
import { isIssue, nameOf, type Target } from '../../protocol/target.js';
import { commitMessage } from './offer.js';
import { save } from './save.js';
import type { WorkingCopy } from './workspace.js';

export interface AskInput {
  /** With none, it is the one claim that the session is at work on. */
  target?: Target;
  caller: Claimant;
  question: string;
  /** Opens the caller's checkout, if it has one and that is on this branch. */
  checkoutOn?: (branch: string) => Promise<WorkingCopy | undefined>;
}

export interface Asked {
  issue: number;
  /** False for a repeat. */
  changed: boolean;
  /** The branch that the checkout's work was pushed to. */
  savedTo?: string;
}

async function targetOf(context: Context, caller: Claimant): Promise<Target> {
  const { active: held } = await claimsAtWork(context, caller);
  const targets = held.length > 0 ? held.map(({ target }) => target) : await unbilledOf(context, caller);
  const [only, another] = targets;
  if (only === undefined)
    throw new HeldError(`Session ${caller.session} holds no claim, so nothing was asked. Check the session.`);
  if (another === undefined) return only;
  throw new UsageError(
    `Session ${caller.session} holds ${targets.map(nameOf).join(', ')}. Name the one that the question is about.`,
  );
}

/**
 * Saves the checkout's work, posts a question, parks the issue uncounted, and releases it. If the work cannot
 * be pushed, it throws and keeps the claim. It throws `HeldError` if the claim is not the caller's.
 */
export async function ask(context: Context, input: AskInput): Promise<Asked> {
  const { caller, question, checkoutOn } = input;
  const target = input.target ?? (await targetOf(context, caller));
  if (!isIssue(target)) throw new UsageError(KEYS_CANNOT_ASK);

  const own = checkoutOn && activeEntry(await observe(context, target, { holder: caller }), caller);
  const copy = own && (await checkoutOn(own.record.policy.branch));
  const leftovers = { message: await commitMessage(target) };
  const saved = copy && (await save(context, { target, caller, copy, leftovers, detours: ['conflict'] }));
  const delivery = saved?.delivery;
  for (const words of [delivery?.problem, delivery?.remark]) if (words) context.log.warn(words);

  const [finished] = await finish(context, { target, caller, question, stillRunning: true, delivery });
  if (!finished?.asked)
    throw new HeldError(`Nothing was asked on ${nameOf(target)}: ${finished?.why ?? 'it is not claimed'}.`);
  return {
    issue: target,
    changed: finished.changed,
    savedTo: delivery?.branch,
  };
}
