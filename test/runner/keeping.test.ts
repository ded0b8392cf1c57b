import { describe, expect, test } from 'vitest';
import { HeldError } from '../../src/protocol/errors.js';
import { HOUR } from '../../src/protocol/time.js';
import { agent, recordOf } from '../harness/stage.js';
import { supervised } from './stage.js';
import { VirtualWorld } from './virtual.js';

async function takeAway(repo, target = 1) {
  await agent(repo).release(target, { force: true });
  await agent(repo, 'rival').claim(target);
}

describe('a healthy agent', () => {
  test.each([20, 60, 240])('under a cap of %i minutes costs at most 12 requests an hour', async (cap) => {
    const { job, pass, spent } = await supervised({ flags: { 'session-cap': String(cap) } });
    await pass(cap - 1);
    expect(job.agent.state).toBe('working');
    expect(spent().length).toBeLessThanOrEqual(cap / 5);
  });

  test('writes nothing inside an Actions run, and outlasts any outage there', async () => {
    const { sim, job, computer, pass, outage } = await supervised({
      inRun: true,
      flags: { 'session-cap': '300' },
    });
    await pass(200);
    expect(sim.log.writes).toEqual([]);
    outage();
    computer.suspend(700);
    await pass(790);
    expect(job.agent).toMatchObject({ state: 'working', pauses: 0 });
  });

  test.each([
    ['an outage', ({ outage }) => outage()],
    [
      'a spent rate limit',
      ({ sim }) => sim.faults.rateLimit({ times: 'forever' }, { kind: 'primary', seconds: 3000 }),
    ],
  ])('works through %s, and its success is kept', async (_, strike) => {
    const stage = await supervised({ minutes: 55 });
    const { job, repo, pass, computer } = stage;
    const fault = strike(stage);
    await pass(58);
    fault.remove();
    expect(job.agent).toMatchObject({ state: 'exited', pauses: 0 });
    await pass(60);
    expect(job.end).toEqual({ code: 0, decision: 'release' });
    expect(recordOf(repo).ending.outcome).toBe('success');
    expect(computer.messages.filter((line) => line.includes('was not checked'))).toHaveLength(1);
  });

  test("is not freed by a person's release, and gets its label back", async () => {
    const { repo, issue, job, pass } = await supervised();
    await pass(25);
    await expect(agent(repo).release(1)).rejects.toThrow(HeldError);
    issue.unlabel('in-progress');
    await pass(2);
    expect(issue.labels).toEqual(['in-progress']);
    expect(job.agent.state).toBe('working');
  });

  test('is not stopped by a stale read of the record', async () => {
    const { job, pass } = await supervised({
      world: { lag: { refs: 10 } },
      flags: { 'session-cap': '20s' },
      minutes: 0.3,
    });
    await pass(1);
    expect(job.agent.state).toBe('exited');
  });

  test('whose supervisor is killed is swept after the window', async () => {
    const { repo, computer, pass } = await supervised();
    computer.suspend(Infinity);
    await pass(119);
    expect(await agent(repo).sweep()).toEqual({ 1: 'keep' });
    await pass(2);
    expect(await agent(repo).sweep()).toEqual({ 1: 'release' });
  });
});

describe.each([false, true])('a sleep, where the monotonic clock counts it: %s,', (countsSleep) => {
  async function sleeping(minutes, options?) {
    const stage = await supervised(options);
    await stage.pass(10);
    stage.computer.countsSleep = countsSleep;
    stage.computer.suspend(minutes);
    return stage;
  }

  test.each([20, 100, 600])(
    'of %i minutes is survived, and is not counted towards the cap',
    async (minutes) => {
      const { job, pass } = await sleeping(minutes, { minutes: 55 });
      await pass(minutes + 47);
      expect(job.end).toEqual({ code: 0, decision: 'release' });
    },
  );

  test.each([20, 600])(
    'of %i minutes in which the claim was lost stops the agent on waking',
    async (minutes) => {
      const { world, repo, job, pass } = await sleeping(minutes);
      await pass(minutes - 1);
      await takeAway(repo);
      await world.pass({ seconds: 63 });
      expect(job.agent.state).toBe('stopped');
      expect(job.end.error).toBeInstanceOf(HeldError);
    },
  );

  test('past the window pauses the agent until the network is back', async () => {
    const { computer, job, pass } = await sleeping(600);
    computer.offline = true;
    await pass(600.05);
    expect(job.agent.state).toBe('paused');
    await pass(2);
    computer.offline = false;
    await pass(0.4);
    expect(job.agent.state).toBe('working');
  });

  test('and then an outage let the agent work until just before the window ends, and count for nothing', async () => {
    const { repo, job, pass, outage } = await sleeping(90);
    const fault = outage();
    await pass(105);
    expect(job.agent.state).toBe('working');
    await pass(4.5);
    expect(job.agent.state).toBe('stopped');
    expect(await agent(repo).sweep()).toEqual({ 1: 'keep' });
    fault.remove();
    await pass(3);
    expect(job.end.error.message).toContain('could not be renewed');
    expect(recordOf(repo).ending.count).toBe('uncounted');
  });
});

