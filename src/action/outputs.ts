import { exportVariable, setOutput } from '@actions/core';
import type { Result } from '../commands/command.js';
import { claimVariables } from '../commands/render/claim.js';
import { isIssue } from '../protocol/target.js';

/** Every output with its description. `action.yml` is generated from here. */
export const OUTPUTS = {
  claimed: '`true` if this step claimed, reserved or started something, else `false`.',
  issue: "The issue's number. With `count`, the first.",
  issues: 'All the numbers, as a JSON array for a matrix.',
  session: "The claim's session. Another job acts on the claim by passing it as `session`.",
  branch: "The claim's branch.",
  resumed: '`true` if this run continues a chain.',
  continuation: 'How many times the chain has been continued.',
  'agent-session-id':
    "The agent's own session ID, for resuming it: from the chain's last run or, after an outage, a question or a review, from the pool's last chain.",
  budget:
    "The least that is left of `chain-budget`, `issue-budget` and `daily-budget`, in US dollars, for the agent's own cap. It is empty if none is set.",
  rework: 'Why `next` has sent an agent back to `pull-request`: `checks`, `conflict` or `review`.',
  decision: 'From `finish`: `continue`, `review` or `release`.',
  'pull-request':
    'The pull request that the claim goes on with or, from `finish` with `deliver`, the one that has the work.',
  verdict: 'From `probe`: the verdict.',
  released: 'The issue numbers and keys that this step released, as a JSON array.',
};

/** Sets the outputs, and tells the job's later steps about a new claim. */
export function publish({ claims = [], outputs }: Partial<Result>): void {
  const [first] = claims;
  const variables = first && claimVariables(first);
  const values: Partial<Record<keyof typeof OUTPUTS, string>> = {
    claimed: String(first !== undefined),
    issues: JSON.stringify(claims.map(({ target }) => target).filter(isIssue)),
    resumed: 'false',
    released: '[]',
    ...(variables && {
      issue: variables.CLAIM_ISSUE,
      session: variables.CLAIM_SESSION,
      branch: variables.CLAIM_BRANCH,
      resumed: variables.CLAIM_RESUMED,
      continuation: variables.CLAIM_CONTINUATION,
      'agent-session-id': variables.CLAIM_AGENT_SESSION_ID,
      'pull-request': variables.CLAIM_PULL_REQUEST,
      rework: variables.CLAIM_REWORK,
      budget: variables.CLAIM_BUDGET,
    }),
    ...outputs,
  };
  for (const [name, value] of Object.entries(values)) setOutput(name, value);
  if (!variables) return;
  exportVariable('CLAIM_SESSION', variables.CLAIM_SESSION);
  // Of several claims, none is the default for a later `finish`.
  exportVariable('CLAIM_ISSUE', claims.length === 1 ? variables.CLAIM_ISSUE : '');
  exportVariable('CLAIM_KEY', variables.CLAIM_KEY);
  exportVariable('CLAIM_BUDGET', variables.CLAIM_BUDGET);
}
