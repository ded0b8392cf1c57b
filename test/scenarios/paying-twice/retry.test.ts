import { expect, test } from 'vitest';
import { branchOf, commentOn, recordOf, stage } from '../../harness/stage.js';
import type { Repo } from '../../simulator/index.js';
import { atWork, offered, PARKED, runOnce } from './scenery.js';

async function fail(repo: Repo, times: number, minutes = 20) {
  for (let turn = 0; turn < times; turn++)
    await runOnce(repo, { outcome: 'failure', report: { costUsd: 2 } }, { minutes });
}
const succeed = (repo: Repo, during: () => unknown) => runOnce(repo, { outcome: 'success' }, { during });

const STUCK = {
  parked: (repo: Repo) => fail(repo, 3),
  cooling: (repo: Repo) => fail(repo, 3, 1),
  merged: (repo: Repo) => succeed(repo, () => repo.openPull({ head: branchOf(1) }).merge()),
  unharvested: (repo: Repo) => succeed(repo, () => repo.push(branchOf(1))),
};

test.each(Object.entries(STUCK))('retry hands back an issue that is %s', async (code, arrange) => {
  const { repo, issue, command, unselectable } = stage();
  await arrange(repo);
  expect(await unselectable()).toEqual({ 1: [code] });
  const { total } = recordOf(repo);

  expect((await command('retry', { issue: 1 })).json).toEqual({ issue: 1, retried: true, reasons: [] });
  expect(issue.labels).toEqual([]);
  expect(commentOn(repo)).toMatch(/handed back to the agents\.$/);
  expect(recordOf(repo)).toMatchObject({ total, tally: { failures: 0, falseStarts: 0 } });
  expect(await offered(repo)).toEqual([1]);
});

test.each([
  ['retry', ({ command }) => command('retry', { issue: 1 })],
  ['removing needs:human', ({ issue }) => issue.unlabel(PARKED)],
])('%s gives a parked issue its place, and three more chains', async (_, handBack) => {
  const made = stage({ issues: 2 });
  const { repo, issue } = made;
  await fail(repo, 3);
  await handBack(made);
  expect(await offered(repo)).toEqual([1, 2]);
  await fail(repo, 2);
  expect(issue.labels).toEqual([]);
  await fail(repo, 1);
  expect(issue.labels).toEqual([PARKED]);
});

test('retry hands back an issue that merged with no claim', async () => {
  const { sim, repo, command } = stage();
  repo.openPull({ head: 'fix/issue-1' }).merge();
  sim.advance({ minutes: 1 });
  await command('retry', { issue: 1 });
  expect(await offered(repo)).toEqual([1]);
});

test('retry hands back a review whose pull request has merged since the last sweep', async () => {
  const { sim, repo, command } = stage();
  await succeed(repo, () => repo.openPull({ head: branchOf(1) }));
  repo.pulls[0].merge();
  sim.advance({ minutes: 1 });
  await command('retry', { issue: 1 });
  expect(await offered(repo)).toEqual([1]);
});

test('retry removes a needs:human that a person applied, and says what else is in the way', async () => {
  const { issue, command } = stage();
  issue.label(PARKED);
  issue.label('blocked');
  const { json, messages } = await command('retry', { issue: 1 });
  expect(issue.labels).toEqual(['blocked']);
  expect(json.reasons).toMatchObject([{ code: 'skip-label' }]);
  expect(messages).toContain('next still passes over #1: it has the label blocked');
});

test.each([
  ['at work', (repo: Repo) => atWork(repo), 'is held by'],
  ['in review', (repo: Repo) => succeed(repo, () => repo.openPull({ head: branchOf(1) })), 'is in review'],
])('retry refuses an issue that is %s, and changes nothing', async (_, arrange, words) => {
  const { repo, command } = stage();
  await arrange(repo);
  const before = recordOf(repo);
  await expect(command('retry', { issue: 1 })).rejects.toThrow(words);
  expect(recordOf(repo)).toEqual(before);
});
