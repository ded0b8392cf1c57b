import { expect, test } from 'vitest';
import { branchOf, recordOf, runner, stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

const flags = { wake: 'agent.yml' };
const FAILURE = { outcome: 'failure', report: { usedTools: true } } as const;

test('the Action wakes the workflow once the issue is free to be taken', async () => {
  const { sim, repo, action } = await world();
  const issue = repo.addIssue();
  repo.addWorkflow('pick-up.yml');
  const { job } = await action({ command: 'next', wake: 'pick-up.yml' });
  const wake = sim.faults.hold({ path: '/dispatches' });
  const finishing = action({ command: 'finish', outcome: 'failure' }, { job });
  await wake.arrived;
  expect([recordOf(repo).state, issue.labels]).toEqual(['free', []]);
  wake.release();
  expect((await finishing).code).toBe(0);
  expect(repo.dispatches).toMatchObject([{ workflow: 'pick-up.yml', ref: 'main' }]);
});

test.each([
  ['fails', (agent) => agent.finish(FAILURE)],
  ['makes a false start', (agent) => agent.finish({ outcome: 'skipped' })],
  ['releases at once', (agent) => agent.release()],
  ['dies', (agent, scheduledSweep) => scheduledSweep(agent.run.complete('failure'))],
])('a woken workflow that always %s stops waking itself', async (_, end) => {
  const { repo, newcomer, scheduledSweep } = stage({ flags: { ...flags, 'max-failures': 1000 } });
  const runs = [repo.startRun()];
  for (let at = 0; at < runs.length && at < 20; at++) {
    const agent = newcomer(runs[at].begin());
    if (await agent.nextClaim()) await end(agent, scheduledSweep);
    runs.push(...repo.dispatches.slice(runs.length - 1).map(({ run }) => run));
  }
  expect(repo.dispatches.length).toBeGreaterThan(0);
  expect(repo.dispatches.length).toBeLessThanOrEqual(3);
});

test('an issue gets its wakes back after lying unclaimed for a day', async () => {
  const { sim, repo, claimed } = stage({ flags: { ...flags, 'max-failures': 1000 } });
  const counts = [];
  for (const hours of [1, 1, 1, 23, 25]) {
    sim.advance({ hours });
    await (await claimed()).finish(FAILURE);
    counts.push(repo.dispatches.length);
  }
  expect(counts).toEqual([1, 2, 3, 3, 4]);
});

test.each([
  ['closed', {}, FAILURE, (repo) => repo.issue(1).close()],
  ['parked', { 'max-failures': 1 }, FAILURE, () => undefined],
  ['in review', {}, FAILURE, (repo) => repo.openPull({ head: branchOf(1) })],
  ['done but unharvested', {}, { outcome: 'success' }, () => undefined],
])('an issue that is %s wakes nothing', async (_, more, ending, arrange) => {
  const { repo, working } = stage({ flags: { ...flags, ...more } });
  const agent = await working();
  arrange(repo);
  expect((await agent.finish(ending)).changed).toBe(true);
  expect(repo.dispatches).toEqual([]);
});

test('two sweeps and a repeated finish wake once', async () => {
  const { repo, working, scheduledSweep } = stage({ flags });
  const agent = await working();
  agent.run.complete('failure');
  await Promise.all([scheduledSweep(), scheduledSweep()]);
  await agent.finish(FAILURE);
  expect(repo.dispatches).toHaveLength(1);
});

test('a next that frees an issue for itself wakes nothing', async () => {
  const { repo, working } = stage({ flags });
  (await working()).run.complete('failure');
  expect((await runner(repo).nextClaim()).target).toBe(1);
  expect(repo.dispatches).toEqual([]);
});

test('a wake that fails is a warning, and the release stands', async () => {
  const { repo, working } = stage({ flags: { wake: 'missing.yml' } });
  const agent = await working();
  expect((await agent.finish(FAILURE)).decision).toBe('release');
  expect(agent.said()).toContain('missing.yml was not woken');
  expect(repo.issue(1).labels).toEqual([]);
});
