import { describe, expect, test } from 'vitest';
import { isInFlight } from '../../src/protocol/backlog/eligibility.js';
import { release, releaseAsMerged, stopChain } from '../../src/protocol/chain/step.js';
import { shownBy } from '../../src/protocol/lag.js';
import { begun, freed, inReview } from '../../src/protocol/record/transitions.js';
import { HOUR, MINUTE } from '../../src/protocol/time.js';
import {
  FAILED,
  free,
  held,
  merged,
  policy,
  pull,
  PUSHED,
  T0,
  UNKNOWN,
  view,
  work,
  withFacts,
} from './builders.js';

const END = T0 + HOUR;
const reason = { cause: 'no-progress', rung: 9, outcome: 'failure' };
const stop = (facts, { linked = [], ...more } = {}) =>
  withFacts(facts, (known) =>
    stopChain({
      view: view(held(), { pulls: linked }),
      record: held(),
      facts: known,
      now: END,
      reason,
      count: 'failure',
      ...more,
    }),
  );

const draft = pull({ draft: true });
const theirs = pull({ number: 3, draft: true, branch: 'ada/issue-1' });
const UNCOUNTED = { count: 'uncounted' };
const review = (number) => ({ kind: 'review', reason: expect.anything(), pull: number });
const leaving = (number, count, park) => ({
  ...release({ ...reason, pull: number }, count),
  draft: number,
  park,
});

test.each([
  ['nothing', [], {}, release(reason, 'failure')],
  ['a closed pull request', [pull({ state: 'closed' })], {}, release(reason, 'failure')],
  ['a ready one', [draft, pull({ number: 4 })], {}, review(4)],
  ['a draft, after a success', [draft], { reason: { cause: 'success', outcome: 'success' } }, review(2)],
  [
    'its own draft',
    [theirs, draft].map((one) => ({ ...one, createdAt: T0 - 1 })),
    {},
    leaving(2, 'failure', true),
  ],
  ['its own draft, uncounted', [draft], UNCOUNTED, leaving(2, 'uncounted', false)],
  ['a draft that came during the chain', [theirs], {}, leaving(3, 'failure', true)],
  ['the same, uncounted', [theirs], UNCOUNTED, review(3)],
  ["somebody's older draft", [{ ...theirs, createdAt: T0 - 1 }], {}, review(3)],
  [
    'a merge',
    [merged()],
    {},
    { ...release({ ...reason, cause: 'merged', pull: 2 }, 'done'), mergedAt: T0 + MINUTE },
  ],
  ['a merge and a second pull request', [merged(), pull({ number: 4 })], {}, review(4)],
  ['a merge from before the chain', [merged(T0 - 1)], {}, release(reason, 'failure')],
])('a chain that leaves %s', async (_, pulls, more, expected) => {
  expect(await stop({ work: work({ pulls }) }, more)).toEqual(expected);
});

test.each([
  ['a ready pull request', [pull()], review(2), review(2)],
  ['a draft', [draft], { kind: 'need', fact: 'work' }, UNKNOWN],
  ["a fork's", [pull({ fork: true })], { kind: 'need', fact: 'work' }, UNKNOWN],
  ['an unreadable list', FAILED, { kind: 'need', fact: 'work' }, UNKNOWN],
])('with %s linked to the issue, before and after a failed read', async (_, linked, unread, failed) => {
  expect([await stop({}, { linked }), await stop({ work: FAILED }, { linked })]).toEqual([unread, failed]);
});

describe('a run that has only just ended', () => {
  const shown = shownBy('pulls', END);

  test.each([
    ['its branch was pushed', PUSHED, END, shown],
    ['some branch was pushed', { work: work(), anyPush: true }, END, shown],
    ['the pushes could not be read', { work: work(), anyPush: FAILED }, END, shown],
    ['nothing was pushed', { work: work(), anyPush: false }, END, undefined],
    ['the lag has passed', PUSHED, shown, undefined],
  ])('and whether it waits for a pull request when %s', async (_, facts, now, provisionalUntil) => {
    expect(await stop(facts, { endedAt: END, now })).toEqual({
      ...release(reason, 'failure'),
      provisionalUntil,
    });
  });

  test('asks about pushes if it has no branch', async () => {
    expect(await stop({ work: work() }, { endedAt: END })).toEqual({ kind: 'need', fact: 'anyPush' });
  });
});

test('a draft still waits for a chain after a claim of it was given back', () => {
  const taker = { state: 'working', session: 'b', policy: policy(), login: 'ada', now: T0 };
  const record = begun(view(free({ draft: 2 })), taker);
  const released = freed(record, release({ cause: 'given-back' }, 'uncounted'), END);
  expect(isInFlight(view(released), draft)).toBe(false);
});

test('a review keeps its outcome when its merge leaves the issue open', () => {
  const record = inReview(
    held(),
    { kind: 'review', pull: 2, reason: { cause: 'success', outcome: 'success' } },
    END,
  );
  expect(freed(record, releaseAsMerged(merged(), work()), END).ending.outcome).toBe('success');
});
