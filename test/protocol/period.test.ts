import { expect, test } from 'vitest';
import { parseSince, startOf } from '../../src/insight/report/period.js';
import { daysIn, timestamp } from '../../src/protocol/time.js';

const NOW = Date.parse('2026-03-16T09:30:00Z');

test.each([
  [
    '2026-03-09T09:30:00Z',
    ['7d', '7', ' 7 Days ', '1w', 'a week', 'last week', '1 week ago', '168h', 'past 7 days'],
  ],
  ['2026-03-15T09:30:00Z', ['24h', '24 hours', '1d', 'one day', '23h 60m']],
  ['2026-03-02T09:30:00Z', ['2 weeks', '2wks', '1w7d', '2  WEEKS  AGO']],
  ['2026-02-14T09:30:00Z', ['1 month', '1mo', '30d']],
  ['2026-03-16T09:00:00Z', ['30m', '2026-03-16 9:00', '2026-03-16T09:00:00.000Z', '2026-03-16T10:00+01:00']],
  ['2026-03-09T00:00:00Z', ['2026-03-09', '2026/3/9', '2026-03-09 UTC', '\ufeff2026-03-09\r\n']],
  ['2026-03-16T00:00:00Z', ['today']],
  ['2026-03-15T00:00:00Z', ['Yesterday']],
])('the ways to say %s', (expected, ways) => {
  for (const typed of ways) expect(timestamp(startOf(parseSince(typed), NOW)), typed).toBe(expected);
});

test.each(['soon', '0d', '-7d', '7x', 'd', '2026-02-31', '2026-13-01', '03/09/2026', '2026-03-09 25:00'])(
  '%j is no start of a period',
  (typed) => expect(parseSince(typed)).toBeUndefined(),
);

test.each([
  ['2026-03-17', /only 2026-03-16T09:30:00Z/],
  ['2 years', /at most 366 days/],
  ['9'.repeat(400), /at most 366 days/],
])('a start out of reach is refused (%#)', (typed, message) => {
  expect(() => startOf(parseSince(typed), NOW)).toThrow(message);
});

test('a period has each day that it touches', () => {
  const days = daysIn({ from: Date.parse('2026-03-14T23:59:59Z'), to: NOW });
  expect(days.map(timestamp)).toEqual(['14', '15', '16'].map((day) => `2026-03-${day}T00:00:00Z`));
});
