import { read } from '../state/access.js';
import { rollupOf } from '../state/checks.js';
import { paginate, type RepoCall, repoRoute } from './route.js';
import type { Shape } from './shapes.js';

const checksOn = ({ repo, params }: RepoCall) =>
  rollupOf(
    repo.pulls.flatMap(({ checks }) => checks),
    params[0],
  );

export const checkRoutes = [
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
    const all = repo.pulls.flatMap(({ checks }) => checks);
    const own = all.filter((one) => one.commit === params[0] && one.__typename === 'StatusContext');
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
