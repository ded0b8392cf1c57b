import { describe, expect, test } from 'vitest';
import { branchOf, labelEvents, recordOf, rungsOf, stage } from '../../harness/stage.js';

const BRANCH = branchOf(1);

describe('on a branch that did not exist at the claim', () => {
  test.each([
    ['a commit', 'continue', (repo) => repo.push(BRANCH)],
    ['no branch', 'release', () => undefined],
    ['an empty branch', 'release', (repo) => repo.createBranch(BRANCH)],
    ['a commit on another branch', 'release', (repo) => repo.push(branchOf(12))],
    ['a branch cut from a newer main', 'release', (repo) => repo.createBranch(BRANCH, repo.push('main'))],
  ])('%s: %s', async (_, decision, act) => {
    const { repo, claimed } = stage();
    const agent = await claimed();
    act(repo);
    expect((await agent.finish()).decision).toBe(decision);
  });
});

describe('in a successor, on the commits of the run before', () => {
  const rebase = (repo) => repo.rebase(BRANCH);
  const merge = (repo) => repo.mergeInto(BRANCH);
  const commit = (repo) => repo.push(BRANCH);
  const remove = (repo) => repo.deleteBranch(BRANCH);

  test.each([
    ['nothing new', 'release', []],
    ['a rebase', 'release', [rebase]],
    ['a merge of main', 'release', [merge]],
    ['deleting the branch', 'release', [remove]],
    ['a commit', 'continue', [commit]],
    ['a commit and a rebase', 'continue', [commit, rebase]],
    ['a merge of main and a commit', 'continue', [merge, commit]],
    ['starting the branch over', 'continue', [remove, commit]],
  ])('%s: %s', async (_, decision, acts) => {
    const { sim, repo, handedOff, successor } = stage();
    await handedOff();
    const heir = successor();
    await heir.next();
    sim.advance({ minutes: 10 });
    repo.push('main', { commits: 3 });
    for (const act of acts) act(repo);
    expect((await heir.finish()).decision).toBe(decision);
    expect(repo.dispatches).toHaveLength(decision === 'continue' ? 2 : 1);
  });
});

test("an earlier chain's commits are no progress for a new one", async () => {
  const { repo, claimed } = stage();
  repo.push(BRANCH, { commits: 2 });
  expect((await (await claimed()).finish()).why).toMatch(/rung 9/);
});

test('one more commit shows on a branch that is longer than a page of the comparison', async () => {
  const { repo, working } = stage();
  repo.push(BRANCH, { commits: 300 });
  expect((await (await working()).finish()).decision).toBe('continue');
});

test('a push just before finish counts, though reads of refs lag', async () => {
  const { working } = stage({ lag: { refs: 2 } });
  expect((await (await working()).finish()).why).toMatch(/rung 7/);
});

test('the branch setting says where to look, whoever settles', async () => {
  const { repo, claimed, scheduledSweep } = stage({
    flags: { continuations: 1, branch: 'bots/<number>/work' },
  });
  const agent = await claimed();
  repo.push('bots/1/work');
  agent.run.complete('failure');
  expect(await scheduledSweep()).toMatchObject([{ kind: 'continue' }]);
});

test('a comparison that cannot be read is not taken for no progress', async () => {
  const { sim, repo, working } = stage();
  const agent = await working();
  const outage = sim.faults.fail({ path: '/compare/', times: 'forever' });
  await expect(agent.finish()).rejects.toThrow('a read failed');
  expect(recordOf(repo).state).toBe('working');
  outage.remove();
  expect((await agent.finish()).decision).toBe('continue');
});

describe('a run that died before any finish', () => {
  test.each([
    ['failure', 'continue', 7],
    ['timed_out', 'continue', 7],
    ['success', 'release', 3],
    ['cancelled', 'release', 4],
    ['startup_failure', 'release', 4],
  ])('with progress and the conclusion %s: %s on rung %i', async (conclusion, kind, rung) => {
    const { repo, working, scheduledSweep } = stage();
    (await working()).run.complete(conclusion);
    expect(await scheduledSweep()).toMatchObject([{ kind }]);
    expect(rungsOf(repo).at(-1)).toBe(rung);
    expect(repo.dispatches).toHaveLength(kind === 'continue' ? 1 : 0);
  });

  test("is continued by a rival's claim, which is refused", async () => {
    const { repo, working, newcomer, successor } = stage();
    const first = await working();
    first.run.complete('failure');
    await expect(newcomer(repo.startRun({ workflow: 'other.yml' })).claim()).rejects.toThrow('is held by');
    expect((await successor().nextClaim()).record.session).toBe(first.session);
    expect(labelEvents(repo)).toEqual(['labeled']);
  });

  test('is continued by a next, which takes another issue for itself', async () => {
    const { repo, working, newcomer, successor } = stage({ issues: 2 });
    (await working()).run.complete('failure');
    expect((await newcomer().nextClaim()).target).toBe(2);
    expect((await successor().nextClaim()).target).toBe(1);
    expect(labelEvents(repo)).toEqual(['labeled']);
  });

  test('with no progress, is released and taken by a next', async () => {
    const { repo, claimed, newcomer } = stage();
    (await claimed()).run.complete('failure');
    const rival = newcomer();
    expect(await rival.nextClaim()).toMatchObject({ target: 1, record: { chain: { continuation: 0 } } });
    expect(repo.dispatches).toEqual([]);
  });
});
