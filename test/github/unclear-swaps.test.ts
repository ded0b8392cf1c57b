import { describe, expect, test } from 'vitest';
import { HeldError } from '../../src/protocol/errors.js';
import { agent, eventsOf, heldBy, RELEASED, showing, stage } from '../harness/stage.js';

const SOMETHING_WENT_WRONG = { errors: [{ message: 'Something went wrong while executing your query.' }] };

describe.each([
  [
    'create-ref',
    { method: 'POST', path: '/git/refs' },
    [],
    { status: 422, body: { message: 'Reference update failed' } },
  ],
  [
    'updateRefs',
    { graphql: 'updateRefs' },
    ['claim', 'release'],
    { status: 200, body: SOMETHING_WENT_WRONG },
  ],
])('an unclear answer to %s', (_, swap, past, vague) => {
  async function ready() {
    const made = stage({ lag: 'harsh' });
    for (const step of past) await agent(made.repo, 'earlier')[step]();
    made.sim.advance({ minutes: 5 });
    const a = agent(made.repo, 'a');
    return { ...made, a, match: { ...swap, token: a.token } };
  }

  /** Lets others act while the swap hangs, then drops its connection. */
  async function lostDuring({ sim, a, match }, timing, meanwhile) {
    const hang = sim.faults.hold(match, timing);
    const claiming = a.claim();
    await hang.arrived;
    sim.advance({ seconds: 5 });
    await meanwhile();
    hang.drop();
    return claiming;
  }

  test.each([false, true])('in vague words is written once (it took effect: %s)', async (after) => {
    const { sim, repo, a, match } = await ready();
    sim.faults.fail(match, { ...vague, after });
    await a.claim();
    expect(eventsOf(repo)).toEqual([...past, 'claim']);
    expect(showing(repo)).toEqual(heldBy('a'));
  });

  test('is a loss if a rival wrote instead', async () => {
    const made = await ready();
    await expect(lostDuring(made, {}, agent(made.repo, 'b').claim)).rejects.toThrow('held by session b');
    expect(showing(made.repo)).toEqual(heldBy('b'));
  });

  test('is a win if its commit lies under a repair', async () => {
    const made = await ready();
    await lostDuring(made, { after: true }, made.operator.sweep);
    expect(eventsOf(made.repo).slice(past.length, past.length + 2)).toEqual(['claim', 'repair']);
    expect(showing(made.repo)).toEqual(heldBy('a'));
  });

  test('is no win if the claim was forced away and taken since', async () => {
    const made = await ready();
    const claiming = lostDuring(made, { after: true }, async () => {
      await made.operator.release(1, { force: true });
      made.sim.advance({ seconds: 5 });
      await agent(made.repo, 'b').claim();
    });
    await expect(claiming).rejects.toThrow(HeldError);
    expect(showing(made.repo)).toEqual(heldBy('b'));
  });

  test('every time ends in an error, after a bounded number of tries and with no label', async () => {
    const { sim, issue, a, match } = await ready();
    const fault = sim.faults.fail({ ...match, times: 'forever' }, vague);
    await expect(a.claim()).rejects.toThrow(/Could not tell whether refs\/claims\/issues\/1 was written/);
    expect(fault.hits).toBeLessThanOrEqual(10);
    expect(issue.labels).toEqual([]);
  });
});

test('records change only by create-ref and by updateRefs with beforeOid, on a tree of their own', async () => {
  const { sim, repo } = stage();
  const a = agent(repo, 'a');
  for (const step of ['claim', 'renew', 'release']) await a[step]();
  expect(showing(repo)).toEqual(RELEASED);

  const commits = repo.history('refs/claims/issues/1').reverse();
  const compared = sim.log.writes
    .filter(({ graphql }) => graphql?.includes('updateRefs'))
    .map(({ body }) => body.variables.v0.refUpdates[0].beforeOid);
  expect(compared).toEqual(commits.slice(0, -1).map(({ sha }) => sha));
  expect(sim.log.writes.filter(({ method }) => method !== 'POST')).toEqual([]);
  expect(commits.map(({ tree }) => tree)).not.toContain(repo.head('refs/heads/main').tree);
  expect(sim.log.writes.filter(({ path }) => path.endsWith('/git/trees'))).toHaveLength(1);
});
