import { describe, expect, test } from 'vitest';
import { branchOf, commentOn, LABEL, labelEvents, recordOf, stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

const SUCCESS = { outcome: 'success' } as const;

describe('on the bundles', () => {
  test('success with an open pull request holds through days of sweeps, until the App hears that it closed', async () => {
    const { sim, repo, action, cli, startApp } = await world();
    const issue = repo.addIssue();
    const { job } = await action({ command: 'next' });
    const pull = repo.openPull({ head: branchOf(1), closes: 1 });
    expect((await action({ command: 'finish', ...SUCCESS }, { job })).outputs.decision).toBe('review');
    job.run.complete('success');

    for (const days of [1, 40]) {
      sim.advance({ days });
      expect(await cli(['sweep'])).toMatchObject({ code: 0, stdout: '' });
    }
    const app = await startApp();
    await app.waitFor('swept 1 claim');
    expect(labelEvents(repo)).toEqual(['labeled']);
    expect(commentOn(repo)).toContain(`pull request #${pull.number}`);

    pull.close();
    expect(await app.deliver('pull_request.closed')).toEqual([200]);
    await app.waitFor('#1 is released');
    expect(issue.labels).toEqual(['needs:human']);
  });

  test('success with no pull request releases, and a branch left behind is DONE-UNHARVESTED', async () => {
    const { repo, action, cli } = await world();
    const issue = repo.addIssue();
    const { job } = await action({ command: 'next', continuations: 2 });
    repo.push(branchOf(1));
    expect((await action({ command: 'finish', ...SUCCESS }, { job })).outputs.decision).toBe('release');
    expect(issue.labels).toEqual([]);
    expect(repo.dispatches).toEqual([]);
    expect(commentOn(repo)).toMatch(/no open pull request.*open a pull request from that branch/);

    const probed = await cli(['probe', '1']);
    expect(probed.code).toBe(4);
    expect(probed.stdout).toContain('VERDICT: DONE-UNHARVESTED');
    expect((await cli(['next'])).code).toBe(3);
  });
});

describe('what backs a review', () => {
  test.each([
    ['closes the issue from another branch', { head: 'fix', closes: 1 }, 'review'],
    ["comes from the claim's branch and closes nothing", { head: branchOf(1) }, 'review'],
    ['is a draft', { head: branchOf(1), draft: true }, 'review'],
    ['closes the issue from a fork', { head: 'fix', closes: 1, fork: true }, 'release'],
    ["comes from a fork's branch of the same name", { head: branchOf(1), fork: true }, 'release'],
    ['comes from the branch of #12', { head: branchOf(12) }, 'release'],
  ])('a pull request that %s', async (_, pull, decision) => {
    const { repo, claimed } = stage();
    const agent = await claimed();
    repo.openPull(pull);
    expect((await agent.finish(SUCCESS)).decision).toBe(decision);
    expect(repo.issue(1).hasLabel(LABEL)).toBe(decision === 'review');
  });

  test('a chain that stops short is held for its open pull request too', async () => {
    const { repo, working } = stage({ flags: {} });
    const agent = await working();
    repo.openPull({ head: branchOf(1) });
    expect(await agent.finish()).toMatchObject({ decision: 'review', why: expect.stringMatching(/rung 5/) });
  });

  test('a run that succeeds without calling finish goes to review at the next sweep', async () => {
    const { repo, working, scheduledSweep } = stage();
    const agent = await working();
    const pull = repo.openPull({ head: branchOf(1) });
    agent.run.complete('success');
    expect(await scheduledSweep()).toMatchObject([{ kind: 'review', pull: pull.number }]);
    expect(labelEvents(repo)).toEqual(['labeled']);
  });
});

describe('the end of a review', () => {
  async function inReview() {
    const made = stage();
    const agent = await made.working();
    const pull = made.repo.openPull({ head: branchOf(1), closes: 1 });
    await agent.finish(SUCCESS);
    return { ...made, agent, pull };
  }

  test('a merge counts no failure', async () => {
    const { repo, pull, scheduledSweep } = await inReview();
    pull.merge();
    for (const run of repo.runs.values()) run.complete();
    expect(await scheduledSweep()).toMatchObject([{ kind: 'release', count: 'done' }]);
    expect(repo.issue(1).labels).toEqual([]);
  });

  test.each([
    ['this repository', false, 'keep'],
    ['a fork', true, 'release'],
  ])('a replacement pull request from %s', async (_, fork, kind) => {
    const { repo, pull, scheduledSweep } = await inReview();
    pull.close();
    repo.openPull({ head: 'second-try', closes: 1, fork });
    expect(await scheduledSweep()).toMatchObject([{ kind }]);
  });

  test('claim takes a review over with no gap, and its own pull request is no rival', async () => {
    const { repo, agent, claimed } = await inReview();
    const reviser = await claimed();
    await reviser.verify();
    await expect(agent.finish(SUCCESS)).rejects.toThrow(`is held by session ${reviser.session}`);
    expect((await reviser.finish(SUCCESS)).decision).toBe('review');
    expect(labelEvents(repo)).toEqual(['labeled']);
  });

  test('a second finish changes nothing', async () => {
    const { sim, agent } = await inReview();
    sim.log.clear();
    expect(await agent.finish({ outcome: 'failure' })).toMatchObject({ decision: 'review', changed: false });
    expect(sim.log.writes).toEqual([]);
  });
});

describe('DONE-UNHARVESTED', () => {
  test.each([
    ['the branch is deleted', (repo) => repo.deleteBranch(branchOf(1))],
    ['a pull request from it is rejected', (repo) => repo.openPull({ head: branchOf(1) }).close()],
  ])('keeps next away until %s', async (_, harvest) => {
    const { repo, working, newcomer, verdict } = stage();
    await (await working()).finish(SUCCESS);
    expect(await verdict(1)).toBe('DONE-UNHARVESTED');
    expect(await newcomer().nextClaim()).toBeUndefined();
    harvest(repo);
    expect(await verdict(1)).not.toBe('DONE-UNHARVESTED');
    expect((await newcomer().nextClaim()).target).toBe(1);
  });

  test('is not lifted by a pull request from a fork, or by one that an earlier chain opened', async () => {
    const { sim, repo, working, verdict } = stage();
    repo.openPull({ head: branchOf(1) }).close();
    sim.advance({ hours: 1 });
    await (await working()).finish(SUCCESS);
    repo.openPull({ head: branchOf(1), fork: true });
    expect(await verdict(1)).toBe('DONE-UNHARVESTED');
  });

  test.each([
    ['a success that left an empty branch', SUCCESS, (repo) => repo.createBranch(branchOf(1))],
    ['a failure that left commits', { outcome: 'failure' }, (repo) => repo.push(branchOf(1))],
  ])('does not follow %s', async (_, ending, leave) => {
    const { repo, claimed, newcomer } = stage({ flags: {} });
    const agent = await claimed();
    leave(repo);
    await agent.finish(ending);
    expect(recordOf(repo).unharvested).toBeUndefined();
    expect((await newcomer().nextClaim()).target).toBe(1);
  });
});

test('a release with no target keeps a review, unless it is forced', async () => {
  const { repo, claimed } = stage();
  const agent = await claimed();
  repo.openPull({ head: branchOf(1), closes: 1 });
  await agent.finish(SUCCESS);
  expect(await agent.releaseAll()).toEqual([]);
  expect(agent.said()).toContain('#1 is in review, and is kept');
  expect(await agent.releaseAll({ force: true })).toEqual([1]);
});
