import { expect, test } from 'vitest';
import { connect } from './connect.js';

async function withPull() {
  const { sim, repo, select } = await connect();
  const pull = repo.openPull({ head: 'fix', author: 'colleague' });
  const read = async (fields: string) =>
    (await select(`pullRequest(number: ${pull.number}) { ${fields} }`)).data.repository.pullRequest;
  return { sim, repo, pull, read };
}

test('a merge is tried only once somebody asks, and again after the base moves', async () => {
  const { sim, repo, read } = await withPull();
  const twice = async () => {
    sim.advance({ hours: 1 });
    const first = await read('mergeable');
    sim.advance({ seconds: 3 });
    return [first.mergeable, (await read('mergeable')).mergeable];
  };
  repo.push('fix', { files: { 'a.txt': 'ours' } });
  expect(await twice()).toEqual(['UNKNOWN', 'MERGEABLE']);
  repo.setFile('a.txt', 'theirs');
  expect(await twice()).toEqual(['UNKNOWN', 'CONFLICTING']);
});

test('the rollup keeps a replaced check run, but not a replaced status, and belongs to the head', async () => {
  const { repo, pull, read } = await withPull();
  const ROLLUP = `statusCheckRollup { contexts(first: 9) { nodes {
    ... on CheckRun { conclusion } ... on StatusContext { state } } } }`;
  pull.check('test', 'failure');
  pull.check('test', 'success');
  pull.status('deploy', 'pending');
  pull.status('deploy', 'error');
  expect((await read(ROLLUP)).statusCheckRollup.contexts.nodes).toEqual([
    { conclusion: 'FAILURE' },
    { conclusion: 'SUCCESS' },
    { state: 'ERROR' },
  ]);
  repo.push('fix');
  expect(await read(ROLLUP)).toEqual({ statusCheckRollup: null });
});

test("a reviewer's verdict outlasts a push and a later comment", async () => {
  const { repo, pull, read } = await withPull();
  pull.review('changes_requested');
  pull.review('approved', { by: 'stranger' });
  repo.push('fix');
  pull.review('commented');
  const { latestOpinionatedReviews } = await read(
    'latestOpinionatedReviews(first: 9) { nodes { state authorCanPushToRepository } }',
  );
  expect(latestOpinionatedReviews.nodes).toEqual([
    { state: 'CHANGES_REQUESTED', authorCanPushToRepository: true },
    { state: 'APPROVED', authorCanPushToRepository: false },
  ]);
});

test("a pull request's author can comment on it, but gives no verdict", async () => {
  const { pull } = await withPull();
  for (const verdict of ['approved', 'changes_requested'] as const)
    expect(() => pull.review(verdict, { by: 'colleague' })).toThrow(/your own pull request/);
  expect(pull.review('commented', { by: 'colleague' }).state).toBe('commented');
});

test("a job's log is a redirect that takes no token, and lasts a minute", async () => {
  const { sim, repo, pull } = await withPull();
  pull.check('test', 'failure', { log: 'It failed.' });
  const headers = { authorization: `token ${repo.actionsToken()}` };
  const url = `/repos/acme/backlog/actions/jobs/${repo.checks[0].id}/logs`;
  const redirect = sim.handle({ method: 'GET', url, headers });
  const follow = (more = {}) => sim.handle({ method: 'GET', url: redirect.headers.location, ...more });
  expect([redirect.status, follow().body, follow({ headers }).status]).toEqual([302, 'It failed.', 403]);
  sim.advance({ seconds: 61 });
  expect(follow().status).toBe(403);
});
