import { describe, expect, test } from 'vitest';
import { agent, branchOf, refFor, stage } from '../../harness/stage.js';
import { atWork, costing, delivers, fails } from './scenery.js';

function reporting(options = {}) {
  const made = stage({ start: Date.parse('2026-03-09T09:00:00Z'), ...options });
  return { ...made, report: async (inputs = {}) => (await made.command('report', inputs)).json };
}

test('an empty repository has spent nothing', async () => {
  const { command } = reporting();
  const { json, text } = await command('report');
  expect(json).toMatchObject({ chains: 0, merged: 0, costUsd: 0, costPerMergedUsd: null, waiting: [] });
  expect(text).toContain('Nothing was worked, merged or spent.\nNothing needs a person.');
});

describe('a cost that is not known', () => {
  test('is never zero', async () => {
    const { repo, command } = reporting();
    (await delivers(repo, undefined)).merge();
    const { json, text, summary } = await command('report', { since: 'today' });
    const unknown = { costUsd: null, unpricedRuns: 1 };
    expect(json).toMatchObject({ ...unknown, days: [unknown], pullRequests: [unknown], worked: [unknown] });
    expect(text).toContain('Cost: unknown in all, unknown for each merge');
    expect(summary).toContain('| Merged | 1 | unknown |');
  });

  test('marks the sums that leave it out', async () => {
    const { repo, command } = reporting();
    await fails(repo, undefined);
    await fails(repo, 2.5);
    expect((await command('report')).text).toMatch(/Cost: \$2\.50\+ in all.*\n1 run reported no cost/);
  });

  test('includes that of a run under way', async () => {
    const { repo, report } = reporting();
    await atWork(repo);
    expect(await report()).toMatchObject({ chains: 1, costUsd: null, worked: [{ result: 'working' }] });
  });
});

test('of a chain that straddles the start, the runs that ended in the period count, each on its day', async () => {
  const { sim, repo, report } = reporting();
  const worker = await atWork(repo);
  for (const usd of [1, 2]) {
    await worker.finish({ ...costing(usd, 'max-turns'), decision: 'continue' });
    sim.advance({ days: 1 });
  }
  const pull = repo.openPull({ head: branchOf(1), closes: 1 });
  await worker.finish(costing(4));
  pull.merge();
  expect(await report({ since: '2026-03-10' })).toMatchObject({
    chains: 1,
    costUsd: 6,
    days: [
      { day: '2026-03-10', costUsd: 2 },
      { day: '2026-03-11', costUsd: 4 },
    ],
    worked: [{ costUsd: 6, wholeCostUsd: 7 }],
    pullRequests: [{ pullRequest: pull.number, costUsd: 7 }],
  });
});

