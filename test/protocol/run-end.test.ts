import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countOf, outcomeOf, withRunCost } from '../../src/protocol/chain/run-end.js';
import { budgeted } from '../../src/protocol/record/record.js';
import { HOUR, MINUTE } from '../../src/protocol/time.js';
import { held, T0 } from './builders.js';

const at = T0 + HOUR;

test.each([
  ['success', 'max-turns', 'max-turns'],
  ['success', 'failure', 'failure'],
  ['failure', 'success', 'failure'],
  ['failure', 'max-turns', 'max-turns'],
  ['cancelled', 'success', 'success'],
  ['timeout', 'success', 'success'],
  ['cancelled', 'max-turns', 'cancelled'],
  ['success', 'outage', 'outage'],
  ['timeout', 'outage', 'outage'],
  ['outage', 'failure', 'outage'],
  [undefined, 'success', 'success'],
  ['success', undefined, 'success'],
  [undefined, undefined, undefined],
])('the caller says %s and the execution file %s: %s', (outcome, reported, expected) => {
  expect(outcomeOf({ at, outcome, report: { outcome: reported } })).toBe(expected);
});

test.each([
  ['a tool call, however quick', {}, { at: T0, report: { usedTools: true } }, 'failure'],
  ['no tool call, however slow', {}, { at, report: { usedTools: false } }, 'false-start'],
  ['no file, within 5 minutes', {}, { at: T0 + 5 * MINUTE }, 'false-start'],
  ['no file, after 5 minutes', {}, { at: T0 + 5 * MINUTE + 1 }, 'failure'],
  ['a success, however quick', {}, { at: T0, outcome: 'success' }, 'failure'],
  ['a continuation, however quick', { chain: { continuation: 1 } }, { at: T0 }, 'failure'],
  ['a run that never started', {}, { at, outcome: 'skipped' }, 'false-start'],
  ['an outage after a tool call', {}, { at, report: { outcome: 'outage', usedTools: true } }, 'uncounted'],
  ['an outage before any', {}, { at, report: { outcome: 'outage', usedTools: false } }, 'uncounted'],
  ['an interruption', {}, { at, interrupted: true }, 'uncounted'],
  ['a reservation', { state: 'reserved' }, { at }, 'uncounted'],
  ['an overlooked claim', { chain: { unconfirmed: 'overlooked' } }, { at }, 'uncounted'],
])('towards parking: %s', (_, record, end, count) => {
  expect(countOf(held(record), end)).toBe(count);
});

test('a chain that has paid for work is no false start because its last run made no tool call', () => {
  const record = held({ chain: { continuation: 2, cost: { usd: 20, unpricedRuns: 0 } } });
  expect(countOf(record, { at, report: { outcome: 'failure', usedTools: false } })).toBe('failure');
});

describe('cost', () => {
  const after = (reports, record = held()) =>
    reports.reduce((before, report) => withRunCost(before, { at, report }), record);
  const of = (agentSessionId, costs, more = {}) =>
    costs.map((costUsd) => ({ agentSessionId, costUsd, ...more }));

  test.each([
    ['small sums stay exact', of(undefined, [0.1, 0.2]), 0.3],
    ['the same total twice counts once', of('a', [2, 2]), 2],
    ['a total that grew adds its growth', of('a', [2, 5]), 5],
    ['a total that fell is all new', of('a', [5, 2]), 7],
    ['another agent session is all new', [...of('a', [2]), ...of('b', [5])], 7],
    ['figures for one run each add up', of('a', [2, 5], { costIsOfRun: true }), 7],
    ['a total after those includes them', [...of('a', [2, 5], { costIsOfRun: true }), ...of('a', [8])], 8],
    ['a run with no report keeps the last total', [...of('a', [2]), undefined, ...of('a', [3])], 3],
    ['zero is a cost', of('a', [0]), 0],
  ])('%s', (_, reports, usd) => {
    const { chain, total } = after(reports);
    expect([chain.cost.usd, total.usd]).toEqual([usd, usd]);
  });

  test.each([
    ['by default', {}, {}, {}, 5],
    ['as set', { assumedUsd: 0.5 }, {}, {}, 0.5],
    ['shared by two claims', {}, { sharedBy: 2 }, {}, 2.5],
    ['for a false start', {}, {}, { free: true }, 0],
  ])('a run that reports none is unknown, and has an assumed cost %s', (_, policy, end, options, assumed) => {
    const { total } = withRunCost(held({ policy }), { at, ...end }, options);
    expect([total.usd, total.unpricedRuns, budgeted(total)]).toEqual([undefined, 1, assumed]);
  });

  test.each([
    [undefined, { input: 400, output: 40 }],
    [true, { input: 300, output: 30 }],
  ])('tokens, with tokensAreOfSession %s', (tokensAreOfSession, expected) => {
    const reports = [10, 30].map((n) => ({
      agentSessionId: 'a',
      tokens: { input: 10 * n, output: n },
      tokensAreOfSession,
    }));
    expect(after(reports).total.tokens).toEqual(expected);
  });

  test.each([
    { state: 'reserved' },
    { state: 'handoff' },
    { state: 'review' },
    { chain: { unconfirmed: 'overlooked' } },
  ])('a claim with %j has no run to pay for', (changes) => {
    expect(after(of('a', [2]), held(changes))).toEqual(held(changes));
  });

  test("the shares of an agent session's runs add up to its last total", () => {
    const cents = fc.array(fc.nat(5000), { minLength: 1, maxLength: 6 });
    const addsUp = fc.property(cents, fc.integer({ min: 1, max: 7 }), (runs, sharedBy) => {
      let [record, sum] = [held({ total: { usd: 100, unpricedRuns: 0 } }), 0];
      for (const run of runs) {
        sum += run;
        record = withRunCost(record, { at, sharedBy, report: { agentSessionId: 'a', costUsd: sum / 100 } });
      }
      expect(record.chain.cost.usd * sharedBy).toBeCloseTo(sum / 100, 3);
      expect(record.total.usd - record.chain.cost.usd).toBeCloseTo(100, 3);
    });
    fc.assert(addsUp, { seed: 3, numRuns: 100 });
  });
});
