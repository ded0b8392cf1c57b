import { expect, test } from 'vitest';
import { archiving, isArchivable, mayBeArchived } from '../../src/protocol/record/storage.js';
import { DAY } from '../../src/protocol/time.js';
import { entry, FAILED, free, held, keyView, OID, T0, UNREADABLE, view } from './builders.js';

const closed = (record?) => view(record, { open: false });

test.each([
  ['a closed issue', closed(free()), 0, true],
  ['a deleted issue', { target: 1, entry: entry(free()), absence: 'deleted' }, 0, true],
  ['an issue that could not be read', { target: 1, entry: entry(free()), failure: FAILED }, 90, false],
  ['an open issue', view(free()), 90, false],
  ['a closed issue that is held', closed(held()), 90, false],
  ['a closed issue whose record is unreadable', closed(UNREADABLE), 90, false],
  ['a closed issue that has none', closed(), 90, false],
  ['a key, after 30 days', keyView(free()), 30, false],
  ['a key, after 31', keyView(free()), 31, true],
  ['a key that was repaired since', keyView(free({ since: T0 - 31 * DAY })), 0, true],
  ['a key that is held', keyView(held()), 90, false],
])('whether the record is archived for %s', (_, seen, days, expected) => {
  expect(isArchivable(seen, T0 + days * DAY)).toBe(expected);
});

test.each([
  ['was never closed', view(), false],
  ['is closed', closed(), true],
  ['was reopened', view(undefined, { reopened: true }), true],
])('whether the archive is worth reading for an issue that %s', (_, seen, expected) => {
  expect(mayBeArchived(seen)).toBe(expected);
});

test('archiving deletes the live ref under comparison, and files the record by target and by day of release', () => {
  expect(archiving(7, entry(free({ since: T0 - DAY })))).toEqual([
    { ref: 'claims/issues/7', before: OID },
    { ref: 'archived-claims/issues/7@a1a1a1a1a1a1', after: OID },
    { ref: 'archived-claims/days/2027-01-14/issues/7@a1a1a1a1a1a1', after: OID },
  ]);
});
