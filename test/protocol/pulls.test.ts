import { describe, expect, test } from 'vitest';
import {
  branchesWithoutPull,
  isOwnPull,
  mergedPull,
  rivalPull,
  saysItCloses,
  withoutStrangers,
  footprintOf,
} from '../../src/protocol/chain/footprint.js';
import {
  BOT,
  branch,
  BRANCH,
  ending,
  free,
  HEAD,
  held,
  keyView,
  merged,
  PERSON,
  pull,
  T0,
  view,
  work,
} from './builders.js';

const NAMING = { template: 'agent/issue-<number>', defaultBranch: 'main' };
const numbers = ({ pulls }) => pulls.map(({ number }) => number);

describe("a target's work", () => {
  const FIXED = { template: 'work' };

  test.each([
    [BRANCH, true, view()],
    ['ada/Issue-1-typo', true, view()],
    ['agent/issue-12', false, view()],
    ['issue-1.2', false, view()],
    ['tissue-1', false, view()],
    ['agent/key-issue-1', false, view()],
    ['issue-1', false, view(), { defaultBranch: 'issue-1' }],
    ['job/1', true, view(), { template: 'job/<number>' }],
    ['old/1', true, view(held({ policy: { branch: 'old/1' } }))],
    ['old/1', true, view(free({ unharvested: { branch: 'old/1', after: T0 } }))],
    ['old/1', true, view(free({ emptySuccess: true, ending: ending({ branch: 'old/1' }) }))],
    ['old/1', false, view(free({ ending: ending({ branch: 'old/1' }) }))],
    ['work', false, view(), FIXED],
    ['work', true, view(held({ policy: { branch: 'work' } })), FIXED],
    ['agent/key-docs', true, keyView()],
    ['ada/docs', false, keyView()],
    ['ada/docs', true, keyView(), { keysByName: true }],
  ])('has the branch %s and its pull request: %s (%#)', (name, belongs, seen, naming = {}) => {
    const offered = work({ branches: [branch(name)], pulls: [pull({ branch: name })], reopenedAt: T0 });
    expect(footprintOf(seen, offered, { ...NAMING, ...naming })).toEqual(
      belongs ? offered : work({ reopenedAt: T0 }),
    );
  });

  test('has the pull requests that close it or are in its review, from any branch', () => {
    const pulls = [2, 3, 4].map((number) => pull({ number, branch: 'topic', closes: number === 3 }));
    expect(numbers(footprintOf(view(), work({ pulls }), NAMING))).toEqual([3]);
    expect(numbers(footprintOf(view(held({ state: 'review' })), work({ pulls }), NAMING))).toEqual([2, 3]);
  });

  test("lacks another issue's old merge from a branch that all issues share", () => {
    const seen = view(free({ emptySuccess: true, ending: ending({ branch: 'work', startedAt: T0 }) }));
    const pulls = [merged(T0 - 1000, { branch: 'work', createdAt: T0 - 2000 })];
    expect(mergedPull(footprintOf(seen, work({ pulls }), { ...NAMING, ...FIXED }))).toBeUndefined();
  });

  test.each([
    ['a writer', { author: PERSON }, true],
    ['a writer, merged', { author: PERSON, state: 'merged' }, true],
    ['a stranger', { author: { login: 'eve', bot: false } }, false],
    ['a bot', { author: { ...PERSON, bot: true } }, false],
    ['a deleted account', {}, false],
  ])("has a fork's pull request by %s: %j, %s", async (_, changes, counts) => {
    const pulls = [pull(), pull({ number: 3, fork: true, ...changes })];
    const kept = await withoutStrangers(work({ pulls }), async (login) => login === PERSON.login);
    expect(numbers(kept)).toEqual(counts ? [2, 3] : [2]);
  });

  test("is not known if a fork's author cannot be looked up", async () => {
    const offered = work({ pulls: [pull({ fork: true, author: PERSON })] });
    await expect(withoutStrangers(offered, () => Promise.reject(new Error('502')))).rejects.toThrow('502');
  });
});

