import { describe, expect, test } from 'vitest';
import { recordOf, rungsOf } from '../harness/stage.js';
import { supervised } from './stage.js';
import { VirtualWorld } from './virtual.js';

const SUCCESS = { code: 0, decision: 'release' };

describe('finish', () => {
  test.each([0.1, 20, 100])('lands after an outage of %d minutes', async (minutes) => {
    const { repo, job, pass, outage } = await supervised();
    const fault = outage();
    job.agent.exit(0);
    await pass(minutes);
    fault.remove();
    await pass(4);
    expect(job.end).toEqual(SUCCESS);
    expect(recordOf(repo).ending.outcome).toBe('success');
  });

  test('lands after an outage of only a read that the ladder needs', async () => {
    const { sim, job, pass } = await supervised();
    const fault = sim.faults.fail({ graphql: 'pullRequests(', times: 'forever' }, { status: 503 });
    job.agent.exit(0);
    await pass(10);
    expect(job.end).toBeUndefined();
    fault.remove();
    await pass(4);
    expect(job.end).toEqual(SUCCESS);
  });

  test('gives up when the window is over, and says how to finish by hand', async () => {
    const { computer, job, pass } = await supervised();
    computer.offline = true;
    job.agent.exit(0);
    await pass(118);
    expect(job.end).toBeUndefined();
    await pass(3);
    expect(job.end.error.message).toContain('finish 1 --session session-1 --outcome success');
  });

  test.each([
    ['a refusal', { write: true }, { status: 403 }],
    ['a refused read', { graphql: 'pullRequests(' }, { status: 403 }],
  ])('is not kept waiting by %s', async (_, match, fault) => {
    const { sim, job, pass } = await supervised();
    sim.faults.fail({ ...match, times: 'forever' }, fault);
    job.agent.exit(0);
    await pass(1);
    expect(job.end.error.message).toContain('permission');
  });

  describe.each([
    ['landed', true],
    ['did not land', false],
  ])('whose swap %s as GitHub went down', (_, after) => {
    test.each([0, 1, 3])('counts one run, with %i continuations', async (continuations) => {
      const left = { localProgress: true, report: { costUsd: 2 } };
      const flags = { continuations: String(continuations) };
      const { sim, repo, job, pass, outage } = await supervised({ flags, left });
      let fault;
      sim.faults.add({ graphql: 'updateRefs' }, (_, proceed) => {
        if (after) proceed();
        fault = outage();
        return 'reset';
      });
      job.agent.exit(1);
      await pass(5);
      fault.remove();
      await pass(4);
      expect(recordOf(repo).total.usd).toBe(2);
      expect(rungsOf(repo)).toEqual([continuations ? 7 : 5]);
      expect(job.agents.map(({ state }) => state)).toEqual(
        continuations ? ['exited', 'working'] : ['exited'],
      );
      expect(job.end).toEqual(continuations ? undefined : { code: 1, decision: 'release' });
    });
  });

  test('asks the judge once, however often it is tried', async () => {
    let asked = 0;
    const { sim, job, pass } = await supervised({
      flags: { continuations: '1' },
      judge: async () => ++asked > 0,
    });
    sim.faults.fail({ write: true, times: 12 }, { status: 503 });
    job.agent.exit(1);
    await pass(3);
    expect({ asked, runs: job.agents.length }).toEqual({ asked: 1, runs: 2 });
  });
});

