import { expect, test } from 'vitest';
import { fixtureOf } from '../../agents/recordings.js';
import { agent, branchOf, commentOn, recordOf, runner, stage, successorIn } from '../../harness/stage.js';
import type { Repo } from '../../simulator/index.js';
import { atWork, runOnce } from './scenery.js';

const MINUTE = 60_000;
const OUTAGE = { outcome: 'outage' };

function restMinutes(repo: Repo, number = 1) {
  const { since, until } = recordOf(repo, number).rest;
  return Math.round((until - since) / MINUTE);
}

/** Meets an outage, waits until the rest is over, and gives its length in minutes. */
async function sitOut(repo: Repo, number = 1) {
  await runOnce(repo, OUTAGE, { number });
  const minutes = restMinutes(repo, number);
  repo.sim.advance({ minutes });
  return minutes;
}

const inWorkflow = (workflow: string, flags?) => (repo: Repo) =>
  runner(repo, 'a', { run: repo.startRun({ workflow }), flags });
const atTerminal = (login: string, flags?) => (repo: Repo) => {
  if (login !== 'maintainer') repo.addCollaborator(login);
  return agent(repo, 'a', { token: repo.sim.personToken(login), flags });
};
const shared = { pool: 'Team Account' };

test.each([
  ['the same workflow', inWorkflow('a.yml'), inWorkflow('a.yml'), 'a.yml', []],
  ['another workflow', inWorkflow('a.yml'), inWorkflow('b.yml'), 'a.yml', [1]],
  ['a terminal, after a workflow', inWorkflow('a.yml'), atTerminal('ann'), 'a.yml', [1]],
  ['the same login', atTerminal('ann'), atTerminal('ann'), 'ann', []],
  ['another login', atTerminal('ann'), atTerminal('bob'), 'ann', [1]],
  ['the same named pool', inWorkflow('a.yml', shared), atTerminal('ann', shared), 'team account', []],
  ['another named pool', atTerminal('ann'), atTerminal('ann', { pool: 'spare' }), 'ann', [1]],
])('after an outage, next from %s', async (_, first, second, pool, taken) => {
  const { repo } = stage({ issues: 2 });
  const holder = first(repo);
  await holder.claim();
  await holder.finish(OUTAGE);
  expect(recordOf(repo).rest.pool).toBe(pool);
  expect(commentOn(repo)).toContain('is resting until');
  expect(await second(repo).next()).toEqual(taken);
});

test('claim and reserve are refused until the rest is over', async () => {
  const { sim, repo } = stage({ issues: 2 });
  await runOnce(repo, OUTAGE);
  sim.advance({ minutes: 14 });
  await expect(runner(repo, 'b').claim(2)).rejects.toThrow('The pool agent.yml is resting until');
  await expect(runner(repo, 'b').reserve(2)).rejects.toThrow('is resting');
  sim.advance({ minutes: 1 });
  await runner(repo, 'b').claim(2);
});

test("a rest lasts until the provider's reset time", async () => {
  const { sim, repo } = stage();
  const outage = { kind: 'limit', resetAt: sim.now() + 300 * MINUTE };
  await runOnce(repo, { report: { ...OUTAGE, outage } });
  sim.advance({ minutes: 278 });
  expect(await runner(repo).next()).toEqual([]);
  sim.advance({ minutes: 2 });
  expect(await runner(repo).next()).toEqual([1]);
});

test('a reset time that has passed is ignored', async () => {
  const { sim, repo } = stage();
  await runOnce(repo, { report: { ...OUTAGE, outage: { kind: 'limit', resetAt: sim.now() } } });
  expect(restMinutes(repo)).toBe(15);
});

test('with no reset time, rests double from 15 minutes up to 4 hours, and count for nothing', async () => {
  const { repo, issue } = stage({ issues: 2 });
  const rests = [];
  for (let turn = 0; turn < 7; turn++) rests.push(await sitOut(repo));
  expect(rests).toEqual([15, 30, 60, 120, 240, 240, 240]);
  expect(issue.labels).toEqual([]);
  expect(await runner(repo).next()).toEqual([1]);
});

