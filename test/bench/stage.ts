import { claim } from '../../src/claims/operations/claim.js';
import { release } from '../../src/claims/operations/release.js';
import { callerIn, contextFor } from '../harness/in-process.js';
import { createWorld, type Exit, type World } from '../harness/index.js';
import type { Issue, Repo, Run } from '../simulator/index.js';

export const LABEL = 'in-progress';

const SETTINGS = 'session-cap: 60\ncontinuations: 2\nskip-labels: [blocked, "needs:human"]\n';

export const sessionOf = ({ number }: Issue) => `holder-${number}`;

export const recordRef = ({ number }: Issue) => `refs/claims/issues/${number}`;

/** Claims with the real core in this process, which is far cheaper than starting a bundle. */
export async function hold(issue: Issue, run?: Run): Promise<void> {
  await claim(contextFor(issue.repo, { token: run?.token }), {
    target: issue.number,
    caller: callerIn(sessionOf(issue), run),
  });
}

/** Gives each issue to a live run of its own. */
export async function holdInRuns(issues: Issue[]): Promise<{ issue: Issue; run: Run }[]> {
  const claims = issues.map((issue) => ({ issue, run: issue.repo.startRun() }));
  for (const { issue, run } of claims) await hold(issue, run);
  return claims;
}

export async function holdAndRelease(issue: Issue): Promise<void> {
  await hold(issue);
  await release(contextFor(issue.repo), { target: issue.number, caller: callerIn(sessionOf(issue)) });
}

/** Gives a repository a settings file and one past claim, on an issue that is now closed. */
export async function breakIn(repo: Repo): Promise<void> {
  repo.setFile('.github/claims.yml', SETTINGS);
  const past = repo.addIssue();
  await holdAndRelease(past);
  past.close();
}

/** A world of its own for one measurement. It has no latency until a meter starts. */
export async function onStage<T>(
  act: (world: World) => Promise<T>,
  options?: Parameters<typeof createWorld>[0],
): Promise<T> {
  const world = await createWorld(options);
  try {
    await breakIn(world.repo);
    return await act(world);
  } finally {
    await world.close();
  }
}

/** A command that did the wrong thing cheaply must not pass for a cheap command. */
export function requireDone(exit: Exit, done = true): void {
  if (exit.code !== 0 || !done)
    throw new Error(`The command did not do its work (exit ${exit.code}):\n${exit.stdout}${exit.stderr}`);
}
