import { describe, expect, test } from 'vitest';
import { countOf, ladder, outcomeOf, withReport } from '../../src/protocol/ladder.js';
import { HOUR, MINUTE } from '../../src/protocol/time.js';

const START = Date.UTC(2026, 0, 1);
const NOW = START + HOUR;
const CHAIN = { startedAt: START, continuation: 0, costUsd: 0, pastRuns: [] };
const OPEN_PULL = { number: 7, state: 'open', branch: 'agent/issue-1', createdAt: NOW };
const IDLE = { progress: { own: false, gained: false } };
const FAILED = { failed: 'the read failed' };

/** Unless a case says otherwise: out of turns, with progress and a continuation to spare, which continues on rung 7. */
function climb({ issue = {}, view = {}, policy = {}, chain = {}, ending = {}, facts = {} } = {}) {
  return ladder({
    view: { target: 1, issue: { open: true, pulls: [], ...issue }, ...view },
    record: { state: 'working', policy: { continuations: 1, ...policy }, chain: { ...CHAIN, ...chain } },
    ending: { at: NOW, outcome: 'max-turns', ...ending },
    facts: { work: { pulls: [] }, progress: { own: true, gained: true }, ...facts },
    now: NOW,
  });
}

/** Each case would end differently on the rungs below its own, so none passes on its wording alone. */
const RUNGS = [
  [1, 'a closed issue', 'release', { issue: { open: false }, ending: { decision: 'continue' } }],
  [1, 'a deleted issue', 'release', { view: { issue: undefined, absence: 'deleted' } }],
  [2, 'a decision to release', 'release', { ending: { decision: 'release' }, issue: { pulls: [OPEN_PULL] } }],
  [2, 'a decision to continue', 'continue', { ending: { decision: 'continue', outcome: 'success' } }],
  [3, 'success', 'release', { ending: { outcome: 'success' } }],
  [
    3,
    'success with a pull request',
    'review',
    { ending: { outcome: 'success' }, issue: { pulls: [OPEN_PULL] } },
  ],
  [4, 'a cancellation', 'release', { ending: { outcome: 'cancelled' } }],
  [4, 'a run that never started', 'release', { ending: { outcome: 'skipped' } }],
  [5, 'no continuations by default', 'release', { policy: { continuations: undefined } }],
  [5, 'continuations used up', 'release', { chain: { continuation: 1 } }],
  [5, 'the deadline', 'release', { policy: { deadlineMs: HOUR } }],
  [5, 'the budget', 'release', { policy: { budgetUsd: 5 }, chain: { costUsd: 5 } }],
  [5, 'a limit on a decision', 'release', { ending: { decision: 'continue' }, chain: { continuation: 1 } }],
  [6, 'no tool call', 'release', { ending: { report: { usedTools: false }, localProgress: true } }],
  [7, 'progress on the branch', 'continue', {}],
  [7, 'progress in the checkout', 'continue', { ending: { localProgress: true }, facts: IDLE }],
  [7, 'just inside every limit', 'continue', { policy: { deadlineMs: HOUR + 1, budgetUsd: 0.01 } }],
  [7, 'a key, which has no issue', 'continue', { view: { target: 'docs', issue: undefined } }],
  [8, 'a judge in favour', 'continue', { ending: { hasJudge: true }, facts: { ...IDLE, judge: true } }],
  [9, 'a judge against', 'release', { ending: { hasJudge: true }, facts: { ...IDLE, judge: false } }],
  [9, 'no progress', 'release', { facts: IDLE }],
  [9, 'old commits only', 'release', { facts: { progress: { own: true, gained: false } } }],
] as const;

test.each(RUNGS)('rung %i: %s gives %s', (rung, _, kind, given) => {
  expect(climb(given)).toMatchObject({ kind, why: expect.stringMatching(`^rung ${rung}: `) });
});

test.each(RUNGS.filter(([rung, , kind]) => rung > 2 && kind === 'release'))(
  'rung %i: %s stops in review if a pull request from the branch is open',
  (_, __, ___, given) => {
    const facts = {
      ...given.facts,
      work: { pulls: [{ ...OPEN_PULL, number: 6, state: 'closed' }, OPEN_PULL] },
    };
    expect(climb({ ...given, facts })).toMatchObject({ kind: 'review', pull: OPEN_PULL.number });
  },
);

