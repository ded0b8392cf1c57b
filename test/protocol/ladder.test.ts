import { describe, expect, test } from 'vitest';
import { ladder, NO_PROGRESS_RUNG } from '../../src/protocol/chain/ladder.js';
import { LAG, USUAL_REF_LAG } from '../../src/protocol/lag.js';
import { PARKED_LABEL } from '../../src/protocol/settings.js';
import { HOUR } from '../../src/protocol/time.js';
import {
  BRANCH,
  FAILED,
  held,
  merged,
  pull,
  PUSHED,
  T0,
  UNKNOWN,
  view,
  work,
  withFacts,
} from './builders.js';

const END = T0 + HOUR;
const IDLE = { progress: false };
const SUCCESS = { outcome: 'success' };
const MERGED = { work: work({ pulls: [merged()] }) };
const DRAFT = { work: work({ pulls: [pull({ draft: true })] }) };

/** Unless a case says otherwise: out of turns, with progress and a continuation to spare, which continues on rung 7. */
function climb({ issue, seen, state, policy, chain, end, holder, facts, now = END + HOUR / 60 } = {}) {
  const record = held({ state, policy: { continuations: 1, ...policy }, chain });
  const input = {
    view: { ...view(record, issue), ...seen },
    record,
    end: { at: END, outcome: 'max-turns', ...end },
    holder,
    now,
  };
  const values = { ...PUSHED, unharvested: {}, brakes: { charges: [] }, ...facts };
  return withFacts(values, (known) => ladder({ ...input, facts: known }));
}

const spent = (cost) => ({ policy: { budgetUsd: 8 }, chain: { cost: { unpricedRuns: 0, ...cost } } });

/** Each case would end differently on the rungs below its own, so none passes on its cause alone. */
const RUNGS = [
  [1, 'a closed issue', 'release', 'closed', { issue: { open: false }, holder: { decision: 'continue' } }],
  [1, 'a deleted issue', 'release', 'gone', { seen: { issue: undefined, absence: 'deleted' } }],
  [
    1,
    'a skip label',
    'release',
    'skip-label',
    { issue: { labels: ['blocked:api'] }, holder: { decision: 'continue' } },
  ],
  [
    2,
    'a decision to release',
    'release',
    'caller-released',
    { holder: { decision: 'release' }, issue: { pulls: [pull()] } },
  ],
  [
    2,
    'a decision to continue',
    'continue',
    'caller-continued',
    { holder: { decision: 'continue' }, end: SUCCESS },
  ],
  [3, 'success', 'release', 'no-pull-request', { end: SUCCESS }],
  [3, 'success with a pull request', 'review', 'success', { end: SUCCESS, issue: { pulls: [pull()] } }],
  [3, 'success with a draft', 'review', 'success', { end: SUCCESS, facts: DRAFT }],
  [4, 'a cancellation', 'release', 'cancelled', { end: { outcome: 'cancelled' } }],
  [4, 'a run that never started', 'release', 'never-started', { end: { outcome: 'skipped' } }],
  [4, 'an outage', 'release', 'outage', { end: { outcome: 'outage' } }],
  [5, 'no continuations by default', 'release', 'continuations', { policy: { continuations: undefined } }],
  [5, 'continuations used up', 'release', 'continuations', { chain: { continuation: 1 } }],
  [5, 'the deadline', 'release', 'chain-deadline', { policy: { deadlineMs: HOUR }, now: END }],
  [5, 'the budget', 'release', 'chain-budget', { ...spent({ usd: 7 }), end: { report: { costUsd: 1 } } }],
  [5, 'the budget, by an assumed cost', 'release', 'chain-budget', spent({ usd: 3 })],
  [
    5,
    'a limit on a decision',
    'release',
    'continuations',
    { holder: { decision: 'continue' }, chain: { continuation: 1 } },
  ],
  [
    6,
    'no tool call',
    'release',
    'no-tool-call',
    { end: { report: { usedTools: false } }, holder: { localProgress: true } },
  ],
  [7, 'progress on the branch', 'continue', 'branch-progress', {}],
  [
    7,
    'progress in the checkout',
    'continue',
    'checkout-progress',
    { holder: { localProgress: true }, facts: IDLE },
  ],
  [7, 'progress in a draft', 'continue', 'branch-progress', { facts: DRAFT }],
  [
    7,
    'just inside the deadline',
    'continue',
    'branch-progress',
    { policy: { deadlineMs: HOUR + 1 }, now: END },
  ],
  [7, 'just inside the budget', 'continue', 'branch-progress', spent({ usd: 2.99 })],
  [
    7,
    'a key, which has no issue',
    'continue',
    'branch-progress',
    { seen: { target: 'docs', issue: undefined } },
  ],
  [8, 'a judge in favour', 'continue', 'judge', { holder: { judged: true }, facts: IDLE }],
  [9, 'a judge against', 'release', 'no-progress', { holder: { judged: false }, facts: IDLE }],
  [9, 'no progress', 'release', 'no-progress', { facts: IDLE }],
];