describe('a body that closes #12', () => {
  const closes = (body) => saysItCloses(body, 'acme/backlog', 12);

  test.each([
    'Closes #12',
    'FIXED: #12.',
    'resolve\r\n#12',
    'Fixes #3, fixes #12',
    'fix GH-12',
    'Closes Acme/Backlog#12',
    'Closes https://github.com/acme/backlog/issues/12',
    '```\ncode\n```\nCloses #12',
    'Closes <!-- the issue --> #12',
  ])('is %j', (body) => expect(closes(body)).toBe(true));

  test.each([
    '',
    'See #12',
    'Closes #123',
    'Fixes #3, #12',
    'Prefixes #12',
    'Closes acme/other#12',
    'Closes https://github.com/acme/other/issues/12',
    '<!-- Closes #12 -->',
    '<!-- Closes #12',
    '`Closes #12`',
    '```\nCloses #12',
  ])('is not %j', (body) => expect(closes(body)).toBe(false));

  test('is not one with code between the keyword and the number', () => {
    expect(closes('Fix `parseDuration` #12')).toBe(false);
  });
});

describe('whose pull request it is', () => {
  const record = held({ chain: { login: 'github-actions[bot]', pull: 9, rejected: 8 } });
  const other = (changes) => pull({ branch: 'topic', author: PERSON, ...changes });

  test.each([
    ["from the claim's branch, however old", pull({ createdAt: T0 - 1 }), {}, true],
    ["from a fork's branch of that name", pull({ fork: true }), {}, false],
    ['that the chain took over', other({ number: 9, createdAt: T0 - 1 }), {}, true],
    ["by the claim's login", other({ author: BOT }), {}, true],
    ['by that login before the chain', other({ author: BOT, createdAt: T0 - 1 }), {}, false],
    ['that was rejected in the second of the claim', other({ number: 8, author: BOT }), {}, false],
    ['by a person named like that bot', other({ author: { ...BOT, bot: false } }), {}, false],
    ["by the caller's login", other(), { login: 'Maintainer' }, true],
    ['from the branch that is checked out', other(), { checkedOut: 'topic' }, true],
    ['from that branch before the chain', other({ createdAt: T0 - 1 }), { checkedOut: 'topic' }, false],
    ['by somebody else', other(), {}, false],
    ['by a deleted account', other({ author: undefined }), {}, false],
  ])('one %s', (_, one, worker, own) => {
    expect(isOwnPull(one, record, worker)).toBe(own);
    expect(rivalPull(record, work({ pulls: [one] }), worker)).toBe(own ? undefined : one);
  });

  test.each([
    ['closed', { state: 'closed' }, undefined, false],
    ['merged during the chain', { state: 'merged', mergedAt: T0 }, undefined, true],
    ['merged before it', { state: 'merged', mergedAt: T0 - 1 }, undefined, false],
    ['merged before a reopening', { state: 'merged', mergedAt: T0 }, T0 + 1, false],
  ])("whether somebody else's is a rival once it has %s", (_, changes, reopenedAt, rival) => {
    expect(rivalPull(record, work({ pulls: [other(changes)], reopenedAt }), {}) !== undefined).toBe(rival);
  });
});

const before = (changes) => merged(T0 - 1, { createdAt: T0 - 2, ...changes });

test.each([
  ['none', [], [branch()]],
  ['an open one, however old', [pull({ createdAt: T0 - 1, head: 'old' })], []],
  ['one that came and went since the chain began', [pull({ state: 'closed', head: 'old' })], []],
  ['an earlier squash of the same head', [before()], []],
  ['an earlier one of another head', [before({ head: 'old' })], [{ ...branch(), harvested: 'old' }]],
  ['two earlier ones, in any order', [before({ number: 5, head: HEAD }), before({ head: 'old' })], []],
  ["a fork's of the same name", [pull({ fork: true })], [branch()]],
  ["another branch's", [pull({ branch: 'topic' })], [branch()]],
])('the branches without a pull request, given %s', (_, pulls, expected) => {
  expect(branchesWithoutPull(work({ branches: [branch()], pulls }), T0)).toEqual(expected);
});
