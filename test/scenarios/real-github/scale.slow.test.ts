import { describe, expect, test } from 'vitest';
import { agent, claimedInRun, RELEASED, runner, showing, stage } from '../../harness/stage.js';
import { closedRecords, ineligibleIssues, unharvestedBranches, unlinkedReviews } from './backlogs.js';

test.each([
  ['unlinked reviews', unlinkedReviews, 16],
  ['unharvested branches', unharvestedBranches, 16],
  ['ineligible issues', ineligibleIssues, 10],
])('next passes 150 %s in a few requests', async (_, arrange, most) => {
  const { sim, repo } = stage({ issues: 0 });
  await arrange(repo, 150);
  const { number } = repo.addIssue();
  sim.log.clear();
  expect(await runner(repo).next()).toEqual([number]);
  expect(sim.log.entries.length).toBeLessThanOrEqual(most);
});

test.each([0, 200])(
  "next passes 3,000 issues that have a person's pull request, after %i blocked ones, in 45 requests",
  async (blocked) => {
    const { sim, repo } = stage({ issues: 0 });
    for (const issue of repo.addIssues(blocked)) issue.label('blocked');
    for (const { number } of repo.addIssues(3000)) repo.openPull({ head: `fix-${number}`, closes: number });
    const { number } = repo.addIssue();
    sim.log.clear();
    expect(await runner(repo).next()).toEqual([number]);
    expect(sim.log.entries.length).toBeLessThanOrEqual(45);
  },
);

describe('a sweep of more closed records than its budget covers', () => {
  test('settles the live claims first, and every sweep archives some', async () => {
    const { sim, repo } = stage({ issues: 0 });
    await closedRecords(repo, 1010);
    const [dead, living] = repo.addIssues(2).map(({ number }) => number);
    (await claimedInRun(repo, dead)).complete('failure');
    await claimedInRun(repo, living, 'b');
    sim.advance({ days: 3 });
    Object.assign(sim.limits, { enabled: true, runPerHour: 35 });
    const left = () => repo.refs('refs/claims/').length;

    const sweeper = agent(repo, undefined, { token: repo.actionsToken() });
    expect(await sweeper.sweep()).toMatchObject({ [dead]: 'release', [living]: expect.any(String) });
    expect(showing(repo, dead)).toEqual(RELEASED);
    expect(sweeper.said()).toMatch(/next sweep.*rate limit/);
    const afterFirst = left();
    expect(afterFirst).toBeLessThan(1012);

    sim.advance({ minutes: 61 });
    await sweeper.sweep();
    expect(left()).toBeLessThan(afterFirst);
  }, 60_000);
});
