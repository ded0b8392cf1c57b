import { describe, expect, test } from 'vitest';
import { chainsIn } from '../../src/protocol/record/chains.js';
import { release } from '../../src/protocol/chain/step.js';
import { decodeRecord, encodeRecord } from '../../src/protocol/record/storage.js';
import { freed, inReview } from '../../src/protocol/record/transitions.js';
import { HOUR } from '../../src/protocol/time.js';
import { entry, free, held, run, T0, UNREADABLE } from './builders.js';
import { VERSION_1, VERSION_2 } from './samples.js';

/** The chains in commit messages that were written an hour apart. */
const chainsOfMessages = (messages) =>
  chainsIn(messages.map((message, at) => entry(decodeRecord(message, T0 + at * HOUR), T0 + at * HOUR)));
const chainsOf = (...records) => chainsOfMessages(records.map((record) => encodeRecord(record, 'n')));

const usd = (amount) => ({ usd: amount, unpricedRuns: 0 });
const end = (record, cause = 'given-back') => freed(record, release({ cause }, 'uncounted'), T0 + 9 * HOUR);
const undo = (record) => ({ ...record, event: 'undo' });

const a = held({ chain: { cost: usd(2) } });
const b = held({ session: 'b', chain: { startedAt: T0 + HOUR } });
const reserved = held({ state: 'reserved' });
const review = inReview(
  a,
  { kind: 'review', pull: 2, reason: { cause: 'success', rung: 3, outcome: 'success' } },
  T0 + HOUR,
);

test.each([
  ['nothing', [], []],
  ['a record that never had a holder', [free({ event: 'confirm' })], []],
  ['renewals', [a, { ...a, event: 'renew' }, { ...a, event: 'repair' }], ['a working']],
  ['a release and its repair', [a, end(a), { ...end(a), event: 'repair' }], ['a ended']],
  ['two chains', [a, end(a), b], ['a ended', 'b working']],
  ['two chains of one session', [a, end(a), a, end(a)], ['a ended', 'a ended']],
  ['a chain that changes its session', [a, b], ['b working']],
  ['a cancelled reservation', [reserved, end(reserved)], ['a ended']],
  ['a repaired review', [a, review, { ...review, event: 'repair' }], ['a review']],
  ['a first claim that was undone', [a, undo(free())], []],
  ['a later claim that was undone', [a, end(a), b, undo(end(a))], ['a ended']],
  ['a claim after an undo', [a, undo(free()), b], ['b working']],
  ['a start that was undone', [reserved, a, undo(reserved)], ['a reserved']],
  ['a dispatch that was undone', [reserved, held({ state: 'handoff' }), undo(reserved)], ['a reserved']],
  ['a takeover that was undone', [a, review, b, undo(review)], ['a review']],
  ['the same, and the end of that review', [a, review, b, undo(review), end(review)], ['a ended']],
])('the chains in %s', (_, records, expected) => {
  expect(chainsOf(...records).map(({ session, state }) => `${session} ${state}`)).toEqual(expected);
});

test('a chain that was reserved begins when it starts', () => {
  const started = held({ event: 'start', chain: { startedAt: T0 + HOUR } });
  expect(chainsOf(reserved, started)).toMatchObject([{ state: 'working', startedAt: T0 + HOUR }]);
});

test('a chain of several runs is one, with the last of its figures', () => {
  const chain = { continuation: 1, pastRuns: [100], cost: usd(5) };
  const resumed = held({ run: run(101), chain });
  expect(chainsOf(a, held({ state: 'handoff' }), resumed, end(resumed))).toMatchObject([
    { runs: [100, 101], continuations: 1, cost: usd(5), count: 'uncounted', endedAt: T0 + 9 * HOUR },
  ]);
});

test('an unreadable record ends a chain, and loses nothing before it', () => {
  expect(chainsIn([a, UNREADABLE, free(), b].map((record) => entry(record)))).toMatchObject([
    { state: 'ended', cost: usd(2) },
    { session: 'b' },
  ]);
});

describe('a review', () => {
  test('ends with the cause of its release, and the outcome and time of its work', () => {
    const [chain] = chainsOf(a, review, end(review, 'merged'));
    expect(chain).toMatchObject({ cause: 'merged', outcome: 'success', pull: 2, endedAt: T0 + HOUR });
    expect(chain.rung).toBeUndefined();
  });

  test('does not lend the evidence for it to its release', () => {
    const settled = inReview(
      a,
      { kind: 'review', pull: 2, reason: { cause: 'cancelled', evidence: 'run 100 ended (cancelled)' } },
      T0,
    );
    expect(chainsOf(a, settled, end(settled, 'merged'))[0].evidence).toBeUndefined();
  });

  test('that is taken over keeps its own ending and cost', () => {
    expect(chainsOf(a, review, b, end(b))).toMatchObject([
      { session: 'a', cause: 'success', rung: 3, pull: 2, cost: usd(2) },
      { session: 'b', cause: 'given-back', state: 'ended' },
    ]);
  });

  test('that is taken over is no longer shown as in review', () => {
    expect(chainsOf(a, review, b, end(b))[0].state).toBe('ended');
  });
});

describe('frozen histories', () => {
  const messages = (samples, count) => samples.slice(0, count).map(({ message }) => message);

  test('version 1 gives what its records knew', () => {
    expect(chainsOfMessages(messages(VERSION_1, 8))).toMatchObject([
      {
        session: 'session-a',
        startedAt: 1796116200000,
        endedAt: T0 + 5 * HOUR,
        runs: [20000000006, 20000000018],
        continuations: 1,
        cost: usd(1.25),
        agent: { id: '0b6f3c1e-7a52-4d09-9c44-5e1d2a8f6b70' },
        rung: 3,
        pull: 2,
      },
      { session: 'session-b', state: 'ended', detail: 'given back on request', cost: { unpricedRuns: 1 } },
    ]);
  });

  test('a version 1 review is ended by a version 2 release', () => {
    const before = messages(VERSION_1, 6);
    const released = encodeRecord(end(decodeRecord(before.at(-1), T0 + 5 * HOUR), 'merged'), 'n');
    expect(chainsOfMessages([...before, released])).toMatchObject([
      { state: 'ended', cause: 'merged', pull: 2, cost: usd(1.25), endedAt: T0 + 5 * HOUR },
    ]);
  });

  test('the work of a version 1 review ended before its version 1 release', () => {
    const last = { session: 'session-a', costUsd: 1.25 };
    const released = JSON.stringify({ ...VERSION_1[7].json, reason: 'the issue is closed', last });
    expect(chainsOfMessages([...messages(VERSION_1, 6), released])[0].endedAt).toBe(T0 + 5 * HOUR);
  });

  test('version 2 gives typed endings', () => {
    expect(chainsOfMessages(messages(VERSION_2, 10))).toMatchObject([
      { session: 'session-a', cause: 'success', rung: 3, continuations: 1, cost: usd(3.5) },
      { session: 'session-b', cause: 'requested', count: 'uncounted', cost: { unpricedRuns: 1 } },
      { session: 'session-b', cause: 'merged', count: 'done', outcome: 'success' },
    ]);
  });
});
