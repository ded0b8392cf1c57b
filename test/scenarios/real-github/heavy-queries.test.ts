import { describe, expect, test } from 'vitest';
import { agent, copyClaims, heldBy, LABEL, RELEASED, showing, stage } from '../../harness/stage.js';
import { closedRecords, ineligibleIssues, unlinkedReviews } from './backlogs.js';

const names = (prefix, length) => Array.from({ length }, (_, at) => `${prefix}${at}`);

describe.each(['resources', 502, 504])('where a request over 60 aliases or nodes gets %s', (answer) => {
  const limit = (sim) => (sim.variant.queryLimit = { most: 60, answer });

  test('next passes claims, reviews and ineligible issues', async () => {
    const { sim, repo } = stage({ issues: 65 });
    await copyClaims(repo, 65);
    await unlinkedReviews(repo, 15);
    ineligibleIssues(repo, 70);
    const { number } = repo.addIssue();
    limit(sim);
    expect(await agent(repo, 'b').next()).toEqual([number]);
  });

  test('sweep, status and unselectable-work see every claim', async () => {
    const { sim, repo, operator, command, unselectable } = stage({ issues: 65 });
    const runs = await copyClaims(repo, 65);
    limit(sim);
    expect((await command('status')).json.claims).toHaveLength(65);
    expect(Object.keys(await unselectable())).toHaveLength(65);
    runs.at(-1).complete('failure');
    expect(await operator.sweep()).toMatchObject({ 1: 'keep', 64: 'keep', 65: 'release' });
  });

  test('a sweep archives in smaller swaps', async () => {
    const { sim, repo, operator } = stage({ issues: 0 });
    await closedRecords(repo, 40);
    limit(sim);
    await operator.sweep();
    expect([repo.refs('refs/claims/'), operator.said()]).toEqual([[], '']);
  });

  test('one issue is claimed, shown and released beside many labels and branches', async () => {
    const { sim, repo, command } = stage();
    for (const name of names('label-', 100)) repo.addLabel(name);
    for (const name of names('topic-1-', 100)) repo.createBranch(name);
    limit(sim);
    await agent(repo, 'a').claim();
    expect(showing(repo)).toEqual(heldBy('a'));
    await agent(repo, 'a').release();
    expect(showing(repo)).toEqual(RELEASED);
    expect((await command('status', { issue: 1 })).shortfall).toBeUndefined();
  });

  test('a pull request that only the list of the latest shows is still found', async () => {
    const { sim, repo } = stage({ issues: 2 });
    repo.openPull({ head: 'fix/issue-1', fork: true, author: 'maintainer' });
    sim.advance({ minutes: 1 });
    for (const head of names('other-', 90)) repo.openPull({ head });
    limit(sim);
    expect(await agent(repo, 'b').next()).toEqual([2]);
  });

  test('next serves the last of twenty priorities', async () => {
    const { sim, repo, command } = stage({ issues: 101 });
    repo.addIssue({ labels: ['p-19'] });
    limit(sim);
    const { json } = await command('next', { 'priority-labels': names('p-', 20).join() });
    expect(json.issues).toEqual([102]);
    expect(repo.issue(102).hasLabel(LABEL)).toBe(true);
  });
});

test('a query that timed out is not sent again at that size', async () => {
  const { sim, repo } = stage({ issues: 100, variant: { queryLimit: { most: 60, answer: 504 } } });
  expect(await agent(repo, 'b').next()).toEqual([1]);
  expect(sim.log.entries.filter(({ status }) => status === 504)).toHaveLength(1);
});

test('a server that answers nothing, however small, is an error and not an empty backlog', async () => {
  const { repo } = stage({ variant: { queryLimit: { most: 0, answer: 'resources' } } });
  await expect(agent(repo, 'b').next()).rejects.toThrow('Resource limits');
});
