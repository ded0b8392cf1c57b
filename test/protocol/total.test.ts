// The `total` of an issue's record is promised never to be reset. These follow it through the real write path.
import { expect, test } from 'vitest';
import { agent, recordOf, runner, stage } from '../harness/stage.js';

const costing = (costUsd: number) => ({ outcome: 'failure', report: { costUsd, usedTools: true } });

async function spend(repo, usd: number, target: number | string = 1) {
  const holder = agent(repo, 'a');
  await holder.claim(target);
  await holder.finish(costing(usd), target);
}

async function archiveAndReopen({ sim, repo, issue, operator }) {
  issue.close();
  sim.advance({ minutes: 1 });
  await operator.sweep();
  expect(recordOf(repo)).toBeUndefined();
  issue.reopen();
}

test('it grows once with each chain, however often its issue is archived', async () => {
  const made = stage();
  for (const usd of [1, 2]) {
    await spend(made.repo, usd);
    await archiveAndReopen(made);
  }
  await spend(made.repo, 4);
  expect(recordOf(made.repo).total).toEqual({ usd: 7, unpricedRuns: 0 });
  expect((await made.command('status', { issue: 1 })).json.costUsd).toBe(7);
});

test('a reopened issue is not claimed while its archive cannot be read', async () => {
  const made = stage();
  await spend(made.repo, 1);
  await archiveAndReopen(made);
  made.sim.faults.fail({ path: 'archived-claims', times: 'forever' });
  await expect(agent(made.repo, 'b').claim()).rejects.toThrow('Could not read');
  expect(recordOf(made.repo)).toBeUndefined();
});

test('it survives a reopening at which the list of the archive still lags', async () => {
  const made = stage();
  await spend(made.repo, 1);
  await archiveAndReopen(made);
  made.sim.faults.fail({ path: 'archived-claims' }, { status: 200, body: [] });
  await spend(made.repo, 2);
  expect(recordOf(made.repo).total.usd).toBe(3);
});

test("a key's starts afresh once it has been archived", async () => {
  const { sim, repo, operator } = stage();
  await spend(repo, 1, 'docs');
  sim.advance({ days: 31 });
  await operator.sweep();
  await spend(repo, 2, 'docs');
  expect(recordOf(repo, 'docs').total.usd).toBe(2);
});

test('it has the cost of a run that asked next for more work, and then finished with no target', async () => {
  const { repo } = stage();
  const holder = runner(repo, 'a');
  expect([await holder.next(), await holder.next()]).toEqual([[1], []]);
  holder.work();
  await holder.finishAll(costing(12.5));
  expect(recordOf(repo)).toMatchObject({ total: { usd: 12.5 }, tally: { failures: 1 } });
});

test('it counts an attempt that died and was run again as unpriced', async () => {
  const { repo, working, newcomer } = stage();
  const { run } = await working();
  run.complete('failure');
  run.rerun();
  const again = newcomer(run.begin());
  await again.claim();
  await again.finish(costing(2));
  expect(recordOf(repo).total).toEqual({ usd: 2, unpricedRuns: 1, assumedUsd: 5 });
});
