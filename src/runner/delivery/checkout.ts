import type { Context } from '../../claims/context.js';
import type { Policy } from '../../protocol/record/record.js';
import type { Claim } from '../../protocol/view.js';
import type { BranchNames, CheckedOut, Workspace } from './workspace.js';

export async function branchNamesOf({ board }: Context, { branch, base }: Policy): Promise<BranchNames> {
  const { defaultBranch, defaultHead } = await board.repository();
  return { branch, base: base ?? defaultBranch, defaultBranch, defaultHead };
}

/**
 * Puts a working tree on a claim's branch as the remote has it, or starts that from the base. A branch whose
 * pull request has merged starts afresh, and local commits that were never pushed are kept. It writes nothing
 * to GitHub. On the context that made the claim it costs one request, or none if the branch is new.
 */
export async function checkout(
  context: Context,
  {
    claim: { target, record },
    workspace,
    carries,
  }: { claim: Claim; workspace: Workspace; carries?: boolean },
): Promise<CheckedOut> {
  const { branch } = record.policy;
  const mergedHeads = async () => {
    // Its pull request was open at the claim.
    if (record.chain.rework) return [];
    const [work] = await context.branches.footprints([{ target, branch }]);
    const merged = work?.pulls.filter(
      (pull) => pull.state === 'merged' && !pull.fork && pull.branch === branch,
    );
    return merged?.map(({ head }) => head) ?? [];
  };
  return workspace.checkOut(await branchNamesOf(context, record.policy), mergedHeads, { carries });
}
