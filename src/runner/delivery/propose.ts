import type { Context } from '../../claims/context.js';
import { pickFootprint } from '../../claims/read/fact-loader.js';
import { poll } from '../../claims/waiting.js';
import { postOrWarn } from '../../claims/write/comments.js';
import { type Delivery, existingPull } from '../../protocol/chain/delivery.js';
import { linkedOpenPulls } from '../../protocol/chain/footprint.js';
import { heldComment, isOurDraft, type Proposal } from '../../protocol/chain/proposal.js';
import { DeniedError, RefusedError } from '../../protocol/errors.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { shownBy } from '../../protocol/lag.js';
import { isIssue } from '../../protocol/target.js';
import { isClosed, type Pull } from '../../protocol/view.js';
import { branchNamesOf } from './checkout.js';
import { type Offer, offerOf } from './offer.js';
import { push, type Pushed } from './push.js';
import type { Saved } from './save.js';
import type { WorkingCopy } from './workspace.js';

export interface ProposeInput {
  caller: Claimant;
  copy: Pick<WorkingCopy, 'open' | 'currentBranch'>;
  /** The run went well, and so its work gets a pull request. Without this it is only pushed. */
  proposal?: Proposal;
  /** The caller can still run the check, should the push make a commit that the check has not seen. */
  mayCheck?: boolean;
}

/** The work is saved and has its pull request, so what GitHub refuses beyond that does not fail the delivery. */
const warnIfRefused = (context: Context) => (error: unknown) => {
  if (!(error instanceof RefusedError)) throw error;
  context.log.warn(error.message);
};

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
  input: ProposeInput,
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
  if (isIssue(target) && !pull.closes)
    await context.pulls.link(pull.number, target).catch(warnIfRefused(context));
}

/**
 * Makes our own draft ready if the work now is. Any other pull request that is open is told in a comment, so that a
 * person's edits stay. It gives the pull request as it then is, and what it is to be told.
 */
async function update({ pulls }: Context, { record }: Pushed, pull: Pull, offer: Offer) {
  const { text, account, draftCause } = offer;
  const { draft, rework, startedAt } = record.chain;
  const onPull = { number: pull.number, account, isUnready: draftCause && true };
  const mayBeOurs = pull.draft && pull.number === draft && !draftCause;
  if (!mayBeOurs && (account === undefined || rework || pull.createdAt < startedAt)) return { pull, onPull };
  const { body, draftId } = await pulls.read(pull.number);
  // An earlier try at this delivery may have written it.
  const isWritten = body === text.body;
  if (!mayBeOurs || !(isWritten || isOurDraft(body))) return { pull, onPull: isWritten ? undefined : onPull };
  await pulls.makeReady(pull.number, text, draftId);
  return { pull: { ...pull, draft: false }, onPull: rework && onPull };
}

/** A delivery whose pull request is to be opened after the pool's rest. No record holds its text, so a comment does. */
async function postponed(
  context: Context,
  delivery: Delivery,
  branch: string,
  offer: Offer,
): Promise<Delivery> {
  const { target, undelivered } = delivery;
  const held = isIssue(target) ? await postOrWarn(context, target, heldComment(offer.text)) : undefined;
  const isDraft = offer.draftCause && true;
  return { ...delivery, undelivered: { ...undelivered, branch, next: 'review', comment: held?.id, isDraft } };
}

/** What follows a push: the pull request is opened, completed, warned, or found to have been closed. */
export async function propose(context: Context, saved: Saved, input: ProposeInput): Promise<Delivery> {
  const { delivery, pushed } = saved;
  const { record, seen, branch, before, after, workspace } = pushed;
  const { proposal } = input;
  const { base } = await branchNamesOf(context, record.policy);
  const { problem, stop, undelivered } = delivery;
  const changed = proposal && pushed.hasCommits && after ? await workspace.changedFiles(after) : [];
  const isDone = changed.length > 0 && !isClosed(seen) && branch !== base;
  const mayHavePull = isDone || stop !== undefined || before !== undefined || record.chain.pull !== undefined;
  const finding = mayHavePull ? findPull(context, pushed, await input.copy.currentBranch()) : undefined;
  // Only the opening of a pull request depends on the answer.
  const found = await (isDone && !problem ? finding : finding?.catch(() => undefined));
  if (found?.own && found.pull.state === 'closed')
    return { ...delivery, stop: { cause: 'pull-closed', pull: found.pull.number }, undelivered: undefined };
  const offer =
    isDone && proposal && after
      ? await offerOf(context, saved, { ...proposal, head: after, changed })
      : undefined;
  if (problem !== undefined || stop) {
    const onPull = found?.own && found.pull.state === 'open' ? { number: found.pull.number } : undefined;
    const isOwed = offer && undelivered?.next === 'agent' && !record.chain.rework;
    return { ...(isOwed ? await postponed(context, delivery, branch, offer) : delivery), onPull };
  }
  if (!offer) return { ...delivery, unchanged: proposal && changed.length === 0 };
  const { text, draftCause } = offer;
  if (draftCause === 'unchecked' && input.mayCheck) return { ...delivery, awaitsCheck: true };
  if (found && (found.pull.state !== 'open' || !found.own)) {
    context.log.info(
      `No pull request was opened, since #${found.pull.number} is ${found.pull.state} already.`,
    );
    return { ...delivery, pull: found.pull };
  }

  let pull: Pull | undefined;
  try {
    pull = found?.pull ?? (await context.pulls.open({ branch, base, ...text, isDraft: draftCause && true }));
  } catch (error) {
    // A token that may not open this pull request may open no other.
    if (!(error instanceof DeniedError)) throw error;
    const refused = {
      problem: `The work is on ${branch}. ${error.message}`,
      stop: draftCause && { cause: draftCause },
    };
    return postponed(context, { ...delivery, ...refused }, branch, offer);
  }
  let onPull: Delivery['onPull'];
  if (pull && !pull.isNew) {
    await complete(context, pushed, pull, input);
    ({ pull, onPull } = await update(context, pushed, pull, offer));
  }
  const draft = draftCause &&
    pull?.draft && { isDraft: true, stop: { cause: draftCause, pull: pull.number } };
  return { ...delivery, pull, onPull, ...draft };
}
