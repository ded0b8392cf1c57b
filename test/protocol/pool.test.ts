import { expect, test } from 'vitest';
import { isResting, poolName, restAfter, restRefusal, showsRecovery } from '../../src/protocol/fleet/pool.js';
import { begun } from '../../src/protocol/record/transitions.js';
import { DAY, HOUR, MINUTE } from '../../src/protocol/time.js';
import { ending, free, held, policy, run, T0, view } from './builders.js';

const pool = 'agent.yml';
const rest = (changes = {}) => ({ pool, since: T0 - HOUR, until: T0, streak: 0, ...changes });
const limit = (resetAt) => ({ outage: { kind: 'limit', resetAt } });

test.each([
  [{ setting: 'Max', run: run(), login: 'ada' }, 'max'],
  [{ run: run(), login: 'ada' }, 'agent.yml'],
  [{ run: run(1, { workflow: undefined }), login: 'Ada' }, 'ada'],
  [{}, undefined],
])('the pool is named by the setting, the workflow or the login (%#)', (given, name) => {
  expect(poolName(given)).toBe(name);
});

test('a rest ends at its time', () => {
  expect([isResting(rest(), T0 - 1), isResting(rest(), T0), isResting(undefined, T0)]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ['the first', {}, 15 * MINUTE, 0],
  ['one with a reset time', limit(T0 + 5 * HOUR), 5 * HOUR, 0],
  ['one with a reset time that has passed', limit(T0), 15 * MINUTE, 0],
  ['one with a reset time next year', limit(T0 + 365 * DAY), 8 * DAY, 0],
  ['the second', { last: rest() }, 30 * MINUTE, 1],
  ['the fifth', { last: rest({ streak: 3 }) }, 4 * HOUR, 4],
  ['one of very many', { last: rest({ streak: 2000 }) }, 4 * HOUR, 2001],
  ['one after a recovery', { last: rest({ streak: 3 }), recovered: true }, 15 * MINUTE, 0],
  ['one a day after the last rest', { last: rest({ streak: 3, until: T0 - DAY }) }, 15 * MINUTE, 0],
  ['one during a rest', { last: rest({ until: T0 + MINUTE }) }, MINUTE, 0],
  [
    'one during a rest, with a later reset',
    { last: rest({ until: T0 + MINUTE }), ...limit(T0 + HOUR) },
    HOUR,
    0,
  ],
  [
    'one during a rest, with an earlier reset',
    { last: rest({ until: T0 + DAY }), ...limit(T0 + HOUR) },
    DAY,
    0,
  ],
])('the rest after an outage that is %s', (_, given, length, streak) => {
  expect(restAfter({ pool, recovered: false, now: T0, ...given })).toMatchObject({
    pool,
    until: T0 + length,
    streak,
  });
});

test.each([
  ['a success', {}, true],
  ['a failure', { outcome: 'failure', count: 'failure' }, true],
  ['an outage', { outcome: 'outage' }, false],
  ['a false start', { outcome: 'failure', count: 'false-start' }, false],
  ['a release with no outcome', { outcome: undefined }, false],
  ["another pool's success", { pool: 'other.yml' }, false],
  ['a chain that began before the rest', { startedAt: T0 - 2 * HOUR }, false],
])('whether %s shows that the provider has recovered', (_, changes, expected) => {
  const ended = ending({ pool, startedAt: T0, outcome: 'success', ...changes });
  expect(showsRecovery(free({ ending: ended }), rest())).toBe(expected);
});

test('a refusal names the pool, the time, the cause and the remedy', () => {
  expect(restRefusal(rest({ kind: 'limit' }))).toMatch(/agent\.yml .*2027-01-15.*usage limit.*set pool/);
});

const agent = { id: 'talk', costUsd: 2 };
const last = (changes) => ({ ending: ending({ pool, agent, ...changes }) });

test.each([
  ['an outage', free(last({ outcome: 'outage' })), agent],
  ['a review', held({ state: 'review', ...last() }), agent],
  ['a rejected pull request', free(last({ cause: 'pull-closed' })), undefined],
  ['a failure', free(last({ outcome: 'failure' })), undefined],
  ["another pool's outage", free(last({ outcome: 'outage', pool: 'other.yml' })), undefined],
])('the agent session that a chain gets after %s', (_, before, expected) => {
  const taker = { state: 'working', session: 'b', run: run(), policy: policy(), login: 'ada', now: T0 };
  expect(begun(view(before), taker).chain.agent).toEqual(expected);
});
