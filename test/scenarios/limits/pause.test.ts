import { expect, test } from 'vitest';
import { agent, recordOf, runner, stage } from '../../harness/stage.js';

const STOPPED = { state: 'free', ending: { cause: 'pause', count: 'uncounted' } };

test('a pause binds as soon as it returns, however refs lag, until it is lifted', async () => {
  const { repo, operator, command } = stage({ lag: { refs: 10 } });
  await operator.pause({ reason: 'deploying' });
  expect((await agent(repo, 'a').select({})).limit.why).toMatch(
    /paused by maintainer.*deploying.*issue-claims resume/,
  );
  await expect(agent(repo, 'a').claim()).rejects.toThrow('paused');
  expect((await command('status')).lines[0]).toMatch(/^The fleet is paused/);
  expect(await operator.resume()).toMatchObject({ wasPaused: true });
  repo.sim.catchUp();
  expect(await agent(repo, 'a').next()).toEqual([1]);
});

test('one with an end lifts by itself', async () => {
  const { sim, command, drain } = stage();
  await command('pause', { for: '2 Hours' });
  sim.advance({ minutes: 119 });
  expect(await drain()).toEqual([]);
  sim.advance({ minutes: 1 });
  expect(await drain()).toEqual([1]);
  await expect(command('pause', { for: '2' })).rejects.toThrow('with its unit');
});

test('a run under way keeps its claim, and can end in a review', async () => {
  const { repo, operator, working } = stage();
  const holder = await working();
  await operator.pause();
  await holder.renew();
  await holder.claim();
  expect(await operator.sweep()).toEqual({ 1: 'keep' });
  repo.openPull({ head: 'agent/issue-1', closes: 1 });
  expect((await holder.finish({ outcome: 'success' })).decision).toBe('review');
});

test.each([
  ['by the ladder', (holder) => holder.finish()],
  ['in place', (holder) => holder.finish({ outcome: 'max-turns', inPlace: true })],
  ['by decision', (holder) => holder.finish({ decision: 'continue' })],
  ['by a sweep', (holder, operator) => (holder.run.complete('timed_out'), operator.sweep())],
])('no chain is continued %s', async (_, end) => {
  const { repo, operator, working } = stage();
  const holder = await working();
  await operator.pause();
  await end(holder, operator);
  expect([recordOf(repo), repo.dispatches]).toMatchObject([STOPPED, []]);
});

test.each(['next', 'claim'])(
  'a successor that was queued already starts no agent through %s',
  async (how) => {
    const { repo, operator, handedOff, successor } = stage();
    await handedOff();
    await operator.pause();
    await Promise.allSettled([successor()[how]()]);
    expect(recordOf(repo)).toMatchObject(STOPPED);
  },
);

test('a pause that lands while a handoff waits to dispatch stops the dispatch', async () => {
  const { sim, repo, operator } = stage();
  let pausing;
  const sleep = async (ms) =>
    void (await (pausing ??= operator.pause()), sim.advance({ seconds: ms / 1000 }));
  const holder = runner(repo, 'a', { flags: { continuations: 1 }, sleep });
  await holder.claim();
  holder.work();
  expect((await holder.finish()).decision).toBe('release');
  expect([recordOf(repo), repo.dispatches]).toMatchObject([STOPPED, []]);
});

test('a reservation stays, but cannot be started', async () => {
  const { repo, operator } = stage();
  const holder = agent(repo, 'a');
  await holder.reserve();
  await operator.pause();
  await expect(holder.start()).rejects.toThrow('paused');
  await expect(holder.startInRun('agent.yml')).rejects.toThrow('paused');
  expect([recordOf(repo).state, repo.dispatches]).toEqual(['reserved', []]);
});

test('resume wakes a resting pool', async () => {
  const { repo, operator, command } = stage();
  const holder = agent(repo, 'a');
  await holder.claim();
  await holder.finish({ outcome: 'outage' });
  expect((await command('status')).json.fleet.resting).toMatchObject([{ pool: 'maintainer' }]);
  expect(await operator.resume()).toEqual({ wasPaused: false, woken: ['maintainer'] });
  expect(await holder.next()).toEqual([1]);
});
