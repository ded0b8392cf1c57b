import { describe, expect, test } from 'vitest';
import { release } from '../../src/protocol/chain/step.js';
import { describeParking, tallyAtEnd, tallyAtStart, tallyOf, woken } from '../../src/protocol/chain/tally.js';
import { PARKED_LABEL } from '../../src/protocol/settings.js';
import { DAY, HOUR } from '../../src/protocol/time.js';
import { BRANCH, ending, free, held, keyView, T0, view } from './builders.js';

const PARKED = { failures: 3, wakes: 2, parked: true };

test.each([
  ['no record', view(), 0, {}],
  ['failures', view(free({ tally: { failures: 2, wakes: 3 } })), DAY, { failures: 2, wakes: 3 }],
  ['a day of rest', view(free({ tally: { failures: 2, wakes: 3 } })), DAY + 1, { failures: 2 }],
  ['a day of rest and a repair', view(free({ since: T0 - 2 * DAY, tally: { wakes: 3 } })), 0, {}],
  ['a review', view(held({ state: 'review', tally: { failures: 1 } })), 0, { failures: 1 }],
  ['parking', view(free({ tally: PARKED }), { labels: [PARKED_LABEL] }), 0, PARKED],
  ['a person has unparked it', view(free({ tally: PARKED })), 0, {}],
])('the tally of a new chain after %s', (_, seen, after, expected) => {
  const { failures, wakes, parked } = tallyAtStart(seen, T0 + after);
  expect({ failures, wakes, parked }).toEqual({ failures: 0, wakes: 0, ...expected });
});

test.each([
  ['failure', { failures: 1, wakes: 2 }, 3, [2, 2, undefined]],
  ['failure', { failures: 2 }, 3, [3, 0, true]],
  ['failure', {}, 1, [1, 0, true]],
  ['failure', PARKED, 5, [4, 2, undefined]],
  ['false-start', { failures: 2, wakes: 1 }, 3, [2, 1, undefined]],
  ['uncounted', { failures: 2, wakes: 1 }, 3, [2, 1, undefined]],
  ['uncounted', PARKED, 3, [3, 2, true]],
  ['done', PARKED, 3, [0, 0, undefined]],
])(
  '%s after %j, of at most %i, leaves failures, wakes and parked at %j',
  (count, before, maxFailures, expected) => {
    const { failures, wakes, parked } = tallyAtEnd(
      held({ tally: before, policy: { maxFailures } }),
      release({ cause: 'no-progress' }, count),
      T0,
    );
    expect([failures, wakes, parked]).toEqual(expected);
  },
);

const after = (before, count, step = {}) =>
  tallyAtEnd(held({ tally: before }), { ...release({ cause: 'no-progress' }, count), ...step }, T0);

test.each([
  [1, undefined],
  [2, HOUR],
  [3, 2 * HOUR],
  [9, 128 * HOUR],
  [10, 7 * DAY],
  [5000, 7 * DAY],
])('a false start after %i others cools the issue for %s ms', (falseStarts, coolDown) => {
  expect(after({ falseStarts }, 'false-start').coolUntil).toBe(coolDown && T0 + coolDown);
});

test.each([
  ['failure', 0],
  ['uncounted', 2],
  ['done', 0],
])('%s leaves %i of two false starts', (count, left) => {
  expect(after({ falseStarts: 2 }, count).falseStarts).toBe(left);
});

test('a step can park an issue that has never failed', () => {
  expect(after({}, 'uncounted', { park: true })).toMatchObject({ failures: 0, parked: true });
});

test.each([
  ['a failure', {}, { cause: 'no-progress' }, 'failure', 3],
  ['a false start', {}, { cause: 'no-tool-call' }, 'false-start', 3],
  ["an operator's release", {}, { cause: 'requested' }, 'uncounted', 3],
  ['an overlooked claim', { chain: { unconfirmed: 'overlooked' } }, { cause: 'window' }, 'uncounted', 3],
  ['an outage', {}, { cause: 'outage', outcome: 'outage' }, 'uncounted', 2],
  ['a reservation', { state: 'reserved' }, { cause: 'reservation-cancelled' }, 'uncounted', 2],
  ['a claim that nobody was told of', {}, { cause: 'undelivered' }, 'uncounted', 2],
  ['a merge', {}, { cause: 'merged' }, 'done', undefined],
])('fruitless chains, from two, after %s', (_, record, reason, count, expected) => {
  const before = held({ ...record, tally: { fruitless: 2 } });
  expect(tallyAtEnd(before, release(reason, count), T0).fruitless).toBe(expected);
});

test('taking the parking label off is a retry at the time of the release', () => {
  const parked = free({ since: T0 - HOUR, tally: { ...PARKED, fruitless: 5, coolUntil: T0 + DAY } });
  expect(tallyOf(view(parked))).toEqual({ failures: 0, falseStarts: 0, wakes: 0, retriedAt: T0 - HOUR });
});

test.each([
  [{ tally: { failures: 1 } }, 'after 1 failed attempt'],
  [{ draft: 7 }, 'left the draft #7'],
  [{ draft: 7, ending: ending({ cause: 'skip-label' }) }, 'given the label'],
])('parking with %j is explained', (record, words) => {
  expect(describeParking(free(record))).toContain(words);
});

describe('a wake', () => {
  test('is counted, and changes nothing else', () => {
    expect(woken(free({ tally: { failures: 1, wakes: 2 } }), view())).toEqual(
      free({ tally: { failures: 1, wakes: 3 } }),
    );
  });

  test.each([
    ['an issue that has had three', free({ tally: { wakes: 3 } }), view()],
    ['a parked issue', free({ tally: PARKED }), view()],
    ['a cooling issue', free({ tally: { coolUntil: T0 } }), view()],
    ['unharvested work', free({ unharvested: { branch: BRANCH, after: T0 } }), view()],
    ['merged work', free({ merged: { pull: 2, at: T0 } }), view()],
    ['an outage', free({ ending: ending({ cause: 'outage', outcome: 'outage' }) }), view()],
    ['a skip label', free({ ending: ending({ cause: 'skip-label' }) }), view()],
    ['a closed issue', free(), view(undefined, { open: false })],
    ['a key', free(), keyView()],
  ])('is not due for %s', (_, record, seen) => {
    expect(woken(record, seen)).toBeUndefined();
  });
});
