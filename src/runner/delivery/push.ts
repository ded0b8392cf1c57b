import type { Context } from '../../claims/context.js';
import type { Seen } from '../../claims/ports.js';
import { requireAtWork } from '../../claims/session.js';
import { renewal } from '../../claims/operations/renew.js';
import { transact, type Decide } from '../../claims/write/transact.js';
import { sideBranch } from '../../protocol/chain/delivery.js';
import { messageOf, RefusedError, UsageError } from '../../protocol/errors.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import type { HeldRecord } from '../../protocol/record/record.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { shellWord } from '../../protocol/text.js';
import { branchNamesOf } from './checkout.js';
import { Fence } from './fence.js';
import type { BranchNames, Outgoing, Workspace } from './workspace.js';

export interface PushInput {
  /** With none, it is the claim that the session is at work on or, of several, the one whose branch is checked out. */
  target?: Target;
  caller: Claimant;
  workspace: Workspace;
  /**
   * The agent has stopped, so whatever it left is committed first, but for the files in `except`.
   * Work that conflicts with newer commits on the branch then goes to a branch of its own, in place of an error.
   */
  leftovers?: { except?: string[] };
  /** If the token may not push its workflow files, a stand-in for the work goes to a branch of its own. */
  mayStandIn?: boolean;
  /** Another branch than the claim's. */
  branch?: string;
}

export interface Pushed extends Outgoing {
  target: Target;
  record: HeldRecord;
  /** The target as it was read for the push. */
  seen: Seen;
  /** The commit of the new record, which a read of its ref may not show yet. */
  oid?: string;
  /** Why the leftovers could not be committed. The commits before them are pushed all the same. */
  uncommitted?: string;
}

/** The claim that a command with no target means. */
export async function targetIn(
  context: Context,
  { caller, workspace }: Pick<PushInput, 'caller' | 'workspace'>,
): Promise<Target> {
  const claims = await requireAtWork(context, caller);
  const current = await workspace.currentBranch();
  const [only, another] = claims.filter(
    ({ record }) => claims.length === 1 || record.policy.branch === current,
  );
  if (only && !another) return only.target;
  const names = claims.map(({ target }) => nameOf(target)).join(', ');
  throw new UsageError(`Session ${caller.session} holds ${names}. Name the one that this checkout is for.`);
}

async function plan(names: BranchNames, { workspace, leftovers }: PushInput): Promise<Outgoing> {
  const outgoing = await workspace.outgoing(names);
  const { conflict, before = '', after = '' } = outgoing;
  if (!conflict) return outgoing;
  if (!leftovers) {
    throw new RefusedError(
      `${names.branch} has new commits that could not be merged into this checkout, so nothing was pushed. Commit your edits, run git merge ${shellWord(before)}, and push again.`,
    );
  }
  return {
    ...(await workspace.outgoing({ ...names, branch: sideBranch(names.branch, after) })),
    conflict,
  };
}

/**
 * The fenced push: moves the claim's branch to the workspace's `HEAD` and renews the claim, both or neither.
 * A branch with no commits of its own is not created. It costs two API requests, or four if the branch stays.
 *
 * It throws `HeldError` if the claim is not the caller's, `RefusedError` if GitHub refuses the commits, and
 * `UnclearError` if GitHub cannot be reached. The work then stays in the workspace, and a repeat is harmless.
 */
export async function push(context: Context, input: PushInput): Promise<Pushed> {
  const { caller, workspace, leftovers } = input;
  const target = input.target ?? (await targetIn(context, input));
  let uncommitted: string | undefined;
  const fence = new Fence(context, workspace, {
    ...input,
    target,
    names(record) {
      const { policy } = record as HeldRecord;
      return branchNamesOf(context, { ...policy, branch: input.branch ?? policy.branch });
    },
    async outgoing(names) {
      const committing = leftovers && workspace.commitAll(`Work on ${nameOf(target)}`, leftovers.except);
      uncommitted = await committing?.then(() => undefined, messageOf);
      return plan(names, input);
    },
  });
  const decide: Decide<HeldRecord> = async (seen, facts) => {
    const record = await renewal(context, seen, facts, { caller, event: 'renew' });
    return { result: record, write: record, quiet: true };
  };
  try {
    const { result: record, seen } = await transact(context, target, decide, {
      holder: caller,
      writer: fence,
    });
    const { outgoing } = fence;
    await workspace.track(outgoing.branch, outgoing.after);
    return { ...outgoing, target, record, seen, oid: seen.entry?.oid, uncommitted };
  } finally {
    await fence.close();
  }
}
