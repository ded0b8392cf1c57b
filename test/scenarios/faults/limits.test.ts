import { describe, expect, test } from 'vitest';
import { agent, heldBy, recordOf, runner, showing, stage } from '../../harness/stage.js';
import { together } from './crowd.js';

const reasons = (results) => results.flatMap(({ reason }) => reason?.message ?? []);

test.each([
  ['80 new comments a minute', 100, {}],
  ['80 writes of any kind a minute', 60, { everyWriteIsContent: true }],
  ['REST points', 40, { restPointsPerMinute: 200 }],
  ['GraphQL points', 40, { graphqlPointsPerMinute: 150 }],
])('a crowd on one quota waits out the limit on %s', async (_, size, limits) => {
  const { sim, repo } = stage({ issues: size, limits });
  const start = sim.now();

  const results = await together(sim, size, (at, sleep) =>
    runner(repo, `session-${at + 1}`, { sleep }).claim(at + 1),
  );

  expect(reasons(results)).toEqual([]);
  expect(sim.now() - start).toBeGreaterThanOrEqual(60_000);
  for (const number of repo.issues.keys()) expect(showing(repo, number)).toEqual(heldBy(`session-${number}`));
});

test("100 runs that call next under GitHub's secondary limits are all served, each once", async () => {
  // The hourly budget is raised, so that only the limits that can be waited out are in play.
  const { sim, repo } = stage({ issues: 200, limits: { runPerHour: 15_000 } });

  const results = await together(sim, 100, (at, sleep) => runner(repo, `session-${at}`, { sleep }).next());

  expect(reasons(results)).toEqual([]);
  expect(sim.log.entries.some(({ status }) => status === 403)).toBe(true);
  for (const [at, { value }] of results.entries())
    expect(showing(repo, value[0])).toEqual(heldBy(`session-${at}`));
});

test('a sweep that spends its hourly budget stops asking, and the next one finishes', async () => {
  const { sim, repo } = stage({ issues: 8 });
  for (const number of repo.issues.keys()) await agent(repo, 'a').claim(number);
  sim.advance({ hours: 3 });
  Object.assign(sim.limits, { enabled: true, runPerHour: 8 });
  const sweeper = agent(repo, undefined, { token: repo.actionsToken() });
  sim.log.clear();

  expect(new Set(Object.values(await sweeper.sweep()))).toEqual(new Set(['release', 'unknown']));
  expect(sim.log.entries.filter(({ status }) => status === 403).length).toBeLessThanOrEqual(1);

  sim.limits.enabled = false;
  await sweeper.sweep();
  for (const number of repo.issues.keys())
    expect(showing(repo, number)).toMatchObject({ state: 'free', labels: [] });
});

describe('next, once a rate limit has held it up', () => {
  async function heldUp(meanwhile) {
    const { sim, repo } = stage({ issues: 100 });
    await runner(repo, 'earlier').claim(1);
    sim.advance({ minutes: 1 });
    const sleep = async (ms) => {
      await meanwhile(repo);
      sim.advance({ seconds: ms / 1000 });
    };
    const caller = runner(repo, 'late', { sleep });
    sim.faults.rateLimit({ token: caller.token, path: 'matching-refs' }, { seconds: 60 });
    return { taken: await caller.next(), sent: sim.log.by(caller.token).length };
  }

  test('still takes the oldest if no rival has come meanwhile', async () => {
    expect((await heldUp(() => undefined)).taken).toEqual([2]);
  });

  test('takes the next if a rival has', async () => {
    const { taken, sent } = await heldUp((repo) => runner(repo, 'rival').next());
    expect(taken).toEqual([3]);
    expect(sent).toBeLessThanOrEqual(11);
  });
});

describe.each([
  ['the fleet is paused', 'pause', (repo) => agent(repo).pause()],
  [
    "the day's budget is spent",
    'daily-budget',
    async (repo) => {
      const other = agent(repo, 'other');
      await other.claim(3);
      await other.finish({ outcome: 'failure', report: { costUsd: 10, usedTools: true } }, 3);
    },
  ],
])('while a rate limit holds a request up, %s', (_, name, meanwhile) => {
  /** A caller whose nth request is refused for a minute. */
  async function heldUpAt(nth: number) {
    const { sim, repo } = stage({ issues: 3, settings: 'daily-budget: 10' });
    await agent(repo, 'earlier').claim(2);
    let waited = false;
    const sleep = async (ms) => {
      if (!waited && ms >= 60_000 && (waited = true)) await meanwhile(repo);
      sim.advance({ seconds: ms / 1000 });
    };
    const caller = runner(repo, 'late', { sleep });
    sim.faults.rateLimit({ token: caller.token, nth }, { seconds: 60 });
    return { repo, caller, waited: () => waited };
  }

  test.each([
    ['next', async (caller) => (await caller.select({})).limit?.name],
    [
      'claim',
      (caller) =>
        caller.claim().then(
          () => undefined,
          () => name,
        ),
    ],
  ])('%s claims nothing, whichever request it was', async (_, limitMet) => {
    for (let nth = 1; ; nth++) {
      const { repo, caller, waited } = await heldUpAt(nth);
      const limit = await limitMet(caller);
      if (!waited()) return expect(nth).toBeGreaterThan(5);
      expect([nth, limit, repo.issue(1).labels]).toEqual([nth, name, []]);
      expect(recordOf(repo)).toSatisfy(
        (record) => !record || (record.state === 'free' && !record.total.unpricedRuns),
      );
    }
  });
});
