import { expect, test } from 'vitest';
import { stage } from '../../harness/stage.js';
import { offered } from './scenery.js';

/** One issue for each label, after some that have none. Past 100, the first page of the list lacks them all. */
function backlog(labels: string[], { unlabelled = 0, settings = '' } = {}) {
  const { sim, repo } = stage({ issues: unlabelled, settings });
  for (const label of labels) repo.addIssue({ labels: [label] });
  sim.catchUp();
  return repo;
}

test('the default skip labels', async () => {
  const skipped = [
    'blocked',
    'Blocked: design',
    'needs:human',
    'wontfix',
    'duplicate',
    'invalid',
    'question',
  ];
  const repo = backlog(['unblocked', 'blocked-by-nothing', 'questions', ...skipped]);
  expect(await offered(repo)).toEqual([1, 2, 3]);
});

test('skip-labels takes a trailing *, and replaces the default', async () => {
  const labels = ['status:later', 'Status:', 'status', 'wontfix', 'a*b', 'axb'];
  const repo = backlog(labels, { settings: "skip-labels: ['status:*', 'a*b']\n" });
  expect(await offered(repo)).toEqual([3, 4, 6]);
});

test.each([1, 120])('priority-labels takes a trailing *, behind %i other issues', async (unlabelled) => {
  const settings = "priority-labels: ['p0*', 'sev:*', 'unused:*']\n";
  const repo = backlog(['sev:2', 'P0-urgent', 'sev:1'], { unlabelled, settings });
  const expected = [unlabelled + 2, unlabelled + 1, unlabelled + 3, 1];
  expect((await offered(repo)).slice(0, 4)).toEqual(expected);
});

test.each([1, 120])('--label takes a trailing *, behind %i other issues', async (unlabelled) => {
  const repo = backlog(['area:api', 'areas', 'Area:cli'], { unlabelled });
  expect(await offered(repo, { labels: ['area:*'] })).toEqual([unlabelled + 1, unlabelled + 3]);
  expect(await offered(repo, { labels: ['area:*', 'area:c*'] })).toEqual([unlabelled + 3]);
  expect(await offered(repo, { labels: ['unused:*'] })).toEqual([]);
});
