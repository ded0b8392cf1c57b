// Ways in which finished work was once handed out again, each tried on the bundles.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { branchOf, commentOn, recordOf } from '../../harness/stage.js';
import { atWork, bundleStage, offered, PARKED, runOnce } from './scenery.js';

const head = branchOf(1);
const FINISH = ['finish', '1', '--session', 'a', '--outcome'];

test.each([
  ['merges into develop', { base: 'develop', closes: 1 }],
  ['has no closing keyword', {}],
])("a claim's pull request that %s leaves the issue merged", async (_, options) => {
  const { repo, issue, cli, cliNext } = await bundleStage();
  await runOnce(repo, { outcome: 'success' }, { during: () => repo.openPull({ head, ...options }) });
  repo.pulls[0].merge();
  expect((await cli(['sweep'])).code).toBe(0);
  expect(recordOf(repo)).toMatchObject({ ending: { cause: 'merged' }, tally: { failures: 0 } });
  expect([issue.state, issue.labels]).toEqual(['open', []]);
  expect(await cliNext()).toBeUndefined();
});

test.each([head, 'fix/issue-1'])('an unlinked pull request from %s keeps next away', async (from) => {
  const { repo, cliNext } = await bundleStage({ issues: 2 });
  repo.openPull({ head: from });
  expect(await cliNext()).toBe(2);
});

test('a pull request that opens 3 seconds before its run fails goes to review, though links lag', async () => {
  const { sim, repo, cliNext } = await bundleStage();
  const { run } = await atWork(repo);
  sim.lag = { ...sim.lag, pullLinks: 12 };
  const pull = repo.openPull({ head: 'claude/fix-the-typo', closes: 1 });
  sim.advance({ seconds: 3 });
  run.complete('failure');
  expect(await cliNext()).toBeUndefined();
  expect(recordOf(repo)).toMatchObject({ state: 'review', pull: pull.number });
});

test("a collaborator's pull request from a fork keeps next away, and a stranger's does not", async () => {
  const { repo, cliNext } = await bundleStage({ issues: 2, repo: { private: false } });
  repo.addCollaborator('teammate');
  repo.openPull({ head: 'patch-1', fork: true, author: 'teammate', closes: 1 });
  repo.openPull({ head: 'patch-1', fork: true, author: 'stranger', closes: 2 });
  expect(await cliNext()).toBe(2);
});

test.each([
  ["the caller's login", 'github-actions[bot]', 'main'],
  ['the branch that is checked out', 'claude[bot]', 'claude/issue-4-x'],
])("verify knows the agent's own pull request by %s", async (_, author, checkedOut) => {
  const { repo, cli, job } = await bundleStage({ issues: 4 });
  const host = job((await atWork(repo, { number: 4 })).run);
  const git = (...args: string[]) => execFileSync('git', args, { cwd: host.workspace, stdio: 'pipe' });
  git('init', '--initial-branch', checkedOut);
  git('-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '--allow-empty', '-m', 'Start');
  repo.openPull({ head: 'claude/issue-4-x', closes: 4, author });
  expect(await cli(['verify', '4', '--session', 'a'], { job: host })).toMatchObject({ code: 0 });
});

test('verify finds a rival on a server with no closedByPullRequestsReferences', async () => {
  const { sim, repo, cli } = await bundleStage();
  sim.variant = { ...sim.variant, missingIssueFields: ['closedByPullRequestsReferences'] };
  const { run } = await atWork(repo);
  repo.openPull({ head: 'by-hand', closes: 1 });
  expect(await cli(['verify', '1', '--session', 'a'], { run })).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('pull request #2'),
  });
});

test.each([
  ['continued if it may be', { continuations: 1 }, { state: 'handoff' }, ['in-progress']],
  ['parked if it may not', {}, { state: 'free', draft: 2 }, [PARKED]],
])('a run that dies after opening a draft is %s', async (_, flags, record, labels) => {
  const { repo, issue, cli } = await bundleStage();
  const { run } = await atWork(repo, { flags });
  repo.openPull({ head, closes: 1, draft: true });
  run.complete('failure');
  expect((await cli(['sweep'])).code).toBe(0);
  expect(recordOf(repo)).toMatchObject(record);
  expect(issue.labels).toEqual(labels);
});

test('a squashed branch that was kept is not the work of a success after a reopening', async () => {
  const { sim, repo, issue, cli } = await bundleStage();
  repo.openPull({ head, closes: 1 }).merge({ squash: true });
  sim.advance({ minutes: 5 });
  issue.reopen();
  const { run } = await atWork(repo);
  expect(await cli([...FINISH, 'success'], { run })).toMatchObject({ code: 0, stdout: 'release\n' });
  expect(recordOf(repo).unharvested).toBeUndefined();
  expect(commentOn(repo)).toContain('the agent succeeded, but left no open pull request');
  expect(await offered(repo)).toEqual([1]);
});

test('with base: develop, a branch that was only cut from it holds no work', async () => {
  const { repo, cli } = await bundleStage({ settings: 'base: develop\n' });
  repo.push('develop', { commits: 3 });
  const { run } = await atWork(repo, { during: () => repo.createBranch(head, 'develop') });
  expect(await cli([...FINISH, 'success'], { run })).toMatchObject({ code: 0, stdout: 'release\n' });
  expect(recordOf(repo).unharvested).toBeUndefined();
  expect(await offered(repo)).toEqual([1]);
});
