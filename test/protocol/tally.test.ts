import { describe, expect, test } from 'vitest';
import { PARKED_LABEL } from '../../src/protocol/settings.js';
import { tallyAtEnd, tallyAtStart, woken } from '../../src/protocol/tally.js';
import { DAY } from '../../src/protocol/time.js';
import { BRANCH, free, held, keyView, T0, view } from './builders.js';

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
      count,
      T0,
    );
    expect([failures, wakes, parked]).toEqual(expected);
  },
);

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
    ['a closed issue', free(), view(undefined, { open: false })],
    ['a key', free(), keyView()],
  ])('is not due for %s', (_, record, seen) => {
    expect(woken(record, seen)).toBeUndefined();
  });
});
