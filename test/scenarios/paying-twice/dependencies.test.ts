import { expect, test } from 'vitest';
import { stage } from '../../harness/stage.js';
import type { Repo } from '../../simulator/index.js';
import { offered } from './scenery.js';

/** #1 has the body. #2 is open, #3 is closed, and #4 is an open pull request. */
function withBody(body: string) {
  const made = stage({ issues: 3 });
  made.repo.issue(3).close();
  made.repo.openPull({ head: 'topic' });
  made.issue.edit({ body: body.replace('URL', made.repo.url).replace('REPO', made.repo.fullName) });
  return made;
}

test.each([
  ['Blocked by #2', 'blocked'],
  ['This depends on #3 and #2.', 'blocked'],
  ['**Depends on:** REPO#2', 'blocked'],
  ['Blocked by URL/issues/2', 'blocked'],
  ['## Blocked by\n\n- #3\n- #2', 'blocked'],
  ['Blocked by #4', 'blocked'],
  ['- [ ] #2\n- [x] #3', 'task-list'],
])('%j is passed over as %s, until what it names is closed', async (body, code) => {
  const { repo, unselectable, probe } = withBody(body);
  expect(await offered(repo)).toEqual([2]);
  expect(await unselectable()).toEqual({ 1: [code] });
  expect((await probe(1)).eligibility.value).toBe('ineligible');
  for (const number of [2, 4]) repo.issue(number).close();
  expect(await offered(repo)).toEqual([1]);
});

test.each([
  'Blocked by #3',
  'Blocked by #999',
  'Blocked by #1',
  'Blocked by somebody/unknown#2',
  'Not blocked by #2',
  'Blocks #2',
  'Related to #2',
  '`Blocked by #2`',
  '```\nBlocked by #2\n```',
  '> Blocked by #2',
  '<!-- Blocked by #2 -->',
  '- [ ] Write the test\n- [ ] Fix the bug',
  '- [ ] Write the test\n\nSee #2.',
  '- [x] #3',
  '- #2',
])('%j is still taken', async (body) => {
  expect(await offered(withBody(body).repo)).toEqual([1, 2]);
});

test('an open issue of another repository blocks too', async () => {
  const { sim, repo } = withBody('Depends on acme/library#1');
  const blocker = sim.createRepo('acme/library', { private: false }).addIssue();
  expect(await offered(repo)).toEqual([2]);
  blocker.close();
  expect(await offered(repo)).toEqual([1, 2]);
});

test('claim takes a blocked issue that it is asked for', async () => {
  await withBody('Blocked by #2').newcomer().claim();
});

/** Issue n is a sub-issue of `parents[n - 1]`, or of none if that is 0. */
function family(parents: number[]) {
  const { repo } = stage({ issues: 0 });
  for (const parent of parents) repo.addIssue({ parent: parent || undefined });
  return repo;
}

const BLOCKS = {
  "GitHub's relation": (repo: Repo, number: number, by: number[]) => {
    for (const blocker of by) repo.issue(number).addBlocker(repo.issue(blocker));
  },
  'its body': (repo: Repo, number: number, by: number[]) =>
    repo.issue(number).edit({ body: `Blocked by ${by.map((blocker) => `#${blocker}`).join(', ')}` }),
};
const ways = Object.entries(BLOCKS);

test.each(ways)('a grandparent that is blocked by %s holds up its descendants', async (_, block) => {
  const repo = family([0, 1, 2, 0]);
  block(repo, 1, [4]);
  expect(await offered(repo)).toEqual([4]);
  repo.issue(4).close();
  expect(await offered(repo)).toEqual([3]);
});

test.each([
  ['blocked', []],
  ['blocked:legal', []],
  ['epic', [2]],
])('a parent with the label %s leaves %j', async (label, expected) => {
  const repo = family([0, 1]);
  repo.issue(1).label(label);
  expect(await offered(repo)).toEqual(expected);
});

test('a parent that is closed holds nothing up', async () => {
  const repo = family([0, 1]);
  repo.issue(1).label('blocked');
  repo.issue(1).close();
  expect(await offered(repo)).toEqual([2]);
});

test.each(ways)('a parent that waits for its own sub-issues by %s does not block them', async (_, block) => {
  const repo = family([0, 1, 1]);
  block(repo, 1, [2, 3]);
  expect(await offered(repo)).toEqual([2, 3]);
});

test.each(ways)('nor does one that waits by %s for the sub-issues of its sub-issues', async (_, block) => {
  const repo = family([0, 1, 1, 2, 3]);
  block(repo, 1, [4, 5]);
  expect(await offered(repo)).toEqual([4, 5]);
});

test.each(ways)('a phase that waits by %s for its sibling holds up its own sub-issues', async (_, block) => {
  const repo = family([0, 1, 1, 3]);
  block(repo, 3, [2]);
  expect(await offered(repo)).toEqual([2]);
});
