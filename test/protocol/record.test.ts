import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeRecord, encodeRecord, RECORD_VERSION } from '../../src/protocol/record/storage.js';
import { describeReason } from '../../src/protocol/record/reason.js';
import { isVacant, reasonOf } from '../../src/protocol/record/record.js';
import { LABEL, recordOf, runner, stage } from '../harness/stage.js';
import { entry, T0 } from './builders.js';
import { VERSION_1, VERSION_2 } from './samples.js';

const decode = (message: string) => decodeRecord(message, T0);
const altering = (samples) => (state: string, changes: object) =>
  JSON.stringify({ ...samples.find(({ json }) => json.state === state).json, ...changes });
const [alteredV1, altered] = [altering(VERSION_1), altering(VERSION_2)];

test.each([
  [1, VERSION_1],
  [2, VERSION_2],
])('version %i is frozen in all five states', (version, samples) => {
  expect(new Set(samples.map(({ json }) => json.v))).toEqual(new Set([version]));
  expect(new Set(samples.map(({ json }) => json.state))).toEqual(
    new Set(['free', 'reserved', 'working', 'handoff', 'review']),
  );
});

describe('version 1', () => {
  /** Rebuilds the fields of version 1 from a migrated record. Version 1 wrote zero for an unknown cost. */
  function asVersion1(record) {
    const { total, ending, chain, spent, lastChainOnly, ...rest } = record;
    expect(lastChainOnly).toBe(true);
    const { usd, ...tally } = record.tally;
    expect([usd, spent?.[0].usd]).toEqual([total.usd, total.usd]);
    const priced = ({ cost, ...others }) => ({ ...others, costUsd: cost.usd ?? 0 });
    const reason = reasonOf(record);
    return {
      ...rest,
      tally,
      reason: reason && describeReason(reason),
      chain: chain && priced(chain),
      last: chain ? undefined : priced({ session: ending.session, run: ending.run, cost: ending.cost }),
    };
  }

  test.each(VERSION_1)('$json.state after $json.event keeps every field', ({ message, json }) => {
    const { v, nonce, ...fields } = json;
    expect(asVersion1(decode(message))).toEqual(fields);
    expect(decode(message).total.usd ?? 0).toBe((json.chain ?? json.last).costUsd);
  });

  test.each(VERSION_1)('$json.state after $json.event is written back unchanged', ({ message }) => {
    const again = encodeRecord(decode(message), 'n');
    expect(JSON.parse(again).v).toBe(RECORD_VERSION);
    expect(decodeRecord(again, 0)).toEqual(decode(message));
  });

  test.each([
    ['rung 9: no progress', 9],
    ['run 7 ended (failure); rung 5: failure, and continuations is 0', 5],
    ['given back on request', undefined],
  ])('the words "%s" give the rung %s', (reason, rung) => {
    expect(decode(alteredV1('free', { reason })).ending).toEqual(
      expect.objectContaining({ cause: 'other', detail: reason, rung }),
    );
  });

  test.each(['free', 'review'])(
    'a %s record ended at its commit, or before it if it is a repair',
    (state) => {
      expect(decode(alteredV1(state, {})).ending.endedAt).toBe(T0);
      expect(decode(alteredV1(state, { event: 'repair', since: T0 - 1000 })).ending.endedAt).toBe(T0 - 1000);
    },
  );

  test('a free record that never had a holder has no ending and no cost', () => {
    const record = decode(alteredV1('free', { last: undefined, reason: 'a label was cleared' }));
    expect(record).toMatchObject({ reason: { detail: 'a label was cleared' }, total: { unpricedRuns: 0 } });
    expect(record.ending).toBeUndefined();
  });

  test('a cost of zero is unknown once the chain has ended, and nothing before', () => {
    expect(decode(alteredV1('free', {})).total).toEqual({ unpricedRuns: 1 });
    expect(decode(alteredV1('working', {})).total).toEqual({ unpricedRuns: 0 });
  });

  test('a cost of zero is unknown in a chain that has handed on', () => {
    const chain = { startedAt: T0, continuation: 2, costUsd: 0, pastRuns: [1, 2] };
    expect(decode(alteredV1('handoff', { chain })).total.unpricedRuns).toBeGreaterThan(0);
  });
});

