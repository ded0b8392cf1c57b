import { expect, test } from 'vitest';
import { branchOf, recordOf, stage } from '../../harness/stage.js';

const SUCCESS = { outcome: 'success' } as const;

test('finish waits for a pull request that the lists do not show yet', async () => {
  const { repo, working } = stage({ lag: 'harsh' });
  const agent = await working();
  repo.openPull({ head: branchOf(1) });
  expect((await agent.finish(SUCCESS)).decision).toBe('review');
});

test('an issue is not handed out between the merge and its closing', async () => {
  const { repo, working, scheduledSweep, newcomer } = stage();
  const agent = await working();
  const pull = repo.openPull({ head: branchOf(1), closes: 1 });
  await agent.finish(SUCCESS);
  pull.update({ merged: true });
  pull.close();
  expect(await scheduledSweep()).toMatchObject([{ kind: 'release', count: 'done' }]);
  expect(await newcomer().next()).toEqual([]);
});

test('a review holds while its pull request is open, even once that is no longer linked', async () => {
  const { repo, claimed, scheduledSweep } = stage();
  const agent = await claimed();
  const pull = repo.openPull({ head: 'elsewhere', closes: 1 });
  await agent.finish(SUCCESS);
  repo.issue(1).closers.length = 0;
  expect(await scheduledSweep()).toMatchObject([{ kind: 'keep' }]);
  pull.close();
  expect(await scheduledSweep()).toMatchObject([{ kind: 'release' }]);
});

test('a branch too large for GitHub to compare counts as progress', async () => {
  const { sim, repo, working, scheduledSweep } = stage();
  (await working()).run.complete('failure');
  const message = 'Server Error: Sorry, this diff is taking too long to generate.';
  sim.faults.fail(
    { where: ({ path }) => path.includes('/compare/'), times: 'forever' },
    { status: 500, body: { message } },
  );
  await scheduledSweep();
  expect(recordOf(repo).state).toBe('handoff');
});

test.each([
  ['Not Found', 'working'],
  ['No common ancestor between main and the branch.', 'handoff'],
])('a comparison answered with 404 "%s" does not free the chain', async (message, state) => {
  const { sim, repo, working, scheduledSweep } = stage();
  (await working()).run.complete('failure');
  sim.faults.fail(
    { where: ({ path }) => path.includes('/compare/'), times: 'forever' },
    { status: 404, body: { message } },
  );
  await scheduledSweep();
  expect(recordOf(repo).state).toBe(state);
});
