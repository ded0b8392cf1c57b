import { agent } from '../../harness/agent.js';
import { branchOf } from '../../harness/inspect.js';
import type { Repo } from '../../simulator/index.js';

export const costing = (costUsd?: number, outcome = 'success') => ({
  outcome,
  report: { costUsd, costIsOfRun: true, usedTools: true },
});

/** A session that has claimed a target and spent 20 minutes on it. */
export async function atWork(repo: Repo, target: number | string = 1) {
  const worker = agent(repo, `session-${repo.sim.nextId()}`);
  await worker.claim(target);
  repo.sim.advance({ minutes: 20 });
  return worker;
}

export async function fails(repo: Repo, usd: number | undefined, target: number | string = 1) {
  await (await atWork(repo, target)).finish(costing(usd, 'failure'), target);
  repo.sim.advance({ minutes: 1 });
}

/** A chain that opens a pull request, and half an hour of quiet. */
export async function delivers(repo: Repo, usd: number | undefined, issue = 1, options = {}) {
  const worker = await atWork(repo, issue);
  repo.push(branchOf(issue));
  const pull = repo.openPull({ head: branchOf(issue), closes: issue, ...options });
  await worker.finish(costing(usd), issue);
  repo.sim.advance({ minutes: 30 });
  return pull;
}
