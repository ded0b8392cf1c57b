import { agent, branchOf, type Flags, stage } from '../../harness/stage.js';
import type { Repo } from '../../simulator/index.js';

export const PARKED = 'needs:human';

/** Takes an issue to review, and gives its pull request. */
export async function toReview(
  repo: Repo,
  issue = 1,
  head = branchOf(issue),
  ending = {},
  author = 'github-actions[bot]',
) {
  const first = agent(repo, `first-${issue}`);
  await first.claim(issue);
  repo.sim.advance({ minutes: 20 });
  repo.push(head, { files: { [`${issue}.txt`]: 'ours' } });
  const pull = repo.openPull({ head, closes: issue, author });
  await first.finish({ outcome: 'success', ...ending }, issue);
  repo.sim.advance({ minutes: 1 });
  return pull;
}

/** A stage whose #1 is in review. `worker` gives a new worker each time. */
export async function inReview({
  settings = 'max-reworks: 3',
  head = branchOf(1),
  author = undefined,
  ...options
} = {}) {
  const made = stage({ settings, ...options });
  const { repo, sim } = made;
  const pull = await toReview(repo, 1, head, { report: { costUsd: 1, agentSessionId: 'talk' } }, author);
  const worker = (flags?: Flags) => agent(repo, `worker-${sim.nextId()}`, { flags });
  /** One worker's whole turn. Gives the rework that it was sent back for, or undefined if it got none. */
  const turn = async ({ pushes = false, ...ending }: Record<string, unknown> = {}) => {
    const one = worker();
    const claim = await one.nextClaim();
    if (!claim) return undefined;
    sim.advance({ minutes: 20 });
    if (pushes) repo.push(head);
    await one.finish({ outcome: 'success', report: { costUsd: 1 }, ...ending }, claim.target);
    return claim.record.chain.rework?.cause;
  };
  return { ...made, pull, worker, turn };
}
