import { expect, test } from 'vitest';
import { settingsFile } from '../../../src/init/templates.js';
import { DAY } from '../../../src/protocol/time.js';
import { agent, branchOf, recordOf, runner, stage } from '../../harness/stage.js';
import { inReview, PARKED } from '../rework/scenery.js';

/** Spends some of the day on an issue of its own. */
async function spend(repo, costUsd) {
  const issue = repo.addIssue({ labels: ['wontfix'] });
  const spender = agent(repo, 'spender');
  await spender.claim(issue.number);
  await spender.finish({ outcome: 'success', report: { costUsd } }, issue.number);
}

test.each([
  ['daily-budget: 40', 39.8, undefined],
  ['daily-budget: 40', 35.01, undefined],
  ['daily-budget: 40', 35, 5],
  ['daily-budget: 4', 2.1, undefined],
  ['daily-budget: 4', 2, 2],
  ['daily-budget: 40\nassumed-cost: 0', 39.8, 0.2],
  ['daily-budget: 40\nassumed-cost: 0', 40, undefined],
])('under %j with $%d spent, a run is allowed %s', async (settings, spent, allowed) => {
  const { repo } = stage({ settings });
  await spend(repo, spent);
  const { claims, limit } = await agent(repo, 'a').select({});
  expect([claims[0]?.record.chain.leftUsd, limit?.name]).toEqual([
    allowed,
    allowed ? undefined : 'daily-budget',
  ]);
});

test('the limit lifts when enough for a run is free, and not before', async () => {
  const { sim, repo } = stage({ settings: 'daily-budget: 40' });
  await spend(repo, 1);
  sim.advance({ minutes: 60 });
  const second = sim.now();
  await spend(repo, 38);
  const { limit } = await agent(repo, 'a').select({});
  expect([limit.why, limit.until >= second + DAY]).toEqual([
    expect.stringContaining('a run needs $5.00'),
    true,
  ]);
});

test.each([
  ["the day's remainder", 'daily-budget: 40', 6.02, 'daily-budget', 0],
  ['less than that', 'daily-budget: 40', 3, 'continuations', 1],
  ['its own budget', 'daily-budget: 40\nchain-budget: 5', 5, 'continuations', 1],
])('a run that fails after spending %s', async (_, settings, costUsd, cause, failures) => {
  const { repo } = stage({ settings });
  await spend(repo, 34);
  const worker = agent(repo, 'a');
  await worker.claim();
  worker.work();
  await worker.finish({ outcome: 'failure', report: { costUsd, usedTools: true } });
  expect(recordOf(repo)).toMatchObject({ ending: { cause }, tally: { failures } });
});

test("a rework that the day's remainder cuts short is not used up", async () => {
  const { sim, repo, pull, turn } = await inReview({ settings: 'max-reworks: 1\ndaily-budget: 8' });
  pull.check('unit', 'failure');
  expect(await turn({ outcome: 'failure', report: { costUsd: 7, usedTools: true } })).toBe('checks');
  expect(await turn()).toBeUndefined();
  sim.advance({ days: 1 });
  expect([await turn(), recordOf(repo).tally.reworks]).toEqual(['checks', 1]);
});

test.each([1, 2])(
  "in three weeks under init's settings, no issue is blamed for the day, and no day overspends (seed %i)",
  async (seed) => {
    const { sim, repo } = stage({ issues: 0, seed, settings: settingsFile([]) });
    // Each issue is done once its need has been spent, which always fits its own budget.
    const needs = new Map(
      repo.addIssues(120, { labels: ['agent'] }).map(({ number }) => [number, 1 + 14 * sim.random()]),
    );
    const runs: { began: number; ended: number; usd: number; cut: boolean }[] = [];
    const start = sim.now();
    for (let hour = 0; hour < 21 * 24; hour++) {
      sim.advance({ seconds: (start + hour * 3_600_000 - sim.now()) / 1000 });
      const workers = [runner(repo), ...(sim.random() < 0.3 ? [runner(repo)] : [])];
      const claims = [];
      for (const worker of workers)
        claims.push(await worker.nextClaim({ scope: { labels: [], optIn: true } }));
      const began = sim.now();
      sim.advance({ minutes: 30 });
      for (const [at, worker] of workers.entries()) {
        const { target, record } = claims[at] ?? {};
        if (target) {
          // Like Claude Code, it passes its cap by the cost of one answer.
          const usd = Math.min(needs.get(target), record.chain.leftUsd + 0.05);
          const cut = usd < needs.get(target);
          needs.set(target, needs.get(target) - usd);
          repo.push(branchOf(target));
          const pull = cut ? undefined : repo.openPull({ head: branchOf(target), closes: target });
          await worker.finish(
            { outcome: cut ? 'failure' : 'success', report: { costUsd: usd, usedTools: true } },
            target,
          );
          runs.push({ began, ended: sim.now(), usd, cut });
          pull?.merge();
          expect([recordOf(repo, target).tally.failures, repo.issue(target).hasLabel(PARKED)]).toEqual([
            0,
            false,
          ]);
        }
        worker.run.complete('success');
      }
    }
    expect([runs.length > 80, runs.some(({ cut }) => cut)]).toEqual([true, true]);
    // Whatever a day has beyond its limit, the runs that were under way together have spent.
    for (const { began } of runs) {
      const before = runs.filter(({ ended }) => ended <= began && ended > began - DAY + 60_000);
      expect(before.reduce((all, { usd }) => all + usd, 0)).toBeLessThanOrEqual(35.001);
    }
  },
);