describe('version 2', () => {
  test.each(VERSION_2)(
    '$json.state after $json.event decodes whole, and encodes back',
    ({ message, json }) => {
      const { v, nonce, ...record } = json;
      expect(decode(message)).toEqual(record);
      expect(decode(`${message}\n`)).toEqual(record);
      expect(JSON.parse(encodeRecord(decode(message), nonce))).toEqual({ ...json, v: RECORD_VERSION });
    },
  );

  test('may gain fields without shutting out older readers', () => {
    expect(decode(altered('working', { added: true }))).toEqual(decode(altered('working', {})));
  });

  const withEnding = (state: string, changes: object) =>
    altered(state, { ending: { ...JSON.parse(altered(state, {})).ending, ...changes } });

  test.each(['free', 'review'])('a cause and an outcome from a later release leave %s readable', (state) => {
    const known = decode(altered(state, {}));
    expect(decode(withEnding(state, { cause: 'eclipse', outcome: 'eclipsed' }))).toEqual({
      ...known,
      ending: { ...known.ending, cause: 'other', outcome: undefined },
    });
  });

  test.each(['eclipse', 'constructor'])('the cause %s leaves a handoff readable', (cause) => {
    const { state, reason } = decode(altered('handoff', { reason: { cause, detail: 'the sun went out' } }));
    expect([state, describeReason(reason)]).toEqual(['handoff', 'the sun went out']);
  });

  test('a way of counting from a later release leaves a free record readable', () => {
    expect(decode(withEnding('free', { count: 'eclipsed' })).state).toBe('free');
  });
});

const NEWER = altered('free', { v: RECORD_VERSION + 1 });

test.each([
  ['of a newer version', NEWER, 'needs a newer issue-claims'],
  ['empty', '', 'not JSON'],
  ["a person's commit message", 'Fix the build', 'not JSON'],
  ['cut off', altered('free', {}).slice(0, -1), 'not JSON'],
  ['null', 'null', 'malformed'],
  ['without a version', altered('free', { v: undefined }), 'malformed'],
  ['of version "2"', altered('free', { v: '2' }), 'malformed'],
  ['of version 0', altered('free', { v: 0 }), 'malformed'],
  ['of version 1 in the form of version 2', altered('working', { v: 1 }), 'malformed'],
  ['of version 2 in the form of version 1', alteredV1('working', { v: 2 }), 'malformed'],
  ['without a total', altered('free', { total: undefined }), 'malformed'],
  ['a review with no ending', altered('review', { ending: undefined }), 'malformed'],
  ...[alteredV1, altered].flatMap((alter, at) =>
    [
      ['in an unknown state', alter('working', { state: 'paused' })],
      ['without a session', alter('working', { session: undefined })],
      ['a review of nothing', alter('review', { pull: undefined })],
      ['a handoff to nowhere', alter('handoff', { workflow: undefined })],
      ['dated beyond any calendar', alter('working', { since: 9e15 })],
    ].map(([what, message]) => [`${what} (version ${at + 1})`, message, 'malformed']),
  ),
])('a record that is %s is unreadable, and not vacant', (_, message, problem) => {
  const record = decode(message);
  expect(record).toEqual({ state: 'unreadable', problem: expect.stringContaining(problem) });
  expect(isVacant(entry(record))).toBe(false);
});

test('no damage to one field makes a held record read as free', () => {
  const held = [...VERSION_1, ...VERSION_2].map(({ json }) => json).filter(({ state }) => state !== 'free');
  const damaged = fc
    .constantFrom(...held)
    .chain((json) =>
      fc
        .tuple(fc.constantFrom(...Object.keys(json)), fc.oneof(fc.jsonValue(), fc.constant('free')))
        .map(([field, value]) => JSON.stringify({ ...json, [field]: value })),
    );
  fc.assert(
    fc.property(damaged, (message) => decode(message).state !== 'free'),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['newer', NEWER],
  ['malformed', '{"v":2,"state":"free"}'],
])('a %s record counts as held at any age, until a forced release', async (_, message) => {
  const { sim, repo, issue, operator, scheduledSweep } = stage({ issues: 2 });
  repo.writeCommit('refs/claims/issues/1', message);
  issue.label(LABEL);
  sim.advance({ days: 90 });

  expect(await scheduledSweep()).toMatchObject([{ kind: 'unreadable' }]);
  await expect(runner(repo).claim()).rejects.toThrow(/counts as held.*--force/);
  await expect(operator.release()).rejects.toThrow('counts as held');
  expect(await runner(repo).next()).toEqual([2]);
  expect(repo.history('refs/claims/issues/1')).toHaveLength(1);

  await operator.release(1, { force: true });
  expect(recordOf(repo)).toMatchObject({ state: 'free', forced: true, reason: { cause: 'unreadable' } });
});

test('the forced release of an unreadable record takes its label off', async () => {
  const { sim, repo, issue, operator } = stage();
  repo.writeCommit('refs/claims/issues/1', NEWER);
  issue.label(LABEL);
  sim.advance({ days: 1 });
  await operator.release(1, { force: true });
  expect(issue.labels).toEqual([]);
});
