import { branchFor } from '../chain/branch.js';
import type { Caller } from '../holding/authority.js';
import { DEFAULTS, type GivenSettings, type Settings } from '../settings.js';
import type { Target } from '../target.js';
import { labelsMatching } from '../text.js';
import type { View } from '../view.js';
import { freeRecord, isHeld, type Policy } from './record.js';

/** Lays settings over a policy. The label is not among them: it never changes under a held claim. */
export function amended(policy: Policy, given: GivenSettings, target: Target): Policy {
  return {
    label: policy.label,
    branch:
      given.branch === undefined || policy.keepsBranch ? policy.branch : branchFor(given.branch, target),
    keepsBranch: policy.keepsBranch,
    capMs: given['session-cap'] ?? policy.capMs,
    stale: given.stale ?? policy.stale,
    maxFailures: given['max-failures'] ?? policy.maxFailures,
    continuations: given.continuations ?? policy.continuations,
    deadlineMs: given['chain-deadline'] ?? policy.deadlineMs,
    budgetUsd: given['chain-budget'] ?? policy.budgetUsd,
    wake: given.wake ?? policy.wake,
    base: given.base ?? policy.base,
    pool: given.pool ?? policy.pool,
    assumedUsd: given['assumed-cost'] ?? policy.assumedUsd,
    skipLabels: given['skip-labels'] ?? policy.skipLabels,
    issueUsd: given['issue-budget'] ?? policy.issueUsd,
    dailyUsd: given['daily-budget'] ?? policy.dailyUsd,
    proofMs: policy.proofMs,
  };
}

/**
 * The policy of a new chain. One that takes over a review keeps the label that the review has. A rework keeps
 * to its pull request's branch, and a chain that follows a question keeps to the branch of the one that asked.
 */
export function policyFor({ target, entry }: View, settings: Settings, pullBranch?: string): Policy {
  const last = freeRecord(entry)?.ending;
  const kept = pullBranch ?? (last?.question && last.branch);
  const place = kept === undefined ? { branch: settings.branch } : { branch: kept, keepsBranch: true };
  const { stale, 'session-cap': capMs, 'max-failures': maxFailures } = settings;
  const label = isHeld(entry) ? entry.record.policy.label : settings.label;
  const policy = amended({ label, ...place, stale, capMs, maxFailures }, settings, target);
  return policy.skipLabels?.join() === DEFAULTS['skip-labels'].join()
    ? { ...policy, skipLabels: undefined }
    : policy;
}

/** The policy with the proof of life that its taker promises. A taker that promises none keeps what the claim has. */
export function withProof(policy: Policy, { proofFor }: Caller): Policy {
  return proofFor ? { ...policy, proofMs: proofFor(policy.capMs) } : policy;
}

/** The issue's labels that are skip labels under a policy. */
export function skipLabelsOn({ issue }: View, { skipLabels = DEFAULTS['skip-labels'] }: Policy): string[] {
  return labelsMatching(skipLabels, issue?.labels ?? []);
}
