// Every command must mean the same thing by an issue's pull requests.
import { describe, expect, test } from 'vitest';
import { branchOf, recordOf, stage } from '../../harness/stage.js';
import { OLD_ENTERPRISE_SERVER, type PullOptions } from '../../simulator/index.js';
import { atWork, offered } from './scenery.js';

const fork = (author: string, head = 'patch-1') => ({ head, fork: true, author });

const ITS_OWN: [string, PullOptions][] = [
  ['closes it', { head: 'topic', closes: 1 }],
  ['closes it, into develop', { head: 'topic', base: 'develop', closes: 1 }],
  ["comes from the claim's branch", { head: branchOf(1) }],
  ["comes from the claim's branch, into develop", { head: branchOf(1), base: 'develop' }],
  ['comes from fix/issue-1', { head: 'fix/issue-1' }],
  ['comes from Issue-1-typo', { head: 'Issue-1-typo' }],
  ["closes it from a collaborator's fork", { ...fork('teammate'), closes: 1 }],
  ["closes it from a private member's fork", { ...fork('hidden'), closes: 1 }],
  ["names it from a collaborator's fork", fork('teammate', 'fix/issue-1')],
];

const OTHERS: [string, PullOptions][] = [
  ['comes from agent/issue-12', { head: branchOf(12) }],
  ['comes from fix/issue-1.5', { head: 'fix/issue-1.5' }],
  ['comes from reissue-1', { head: 'reissue-1' }],
  ['only mentions it', { head: 'topic', body: 'See #1' }],
  ['only mentions it, into develop', { head: 'topic', base: 'develop', body: 'See #1' }],
  ['has the keyword in a template', { head: 'topic', base: 'develop', body: '<!-- Fixes #1 -->' }],
  ["closes it from a stranger's fork", { ...fork('stranger'), closes: 1 }],
  ["closes it from a reader's fork", { ...fork('reader'), closes: 1 }],
  ["has the claim's branch name in a stranger's fork", fork('stranger', branchOf(1))],
];

function withPeople(options = {}) {
  const made = stage({ repo: { private: false }, ...options });
  made.repo.addCollaborator('teammate');
  made.repo.addCollaborator('reader', 'read');
  made.repo.addPrivateMember('hidden');
  return made;
}

describe.each(ITS_OWN)('a pull request that %s', (_, options) => {
  test('keeps next away until it is closed', async () => {
    const { repo, verdict, unselectable } = withPeople();
    const pull = repo.openPull(options);
    expect(await offered(repo)).toEqual([]);
    expect(await verdict(1)).toBe('IN-FLIGHT');
    expect(await unselectable()).toEqual({ 1: ['pull-request'] });
    pull.close();
    expect(await offered(repo)).toEqual([1]);
  });

  test('sends a finished chain to review, and is done once it merges and its branch is deleted', async () => {
    const { repo, operator, verdict } = withPeople();
    const holder = await atWork(repo);
    const pull = repo.openPull(options);
    expect((await holder.finish({ outcome: 'failure' })).decision).toBe('review');
    holder.run.complete('success');
    expect(await operator.sweep()).toEqual({ 1: 'keep' });
    pull.merge({ deleteBranch: true });
    expect(await offered(repo)).toEqual([]);
    expect(await operator.sweep()).toEqual({ 1: 'release' });
    expect(await offered(repo)).toEqual([]);
    expect(await verdict(1)).toBe('ALREADY-DONE');
  });

  test('sends a dead run to review', async () => {
    const { repo, operator } = withPeople();
    const { run } = await atWork(repo, { during: () => repo.openPull(options) });
    run.complete('failure');
    expect(await operator.sweep()).toEqual({ 1: 'review' });
  });

  test('is done when it has merged with no claim at all', async () => {
    const { repo, verdict } = withPeople();
    repo.openPull(options).merge({ deleteBranch: true });
    expect(await offered(repo)).toEqual([]);
    expect(await verdict(1)).toBe('ALREADY-DONE');
  });

  test('keeps next away on an old server too', async () => {
    const { repo } = withPeople({ variant: OLD_ENTERPRISE_SERVER });
    repo.openPull(options);
    expect(await offered(repo)).toEqual([]);
  });
});

test.each(OTHERS)("a pull request that %s is not the issue's", async (_, options) => {
  const { repo, verdict, unselectable } = withPeople();
  repo.openPull(options);
  expect(await offered(repo)).toEqual([1]);
  expect(await verdict(1)).toBe('FRESH');
  expect(await unselectable()).toEqual({});
  const holder = await atWork(repo);
  await holder.verify();
  expect((await holder.finish({ outcome: 'failure' })).decision).toBe('release');
});

test('one that is linked by hand, into develop, counts', async () => {
  const { repo } = stage();
  const pull = repo.openPull({ head: 'topic', base: 'develop' });
  pull.link(1);
  expect(await offered(repo)).toEqual([]);
  pull.merge({ deleteBranch: true });
  expect(await offered(repo)).toEqual([]);
});

test('one that is closed unmerged is a failure, and the issue waits for a person', async () => {
  const { repo, operator } = stage();
  const holder = await atWork(repo, { during: () => repo.openPull({ head: 'fix/issue-1' }) });
  await holder.finish({ outcome: 'success' });
  repo.pulls[0].close();
  expect(await operator.sweep()).toEqual({ 1: 'release' });
  expect(recordOf(repo)).toMatchObject({ ending: { cause: 'pull-closed' }, tally: { failures: 1 } });
  expect(await offered(repo)).toEqual([]);
});

test('a branch with no pull request does not keep next away', async () => {
  const { repo } = stage();
  repo.push('fix/issue-1');
  expect(await offered(repo)).toEqual([1]);
});

describe('verify', () => {
  test.each(ITS_OWN.filter(([, { head }]) => head !== branchOf(1)))(
    "takes another's pull request that %s for a rival",
    async (_, options) => {
      const { repo } = withPeople();
      const holder = await atWork(repo, { during: () => repo.openPull(options) });
      await expect(holder.verify()).rejects.toThrow('has a rival: open pull request #2');
    },
  );

  test('takes one that has merged during the chain for a rival', async () => {
    const { repo } = stage();
    const holder = await atWork(repo, { during: () => repo.openPull({ head: 'fix/issue-1' }).merge() });
    await expect(holder.verify()).rejects.toThrow('has a rival: merged pull request #2');
  });

  test("takes one that the caller's login opened before the chain for a rival", async () => {
    const { sim, repo } = stage();
    repo.openPull({ head: 'fix/issue-1', author: 'github-actions[bot]' });
    sim.advance({ minutes: 1 });
    await expect((await atWork(repo)).verifyOn('fix/issue-1')).rejects.toThrow('has a rival');
  });

  test("knows the caller's own when it opens in the same second as the claim", async () => {
    const { sim, repo } = stage();
    sim.advance({ seconds: 0.7 });
    const holder = await atWork(repo, { minutes: 0 });
    repo.openPull({ head: 'claude/issue-1-x', author: 'github-actions[bot]' });
    await holder.verify();
  });

  test("takes one from a fork's main for a rival, though main is checked out", async () => {
    const { repo } = withPeople();
    const holder = await atWork(repo);
    repo.openPull({ ...fork('teammate', 'main'), closes: 1 });
    await expect(holder.verifyOn('main')).rejects.toThrow('has a rival');
  });
});
