import type { Context } from '../../claims/context.js';
import { pickFootprint } from '../../claims/read/fact-loader.js';
import { poll } from '../../claims/waiting.js';
import { type Delivery, existingPull, pullText } from '../../protocol/chain/delivery.js';
import { linkedOpenPulls } from '../../protocol/chain/footprint.js';
import { DeniedError, HeldError, messageOf, RefusedError } from '../../protocol/errors.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { shownBy } from '../../protocol/lag.js';
import { isIssue, type Target } from '../../protocol/target.js';
import { markdown } from '../../protocol/text.js';
import { isClosed, type Pull } from '../../protocol/view.js';
import { branchNamesOf } from './checkout.js';
import { push, type Pushed, targetIn } from './push.js';
import { save, type Saved } from './save.js';
import type { WorkingCopy } from './workspace.js';

export interface DeliverInput {
  /** With none, it is found as for `push`. */
  target?: Target;
  caller: Claimant;
  copy: Pick<WorkingCopy, 'open' | 'currentBranch' | 'hasUnpushed'>;
  /** The work is done, and so gets a pull request. Otherwise it is only pushed. */
  success: boolean;
  /** Files that are no part of the work, such as the execution file. */
  except?: string[];
}

/** The target's pull requests, and any that the chain has opened from the branch that is checked out. */
async function pullsAround(context: Context, { seen, record }: Pushed, checkedOut?: string): Promise<Pull[]> {
  const { branch } = record.policy;
  const request = { target: seen.target, branch, pull: record.chain.pull };
  const [offered = { branches: [], pulls: [] }] = await context.branches.footprints([request]);
  const { pulls } = await pickFootprint(context, seen, offered);
  const unnamed = offered.pulls.filter(
    (pull) =>
      pull.number === record.chain.pull ||
      (!pull.fork && pull.branch === checkedOut && pull.createdAt >= record.chain.startedAt),
  );
  return [...pulls, ...unnamed];
}

/** The pull request that the work has already, or that leaves no room for another. */
async function findPull(context: Context, pushed: Pushed, checkedOut: string | undefined) {
  const { record, seen, branch, twins, after: head } = pushed;
  const linked = linkedOpenPulls(seen).find((pull) => pull.branch === branch);
  if (linked) return { pull: { ...linked, closes: true }, own: true };
  const find = async () =>
    existingPull(record, await pullsAround(context, pushed, checkedOut), { head, checkedOut });
  // GitHub refuses a second pull request from one branch, but not one from another branch that the agent pushed.
  return poll(context, find, (one, began) =>
    !one && twins.length > 0 ? shownBy('pulls', began) : undefined,
  );
}

/** Sees to it that the chain's open pull request has the work, and closes the issue. */
async function complete(
  context: Context,
  { target, record, branch, twins, after: head }: Pushed,
  pull: Pull,
  input: DeliverInput,
): Promise<void> {
  const { defaultBranch } = await context.board.repository();
  // The chain's own pull request from another branch must not lack the work. Its login alone may also be a person's.
  if (head && pull.branch !== branch && pull.head !== head) {
    const isKnown =
      twins.includes(pull.branch) ||
      pull.branch === (await input.copy.currentBranch()) ||
      pull.number === record.chain.pull;
    if (isKnown && !pull.fork && pull.branch !== defaultBranch)
      await push(context, { ...input, target, part: { work: head, to: { branch: pull.branch } } });
    else
      context.log.warn(
        `Pull request #${pull.number} is from ${pull.branch}, and may lack the work on ${branch}.`,
      );
  }
  if (isIssue(target) && !pull.closes) {
    await context.pulls.link(pull.number, target).catch((error: unknown) => {
      if (!(error instanceof RefusedError)) throw error;
      context.log.warn(error.message);
    });
  }
}

/** Tells the chain's open pull request that it lacks the work, lest it pass for finished. */
async function warnOn(context: Context, pull: Pull, problem: string): Promise<void> {
  const words = markdown(`This pull request lacks the latest work. ${problem}`);
  // The work is saved, and the issue must be parked whatever else fails.
  await context.feedback
    .postOnce(pull.number, words)
    .catch((error: unknown) => context.log.warn(messageOf(error)));
}

/** What follows a push: the pull request is opened, completed, warned, or found to have been closed. */
async function propose(
  context: Context,
  { delivery, pushed }: Saved,
  input: DeliverInput,
): Promise<Delivery> {
  const { target, record, seen, branch, before, after, workspace } = pushed;
  const { base } = await branchNamesOf(context, record.policy);
  const { problem, stop, undelivered } = delivery;
  const isDone =
    input.success &&
    pushed.hasCommits &&
    !isClosed(seen) &&
    branch !== base &&
    after !== undefined &&
    (await workspace.differsFromBase(after));
  const mayHavePull = isDone || stop !== undefined || before !== undefined || record.chain.pull !== undefined;
  const finding = mayHavePull ? findPull(context, pushed, await input.copy.currentBranch()) : undefined;
  // Only the opening of a pull request depends on the answer.
  const found = await (isDone && !problem ? finding : finding?.catch(() => undefined));
  if (found?.own && found.pull.state === 'closed')
    return { ...delivery, stop: { cause: 'pull-closed', pull: found.pull.number }, undelivered: undefined };
  if (problem !== undefined || stop) {
    if (problem !== undefined && stop && found?.own && found.pull.state === 'open')
      await warnOn(context, found.pull, problem);
    const isReady = isDone && undelivered?.next === 'agent';
    return isReady ? { ...delivery, undelivered: { ...undelivered, next: 'review' } } : delivery;
  }
  if (!isDone) return delivery;

  const pull =
    found?.pull ??
    (await context.pulls.open({ branch, base, ...pullText(target, seen.issue, delivery.remark) }));
  if (pull?.state === 'open' && found?.own !== false) await complete(context, pushed, pull, input);
  else if (pull)
    context.log.info(`No pull request was opened, since #${pull.number} is ${pull.state} already.`);
  return { ...delivery, pull };
}

/**
 * Commits what is left, pushes it through the gate and the fence and, after a success, sees to it that one pull request
 * closes the issue. Hand the result to `finish` as `delivery`. It costs four API requests, and a repeat is harmless.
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
      leftovers: { except },
      detours: ['conflict', 'workflows', 'branch'],
    });
    if (saved.delivery.remark) context.log.warn(saved.delivery.remark);
    return await propose(context, saved, input);
  } catch (error) {
    if (error instanceof HeldError && !(await copy.hasUnpushed(except))) return undefined;
    if (!(error instanceof RefusedError) || target === undefined) throw error;
    const branch = saved?.delivery.branch;
    if (saved && branch) {
      // A token that may not open this pull request may open no other.
      const undelivered = error instanceof DeniedError ? ({ branch, next: 'review' } as const) : undefined;
      return { ...saved.delivery, problem: `The work is on ${branch}. ${error.message}`, undelivered };
    }
    const stop = (await copy.hasUnpushed(except)) ? ({ cause: 'unpushed' } as const) : undefined;
    return { target, problem: `The work was not pushed. ${error.message}`, stop };
  }
}
