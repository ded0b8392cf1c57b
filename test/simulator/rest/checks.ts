import { read } from '../state/access.js';
import { type Answer, type RepoCall, repoRoute } from './route.js';

function checksOn({ repo, params: [commit] }: RepoCall, kind: 'CheckRun' | 'StatusContext') {
  return repo.pulls
    .flatMap(({ checks }) => checks)
    .filter((one) => one.commit === commit && one.__typename === kind);
}

function listCheckRuns(call: RepoCall): Answer {
  const runs = checksOn(call, 'CheckRun').map(({ id, name }) => ({ id, name }));
  return [200, { total_count: runs.length, check_runs: runs }];
}

function listStatuses(call: RepoCall): Answer {
  return [200, checksOn(call, 'StatusContext').map(({ id, name }) => ({ id, context: name }))];
}

export const checkRoutes = [
  repoRoute('GET /commits/{ref}/check-runs', read('checks'), listCheckRuns),
  repoRoute('GET /commits/{ref}/statuses', read('statuses'), listStatuses),
];