describe('a step of the local clock', () => {
  test.each([-3, -10_000, 0.25, 3, 10_000])(
    'by %d hours moves neither the renewal nor the cap',
    async (hours) => {
      const { sim, repo, computer, job, pass } = await supervised({ flags: { 'session-cap': '120' } });
      await pass(5);
      computer.skew = hours * HOUR;
      await pass(50);
      expect(sim.log.writes).toEqual([]);
      await pass(64.5);
      expect(job.agent.state).toBe('working');
      expect(recordOf(repo).event).toBe('renew');
      await pass(1);
      expect(recordOf(repo).ending.outcome).toBe('timeout');
    },
  );

  test('far forward during an outage pauses the agent, and does not stop it', async () => {
    const { computer, job, pass } = await supervised();
    computer.offline = true;
    computer.skew = 100 * HOUR;
    await pass(30);
    expect(job.agent.state).toBe('paused');
    computer.offline = false;
    await pass(0.5);
    expect(job.agent.state).toBe('working');
  });
});

describe('within two minutes', () => {
  /** Different seeds put the event at different points between two looks. */
  const SEEDS = [1, 2, 3, 4, 5];

  test.each(SEEDS)('a lost claim stops the agent (seed %i)', async (seed) => {
    const { sim, repo, job, pass, computer } = await supervised({ world: { seed, lag: { refs: 10 } } });
    await pass(7);
    await takeAway(repo);
    await pass(1.8);
    expect(job.agent.state).toBe('stopped');
    expect(job.end.error.message).toMatch(/held by session rival|is not claimed/);
    expect(sim.log.by(computer.token).filter(({ write }) => write)).toEqual([]);
  });

  test('a deleted record stops the agent', async () => {
    const { sim, repo, job, pass } = await supervised();
    const headers = { authorization: `token ${sim.personToken()}` };
    sim.handle({ method: 'DELETE', url: `/repos/${repo.fullName}/git/refs/claims/issues/1`, headers });
    await pass(2);
    expect(job.end.error).toBeInstanceOf(HeldError);
  });

  test.each([
    ...SEEDS.map((seed) => ['closed', seed, ({ issue }) => issue.close()]),
    ['deleted', 1, ({ issue }) => issue.delete()],
    ['transferred', 1, ({ sim, issue }) => issue.transfer(sim.createRepo('acme/other'))],
    ["closed by another's merge", 1, ({ repo }) => repo.openPull({ head: 'theirs', closes: [1] }).merge()],
  ])('an issue that is %s stops the agent (seed %i)', async (_, seed, end) => {
    const stage = await supervised({ world: { seed } });
    await stage.pass(7);
    end(stage);
    await stage.pass(1.8);
    expect(stage.job.agent.state).toBe('stopped');
    expect(recordOf(stage.repo)).toMatchObject({ state: 'free', ending: { count: 'done' } });
  });
});

test.each([
  ['closes its issue', 1.5, ({ issue }) => issue.close()],
  [
    'merges its pull request',
    4.5,
    ({ repo }) => repo.openPull({ head: 'agent/issue-1', closes: [1] }).merge(),
  ],
])('an agent that %s and exits %d minutes later has succeeded', async (_, minutes, close) => {
  const stage = await supervised({ minutes: 10 + minutes });
  await stage.pass(10);
  close(stage);
  await stage.pass(6);
  expect(stage.job.end).toEqual({ code: 0, decision: 'release' });
  expect(recordOf(stage.repo).ending).toMatchObject({ outcome: 'success', count: 'done' });
});

test('an issue that is closed and soon reopened keeps its agent', async () => {
  const { issue, job, pass } = await supervised();
  issue.close();
  await pass(1.5);
  issue.reopen();
  await pass(10);
  expect(job.agent.state).toBe('working');
});

test('45 agents on a budget of 1,000 requests an hour all succeed', async () => {
  const world = new VirtualWorld({ issues: 45, limits: { personPerHour: 1000 } });
  const jobs = [];
  for (let issue = 1; issue <= 45; issue++) {
    jobs.push(world.computer().run(issue, { minutes: 55 }));
    await world.pass({ seconds: 1 });
  }
  await world.pass({ minutes: 60 });
  expect(jobs.map(({ end }) => end)).toEqual(Array(45).fill({ code: 0, decision: 'release' }));
});
