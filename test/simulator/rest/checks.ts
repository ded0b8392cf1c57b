import { MINUTE } from '../clock.js';
import { notFound, type ParsedRequest, Refusal, type SimResponse } from '../messages.js';
import type { Simulator } from '../simulator.js';
import type { Repo } from '../state/repo.js';
import { read } from '../state/access.js';
import { rollupOf } from '../state/checks.js';
import { paginate, type RepoCall, repoRoute } from './route.js';
import type { Shape } from './shapes.js';

const checksOn = ({ repo, params }: RepoCall) => rollupOf(repo.checks, params[0]);

const LOG_ADDRESS = /^\/job-logs\/(.+)\/(\d+)\/(\d+)$/;

const logOf = (repo: Repo | undefined, job: string | undefined) =>
  repo?.checks.flatMap((one) =>
    one.__typename === 'CheckRun' && one.workflow && one.id === Number(job) ? one : [],
  )[0];

/** The store that a job's log is redirected to. It takes no token, and its addresses are valid for a minute. */
export function answerLogStore(sim: Simulator, { path, token }: ParsedRequest): SimResponse | undefined {
  const [, repo, job, until] = LOG_ADDRESS.exec(path) ?? [];
  if (!repo) return undefined;
  if (token !== undefined || sim.now() > Number(until)) return { status: 403, headers: {}, body: '' };
  return {
    status: 200,
    headers: { 'content-type': 'text/plain' },
    body: logOf(sim.findRepo(repo), job)?.log ?? '',
  };
}

export const checkRoutes = [
  repoRoute('GET /actions/jobs/{id}/logs', read('actions'), ({ sim, repo, params: [job], headers }) => {
    const check = logOf(repo, job);
    if (!check) throw notFound();
    if (check.log === undefined) throw new Refusal(410, 'Server Error');
    headers.location = `${sim.urls.server}/job-logs/${repo.fullName}/${job}/${sim.now() + MINUTE}`;
    return [302];
  }),
  repoRoute('GET /commits/{sha}/check-runs', read('checks'), (call) => {
    const runs = checksOn(call)
      .filter((one) => one.__typename === 'CheckRun')
      .map(({ id, name, conclusion }) => ({
        id,
        name,
        status: conclusion ? 'completed' : 'in_progress',
        conclusion: conclusion ?? null,
      }));
    return [200, { total_count: runs.length, check_runs: paginate(call, runs.reverse()) }];
  }),
  repoRoute('GET /commits/{sha}/statuses', read('statuses'), ({ repo, params }) => {
    const own = repo.checks.filter((one) => one.commit === params[0] && one.__typename === 'StatusContext');
    return [200, own.map(({ id, name }) => ({ id, context: name }))];
  }),
  repoRoute('GET /commits/{sha}/status', read('statuses'), (call) => {
    const all = checksOn(call).filter((one) => one.__typename === 'StatusContext');
    const statuses = all.map(({ id, name, state }) => ({ id, context: name, state }));
    const has = (...states: string[]) => all.some(({ state }) => states.includes(state));
    const state = has('failure', 'error') ? 'failure' : has('pending') || !all.length ? 'pending' : 'success';
    const combined: Shape<'combined-commit-status'> = { state, total_count: all.length };
    return [200, { ...combined, statuses: paginate(call, statuses) }];
  }),
];
