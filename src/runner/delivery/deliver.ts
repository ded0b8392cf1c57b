import type { Context } from '../../claims/context.js';
import { pickFootprint } from '../../claims/read/fact-loader.js';
import { poll } from '../../claims/waiting.js';
import {
  type Delivery,
  existingPull,
  pullText,
  type StandIn,
  standInProblem,
} from '../../protocol/chain/delivery.js';
import { linkedOpenPulls } from '../../protocol/chain/footprint.js';
import { HeldError, messageOf, RefusedError } from '../../protocol/errors.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { shownBy } from '../../protocol/lag.js';
import { isIssue, type Target } from '../../protocol/target.js';
import { markdown } from '../../protocol/text.js';
import { isClosed, type Pull } from '../../protocol/view.js';
import { branchNamesOf } from './checkout.js';
import { push, type Pushed, targetIn } from './push.js';
import type { Workspace } from './workspace.js';

export interface DeliverInput {
  /** With none, it is found as for `push`. */
  target?: Target;
  caller: Claimant;
  workspace: Workspace;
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

/** Finds the pull request that the work has already, or else opens one. */
async function propose(context: Context, pushed: Pushed, input: DeliverInput): Promise<Pull | undefined> {
  const { target, record, seen, branch, twins, after: head } = pushed;
  const linked = linkedOpenPulls(seen).find((pull) => pull.branch === branch);
  if (linked) return linked;
  const checkedOut = await input.workspace.currentBranch();
  const find = async () =>
    existingPull(record, await pullsAround(context, pushed, checkedOut), { head, checkedOut });
  // GitHub refuses a second pull request from one branch, but not one from another branch that the agent pushed.
  const found = await poll(context, find, (one, began) =>
    !one && twins.length > 0 ? shownBy('pulls', began) : undefined,
  );

  const { base, defaultBranch } = await branchNamesOf(context, record.policy);
  const text = pullText(target, seen.issue);
  const pull = found?.pull ?? (await context.pulls.open({ branch, base, ...text }));
  if (pull?.state !== 'open' || found?.own === false) {
    if (pull) context.log.info(`No pull request was opened, since #${pull.number} is ${pull.state} already.`);
    return pull;
  }
  // The chain's own pull request from another branch must not lack the work. Its login alone may also be a person's.
  if (pull.branch !== branch && pull.head !== head) {
    const isKnown =
      twins.includes(pull.branch) || pull.branch === checkedOut || pull.number === record.chain.pull;
    if (isKnown && !pull.fork && pull.branch !== defaultBranch)
      await push(context, { ...input, target, branch: pull.branch });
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
  return pull;
}

/** Says what a person must do with a stand-in. An open pull request of the chain's is told too, lest it pass for finished. */
async function explain(
  context: Context,
  pushed: Pushed,
  standIn: StandIn,
  workspace: Workspace,
): Promise<string> {
  let pull: Pull | undefined;
  try {
    const checkedOut = await workspace.currentBranch();
    const pulls = await pullsAround(context, pushed, checkedOut);
    const found = existingPull(pushed.record, pulls, { head: undefined, checkedOut });
    pull = found?.own ? found.pull : undefined;
    if (pull && pushed.before === undefined)
      await context.feedback.postOnce(pull.number, markdown(standInProblem(pushed.branch, standIn, pull)));
  } catch (error) {
    // The work is saved, and the issue must be parked whatever else fails.
    context.log.warn(messageOf(error));
  }
  return standInProblem(pushed.branch, standIn, pull);
}

/**
 * Commits what is left, pushes it through the fence and, after a success, sees to it that one pull request
 * closes the issue. Hand the result to `finish` as `delivery`. It costs four API requests, and a repeat is harmless.
 *
 * What GitHub refuses comes back as `problem`, so that the run can still be ended. A caller that has lost the
 * claim gets `HeldError` if it has work to push, and undefined if it has none, as after an earlier delivery.
 * `UnclearError` means that GitHub could not be reached. The work always stays in the workspace.
 */
export async function deliver(context: Context, input: DeliverInput): Promise<Delivery | undefined> {
  const { caller, workspace, success, except } = input;
  let delivery: Delivery | undefined;
  try {
    const target = input.target ?? (await targetIn(context, input));
    delivery = { target };
    const pushed = await push(context, {
      target,
      caller,
      workspace,
      leftovers: { except },
      mayStandIn: true,
    });
    const { branch, after: head, record, seen } = pushed;
    delivery = { target, oid: pushed.oid };
    if (pushed.hasCommits) delivery = { ...delivery, branch, head };
    const uncommitted = pushed.uncommitted && `The last edits could not be committed: ${pushed.uncommitted}`;
    if (pushed.standIn) {
      const problems = [await explain(context, pushed, pushed.standIn, workspace), uncommitted];
      return { ...delivery, problem: problems.filter(Boolean).join(' '), needsPerson: 'workflows' };
    }
    if (uncommitted) return { ...delivery, problem: uncommitted };
    if (pushed.conflict)
      return {
        ...delivery,
        problem: `The work conflicts with new commits on ${record.policy.branch}, so it is on ${branch}.`,
      };
    const { base } = await branchNamesOf(context, record.policy);
    if (!success || !pushed.hasCommits || isClosed(seen) || branch === base) return delivery;
    return { ...delivery, pull: await propose(context, pushed, input) };
  } catch (error) {
    if (error instanceof HeldError && !(await workspace.hasUnpushed(except))) return undefined;
    if (!(error instanceof RefusedError) || !delivery) throw error;
    if (delivery.branch)
      return { ...delivery, problem: `The work is on ${delivery.branch}. ${error.message}` };
    const needsPerson = (await workspace.hasUnpushed(except)) ? 'unpushed' : undefined;
    return { ...delivery, problem: `The work was not pushed. ${error.message}`, needsPerson };
  }
}
