import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { release } from '../../src/claims/release.js';
import { decodeRecord, encodeRecord, isVacant, RECORD_VERSION } from '../../src/protocol/record.js';
import { contextFor } from '../harness/in-process.js';
import { backlog } from '../scenarios/chains/backlog.js';
import { LABEL, recordOf } from '../scenarios/chains/ledger.js';

/**
 * Commit messages that version 1 wrote against the simulator. Records like them sit in users'
 * repositories, so this file is never regenerated: a new version gets a file of its own.
 */
const FROZEN = readFileSync(new URL('fixtures/records-v1.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n')
  .map((message) => ({ message, json: JSON.parse(message) }));
const sample = (state: string) => FROZEN.find(({ json }) => json.state === state).json;
const altered = (state: string, changes: object) => JSON.stringify({ ...sample(state), ...changes });

describe('version 1', () => {
  test('is frozen in all five states', () => {
    expect(new Set(FROZEN.map(({ json }) => json.state))).toEqual(
      new Set(['free', 'reserved', 'working', 'handoff', 'review']),
    );
  });

  test.each(FROZEN)('$json.state after $json.event decodes whole, and encodes back', ({ message, json }) => {
    const { v, nonce, ...record } = json;
    expect(decodeRecord(message)).toStrictEqual(record);
    expect(decodeRecord(`${message}\n`)).toStrictEqual(record);
    expect(JSON.parse(encodeRecord(decodeRecord(message), nonce))).toEqual({ ...json, v: RECORD_VERSION });
  });

  test('may gain fields without shutting out older readers', () => {
    expect(decodeRecord(altered('working', { added: true }))).toEqual(decodeRecord(altered('working', {})));
  });
});

const NEWER = altered('free', { v: RECORD_VERSION + 1 });

test.each([
  ['of a newer version', NEWER, 'needs a newer issue-claims'],
  ['empty', '', 'not JSON'],
  ["a person's commit message", 'Fix the build', 'not JSON'],
  ['cut off', altered('free', {}).slice(0, -1), 'not JSON'],
  ['null', 'null', 'malformed'],
  ['without a version', altered('free', { v: undefined }), 'malformed'],
  ['of version "1"', altered('free', { v: '1' }), 'malformed'],
  ['in an unknown state', altered('working', { state: 'paused' }), 'malformed'],
  ['without a session', altered('working', { session: undefined }), 'malformed'],
  ['a review of nothing', altered('review', { pull: undefined }), 'malformed'],
  ['a handoff to nowhere', altered('handoff', { workflow: undefined }), 'malformed'],
  ['dated beyond any calendar', altered('working', { since: 9e15 }), 'malformed'],
])('a record that is %s is unreadable, and not vacant', (_, message, reason) => {
  const record = decodeRecord(message);
  expect(record).toEqual({ state: 'unreadable', reason: expect.stringContaining(reason) });
  expect(isVacant({ oid: 'abc', at: 0, record })).toBe(false);
});

test('no damage to one field makes a held record read as free', () => {
  const held = FROZEN.filter(({ json }) => json.state !== 'free').map(({ json }) => json);
  const damaged = fc
    .constantFrom(...held)
    .chain((json) =>
      fc
        .tuple(fc.constantFrom(...Object.keys(json)), fc.oneof(fc.jsonValue(), fc.constant('free')))
        .map(([field, value]) => JSON.stringify({ ...json, [field]: value })),
    );
  fc.assert(
    fc.property(damaged, (message) => decodeRecord(message).state !== 'free'),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['newer', NEWER],
  ['malformed', '{"v":1,"state":"free"}'],
])('a %s record counts as held at any age, until a forced release', async (_, message) => {
  const { sim, repo, start, sweep } = backlog({ issues: 2 });
  repo.writeCommit('refs/claims/issues/1', message);
  repo.issue(1).label(LABEL);
  sim.advance({ days: 90 });
  const giveBack = (force) => release(contextFor(repo), 1, { caller: { chosen: false }, force });

  expect(await sweep()).toMatchObject([{ kind: 'unreadable' }]);
  await expect(start().claim()).rejects.toThrow(/counts as held.*--force/);
  await expect(giveBack(false)).rejects.toThrow('counts as held');
  expect((await start().next()).target).toBe(2);
  expect(repo.history('refs/claims/issues/1')).toHaveLength(1);

  await giveBack(true);
  expect(recordOf(repo)).toMatchObject({ state: 'free', forced: true });
  expect(repo.issue(1).labels).toEqual([]);
});
