import { expect, test } from 'vitest';
import { describeReason, reasonShape } from '../../src/protocol/record/reason.js';
import { HOUR } from '../../src/protocol/time.js';

test.each([
  [{ cause: 'closed' }, 'the issue is closed'],
  [{ cause: 'gone', detail: 'transferred' }, 'the issue is transferred'],
  [{ cause: 'merged', pull: 7, rung: 1 }, 'pull request #7 was merged (ladder rung 1)'],
  [{ cause: 'continuations', used: 0, allowed: 0 }, 'the setting continuations allows no further run'],
  [
    { cause: 'continuations', used: 2, allowed: 2, outcome: 'timeout' },
    'the agent ran out of time, and its continuations are used up (2 of 2)',
  ],
  [{ cause: 'chain-deadline', used: 7 * HOUR, allowed: 6 * HOUR }, 'its chain-deadline of 6h has passed'],
  [{ cause: 'chain-budget', used: 20.456, allowed: 20 }, 'chain-budget is used up (20.46 of 20.00 USD)'],
  [
    { cause: 'window', allowed: 2 * HOUR, evidence: 'it has no run' },
    'it has no run; it is past the window of 2h',
  ],
  [
    { cause: 'no-progress', rung: 9, evidence: 'run 5 ended' },
    'run 5 ended; the agent stopped short, and no progress was pushed (ladder rung 9)',
  ],
  [{ cause: 'undispatchable', detail: 'a.yml is disabled' }, 'the chain would go on, but a.yml is disabled'],
  [{ cause: 'other', rung: 9, detail: 'rung 9: no progress' }, 'rung 9: no progress'],
  [{ cause: 'other' }, 'no reason recorded'],
])('%j reads "%s"', (reason, words) => {
  expect(describeReason(reason)).toBe(words);
});

/** Records hold these names, so none may be dropped or renamed. */
const STORED =
  `closed gone merged pull-closed caller-released caller-continued success no-pull-request cancelled
  never-started continuations chain-deadline chain-budget no-tool-call checkout-progress branch-progress judge
  no-progress started no-successor successor-ended undispatchable reservation-cancelled reservation-unused window
  label-removed release-completed given-back requested undelivered unlabelled manual-cleared unreadable other`.split(
    /\s+/,
  );

test('every stored cause is known, and has words of its own even with no figures', () => {
  const reasons = STORED.map((cause) => reasonShape.parse({ cause }));
  expect(reasons.map(({ cause }) => cause)).toEqual(STORED);
  const words = reasons.map(describeReason);
  expect(new Set(words).size).toBe(STORED.length);
  expect(words.join()).not.toMatch(/undefined|NaN/);
});

test("a later release's cause and outcome are dropped, and the rest is kept", () => {
  const rest = { rung: 4, pull: 7, evidence: 'run 5 ended' };
  expect(reasonShape.parse({ cause: 'eclipse', outcome: 'eclipsed', ...rest })).toEqual({
    cause: 'other',
    ...rest,
  });
});