test.each(RUNGS)('rung %i: %s gives %s', async (rung, _, kind, cause, given) => {
  expect(await climb(given)).toMatchObject({ kind, reason: { rung, cause } });
});

describe.each(RUNGS.filter(([rung, , kind]) => rung > 2 && kind === 'release'))('rung %i: %s', (...row) => {
  const given = row.at(-1);
  const having = (...pulls) => climb({ ...given, facts: { ...given.facts, work: work({ pulls }) } });

  test('stops in review if a pull request is open', async () => {
    expect(await having(pull({ state: 'closed' }), pull({ number: 7 }))).toMatchObject({
      kind: 'review',
      pull: 7,
    });
  });

  test('is no failure if a pull request has merged', async () => {
    expect(await having(merged())).toMatchObject({ count: 'done', reason: { cause: 'merged', pull: 2 } });
  });

  test('releases nothing if the pull requests could not be read', async () => {
    expect(await climb({ ...given, facts: { ...given.facts, work: FAILED } })).toEqual(UNKNOWN);
  });
});

test('the first match wins', async () => {
  // Every rung's condition holds at first. Each step takes away the one that has just won.
  const given = {
    issue: { open: false, labels: ['wontfix'] },
    chain: { continuation: 1 },
    end: { outcome: 'success', report: { usedTools: false } },
    holder: { decision: 'release', judged: true },
    facts: {},
  };
  const steps = [
    () => (given.issue.open = true),
    () => (given.issue.labels = []),
    () => delete given.holder.decision,
    () => (given.end.outcome = 'cancelled'),
    () => (given.end.outcome = 'timeout'),
    () => (given.chain.continuation = 0),
    () => delete given.end.report,
    () => Object.assign(given.facts, IDLE),
    () => (given.holder.judged = false),
  ];
  const winners = [(await climb(given)).reason.rung];
  for (const step of steps) {
    step();
    winners.push((await climb(given)).reason.rung);
  }
  expect(winners).toEqual([1, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test('a reservation that was never started is not counted', async () => {
  expect(await climb({ state: 'reserved' })).toMatchObject({
    reason: { cause: 'reservation-unused' },
    count: 'uncounted',
  });
});

describe('a merge during the chain', () => {
  test('ends a chain that would have gone on', async () => {
    expect(await climb({ facts: MERGED })).toMatchObject({
      count: 'done',
      reason: { rung: 6, cause: 'merged' },
    });
  });

  test('is no failure when the caller decides to release', async () => {
    expect((await climb({ facts: MERGED, holder: { decision: 'release' } })).count).toBe('done');
  });
});

describe('an outage', () => {
  const end = { outcome: 'failure', report: { outcome: 'outage', usedTools: true } };

  test.each([
    ['with progress', {}],
    ['at the limit', { chain: { continuation: 1 } }],
    ['with a draft', { facts: DRAFT }],
    ['with a decision to release', { holder: { decision: 'release' } }],
  ])('%s is not counted, and parks nothing', async (_, given) => {
    const step = await climb({ ...given, end });
    expect(step).toMatchObject({ kind: 'release', count: 'uncounted', reason: { outcome: 'outage' } });
    expect(step.park).toBeFalsy();
  });

  test('is not continued by a decision to continue', async () => {
    const given = { end, holder: { decision: 'continue' }, policy: { continuations: undefined } };
    expect((await climb(given)).kind).toBe('release');
  });
});

describe('a skip label', () => {
  const issue = { labels: ['wontfix'] };

  test('leaves a success uncounted, and not unharvested', async () => {
    const step = await climb({ issue, end: SUCCESS, facts: { unharvested: { branch: BRANCH } } });
    expect(step).toMatchObject({ count: 'uncounted', reason: { detail: 'wontfix' } });
    expect([step.unharvested, step.park]).toEqual([undefined, undefined]);
  });

  test.each([
    ['was there at the claim', { chain: { skippedBy: ['wontfix'] } }],
    ['this writer has just added', { seen: { ownWrites: { add: ['wontfix'], remove: [] } } }],
    ["is none under the claim's settings", { policy: { skipLabels: ['hold'] } }],
  ])('that %s stops nothing', async (_, given) => {
    expect((await climb({ issue, ...given })).kind).toBe('continue');
  });

  test('parks the issue if it is the parking label, unless the work has merged', async () => {
    const parking = { labels: [PARKED_LABEL] };
    expect(await climb({ issue: parking })).toMatchObject({ count: 'uncounted', park: true });
    expect((await climb({ issue: parking, facts: MERGED })).park).toBeUndefined();
  });
});

describe('a success with no pull request', () => {
  test.each([
    ['commits', {}, { unharvested: { branch: BRANCH } }, 'failure', BRANCH],
    ['a branch with no commits of its own', {}, {}, 'failure', undefined],
    ['no branch', {}, { work: work(), unharvested: FAILED }, 'failure', undefined],
    ['nothing, at once', { at: T0 }, {}, 'failure', undefined],
    ['no tool call', { report: { usedTools: false } }, {}, 'false-start', undefined],
  ])('and %s', async (_, end, facts, count, unharvested) => {
    const step = await climb({ end: { ...SUCCESS, ...end }, facts });
    expect([step.count, step.unharvested]).toEqual([count, unharvested]);
  });
});

test.each([
  ["a holder's success", { holder: {}, end: SUCCESS }, END + USUAL_REF_LAG],
  ["a holder's lack of progress", { holder: {} }, END + LAG.refs],
  ['an interrupted run', { holder: {}, end: { interrupted: true } }, undefined],
  ['a settled run', {}, undefined],
])('how long %s waits for a last push to show', async (_, given, until) => {
  const facts = { ...IDLE, work: work(), anyPush: false };
  expect((await climb({ ...given, facts, now: END })).provisionalUntil).toBe(until);
});

describe('facts', () => {
  test.each([
    ['progress', {}],
    ['work', {}],
    ['unharvested', { end: SUCCESS }],
  ])('%s is asked for when it is missing, and decides nothing when it failed', async (fact, given) => {
    const having = (value) => climb({ ...given, facts: { ...given.facts, [fact]: value } });
    expect(await having(undefined)).toEqual({ kind: 'need', fact });
    expect(await having(FAILED)).toEqual(UNKNOWN);
  });

  test('the rung at which a judge is asked is not reached after progress, or when the chain is over anyway', async () => {
    expect((await climb({ facts: IDLE })).reason.rung).toBe(NO_PROGRESS_RUNG);
    expect((await climb()).reason.rung).toBeLessThan(NO_PROGRESS_RUNG);
    expect((await climb({ chain: { continuation: 1 }, facts: IDLE })).reason.rung).toBeLessThan(
      NO_PROGRESS_RUNG,
    );
  });
});
