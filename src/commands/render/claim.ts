import { type Cost, runOf } from '../../protocol/record/record.js';
import { isIssue, type Target } from '../../protocol/target.js';
import type { Claim } from '../../protocol/view.js';

export function targetJson(target: Target): { issue: number } | { key: string } {
  return isIssue(target) ? { issue: target } : { key: target };
}

/** A cost that no run has reported is null, and never zero. */
export function costJson({ usd, unpricedRuns, assumedUsd, tokens }: Cost) {
  return { costUsd: usd ?? null, unpricedRuns, assumedUsd, tokens };
}

/** What an agent needs to know about its claim. */
export function claimJson({ target, record }: Claim) {
  return {
    ...targetJson(target),
    state: record.state,
    session: record.session,
    branch: record.policy.branch,
    resumed: record.chain.continuation > 0,
    continuation: record.chain.continuation,
    agentSessionId: record.chain.agent?.id,
    pullRequest: record.chain.pull,
    rework: record.chain.rework?.cause,
    budgetUsd: record.chain.leftUsd,
    runUrl: runOf(record)?.url,
  };
}

/** The same as environment variables. Each is always set, so that none lingers from an earlier claim. */
export function claimVariables(claim: Claim) {
  const { target } = claim;
  const { session, branch, resumed, continuation, agentSessionId = '', budgetUsd } = claimJson(claim);
  return {
    CLAIM_SESSION: session,
    CLAIM_ISSUE: isIssue(target) ? String(target) : '',
    CLAIM_KEY: isIssue(target) ? '' : target,
    CLAIM_BRANCH: branch,
    CLAIM_RESUMED: String(resumed),
    CLAIM_CONTINUATION: String(continuation),
    CLAIM_AGENT_SESSION_ID: agentSessionId,
    CLAIM_PULL_REQUEST: String(claim.record.chain.pull ?? ''),
    CLAIM_REWORK: claim.record.chain.rework?.cause ?? '',
    CLAIM_BUDGET: budgetUsd?.toFixed(2) ?? '',
  };
}