describe('a signal', () => {
  test.each([
    ['at a terminal is not counted', false, 'uncounted'],
    ["in Actions, where it may be the job's timeout, is counted", true, 'failure'],
  ])('%s', async (_, inRun, count) => {
    const { repo, computer, pass } = await supervised({ inRun });
    await pass(20);
    computer.interruption.raise('SIGINT');
    await pass(0.1);
    expect(recordOf(repo).ending).toMatchObject({ outcome: 'cancelled', count });
  });

  test('during the judge is not counted', async () => {
    const judge = (signal) =>
      new Promise((resolve) => signal.addEventListener('abort', () => resolve(false)));
    const { repo, computer, pass } = await supervised({
      flags: { continuations: '1' },
      minutes: 10,
      code: 1,
      judge,
    });
    await pass(11);
    computer.interruption.raise('SIGINT');
    await pass(0.1);
    expect(recordOf(repo).ending.count).toBe('uncounted');
  });

  const limit =
    (seconds) =>
    ({ sim }) =>
      sim.faults.rateLimit({ times: 'forever' }, { seconds });

  test.each([
    ['a short rate limit', 3, limit(200)],
    ['a long rate limit', 3, limit(3000)],
    ['an outage', 3, ({ outage }) => outage()],
    ['a request that hangs', 8, ({ sim }) => sim.faults.hold({ times: 'forever' })],
  ])('ends a finish that waits on %s', async (_, seconds, strike) => {
    const stage = await supervised();
    strike(stage);
    stage.job.agent.exit(0);
    await stage.pass(1.5);
    stage.computer.interruption.raise('SIGINT');
    await stage.world.pass({ seconds });
    expect(stage.job.end.error.message).toContain('was not recorded');
  });

  test('to an agent under a rate limit does not begin a wait', async () => {
    const stage = await supervised();
    limit(200)(stage);
    stage.computer.interruption.raise('SIGINT');
    await stage.world.pass({ seconds: 1 });
    expect(stage.job.end).toEqual({ code: 130, decision: undefined });
  });

  test('during the wait for a pull request to show still records the success', async () => {
    const { world, repo, computer, job } = await supervised();
    repo.push('agent/issue-1');
    job.agent.exit(0);
    await world.pass({ seconds: 2 });
    computer.interruption.raise('SIGINT');
    await world.pass({ seconds: 3 });
    expect(job.end).toEqual(SUCCESS);
    expect(recordOf(repo).ending.outcome).toBe('success');
  });
});

describe('agents in one process', () => {
  async function twenty(options?) {
    const world = new VirtualWorld({ issues: 20, ...options });
    const computer = world.computer(undefined, { 'session-cap': '60' });
    const jobs = [];
    for (let issue = 1; issue <= 20; issue++) {
      jobs.push(computer.run(issue));
      await world.pass({ seconds: 2 });
    }
    return { world, sim: world.sim, computer, jobs };
  }

  test('meet a rate limit once between them', async () => {
    const { world, sim } = await twenty();
    const fault = sim.faults.rateLimit({ times: 'forever' }, { kind: 'primary', seconds: 1800 });
    await world.pass({ minutes: 25 });
    expect(fault.hits).toBe(1);
  });

  test('go on watching while only writes are limited', async () => {
    const { world, sim, jobs } = await twenty();
    sim.faults.rateLimit({ write: true, times: 'forever' }, { seconds: 1800 });
    jobs[0].agent.exit(0);
    await world.pass({ minutes: 1 });
    world.repo.issue(2).close();
    await world.pass({ minutes: 2 });
    expect(jobs[1].agent.state).toBe('stopped');
  });

  test('leave the last of the limit to finish, and to renewals that cannot wait', async () => {
    const { world, sim, computer, jobs } = await twenty({ limits: true });
    const credential = sim.identities.authenticate(computer.token);
    const othersSpend = () => {
      const { remaining } = sim.rateLimits.budget(credential, 'core');
      if (remaining > 500) sim.rateLimits.admit(credential, 'core', false, remaining - 500);
    };
    sim.faults.add({ times: 'forever' }, (_, proceed) => (othersSpend(), proceed()));
    sim.log.clear();
    await world.pass({ minutes: 50 });
    expect(sim.log.writes).toEqual([]);
    jobs[0].agent.exit(0);
    await world.pass({ minutes: 1 });
    expect(jobs[0].end).toEqual(SUCCESS);
    computer.suspend(35);
    await world.pass({ minutes: 37 });
    expect(jobs.slice(1).map((_, at) => recordOf(world.repo, at + 2).event)).toEqual(Array(19).fill('renew'));
  });
});
