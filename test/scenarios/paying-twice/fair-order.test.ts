import { expect, test } from 'vitest';
import { recordOf, runner, stage } from '../../harness/stage.js';
import type { Repo } from '../../simulator/index.js';
import { atWork, offered, runOnce } from './scenery.js';

const PATIENT = 'max-failures: 99\npriority-labels: [urgent]\n';
const HOUR = 3_600_000;

async function fail(repo: Repo, number: number, times: number) {
  for (let turn = 0; turn < times; turn++) await runOnce(repo, { outcome: 'failure' }, { number });
}

async function die(repo: Repo) {
  const holder = runner(repo);
  await holder.claim();
  repo.sim.advance({ minutes: 20 });
  holder.run.complete('failure');
}

test.each([
  ['failures', (repo: Repo) => runOnce(repo, { outcome: 'failure' }), [2, 1]],
  ['false starts', (repo: Repo) => runOnce(repo, { outcome: 'failure' }, { minutes: 1 }), [2, 1]],
  ['empty successes', (repo: Repo) => runOnce(repo, { outcome: 'success' }), [2, 1]],
  ['cancelled runs', (repo: Repo) => runOnce(repo, { outcome: 'cancelled' }), [2, 1]],
  ['claims given back', async (repo: Repo) => (await atWork(repo)).release(), [2, 1]],
  ['dead runs', die, [2, 1]],
  ['outages', (repo: Repo) => runOnce(repo, { outcome: 'outage' }), [1, 2]],
])('#1 keeps its place after two %s, and after three', async (_, chain, expected) => {
  const { sim, repo } = stage({ issues: 2, settings: PATIENT });
  for (let turn = 0; turn < 3; turn++) {
    expect(await offered(repo)).toEqual([1, 2]);
    await chain(repo);
    sim.advance({ hours: 2 });
  }
  expect(await offered(repo)).toEqual(expected);
  expect(await runner(repo).next({ count: 2 })).toEqual(expected);
});

test('an issue goes behind those of its priority that have had fewer, and before lower priorities', async () => {
  const { repo } = stage({ issues: 5, settings: PATIENT });
  for (const number of [3, 4, 5]) repo.issue(number).label('urgent');
  await fail(repo, 1, 3);
  await fail(repo, 3, 4);
  await fail(repo, 4, 3);
  expect(await offered(repo)).toEqual([5, 4, 3, 2, 1]);
});

test('issues that always fail take turns', async () => {
  const { sim, repo } = stage({ issues: 2, settings: PATIENT });
  const taken = [];
  for (let turn = 0; turn < 10; turn++) {
    const worker = runner(repo);
    taken.push(...(await worker.next()));
    sim.advance({ minutes: 20 });
    await worker.finish({ outcome: 'failure' }, taken[turn]);
  }
  expect(taken).toEqual([1, 1, 1, 2, 2, 2, 1, 2, 1, 2]);
});

test('it goes behind an issue on a later page of the list too', async () => {
  const { repo } = stage({ settings: PATIENT });
  await fail(repo, 1, 3);
  repo.addIssues(120, { labels: ['blocked'] });
  const last = repo.addIssue();
  expect(await runner(repo).next()).toEqual([last.number]);
});

test('the cool-down doubles from an hour up to a week', async () => {
  const { sim, repo } = stage();
  const hours = [];
  for (let turn = 0; turn < 12; turn++) {
    await runOnce(repo, { outcome: 'failure' }, { minutes: 1 });
    const { tally, ending } = recordOf(repo);
    hours.push(tally.coolUntil ? Math.round((tally.coolUntil - ending.endedAt) / HOUR) : 0);
    if (tally.coolUntil) {
      sim.advance({ minutes: hours[turn] * 60 - 1 });
      expect(await offered(repo)).toEqual([]);
      sim.advance({ minutes: 1 });
    }
    expect(await offered(repo)).toEqual([1]);
  }
  expect(hours).toEqual([0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 168, 168]);
});

test.each([
  [undefined, { failures: 1, falseStarts: 0 }],
  [true, { failures: 1, falseStarts: 0 }],
  [false, { failures: 0, falseStarts: 1 }],
])('an empty success of one minute, whose file says of tool calls %s', async (usedTools, tally) => {
  const { repo } = stage();
  await runOnce(repo, { outcome: 'success', report: { usedTools } }, { minutes: 1 });
  expect(recordOf(repo).tally).toMatchObject(tally);
});