test('workers that meet one outage together do not lengthen the rest', async () => {
  const { repo } = stage({ issues: 3 });
  const holders = [];
  for (const number of [1, 2, 3]) holders.push(await atWork(repo, { number }));
  for (const [at, holder] of holders.entries()) await holder.finish(OUTAGE, at + 1);
  expect(restMinutes(repo, 3)).toBe(15);
});

test('rests start again from 15 minutes once the provider has served the pool', async () => {
  const { repo } = stage({ issues: 2 });
  await sitOut(repo);
  await runOnce(repo, { outcome: 'failure' });
  expect(await sitOut(repo, 2)).toBe(15);
});

test('they do so too if the issue that was served is the one that meets the new outage', async () => {
  const { repo } = stage();
  await sitOut(repo);
  await runOnce(repo, { outcome: 'failure' });
  expect(await sitOut(repo)).toBe(15);
});

test('they do so too if the issue that was served has been closed and archived', async () => {
  const { sim, repo, operator } = stage({ issues: 2 });
  await sitOut(repo);
  const during = () => repo.openPull({ head: branchOf(1), closes: 1 });
  await runOnce(repo, { outcome: 'success' }, { during });
  repo.pulls[0].merge();
  await operator.sweep();
  sim.advance({ hours: 3 });
  await operator.sweep();
  expect(await sitOut(repo, 2)).toBe(15);
});

test('a rest outlasts another pool taking the issue, closing it, and a sweep', async () => {
  const { sim, repo, issue, operator } = stage({ issues: 2 });
  await runOnce(repo, {
    report: { ...OUTAGE, outage: { kind: 'limit', resetAt: sim.now() + 600 * MINUTE } },
  });
  await runOnce(repo, { outcome: 'success' }, { workflow: 'other.yml', during: () => issue.close() });
  sim.advance({ hours: 3 });
  await operator.sweep();
  expect(await runner(repo).next()).toEqual([]);
});

test('an outage is not continued, whatever was pushed, and wakes nobody', async () => {
  const { repo } = stage({ settings: 'continuations: 2\nwake: agent.yml\n' });
  expect((await runOnce(repo, OUTAGE, { during: () => repo.push(branchOf(1)) })).decision).toBe('release');
  expect(repo.dispatches).toEqual([]);
});

test('nor is it continued by a caller that always decides to continue', async () => {
  const { repo } = stage();
  expect((await runOnce(repo, { ...OUTAGE, decision: 'continue' })).decision).toBe('release');
});

test('an outage after the pull request is open goes to review, and still rests the pool', async () => {
  const { repo } = stage({ issues: 2 });
  const during = () => repo.openPull({ head: branchOf(1) });
  expect((await runOnce(repo, OUTAGE, { during })).decision).toBe('review');
  expect(await runner(repo).next()).toEqual([]);
});

test('a successor resumes its chain while its pool rests, and takes nothing new', async () => {
  const { repo, handedOff } = stage({ issues: 3 });
  await handedOff();
  await runOnce(repo, OUTAGE, { number: 2, minutes: 1 });
  expect(await runner(repo, undefined, { run: successorIn(repo).begin() }).next({ count: 2 })).toEqual([1]);
});

test('a holder keeps its claim while its pool rests', async () => {
  const { repo } = stage({ issues: 2 });
  const holder = await atWork(repo, { number: 2 });
  await runOnce(repo, OUTAGE);
  await holder.claim(2);
  await holder.verify(2);
});

test.each(['claude', 'codex', 'gemini'])(
  "too long a prompt for %s is the issue's failure",
  async (program) => {
    const { repo, command } = stage();
    const { run } = await atWork(repo);
    const file = fixtureOf({ agent: program, name: 'too-long' });
    await command('finish', { issue: 1, session: 'a', 'execution-file': file }, { run });
    expect(recordOf(repo).tally.failures).toBe(1);
    expect(await runner(repo).next()).toEqual([1]);
  },
);
