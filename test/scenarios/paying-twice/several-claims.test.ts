// `finish` with no target, for a session that holds more than one issue.
import { expect, test } from 'vitest';
import { recordOf, runner, stage, successorIn } from '../../harness/stage.js';
import { HARSH_LAG } from '../../simulator/index.js';

async function holdingTwo(options = {}) {
  const made = stage({ issues: 3, ...options });
  const holder = made.newcomer();
  expect(await holder.next({ count: 2 })).toEqual([1, 2]);
  made.sim.advance({ minutes: 20 });
  const both = (read) => [1, 2].map((number) => read(recordOf(made.repo, number)));
  return { ...made, holder, both };
}
const decisionsOf = (all) => all.map(({ decision }) => decision);

test.each([
  ['names its run', {}],
  ['names no run', { variant: { dispatchReturnsNoRun: true } }],
  ['names no run, and reads lag', { variant: { dispatchReturnsNoRun: true }, lag: HARSH_LAG }],
])('they share one cost and one successor, where a dispatch %s', async (_, options) => {
  const { sim, repo, holder, both, operator } = await holdingTwo(options);
  for (const number of [1, 2]) holder.work(number);
  const report = { costUsd: 6, agentSessionId: 'thread-7' };
  expect(decisionsOf(await holder.finishAll({ outcome: 'max-turns', report }))).toEqual([
    'continue',
    'continue',
  ]);
  holder.run.complete('success');
  expect(both(({ total }) => total.usd)).toEqual([3, 3]);
  sim.advance({ minutes: 11 });
  await operator.sweep();
  expect(repo.dispatches).toHaveLength(1);

  const successor = runner(repo, undefined, { run: successorIn(repo).begin() });
  expect(await successor.next({ count: 2 })).toEqual([1, 2]);
  sim.advance({ minutes: 20 });
  await successor.finishAll({ outcome: 'failure', report: { ...report, costUsd: 10 } });
  expect(both(({ total }) => total.usd)).toEqual([5, 5]);
});

test('each gets its own ending', async () => {
  const { repo, holder } = await holdingTwo();
  repo.openPull({ head: 'topic', closes: 1 });
  holder.work(2);
  expect(decisionsOf(await holder.finishAll())).toEqual(['review', 'continue']);
  expect(repo.dispatches).toHaveLength(1);
});

test('a run that reports no cost is assumed to have cost as much as one run', async () => {
  const { holder, both } = await holdingTwo();
  await holder.finishAll({ outcome: 'failure' });
  expect(both(({ total }) => total.assumedUsd)).toEqual([2.5, 2.5]);
});

test('an outage is counted against neither, and rests the pool once', async () => {
  const { sim, repo, holder, both } = await holdingTwo();
  await holder.finishAll({ outcome: 'outage' });
  expect(both(({ tally }) => tally.failures)).toEqual([0, 0]);
  expect(await runner(repo).next()).toEqual([]);
  sim.advance({ minutes: 15 });
  expect(await runner(repo).next()).toEqual([1]);
});

test('a repeat adds no cost and no successor', async () => {
  const { repo, holder, both } = await holdingTwo();
  for (const number of [1, 2]) holder.work(number);
  for (let turn = 0; turn < 2; turn++)
    await holder.finishAll({ outcome: 'max-turns', report: { costUsd: 6 } });
  expect(both(({ total }) => total.usd)).toEqual([3, 3]);
  expect(repo.dispatches).toHaveLength(1);
});

test('if their dispatch is lost, a sweep starts one successor for both', async () => {
  const { sim, repo, holder, operator } = await holdingTwo();
  for (const number of [1, 2]) holder.work(number);
  sim.faults.fail({ method: 'POST', path: /dispatches$/ });
  await expect(holder.finishAll()).rejects.toThrow('may not have started');
  holder.run.complete('failure');
  sim.advance({ minutes: 11 });
  await operator.sweep();
  expect(repo.dispatches).toHaveLength(1);
});
