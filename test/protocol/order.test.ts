import { expect, test } from 'vitest';
import { byAge, setbackOf, tierOf } from '../../src/protocol/backlog/scope.js';
import { resolveSettings } from '../../src/protocol/settings.js';
import { labelsMatching, matchesLabel } from '../../src/protocol/text.js';
import { free, issue, T0, view } from './builders.js';

test.each([
  ['bug', 'BUG', true],
  ['bug', 'bugs', false],
  ['Area:*', 'area: API', true],
  ['area:*', 'area:', true],
  ['area:*', 'area', false],
  ['area:*', 'sub-area:api', false],
  ['*', 'anything', true],
  ['a*c', 'abc', false],
  ['a*c', 'a*c', true],
  ['c.*', 'c++', false],
])('the pattern %s matches the label %s: %s', (pattern, label, expected) => {
  expect(matchesLabel(pattern, label)).toBe(expected);
});

test('each label that matches is given once, as the issue spells it', () => {
  expect(labelsMatching(['p*', 'p1'], ['bug', 'P1', 'p2'])).toEqual(['P1', 'p2']);
});

test.each([
  [['P0'], 0],
  [['sev:2'], 1],
  [['sev:2', 'p0'], 0],
  [['bug'], 2],
  [[], 2],
])('the labels %j are of tier %i', (labels, tier) => {
  expect(tierOf(issue({ labels }), resolveSettings({ 'priority-labels': ['p0', 'sev:*'] }))).toBe(tier);
});

test.each([
  [undefined, 0],
  [{ fruitless: 2 }, 0],
  [{ fruitless: 3 }, 3],
  [{ fruitless: 8 }, 8],
  [{ fruitless: 8, parked: true }, 0],
])('an issue with the tally %j and no parking label is set back by %i', (tally, setback) => {
  expect(setbackOf(view(tally && free({ tally })))).toBe(setback);
});

test('the oldest goes first, and the lower number of two that are as old', () => {
  const issues = [
    issue({ number: 2, createdAt: T0 }),
    issue({ number: 1, createdAt: T0 }),
    issue({ number: 3 }),
  ];
  expect(issues.sort(byAge).map(({ number }) => number)).toEqual([3, 1, 2]);
});
