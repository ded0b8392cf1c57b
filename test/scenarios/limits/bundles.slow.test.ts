import { expect, test } from 'vitest';
import { atOnce, crowd } from '../../harness/crowd.js';
import { agent, LABEL, recordOf, runner } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

async function limited(settings, options = { skipPauses: true }) {
  const made = await world(options);
  made.repo.setFile('.github/claims.yml', settings);
  return made;
}

test('of 100 workers under max-active: 10, ten win, and one more once a holder has died', async () => {
  const { sim, repo, cli } = await limited('max-active: 10', { lag: { refs: 2 } });
  const issues = repo.addIssues(200);
  sim.advance({ minutes: 1 });
  const runs = crowd(100, () => repo.startRun());
  const ask = (at, run) => cli(at % 2 ? ['next'] : ['claim', String(100 + at)], { run });
  const held = () => issues.filter((issue) => issue.hasLabel(LABEL));

  const first = await atOnce(sim, 100, (at) => ask(at, runs[at]));
  const winners = runs.filter((_, at) => first[at].code === 0);
  expect([winners.length, held().length]).toEqual([10, 10]);
  for (const [at, { code, stderr }] of first.entries())
    if (code !== 0) expect([code, stderr]).toEqual([at % 2 ? 3 : 4, expect.stringContaining('max-active')]);

  winners[0].complete('cancelled');
  sim.advance({ minutes: 1 });
  const second = await atOnce(sim, 6, (at) => ask(at % 2 ? at : at + 50, repo.startRun()));
  expect([second.filter(({ code }) => code === 0).length, held().length]).toEqual([1, 10]);
}, 300_000);

test('of six workers that race for six area:db issues one wins, and next gives the others other work', async () => {
  const { sim, repo, cli, action } = await limited('exclusive-labels: ["area:*"]');
  const inDb = crowd(6, () => repo.addIssue({ labels: ['area:db'] }));
  repo.addIssues(5);
  const claims = await atOnce(sim, 6, (at) => cli(['claim', String(at + 1)]));
  expect(claims.map(({ code }) => code).sort()).toEqual([0, 4, 4, 4, 4, 4]);
  await agent(repo).release(inDb.find((issue) => issue.hasLabel(LABEL)).number, { force: true });
  sim.advance({ minutes: 1 });

  const taken = (await atOnce(sim, 6, () => action())).map(({ outputs }) => Number(outputs.issue));
  expect(taken.filter((number) => number > 6).sort((a, b) => a - b)).toEqual([7, 8, 9, 10, 11]);
  expect(inDb.filter((issue) => issue.hasLabel(LABEL))).toHaveLength(1);
});

test('with issue-budget: 30 and runs of $19, an issue stops at $38', async () => {
  const { sim, repo, action, cli } = await limited('issue-budget: 30');
  const issue = repo.addIssue();
  const budgets = [];
  for (let round = 0; round < 3; round++) {
    const { outputs, env, job } = await action();
    budgets.push([outputs.claimed, outputs.budget, env.CLAIM_BUDGET]);
    sim.advance({ minutes: 20 });
    if (outputs.claimed === 'true')
      await action({ command: 'finish', outcome: 'failure', cost: 19 }, { job });
  }
  expect(budgets).toEqual([
    ['true', '30.00', '30.00'],
    ['true', '11.00', '11.00'],
    ['false', undefined, undefined],
  ]);
  expect([recordOf(repo).total.usd, issue.labels]).toEqual([38, ['needs:human']]);
  expect(await cli(['claim', '1'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('$38.00 of $30.00'),
  });
});

test('with daily-budget: 30, merged and archived issues still count, and work resumes a day later', async () => {
  const { sim, repo, cli } = await limited('daily-budget: 30');
  repo.addIssues(3);
  for (const number of [1, 2]) {
    const env = { CLAIM_SESSION: `s${number}` };
    await cli(['next'], { env });
    const pull = repo.openPull({ head: `agent/issue-${number}`, closes: number });
    await cli(['finish', String(number), '--outcome', 'success', '--cost', '19'], { env });
    pull.merge();
    sim.advance({ hours: 1 });
    await cli(['sweep']);
  }
  expect(repo.refs('refs/claims/')).toEqual([]);
  expect(await cli(['next'])).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/daily-budget.*\$38\.00 of \$30\.00.*lifts at/),
  });
  expect((await cli(['status'])).stdout).toContain('Spent in the last 24 hours: $38.00 of $30.00.');
  sim.advance({ hours: 23 });
  expect(await cli(['next'])).toMatchObject({ code: 0, stdout: '3\n' });
});

test("after pause no run starts, the App's continuations and wakes included, and runs under way keep their claims", async () => {
  const { sim, repo, cli, action, startApp } = await limited('wake: agent.yml\ncontinuations: 2');
  repo.addIssues(4);
  repo.addWorkflow('agent.yml');
  const holders = crowd(3, (at) => runner(repo, `s${at}`));
  for (const [at, holder] of holders.entries()) await holder.claim(at + 1);
  holders[0].work(1);
  expect(await action({ command: 'pause', reason: 'too dear' })).toMatchObject({ code: 0 });

  const app = await startApp({ autoDeliver: true });
  for (const { run } of holders.slice(0, 2)) run.complete('failure');
  await app.waitFor('was not woken');
  await expect
    .poll(() => [1, 2, 3].map((number) => recordOf(repo, number).state), { timeout: 60_000 })
    .toEqual(['free', 'free', 'working']);
  expect([recordOf(repo).ending.cause, repo.dispatches]).toEqual(['pause', []]);
  expect((await action()).outputs.claimed).toBe('false');
  expect(await cli(['claim', '4'])).toMatchObject({ code: 4, stderr: expect.stringContaining('too dear') });

  await cli(['resume']);
  sim.advance({ minutes: 1 });
  expect(await cli(['next'])).toMatchObject({ code: 0, stdout: '1\n' });
});

test('a limit cannot be given as a flag or an input', async () => {
  const { cli, action } = await world();
  expect(await cli(['next', '--max-active=50'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Set it in .github/claims.yml'),
  });
  const { code, stdout } = await action({}, { env: { 'INPUT_DAILY-BUDGET': '500' } });
  expect([code, stdout]).toEqual([1, expect.stringContaining('Set it in .github/claims.yml')]);
});
