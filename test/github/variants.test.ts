import { describe, expect, test } from 'vitest';
import { HeldError } from '../../src/protocol/errors.js';
import { agent, claimedInRun, heldBy, refFor, RELEASED, runner, showing, stage } from '../harness/stage.js';
import { world } from '../harness/world.js';
import { together } from '../scenarios/faults/crowd.js';
import { ENTERPRISE_SERVER } from '../simulator/index.js';

const QUIRKS = { hidesCustomRefCommits: true, refusesZeroOidDelete: true, vagueRefConflicts: true };
const VARIANTS = [
  ...Object.keys(QUIRKS).map((name) => [name, { [name]: true }]),
  ['enterprise', 'enterprise'],
  ['all of these', { ...QUIRKS, ...ENTERPRISE_SERVER }],
];

describe.each(VARIANTS)('on a server with %s', (_, variant) => {
  test.each([undefined, 'harsh'])(
    'a race has one winner, fresh and after a release (lag: %s)',
    async (lag) => {
      const { sim, repo } = stage({ variant, lag });
      for (const round of ['first', 'second']) {
        const results = await together(sim, 5, (at, sleep) =>
          agent(repo, `${round}-${at}`, { sleep }).claim(),
        );
        expect(results.filter(({ reason }) => reason instanceof HeldError)).toHaveLength(4);
        const { session } = results.find(({ value }) => value).value.record;
        expect(showing(repo)).toEqual(heldBy(session));
        await agent(repo, session).release();
        sim.advance({ minutes: 1 });
      }
    },
  );

  test('next passes a live claim and takes a dead one', async () => {
    const { repo } = stage({ variant, issues: 3 });
    await claimedInRun(repo, 1);
    (await claimedInRun(repo, 2)).complete('failure');
    expect(await agent(repo, 'b').next({ count: 3 })).toEqual([2, 3]);
  });

  test('a sweep releases the dead, keeps the living, and archives or warns', async () => {
    const { sim, repo, issue, operator } = stage({ variant, issues: 2 });
    (await claimedInRun(repo, 1)).complete();
    await claimedInRun(repo, 2);
    issue.close();
    expect(await operator.sweep()).toEqual({ 1: 'release', 2: 'keep' });
    const refused = sim.variant.refusesZeroOidDelete;
    expect(repo.refs('refs/claims/')).toEqual((refused ? [1, 2] : [2]).map(refFor));
    expect(operator.said().includes('not archived')).toBe(refused);
  });

  test('a lost answer to the first write is still a win', async () => {
    const { sim, repo } = stage({ variant, lag: 'harsh' });
    sim.faults.reset({ method: 'POST', path: '/git/refs' }, { after: true });
    await agent(repo, 'a').claim();
    expect(showing(repo)).toEqual(heldBy('a'));
  });

  test('a claim that cannot be labelled leaves the issue claimable', async () => {
    const { repo } = stage({ variant });
    const token = repo.actionsToken({ issues: 'read' });
    await expect(agent(repo, 'a', { token }).claim()).rejects.toThrow(/claim was undone/);
    expect(await agent(repo, 'b').next()).toEqual([1]);
  });

  test('a successor takes its chain over', async () => {
    const { repo } = stage({ variant, issues: 2 });
    const a = runner(repo, 'a');
    await a.claim(2);
    await a.finish({ decision: 'continue' }, 2);
    a.run.complete();
    expect(await runner(repo, 'a', { run: repo.dispatches[0].run.begin() }).next()).toEqual([2]);
    expect(showing(repo, 2)).toEqual(heldBy('a'));
  });
});

test("the bundles find an Enterprise Server's GraphQL address from its REST address", async () => {
  const { repo, cli, action } = await world({ variant: 'enterprise' });
  repo.addIssue();
  const env = { GITHUB_GRAPHQL_URL: undefined };
  const { outputs } = await action({ command: 'next' }, { env });
  expect(showing(repo)).toEqual(heldBy(outputs.session));
  expect((await cli(['release', '1', '--force'], { env })).code).toBe(0);
  expect(showing(repo)).toEqual(RELEASED);
});
