import { expect, test } from 'vitest';
import { agent, copyClaims, runner, stage } from '../../harness/stage.js';
import { together } from './crowd.js';

/** A repository with a settings file, whose last issue has been claimed and released before. */
async function used(issues) {
  const made = stage({ issues });
  made.repo.setFile('.github/claims.yml', 'session-cap: 60\n');
  await agent(made.repo, 'earlier').claim(issues);
  await agent(made.repo, 'earlier').release(issues);
  made.sim.advance({ minutes: 10 });
  return made;
}

async function expectCost(sim, { requests, trips = requests }, act) {
  sim.log.clear();
  // Requests can overlap only if they take some time.
  sim.latency = 2;
  const result = await act();
  expect(sim.log.entries.length).toBeLessThanOrEqual(requests);
  expect(sim.log.roundTrips()).toBeLessThanOrEqual(trips);
  return result;
}

test.each([
  ['a fresh issue', 1],
  ['a released issue', 2],
])('on %s, claim takes 6 requests in 5 round trips at most, and release 6 in 6', async (_, number) => {
  const { sim, repo } = await used(2);
  const a = runner(repo, 'a');
  await expectCost(sim, { requests: 6, trips: 5 }, () => a.claim(number));
  expect(await expectCost(sim, { requests: 6 }, () => a.release(number))).toBe(true);
});

test.each([50, 5000])(
  'next over %i open issues takes 7 requests in 6 round trips at most',
  async (issues) => {
    const { sim, repo } = await used(issues);
    expect(await expectCost(sim, { requests: 7, trips: 6 }, runner(repo, 'b').next)).toEqual([1]);
  },
);

test('next behind 50 live claims takes 8 requests in 7 round trips at most', async () => {
  const { sim, repo } = await used(200);
  await copyClaims(repo, 50);
  expect(await expectCost(sim, { requests: 8, trips: 7 }, runner(repo, 'b').next)).toEqual([51]);
});

test.each([
  [30, 11],
  [100, 13],
])('%i workers calling next at once are all served, at a mean of %i requests at most', async (size, mean) => {
  const { sim, repo } = await used(200);
  sim.log.clear();
  const results = await together(sim, size, (at, sleep) => runner(repo, `session-${at}`, { sleep }).next());
  const numbers = new Set(results.flatMap(({ value }) => value ?? []));
  expect(numbers.size).toBe(size);
  expect(numbers).toContain(1);
  expect(sim.log.entries.length / size).toBeLessThanOrEqual(mean);
});

test.each([0, 20])(
  'a sweep of 1,000 live claims beside %i free records takes 30 requests at most, and writes nothing',
  async (free) => {
    const { sim, repo, operator } = await used(1000);
    await copyClaims(repo, 1000);
    for (const { number } of repo.addIssues(free)) {
      const holder = agent(repo, 'b');
      await holder.claim(number);
      await holder.release(number);
    }
    const swept = await expectCost(sim, { requests: 30 }, operator.sweep);
    expect(Object.values(swept)).toEqual(Array(1000).fill('keep'));
    expect(sim.log.writes).toEqual([]);
  },
);
