import { Octokit } from '@octokit/rest';
import { onTestFinished } from 'vitest';
import { Simulator, type SimulatorOptions } from './index.js';

export const at = { owner: 'acme', repo: 'backlog' };

const silent = () => undefined;

/** For the simulator's own tests: real Octokit over HTTP, with a clock that only the test moves. */
export async function connect(options?: SimulatorOptions) {
  const sim = new Simulator(options);
  const origin = await sim.listen({ manualClock: true });
  onTestFinished(() => sim.close());
  const repo = sim.createRepo('acme/backlog');
  const client = (auth: string, baseUrl = origin) =>
    new Octokit({ auth, baseUrl, log: { debug: silent, info: silent, warn: silent, error: silent } });
  const run = repo.startRun();
  const github = client(run.token);
  /** Returns the errors beside the data instead of throwing them. */
  const graphql = async (query: string, variables = {}, as = github) =>
    (await as.request('POST /graphql', { query, variables })).data;
  const select = (fields: string, as = github) =>
    graphql(`{ repository(owner: "acme", name: "backlog") { ${fields} } }`, {}, as);
  return { sim, origin, repo, run, client, github, graphql, select };
}
