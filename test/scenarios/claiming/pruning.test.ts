import { expect, test } from 'vitest';
import { agent, heldBy, refFor, showing, stage } from '../../harness/stage.js';

/** Free records for the closed issue 1, the open issue 2 and the key `notes`. */
async function released() {
  const made = stage({ issues: 2 });
  const a = agent(made.repo, 'a');
  for (const target of [1, 2, 'notes']) {
    await a.claim(target);
    await a.release(target);
  }
  made.issue.close();
  made.sim.advance({ minutes: 5 });
  return { ...made, refs: () => made.repo.refs('refs/claims/') };
}

test('a sweep deletes free records of closed issues, and those of keys after 30 days', async () => {
  const { sim, operator, refs } = await released();
  sim.advance({ days: 29 });
  await operator.sweep();
  expect(refs()).toEqual([2, 'notes'].map(refFor));
  sim.advance({ days: 2 });
  await operator.sweep();
  expect(refs()).toEqual([refFor(2)]);
});

test('a dry run deletes nothing', async () => {
  const { operator, refs } = await released();
  await operator.sweep({ dryRun: true });
  expect(refs()).toHaveLength(3);
});

test('a record that is claimed again meanwhile survives', async () => {
  const { sim, repo, issue, operator } = await released();
  const stall = sim.faults.hold({ token: operator.token, graphql: 'updateRefs' });
  const sweeping = operator.sweep();
  await stall.arrived;
  issue.reopen();
  await agent(repo, 'b').claim();
  stall.release();
  await sweeping;
  expect(showing(repo)).toEqual(heldBy('b'));
  expect(operator.said()).toContain('not deleted');
});

test.each([0, 2])('a reopened issue gets its old comment back, with refs %i s behind', async (lag) => {
  const { sim, repo, issue, operator } = await released();
  sim.lag.refs = lag;
  await operator.sweep();
  issue.reopen();
  await agent(repo, 'b').claim();
  expect(showing(repo)).toEqual(heldBy('b'));
});