test('the first match wins', () => {
  // Every rung's condition holds at first. Each step takes away the one that has just won.
  const given = {
    issue: { open: false },
    chain: { continuation: 1 },
    ending: { decision: 'release', outcome: 'success', report: { usedTools: false }, hasJudge: true },
    facts: { judge: true },
  };
  const steps = [
    () => (given.issue.open = true),
    () => delete given.ending.decision,
    () => (given.ending.outcome = 'cancelled'),
    () => (given.ending.outcome = 'timeout'),
    () => (given.chain.continuation = 0),
    () => delete given.ending.report,
    () => Object.assign(given.facts, IDLE),
    () => (given.facts.judge = false),
  ];
  const winner = () => Number(/^rung (\d)/.exec(climb(given).why)?.[1]);
  const winners = [winner()];
  for (const step of steps) {
    step();
    winners.push(winner());
  }
  expect(winners).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

describe('facts', () => {
  test.each([
    ['progress', {}],
    ['work', { facts: IDLE }],
    ['judge', { facts: IDLE, ending: { hasJudge: true } }],
    ['progress', { ending: { outcome: 'success' }, facts: { work: { head: 'abc', pulls: [] } } }],
  ])('%s is asked for when it is missing, and decides nothing when it failed', (fact, given) => {
    const having = (value) => climb({ ...given, facts: { ...given.facts, [fact]: value } });
    expect(having(undefined)).toEqual({ kind: 'need', fact });
    expect(having(FAILED)).toEqual({ kind: 'unknown', why: FAILED.failed });
  });

  test('pull requests that could not be read never lead to a release', () => {
    expect(climb({ ending: { outcome: 'success' }, issue: { pulls: FAILED } }).kind).toBe('unknown');
  });

  test('the judge is not asked when there was progress, or when the chain is over anyway', () => {
    expect(climb({ ending: { hasJudge: true } }).kind).toBe('continue');
    expect(climb({ ending: { hasJudge: true }, chain: { continuation: 1 }, facts: IDLE }).kind).toBe(
      'release',
    );
  });
});

test.each([
  ['success', 'max-turns', 'max-turns'],
  ['success', 'failure', 'failure'],
  ['failure', 'success', 'failure'],
  ['failure', 'max-turns', 'max-turns'],
  ['cancelled', 'success', 'cancelled'],
  ['cancelled', 'max-turns', 'cancelled'],
  [undefined, 'success', 'success'],
  ['success', undefined, 'success'],
  [undefined, undefined, undefined],
])('the caller says %s and the execution file %s: %s', (outcome, reported, expected) => {
  expect(outcomeOf({ at: NOW, outcome, report: { outcome: reported } })).toBe(expected);
});

test.each([
  ['a tool call, however quick', { at: START, report: { usedTools: true } }, 'failure'],
  ['no tool call, however slow', { at: NOW, report: { usedTools: false } }, 'false-start'],
  ['no file, within 5 minutes', { at: START + 5 * MINUTE }, 'false-start'],
  ['no file, after 5 minutes', { at: START + 5 * MINUTE + 1 }, 'failure'],
  ['a run that never started', { at: NOW, outcome: 'skipped' }, 'false-start'],
])('towards parking: %s', (_, ending, count) => {
  expect(countOf(CHAIN, ending)).toBe(count);
});

test.each([
  ['small sums stay exact', [0.1, 0.2].map((costUsd) => ({ costUsd })), 0.3],
  ['the same total twice counts once', [2, 2].map((costUsd) => ({ agentSessionId: 'a', costUsd })), 2],
  ['a total that fell is all new', [5, 2].map((costUsd) => ({ agentSessionId: 'a', costUsd })), 7],
])('cost: %s', (_, reports, total) => {
  expect(reports.reduce((chain, report) => withReport(chain, report), CHAIN).costUsd).toBe(total);
});
