import { expect, test, vi } from 'vitest';
import { agent, branchOf, heldBy, recordOf, refFor, runner, showing, stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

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

test('a sweep archives free records of closed issues, and those of keys after 30 days', async () => {
  const { sim, operator, refs } = await released();
  sim.advance({ days: 29 });
  await operator.sweep();
  expect(refs()).toEqual([2, 'notes'].map(refFor));
  sim.advance({ days: 2 });
  await operator.sweep();
  expect(refs()).toEqual([refFor(2)]);
});

test('a dry run archives nothing', async () => {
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
  expect(operator.said()).toContain('not archived');
});

test.each([0, 2])('a reopened issue gets its old comment back, with refs %i s behind', async (lag) => {
  const { sim, repo, issue, operator } = await released();
  sim.lag.refs = lag;
  await operator.sweep();
  issue.reopen();
  await agent(repo, 'b').claim();
  expect(showing(repo)).toEqual(heldBy('b'));
});

/** A chain on #1 that costs this much, and ends in a pull request that is merged. */
async function mergedChain({ sim, repo }, session, costUsd) {
  const holder = runner(repo, session);
  await holder.claim();
  holder.work();
  const pull = repo.openPull({ head: branchOf(1), closes: 1 });
  await holder.finish({ outcome: 'success', report: { costUsd, usedTools: true } });
  holder.run.complete();
  pull.merge({ deleteBranch: true });
  sim.advance({ minutes: 5 });
  return pull;
}

test('after a merge and a sweep, status shows every chain and its cost', async () => {
  const made = await world();
  const { repo, cli } = made;
  repo.addIssue();
  const first = runner(repo, 'first');
  await first.claim();
  await first.finish({ outcome: 'failure', report: { costUsd: 2.25, usedTools: true } });
  const pull = await mergedChain(made, 'second', 12.5);
  expect((await cli(['sweep'])).code).toBe(0);
  expect(repo.refs('refs/claims/')).toEqual([]);

  expect(JSON.parse((await cli(['status', '1', '--json'])).stdout)).toMatchObject({
    costUsd: 14.75,
    chains: [
      {
        session: 'first',
        outcome: 'failure',
        rung: 5,
        cause: 'continuations',
        count: 'failure',
        costUsd: 2.25,
      },
      { session: 'second', outcome: 'success', cause: 'merged', pullRequest: pull.number, costUsd: 12.5 },
    ],
  });
  const { stdout } = await cli(['status', '1']);
  for (const part of ['$2.25', '$12.50', 'Cost of 2 chains: $14.75', 'was merged'])
    expect(stdout).toContain(part);
});

test('a reopened issue keeps its total, and its history outlives a second closing', async () => {
  const made = stage();
  const { repo, issue, operator, command } = made;
  await mergedChain(made, 'first', 12.5);
  await operator.sweep();
  issue.reopen();
  await mergedChain(made, 'second', 3);
  expect(recordOf(repo).total.usd).toBe(15.5);
  await operator.sweep();
  expect(repo.refs('refs/claims/')).toEqual([]);
  const { json } = await command('status', { issue: 1 });
  expect([json.costUsd, json.chains.map(({ costUsd }) => costUsd)]).toEqual([15.5, [12.5, 3]]);
});

test('a chain stays in view behind hundreds of renewals', async () => {
  const { sim, repo, command } = stage();
  const [a, b] = [agent(repo, 'a'), agent(repo, 'b')];
  await a.claim();
  await a.finish({ decision: 'release', report: { costUsd: 4 } });
  await b.claim();
  for (let count = 0; count < 230; count++) {
    sim.advance({ minutes: 4 });
    await b.renew();
  }
  const { json } = await command('status', { issue: 1 });
  expect(json.chains).toMatchObject([
    { session: 'a', costUsd: 4 },
    { session: 'b', state: 'working', costUsd: null },
  ]);
  expect(json.history).toHaveLength(100);
});

test("a deleted issue's history is still shown", async () => {
  const { issue, operator, command } = await released();
  issue.delete();
  await operator.sweep();
  expect((await command('status', { issue: 1 })).json.chains).toHaveLength(1);
});

test('an archived record can be found by the day of its release', async () => {
  const { sim, repo, operator } = await released();
  const day = new Date(sim.now()).toISOString().slice(0, 10);
  const { sha } = repo.head(refFor(1));
  sim.advance({ days: 3 });
  await operator.sweep();
  expect(repo.refs(`refs/archived-claims/days/${day}/`).map((ref) => repo.head(ref).sha)).toEqual([sha]);
});

test.each([false, true])(
  'a lost answer to the archiving swap loses no record (it took effect: %s)',
  async (after) => {
    const { sim, repo, operator } = await released();
    repo.issue(2).close();
    sim.faults.fail({ graphql: 'updateRefs' }, { status: 502, after });
    await operator.sweep();
    expect(repo.refs('refs/claims/issues/')).toEqual([]);
    expect(repo.refs('refs/archived-claims/issues/')).toHaveLength(2);
    expect(operator.said()).toBe('');
  },
);

test('20,000 archived issues add nothing to what next sends and receives', async () => {
  const { sim, repo, operator, command } = await released();
  await operator.sweep();
  const cost = async () => {
    const answers = vi.spyOn(sim, 'fetch');
    await agent(repo, 'b').next({ dryRun: true });
    const sent = answers.mock.calls.map(([url, init]) => [url, init]);
    answers.mockRestore();
    // Each request is sent again, since the product has consumed the first answer.
    return Promise.all(sent.map(async (request) => (await (await sim.fetch(...request)).text()).length));
  };
  const before = await cost();
  expect(before.length).toBeGreaterThan(0);
  const refs = repo.refs('refs/archived-claims/');
  const { sha } = repo.head(refs[0]);
  for (let number = 3; number < 20_003; number++)
    for (const ref of refs) repo.setRef(ref.replace('/issues/1@', `/issues/${number}@`), sha);
  expect(await cost()).toEqual(before);
  expect((await command('status', { issue: 1 })).json.chains).toHaveLength(1);
});
