// Swaps of several refs at once. unclear-swaps.test.ts has those of one ref, as a claim makes them.
import { describe, expect, test } from 'vitest';
import { DeniedError, UnclearError } from '../../src/protocol/errors.js';
import { LAG } from '../../src/protocol/lag.js';
import { archiving } from '../../src/protocol/record/storage.js';
import { refOf } from '../../src/protocol/record/storage.js';
import { contextFor } from '../harness/in-process.js';
import { stage } from '../harness/stage.js';
import { free, held } from '../protocol/builders.js';

const SWAP = { graphql: 'updateRefs' };
const VAGUE = { status: 200, body: { errors: [{ message: 'Something went wrong.' }] } };
const LONGEST_LAG = { refs: LAG.refs / 1000 };

/** Free records on #1 and #2, and the updates that would claim those and #3 in one swap. */
async function ready(options = {}) {
  const { sim, repo } = stage(options);
  const { ledger } = contextFor(repo);
  const [one, two] = [await ledger.commit(free()), await ledger.commit(free())];
  [one, two].forEach(({ oid }, at) => repo.setRef(`refs/${refOf(at + 1)}`, oid));
  sim.advance({ minutes: 1 });
  const claims = [];
  for (const [at, parent] of [one, two, undefined].entries()) {
    claims.push({
      ref: refOf(at + 1),
      before: parent?.oid,
      after: (await ledger.commit(held(), parent)).oid,
    });
  }
  sim.log.clear();
  return {
    sim,
    repo,
    ledger,
    claims,
    archival: [...archiving(1, one), ...archiving(2, two)],
    rivalWrites: (issue) => repo.writeCommit(`refs/${refOf(issue)}`, 'rival'),
    refs: () =>
      Object.fromEntries(
        [...repo.refs('refs/claims/'), ...repo.refs('refs/archived-claims/')].map((ref) => [
          ref.slice('refs/'.length),
          repo.head(ref).sha,
        ]),
      ),
    /** Lets the swap take effect, lets others act, and then drops its connection. */
    async wonUnheard(updates, meanwhile) {
      const hang = sim.faults.hold(SWAP, { after: true });
      const swapping = ledger.swap(updates);
      await hang.arrived;
      await meanwhile();
      hang.drop();
      return swapping;
    },
  };
}

const outcomeOf = (updates) => Object.fromEntries(updates.map(({ ref, after }) => [ref, after]));

test.each(['claims', 'archival'])('one request makes the %s of several issues', async (name) => {
  const made = await ready();
  expect(await made.ledger.swap(made[name])).toBe('won');
  expect(made.sim.log.writes).toHaveLength(1);
  expect(made.refs()).toEqual(outcomeOf(made[name]));
});

test('a ref can move to a commit that does not descend from it, but only under comparison', async () => {
  const { ledger, claims, refs } = await ready();
  const [first, second] = claims;
  const before = refs();
  expect(await ledger.swap([first, { ...second, before: first.before, after: first.after }])).toBe('lost');
  expect(refs()).toEqual(before);
  expect(await ledger.swap([first, { ...second, after: first.after }])).toBe('won');
  expect(refs()).toEqual({ [first.ref]: first.after, [second.ref]: first.after });
});

test('a token that may not write is refused at once', async () => {
  const { sim, repo, claims } = await ready();
  const { ledger } = contextFor(repo, { token: repo.actionsToken({ contents: 'read' }) });
  await expect(ledger.swap(claims)).rejects.toThrow(DeniedError);
  expect(sim.log.writes).toHaveLength(1);
});

describe.each([
  ['with no lag', {}],
  ['under the longest lag', { lag: LONGEST_LAG }],
  ['under lag that differs from read to read', { lag: { ...LONGEST_LAG, jitter: true }, seed: 3 }],
])('%s', (_, options) => {
  test.each([
    ['claims', 1],
    ['claims', 2],
    ['claims', 3],
    ['archival', 2],
  ])('a swap for the %s is lost whole if a rival has written #%i', async (name, issue) => {
    const made = await ready(options);
    made.rivalWrites(issue);
    const before = made.refs();
    expect(await made.ledger.swap(made[name])).toBe('lost');
    expect(made.refs()).toEqual(before);
  });

  test('a swap is lost whole if one of its records has been archived', async () => {
    const { ledger, claims, archival, refs } = await ready(options);
    await ledger.swap(archival.slice(3));
    const before = refs();
    expect(await ledger.swap(claims)).toBe('lost');
    expect(refs()).toEqual(before);
  });

  describe.each([
    ['vague words', (faults, after) => faults.fail(SWAP, { ...VAGUE, after })],
    ['a 502', (faults, after) => faults.fail(SWAP, { after })],
    ['a reset', (faults, after) => faults.reset(SWAP, { after })],
  ])('after %s', (_, strike) => {
    test.each([
      ['claims', false],
      ['claims', true],
      ['archival', false],
      ['archival', true],
    ])('a swap for the %s is won (it took effect at first: %s)', async (name, after) => {
      const made = await ready(options);
      const fault = strike(made.sim.faults, after);
      expect([await made.ledger.swap(made[name]), fault.hits]).toEqual(['won', 1]);
      expect(made.refs()).toEqual(outcomeOf(made[name]));
    });
  });

  test('an unheard win is found under what others wrote since, and does not undo it', async () => {
    const { claims, wonUnheard, rivalWrites, refs } = await ready(options);
    let heads;
    expect(await wonUnheard(claims, () => (heads = [1, 2, 3].map(rivalWrites)))).toBe('overtaken');
    expect(Object.values(refs())).toEqual(heads);
  });

  test('answers that stay unclear end in an error, with nothing written', async () => {
    const { sim, ledger, claims, refs } = await ready(options);
    const before = refs();
    const fault = sim.faults.fail({ ...SWAP, times: 'forever' }, VAGUE);
    await expect(ledger.swap(claims)).rejects.toThrow(UnclearError);
    expect(fault.hits).toBeLessThanOrEqual(10);
    expect(refs()).toEqual(before);
  });
});

test('an unclear answer is neither a win nor a loss if the refs cannot be read', async () => {
  const { sim, ledger, claims } = await ready();
  sim.faults.reset(SWAP, { after: true });
  sim.faults.fail({ path: 'matching-refs', times: 'forever' });
  await expect(ledger.swap(claims)).rejects.toThrow('Could not read the claims');
});

test('an unheard first claim is not lost because a stale read shows the record that was just archived', async () => {
  const { sim, ledger, claims, archival } = await ready({ lag: LONGEST_LAG });
  await ledger.swap(archival);
  sim.faults.reset({ method: 'POST', path: '/git/refs' }, { after: true });
  expect(await ledger.swap([{ ref: refOf(1), after: claims[2].after }])).toBe('won');
});

test('a swap of no live ref is not won by failing', async () => {
  const { sim, ledger, archival } = await ready();
  sim.faults.fail({ ...SWAP, times: 'forever' });
  await expect(ledger.swap(archival.slice(1, 3))).rejects.toThrow(UnclearError);
});

test('an archival that somebody else has completed counts as won', async () => {
  const { repo, ledger, archival } = await ready();
  await contextFor(repo).ledger.swap(archival);
  expect(await ledger.swap(archival)).toBe('won');
});
