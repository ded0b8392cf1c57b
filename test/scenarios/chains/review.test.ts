import { describe, expect, test } from 'vitest';
import { probe } from '../../../src/claims/probe.js';
import { releasable } from '../../../src/claims/release.js';
import { contextFor } from '../../harness/in-process.js';
import { world } from '../../harness/world.js';
import { backlog } from './backlog.js';
import { branchOf, commentOn, LABEL, labelEvents, recordOf } from './ledger.js';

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
    expect(issue.labels).toEqual([]);
  });

  test('success with no pull request releases, and a branch left behind is DONE-UNHARVESTED', async () => {
    const { repo, action, cli } = await world();
    const issue = repo.addIssue();
    const { job } = await action({ command: 'next', continuations: 2 });
    repo.push(branchOf(1));
    expect((await action({ command: 'finish', ...SUCCESS }, { job })).outputs.decision).toBe('release');
    expect(issue.labels).toEqual([]);
    expect(repo.dispatches).toEqual([]);
    expect(commentOn(repo)).toMatch(/rung 3.*open a pull request from that branch/);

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
    const { repo, claimed } = backlog();
    const agent = await claimed();
    repo.openPull(pull);
    expect((await agent.finish(SUCCESS)).decision).toBe(decision);
    expect(repo.issue(1).hasLabel(LABEL)).toBe(decision === 'review');
  });

  test('a chain that stops short is held for its open pull request too', async () => {
    const { repo, working } = backlog({ flags: {} });
    const agent = await working();
    repo.openPull({ head: branchOf(1) });
    expect(await agent.finish()).toMatchObject({ decision: 'review', why: expect.stringMatching(/^rung 5/) });
  });

  test('a run that succeeds without calling finish goes to review at the next sweep', async () => {
    const { repo, working, sweep } = backlog();
    const agent = await working();
    const pull = repo.openPull({ head: branchOf(1) });
    agent.run.complete('success');
    expect(await sweep()).toMatchObject([{ kind: 'review', pull: pull.number }]);
    expect(labelEvents(repo)).toEqual(['labeled']);
  });
});

describe('the end of a review', () => {
  async function inReview() {
    const stage = backlog();
    const agent = await stage.working();
    const pull = stage.repo.openPull({ head: branchOf(1), closes: 1 });
    await agent.finish(SUCCESS);
    return { ...stage, agent, pull };
  }

  test('a merge counts no failure', async () => {
    const { repo, pull, sweep } = await inReview();
    pull.merge();
    for (const run of repo.runs.values()) run.complete();
    expect(await sweep()).toMatchObject([{ kind: 'release', count: 'done' }]);
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('a rejection counts one, and the issue can be taken again', async () => {
    const { repo, pull, start } = await inReview();
    pull.close();
    expect((await start().next()).record.tally.failures).toBe(1);
    expect(repo.issue(1).labels).toEqual([LABEL]);
  });

  test.each([
    ['this repository', false, 'keep'],
    ['a fork', true, 'release'],
  ])('a replacement pull request from %s', async (_, fork, kind) => {
    const { repo, pull, sweep } = await inReview();
    pull.close();
    repo.openPull({ head: 'second-try', closes: 1, fork });
    expect(await sweep()).toMatchObject([{ kind }]);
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
  const verdict = async (repo) => (await probe(contextFor(repo), 1)).verdict;

  test.each([
    ['the branch is deleted', (repo) => repo.deleteBranch(branchOf(1))],
    ['a pull request from it is rejected', (repo) => repo.openPull({ head: branchOf(1) }).close()],
  ])('keeps next away until %s', async (_, harvest) => {
    const { repo, working, start } = backlog();
    await (await working()).finish(SUCCESS);
    expect(await verdict(repo)).toBe('DONE-UNHARVESTED');
    expect(await start().next()).toBeUndefined();
    harvest(repo);
    expect(await verdict(repo)).not.toBe('DONE-UNHARVESTED');
    expect((await start().next()).target).toBe(1);
  });

  test('is not lifted by a pull request from a fork, or by one that an earlier chain opened', async () => {
    const { sim, repo, working } = backlog();
    repo.openPull({ head: branchOf(1) }).close();
    sim.advance({ hours: 1 });
    await (await working()).finish(SUCCESS);
    repo.openPull({ head: branchOf(1), fork: true });
    expect(await verdict(repo)).toBe('DONE-UNHARVESTED');
  });

  test.each([
    ['a success that left an empty branch', SUCCESS, (repo) => repo.createBranch(branchOf(1))],
    ['a failure that left commits', { outcome: 'failure' }, (repo) => repo.push(branchOf(1))],
  ])('does not follow %s', async (_, ending, leave) => {
    const { repo, claimed, start } = backlog({ flags: {} });
    const agent = await claimed();
    leave(repo);
    await agent.finish(ending);
    expect(recordOf(repo).unharvested).toBeUndefined();
    expect((await start().next()).target).toBe(1);
  });
});

test('a release with no target keeps a review, unless it is forced', async () => {
  const { repo, claimed } = backlog();
  const agent = await claimed();
  repo.openPull({ head: branchOf(1), closes: 1 });
  await agent.finish(SUCCESS);
  expect(await releasable(agent.context(), agent.caller)).toEqual([]);
  expect(agent.messages).toContainEqual(expect.stringContaining('#1 is in review, and is kept'));
  expect(await releasable(agent.context(), agent.caller, true)).toEqual([1]);
});
