import { expect, test } from 'vitest';
import { RepoQueue } from '../../src/app/queue.js';

async function jobsFor(hints) {
  const jobs = [];
  const queue = new RepoQueue(async (job) => void jobs.push(job));
  for (const [repo, id] of hints) void queue.add(repo, (job) => job.endedRuns.add(id));
  await queue.drained();
  return jobs;
}

test("a repository's hints merge whatever the case of its name, and no other's with them", async () => {
  const jobs = await jobsFor([
    ['acme/backlog', 1],
    ['acme/other', 2],
    ['Acme/Backlog', 3],
  ]);
  expect(jobs.map(({ endedRuns }) => [...endedRuns])).toEqual([[1, 3], [2]]);
});

test('a flood of hints becomes a sweep instead of filling memory', async () => {
  const [job, ...more] = await jobsFor(Array.from({ length: 5000 }, (_, id) => ['acme/backlog', id]));
  expect(job.sweep).toBe(true);
  expect(job.endedRuns.size).toBeLessThanOrEqual(500);
  expect(more).toEqual([]);
});
