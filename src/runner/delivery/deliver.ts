import type { Context } from '../../claims/context.js';
import type { Delivery } from '../../protocol/chain/delivery.js';
import type { Account } from '../../protocol/chain/proposal.js';
import { HeldError, RefusedError } from '../../protocol/errors.js';
import type { Target } from '../../protocol/target.js';
import { commitMessage } from './offer.js';
import { propose, type ProposeInput } from './propose.js';
import { targetIn } from './push.js';
import { save, type Saved } from './save.js';
import type { WorkingCopy } from './workspace.js';

export interface DeliverInput extends ProposeInput {
  /** With none, it is found as for `push`. */
  target?: Target;
  copy: Pick<WorkingCopy, 'open' | 'currentBranch' | 'hasUnpushed'>;
  /** The leftovers are committed under it. */
  account?: Account;
  /** Files that are no part of the work, such as the execution file. */
  except?: string[];
}

/**
 * Commits what is left, pushes it through the gate and the fence and, after a success, sees to it that one pull request
 * closes the issue. Hand the result to `finish` as `delivery`. A repeat is harmless.
 *
 * What GitHub refuses comes back as `problem`, so that the run can still be ended. A caller that has lost the
 * claim gets `HeldError` if it has work to push, and undefined if it has none, as after an earlier delivery.
 * `UnclearError` means that GitHub could not be reached. The work always stays in the workspace.
 */
export async function deliver(context: Context, input: DeliverInput): Promise<Delivery | undefined> {
  const { copy, except } = input;
  let { target } = input;
  let saved: Saved | undefined;
  try {
    target ??= await targetIn(context, input);
    saved = await save(context, {
      ...input,
      target,
      leftovers: { message: await commitMessage(target, input.account), except },
      detours: ['conflict', 'workflows', 'branch'],
    });
    if (saved.delivery.remark) context.log.warn(saved.delivery.remark);
    return await propose(context, saved, input);
  } catch (error) {
    if (error instanceof HeldError && !(await copy.hasUnpushed(except))) return undefined;
    if (!(error instanceof RefusedError) || target === undefined) throw error;
    const branch = saved?.delivery.branch;
    if (saved && branch) return { ...saved.delivery, problem: `The work is on ${branch}. ${error.message}` };
    const stop = (await copy.hasUnpushed(except)) ? ({ cause: 'unpushed' } as const) : undefined;
    return { target, problem: `The work was not pushed. ${error.message}`, stop };
  }
}