describe('a merge', () => {
  test.each([
    ['closes its issue', {}],
    ['goes into another base', { base: 'develop' }],
    ['names no issue', { closes: undefined }],
  ])('that %s counts alike before and after a sweep', async (_, options) => {
    const { sim, repo, operator, report } = reporting();
    await fails(repo, 1.25);
    const pull = await delivers(repo, 3, 1, options);
    expect(await report()).toMatchObject({ merged: 0, results: { review: { costUsd: 3 } } });
    pull.merge({ deleteBranch: true });
    const expected = {
      merged: 1,
      costUsd: 4.25,
      pullRequests: [{ pullRequest: pull.number, issues: [1], chains: 2, costUsd: 4.25 }],
      waste: [{ why: 'the agent failed', chains: 1, costUsd: 1.25 }],
    };
    sim.log.clear();
    expect(await report()).toMatchObject(expected);
    expect(sim.log.writes).toEqual([]);
    expect(await operator.sweep()).toEqual({ 1: 'release' });
    expect(await report()).toMatchObject(expected);
  });

  test('counts when it happened, and not when the work was done or the sweep saw it', async () => {
    const { sim, repo, operator, report } = reporting({ issues: 2 });
    await fails(repo, 2, 2);
    const [early, late] = [await delivers(repo, 3, 1), await delivers(repo, 5, 2)];
    early.merge();
    sim.advance({ days: 9 });
    late.merge();
    await operator.sweep();
    const pullRequests = [{ pullRequest: late.number, costUsd: 7 }];
    expect(await report()).toMatchObject({ chains: 0, merged: 1, costUsd: 0, pullRequests });
  });

  test('counts while the holder that opened it has yet to finish', async () => {
    const { repo, report } = reporting();
    await atWork(repo);
    repo.openPull({ head: branchOf(1) }).merge();
    expect(await report()).toMatchObject({ merged: 1, costUsd: null });
  });

  test('counts when a person opened it from the commits that a chain left', async () => {
    const { sim, repo, report } = reporting();
    const worker = await atWork(repo);
    repo.push(branchOf(1));
    await worker.finish(costing(6));
    expect(await report()).toMatchObject({
      results: { unharvested: { costUsd: 6 }, nothing: { costUsd: 0 } },
      waiting: [{ issue: 1, command: `gh pr create --fill --head ${branchOf(1)}` }],
    });
    sim.advance({ hours: 2 });
    repo.openPull({ head: branchOf(1) }).merge();
    expect(await report()).toMatchObject({ merged: 1, pullRequests: [{ costUsd: 6 }] });
  });

  test('that closes two issues is one', async () => {
    const { repo, report } = reporting({ issues: 2 });
    const worker = agent(repo, 'both');
    await worker.next({ count: 2 });
    const pull = repo.openPull({ head: branchOf(1), body: 'Closes #1, closes #2' });
    await worker.finishAll(costing(9));
    pull.merge();
    const pullRequests = [{ issues: [1, 2], costUsd: 9 }];
    expect(await report()).toMatchObject({ chains: 2, merged: 1, costUsd: 9, pullRequests });
  });

  test('of a reopened issue does not pay for the first again', async () => {
    const { sim, repo, issue, operator, report } = reporting();
    (await delivers(repo, 8)).merge({ deleteBranch: true });
    await operator.sweep();
    sim.advance({ hours: 1 });
    issue.reopen();
    sim.advance({ hours: 1 });
    (await delivers(repo, 3)).merge();
    expect(await report()).toMatchObject({ costUsd: 11, pullRequests: [{ costUsd: 8 }, { costUsd: 3 }] });
  });
});

test('a pull request that was closed unmerged came to nothing, with no sweep', async () => {
  const { repo, report } = reporting();
  (await delivers(repo, 3)).close();
  expect((await report()).waste).toMatchObject([{ why: 'its pull request was closed unmerged', costUsd: 3 }]);
});

test('a reservation that was never started is no work', async () => {
  const { repo, report } = reporting();
  const reserver = agent(repo, 'a');
  await reserver.reserve();
  expect(await report()).toMatchObject({ chains: 0, costUsd: 0 });
  await reserver.release();
  expect(await report()).toMatchObject({ chains: 0, costUsd: 0 });
});

test('keys and deleted issues still count', async () => {
  const { repo, issue, report } = reporting();
  await fails(repo, 1, 'nightly');
  await fails(repo, 2);
  issue.delete();
  expect(await report()).toMatchObject({ costUsd: 3, worked: [{ key: 'nightly' }, { issue: 1 }] });
});

test('chains of version 1 count, each once, and their zero is unknown', async () => {
  const { sim, repo, report } = reporting();
  const common = { v: 1, nonce: 'n', tally: { failures: 0, falseStarts: 0, wakes: 0 } };
  const policy = {
    label: 'in-progress',
    branch: branchOf(1),
    capMs: 3_600_000,
    stale: 'release',
    maxFailures: 3,
  };
  const write = (record) => {
    repo.writeCommit(refFor(1), JSON.stringify({ ...common, ...record }));
    sim.advance({ minutes: 10 });
  };
  for (const [session, costs] of [
    ['a', [0, 4, 6.5]],
    ['b', [0, 0]],
  ] as const) {
    const startedAt = sim.now();
    for (const [continuation, costUsd] of costs.slice(0, -1).entries()) {
      const chain = { startedAt, continuation, costUsd, pastRuns: [] };
      write({ state: 'working', event: 'claim', session, policy, chain });
    }
    const last = { session, costUsd: costs.at(-1) };
    write({ state: 'free', event: 'release', label: policy.label, reason: 'rung 9: no progress', last });
  }
  const worked = [{ costUsd: 6.5 }, { costUsd: null }];
  expect(await report()).toMatchObject({ chains: 2, costUsd: 6.5, unpricedRuns: 1, complete: true, worked });
});

test('a pause is named, with the way to lift it', async () => {
  const { command } = reporting();
  await command('pause');
  const { text } = await command('report');
  expect(text).toContain('issue-claims resume');
  expect(text).not.toContain('Nothing needs a person');
});
