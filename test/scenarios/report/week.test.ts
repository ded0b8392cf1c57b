import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { world } from '../../harness/world.js';
import { liveDays, type Paid } from './week.js';

const DAY = 86_400_000;
const centsOf = (runs: Paid[]) => runs.reduce((sum, { cents = 0 }) => sum + cents, 0);
const cents = ({ costUsd }) => Math.round(costUsd * 100);
const dollars = (runs: Paid[]) => `$${(centsOf(runs) / 100).toFixed(2)}`;

test('the bundles agree to the cent with the last 7 of 10 simulated days', { timeout: 120_000 }, async () => {
  const { sim, repo, cli, action, sandbox } = await world({ seed: 3 });
  const books = await liveDays(repo, { days: 10 });
  sim.log.clear();
  const { code, stdout, stderr } = await cli(['report', '--json']);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const json = JSON.parse(stdout);
  const from = Date.parse(json.since);
  expect(Math.abs(sim.now() - 7 * DAY - from)).toBeLessThan(60_000);

  const runs = books.runs.filter(({ at }) => at >= from);
  const merges = [...books.merges].filter(([, at]) => at >= from).map(([pull]) => pull);
  const lastOf = ({ chain }: Paid) => books.runs.findLast((run) => run.chain === chain);
  const wasted = runs.filter((run) => {
    const { pull, leftCommits } = lastOf(run);
    return pull ? pull.state !== 'open' && !books.merges.has(pull) : !leftCommits;
  });
  // The week must hold each hard case, or agreeing with it would prove little.
  expect(books.runs.length).toBeGreaterThan(runs.length);
  expect(repo.refs('refs/archived-claims/days/').length).toBeGreaterThan(20);
  expect(json.waste.length).toBeGreaterThanOrEqual(4);
  expect(json.worked.some(({ state, result }) => state === 'review' && result === 'merged')).toBe(true);

  expect(json).toMatchObject({
    chains: new Set(runs.map(({ chain }) => chain)).size,
    merged: merges.length,
    costUsd: centsOf(runs) / 100,
    unpricedRuns: runs.filter((run) => run.cents === undefined).length,
    complete: true,
  });
  expect(cents(json.results.nothing)).toBe(centsOf(wasted));
  expect(json.waste.map(cents).reduce((a, b) => a + b)).toBe(centsOf(wasted));
  expect(
    Object.values(json.results)
      .map(cents)
      .reduce((a, b) => a + b),
  ).toBe(centsOf(runs));
  expect(json.days).toHaveLength(8);
  for (const day of json.days) {
    const own = runs.filter(({ at }) => new Date(at).toISOString().startsWith(day.day));
    expect(cents(day), day.day).toBe(centsOf(own));
  }
  expect(new Map(json.pullRequests.map((one) => [one.pullRequest, cents(one)]))).toEqual(
    new Map(
      merges.map((pull) => {
        const { issue } = books.runs.find((run) => run.pull === pull);
        return [pull.number, centsOf(books.runs.filter((run) => run.issue === issue))];
      }),
    ),
  );
  const kinds = new Set(json.waiting.map(({ kind }) => kind));
  expect([...kinds].sort()).toEqual(['merged', 'parked', 'review', 'unharvested']);

  const html = join(sandbox.folder('out'), 'new folder', 'report.html');
  const step = await action({ command: 'report', since: json.since, html });
  expect(step.code, step.stdout).toBe(0);
  expect(step.stdout).toContain(`Cost: ${dollars(runs)}+ in all`);
  expect(step.summary).toContain(`Cost: \\${dollars(runs)}+ in all`);
  expect(readFileSync(html, 'utf8')).toContain(`<dt>Spent</dt><dd>${dollars(runs)}+`);
  expect(readFileSync(html, 'utf8')).toContain('class="ct-bar"');
  expect(sim.log.writes).toEqual([]);
});
