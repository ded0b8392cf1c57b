import { describe, expect, test } from 'vitest';
import { agent, branchOf, claimedInRun, showing, stage, UNTOUCHED } from '../../harness/stage.js';

test('where a list of runs by date comes back empty, a waiting successor is not dispatched again', async () => {
  const { sim, repo, handedOff, operator } = stage({
    variant: { losesRunsByDate: true, dispatchReturnsNoRun: true },
  });
  (await handedOff()).run.complete();
  sim.advance({ minutes: 15 });
  expect(await operator.sweep()).toEqual({ 1: 'keep' });
  expect(repo.dispatches).toHaveLength(1);
});

describe('where links are hidden in silence from a token without pull-requests: read', () => {
  function hidden() {
    const staged = stage({ variant: { hidesForbiddenLinks: true } });
    return { ...staged, token: staged.repo.actionsToken({ pull_requests: 'none' }) };
  }

  test.each([{}, { 'dry-run': true }])('next %j names the permission, and takes nothing', async (inputs) => {
    const { repo, command, token } = hidden();
    repo.openPull({ head: 'fix', closes: 1 });
    await expect(command('next', inputs, { token })).rejects.toThrow('pull-requests: read');
    expect(showing(repo)).toEqual(UNTOUCHED);
  });

  test('next gives up without trying every issue', async () => {
    const { sim, repo, command, token } = hidden();
    repo.addIssues(50);
    await expect(command('next', {}, { token })).rejects.toThrow('pull-requests: read');
    expect(sim.log.entries.length).toBeLessThan(10);
  });

  test('a sweep does not release a review', async () => {
    const { repo, claimed, token } = hidden();
    const holder = await claimed();
    repo.openPull({ head: branchOf(1), closes: 1 });
    await holder.finish({ outcome: 'success' });
    expect(await agent(repo, undefined, { token }).sweep()).toEqual({ 1: 'unknown' });
  });

  test('a successor still resumes its chain', async () => {
    const { repo, handedOff, token } = hidden();
    repo.addIssue();
    (await handedOff()).run.complete();
    const run = repo.dispatches[0].run.begin();
    expect(await agent(repo, undefined, { run, token }).next()).toEqual([1]);
  });

  test('doctor fails', async () => {
    const { command, token } = hidden();
    expect((await command('doctor', {}, { token })).shortfall.message).toMatch(
      /^1 check failed. pull-requests: read/,
    );
  });
});

describe('an archived repository', () => {
  async function archived() {
    const staged = stage({ issues: 2 });
    (await claimedInRun(staged.repo)).complete('failure');
    staged.repo.archived = true;
    return staged;
  }

  test.each([
    ['next', {}],
    ['claim', { issue: 2 }],
    ['claim', { key: 'docs' }],
    ['release', { issue: 1, force: true }],
    ['sweep', {}],
    ['doctor', { live: true }],
  ])('is named as archived by %s %j', async (name, inputs) => {
    const { command } = await archived();
    const said = await command(name, inputs).then(
      ({ shortfall, messages }) => `${shortfall.message} ${messages}`,
      ({ message }) => message,
    );
    expect(said).toContain('is archived');
    expect(said).not.toContain('permission');
  });

  test('can still be read', async () => {
    expect((await (await archived()).command('status')).json.claims).toHaveLength(1);
  });
});
