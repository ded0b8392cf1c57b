import { describe, expect, test } from 'vitest';
import { agent, commentOn, recordOf, runner, stage } from '../../harness/stage.js';

const FILE = '.github/claims.yml';
const flags = { continuations: 9 };
const costing = (costUsd, outcome = 'max-turns') => ({ outcome, report: { costUsd, costIsOfRun: true } });

async function runOnce(repo, ending, number = 1) {
  const holder = agent(repo, `s${repo.sim.nextId()}`);
  await holder.claim(number);
  holder.work(number);
  return holder.finish(ending, number);
}

describe('issue-budget', () => {
  test('stops a chain that would go on, parks the issue, and counts no failure', async () => {
    const { repo, issue } = stage({ settings: 'issue-budget: 30' });
    const holder = agent(repo, 'a', { flags });
    expect((await holder.claim()).record.chain.leftUsd).toBe(30);
    holder.work();
    expect((await holder.finish(costing(19))).claim.record.chain.leftUsd).toBe(11);
    holder.work();
    expect(await holder.finish(costing(19))).toMatchObject({
      decision: 'release',
      why: expect.stringContaining('38.00 of 30.00'),
    });
    expect([issue.labels, recordOf(repo).tally.failures]).toEqual([['needs:human'], 0]);
    expect(commentOn(repo)).toMatch(/Parked since it has cost .*38\.00/);
  });

  test.each([
    ['retry', ({ command }) => command('retry', { issue: 1 })],
    ['taking the label off', ({ issue }) => issue.unlabel('needs:human')],
  ])('%s gives the issue a new budget, and keeps its total', async (_, handBack) => {
    const board = stage({ settings: 'issue-budget: 30' });
    await runOnce(board.repo, costing(31));
    await expect(agent(board.repo, 'b').claim()).rejects.toThrow(
      /issue-budget.*\$31\.00 of \$30\.00.*retry 1/,
    );
    await handBack(board);
    expect((await agent(board.repo, 'b').nextClaim()).record).toMatchObject({
      chain: { leftUsd: 30 },
      total: { usd: 31 },
    });
  });

  test('that is lowered passes over an issue that has spent more, and status says so', async () => {
    const { repo, unselectable, command } = stage();
    await runOnce(repo, costing(12));
    repo.setFile(FILE, 'issue-budget: 10');
    expect(await unselectable()).toEqual({ 1: ['issue-budget'] });
    expect((await command('status')).json.fleet.waiting).toMatchObject([
      { issue: 1, command: 'issue-claims retry 1' },
    ]);
  });

  test('counts what a reopened issue cost before it was archived', async () => {
    const { sim, repo, issue, operator, drain, command } = stage();
    await runOnce(repo, costing(12));
    issue.close();
    await operator.sweep();
    sim.advance({ minutes: 1 });
    issue.reopen();
    repo.setFile(FILE, 'issue-budget: 10');
    expect(await drain()).toEqual([]);
    await expect(agent(repo, 'b').claim()).rejects.toThrow('issue-budget');
    await command('retry', { issue: 1 });
    expect(await drain()).toEqual([1]);
  });

  test('still binds a chain while the settings file is broken', async () => {
    const { repo } = stage({ settings: 'issue-budget: 10' });
    const holder = agent(repo, 'a', { flags });
    await holder.claim();
    holder.work();
    repo.setFile(FILE, 'issue-budget: [');
    expect((await holder.finish(costing(11))).decision).toBe('release');
  });

  test('binds a key, which cannot be parked', async () => {
    const { repo } = stage({ settings: 'issue-budget: 4\nmax-failures: 1' });
    await runOnce(repo, { outcome: 'success' }, 'docs');
    await expect(agent(repo, 'b').claim('docs')).rejects.toThrow('issue-budget');
  });
});

describe('daily-budget', () => {
  test('counts the run that has just ended, and ends its chain uncounted', async () => {
    const { repo, working } = stage({ settings: 'daily-budget: 30' });
    expect((await (await working()).finish(costing(30))).why).toContain('daily-budget is used up');
    expect(recordOf(repo)).toMatchObject({ state: 'free', ending: { count: 'uncounted' } });
    expect([repo.dispatches, recordOf(repo).tally.fruitless]).toEqual([[], undefined]);
  });

  test('counts a run that reported nothing as assumed-cost, and a false start as nothing', async () => {
    const { repo, command } = stage({ issues: 2, settings: 'daily-budget: 30\nassumed-cost: 7' });
    await runOnce(repo, { outcome: 'failure' });
    await runOnce(repo, { outcome: 'failure', report: { usedTools: false } }, 2);
    expect((await command('status')).json.fleet).toMatchObject({ spentTodayUsd: 7, dailyBudgetUsd: 30 });
  });

  test('counts a record that is archived while the caller loses a race for a place', async () => {
    const { sim, repo, operator } = stage({ issues: 2, settings: 'daily-budget: 30\nmax-active: 1' });
    await runOnce(repo, costing(1));
    const late = runner(repo, 'late');
    const stall = sim.faults.hold({ token: late.token, graphql: 'updateRefs' });
    const claiming = late.claim(2);
    await stall.arrived;
    await runOnce(repo, costing(30));
    repo.issue(1).close();
    await operator.sweep();
    stall.release();
    await expect(claiming).rejects.toThrow('daily-budget');
  });

  test('lifts when enough of the spend is a day old, and says when that is', async () => {
    const { sim, repo } = stage({ issues: 3, settings: 'daily-budget: 30' });
    await runOnce(repo, costing(2));
    await runOnce(repo, costing(20));
    const charged = sim.now();
    await runOnce(repo, costing(20), 2);
    const { until } = (await agent(repo, 'b').select({})).limit;
    expect(Math.abs(until - charged - 24 * 3600_000)).toBeLessThan(20_000);
    sim.advance({ seconds: (until - sim.now()) / 1000 - 5 });
    expect(await agent(repo, 'b').next()).toEqual([]);
    sim.advance({ seconds: 10 });
    expect((await agent(repo, 'b').nextClaim()).record.chain.leftUsd).toBe(10);
  });
});

test('the budget of a claim is the least that is left of the three', async () => {
  const { repo } = stage({ issues: 2, settings: 'daily-budget: 30\nissue-budget: 25\nchain-budget: 20' });
  const left = async (number) => {
    const holder = runner(repo, 'b');
    const { record } = await holder.claim(number);
    await holder.release(number);
    return record.chain.leftUsd;
  };
  expect(await left(1)).toBe(20);
  await runOnce(repo, costing(12.345));
  expect([await left(1), await left(2)]).toEqual([12.65, 17.65]);
});
