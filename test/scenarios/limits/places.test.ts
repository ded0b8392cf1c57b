import { describe, expect, test } from 'vitest';
import { agent, recordOf, runner, stage } from '../../harness/stage.js';

const FILE = '.github/claims.yml';
const next = (repo, options) => agent(repo, `s${repo.sim.nextId()}`).select(options);
const review = async (repo, number) => {
  const holder = agent(repo, `r${number}`);
  await holder.claim(number);
  const pull = repo.openPull({ head: `agent/issue-${number}`, closes: number });
  await holder.finish({ outcome: 'success' }, number);
  return pull;
};

describe('max-active', () => {
  test('binds next, claim and reserve, and names who has the places', async () => {
    const { repo, drain } = stage({ issues: 4, settings: 'max-active: 2' });
    expect(await drain()).toEqual([1, 2]);
    expect((await next(repo)).limit).toMatchObject({ name: 'max-active' });
    for (const take of ['claim', 'reserve'])
      await expect(agent(repo, 'c')[take](3)).rejects.toThrow(/max-active.*2 of 2.*#1, #2.*lifts when/);
    await expect(agent(repo, 'c').claim('a-key')).rejects.toThrow('max-active');
  });

  test('stops a count part of the way, even while the list lags', async () => {
    const { repo } = stage({ issues: 5, settings: 'max-active: 3', lag: { refs: 10 } });
    expect(await next(repo, { count: 5 })).toMatchObject({
      numbers: [1, 2, 3],
      limit: { name: 'max-active' },
    });
  });

  test('counts claims from before it was set, and from before it was lowered', async () => {
    const { repo, drain, operator } = stage({ issues: 9 });
    await next(repo, { count: 2 });
    repo.setFile(FILE, 'max-active: 5');
    expect(await drain()).toEqual([3, 4, 5]);
    repo.setFile(FILE, 'max-active: 3');
    for (const number of [1, 3]) await operator.release(number, { force: true });
    expect(await drain()).toEqual([]);
    await operator.release(4, { force: true });
    expect(await drain()).toHaveLength(1);
  });

  test('a review has no place, and needs one to be taken up again', async () => {
    const { repo, drain } = stage({ issues: 3, settings: 'max-active: 1' });
    await review(repo, 1);
    expect(await drain()).toEqual([2]);
    await expect(agent(repo, 'c').claim(1)).rejects.toThrow('max-active');
  });

  test('a chain keeps its place through a handoff', async () => {
    const { repo, handedOff, successor } = stage({ issues: 2, settings: 'max-active: 1' });
    await handedOff();
    expect((await next(repo)).numbers).toEqual([]);
    expect(await successor().next()).toEqual([1]);
  });

  test.each(['next', 'claim'])(
    '%s settles a dead holder for its place, and a dry run foresees that',
    async (how) => {
      const { repo } = stage({ issues: 2, settings: 'max-active: 1' });
      const dead = runner(repo, 'a');
      await dead.claim('a-key');
      dead.run.complete('failure');
      expect((await next(repo, { dryRun: true })).numbers).toEqual([1]);
      expect(recordOf(repo, 'a-key').state).toBe('working');
      await agent(repo, 'b')[how]();
      expect([recordOf(repo, 'a-key').state, recordOf(repo).session]).toEqual(['free', 'b']);
    },
  );

  test("a sweep deletes an archived claim's place", async () => {
    const { sim, repo, issue, operator, drain } = stage({ issues: 2, settings: 'max-active: 1' });
    await next(repo);
    issue.close();
    sim.advance({ hours: 3 });
    await operator.sweep();
    expect(repo.refs('refs/claims/')).toEqual([]);
    expect(await drain()).toEqual([2]);
  });

  test('a record that was deleted by hand does not keep its place', async () => {
    const { sim, repo, drain } = stage({ issues: 2, settings: 'max-active: 1' });
    await next(repo);
    repo.setRef('refs/claims/issues/1', undefined);
    expect(await drain()).toEqual([]);
    sim.advance({ minutes: 2 });
    expect(await drain()).toEqual([2]);
  });
});

describe('exclusive-labels', () => {
  const areas = (...labels) => {
    const board = stage({ issues: 0, settings: 'exclusive-labels: ["Area:*"]' });
    for (const each of labels) board.repo.addIssue({ labels: each });
    return board;
  };

  test('holds one issue for each label, and every command says why', async () => {
    const { repo, drain, unselectable, probe } = areas(['area:db'], ['area:db', 'area:ui'], ['area:ui'], []);
    expect(await drain()).toEqual([1, 3, 4]);
    await expect(agent(repo, 'c').claim(2)).rejects.toThrow(/exclusive-labels.*area:db.*#1/);
    expect((await unselectable())[2]).toEqual(['exclusive']);
    expect((await probe(2)).eligibility.detail).toContain('#1 has it; it lifts when that claim is released');
  });

  test('a review keeps the label until its pull request closes', async () => {
    const { repo, drain } = areas(['area:db'], ['area:db']);
    const pull = await review(repo, 1);
    expect(await drain()).toEqual([]);
    pull.merge();
    repo.sim.advance({ hours: 1 });
    expect(await drain()).toEqual([2]);
  });

  test('counts a label that a held issue was given later', async () => {
    const { repo, drain } = areas([], ['area:db']);
    await next(repo);
    repo.issue(1).label('area:db');
    expect(await drain()).toEqual([]);
  });

  test("takes a label that is no valid part of a ref's name", async () => {
    const odd = `area: ../${'é'.repeat(36)}.lock`;
    expect(await areas([odd], [odd]).drain()).toEqual([1]);
  });
});

test('max-review stops new issues, but not the taking up of a review', async () => {
  const { repo, drain } = stage({ issues: 3, settings: 'max-review: 1' });
  await review(repo, 1);
  expect((await next(repo)).limit).toMatchObject({ name: 'max-review' });
  await expect(agent(repo, 'c').claim(2)).rejects.toThrow(/max-review.*#1/);
  await agent(repo, 'c').claim(1);
  expect(await drain()).toEqual([2, 3]);
});

test.each([
  ['max-active: 1', 'max-active'],
  ['exclusive-labels: [db]', 'exclusive-labels'],
  ['daily-budget: 5', 'daily-budget'],
])('no failed read lifts %s', async (settings, name) => {
  const { sim, repo } = stage({ issues: 0, settings });
  repo.addIssue({ labels: ['db'] });
  repo.addIssue({ labels: ['db'] });
  const holder = runner(repo, 'a', { flags: { continuations: 1 } });
  await holder.claim();
  holder.work();
  await holder.finish({ outcome: 'max-turns', report: { costUsd: 4 }, inPlace: true });
  if (name === 'daily-budget') await holder.finish({ outcome: 'failure', report: { costUsd: 4 } });
  sim.log.clear();
  await expect(agent(repo, 'b').claim(2)).rejects.toThrow(name);
  const reads = sim.log.clear().length;
  for (let from = 1; from <= reads; from++) {
    let count = 0;
    const fault = sim.faults.fail({ where: () => ++count >= from, times: 'forever' });
    await expect(agent(repo, 'b').claim(2)).rejects.toThrow();
    fault.remove();
  }
  expect(sim.log.writes).toEqual([]);
});
