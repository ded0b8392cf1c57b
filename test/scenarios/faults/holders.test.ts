import { describe, expect, test } from 'vitest';
import {
  agent,
  claimedInRun,
  dieAfter,
  eventsOf,
  heldBy,
  recordOf,
  RELEASED,
  runner,
  showing,
  stage,
} from '../../harness/stage.js';
import { world } from '../../harness/world.js';

test.each([
  ['sweep', RELEASED],
  ['next', heldBy('b')],
])('Event-only release: with no webhook, the next %s releases an ended run', async (command, after) => {
  const { repo } = stage();
  (await claimedInRun(repo)).complete('failure');
  await agent(repo, 'b')[command]();
  expect(showing(repo)).toEqual(after);
});

test.each([
  ['sweep', RELEASED],
  ['next', heldBy('b')],
])('Wrong run status: %s releases a run in progress a day after its last job', async (command, after) => {
  const { sim, repo } = stage();
  (await claimedInRun(repo)).endJobs('failure');
  sim.advance({ days: 1 });
  await agent(repo, 'b')[command]();
  expect(showing(repo)).toEqual(after);
});

test('Age read as death: a run that works for 5 hours and never renews is kept', async () => {
  const { sim, repo, operator } = stage({ lag: 'harsh' });
  await claimedInRun(repo);
  sim.advance({ hours: 5 });
  expect(await operator.sweep()).toEqual({ 1: 'keep' });
  expect(await agent(repo, 'b').next()).toEqual([]);
  expect(eventsOf(repo)).toEqual(['claim']);
});

describe('Half a release', () => {
  async function dieReleasing(repo, holder) {
    await holder.claim();
    repo.sim.advance({ minutes: 30 });
    await dieAfter(repo, holder, 'release', { graphql: 'removeLabelsFromLabelable' });
  }

  test("the next sweep completes a run's, once", async () => {
    const { repo, operator } = stage();
    const holder = runner(repo, 'a');
    await dieReleasing(repo, holder);
    holder.run.complete('failure');
    expect(await operator.sweep()).toEqual({ 1: 'release' });
    expect(await operator.sweep()).toEqual({});
    expect(eventsOf(repo)).toEqual(['claim', 'release']);
    expect(showing(repo)).toEqual(RELEASED);
  });

  test("of two sweeps at once, one completes a local session's", async () => {
    const { repo } = stage();
    await dieReleasing(repo, agent(repo, 'a'));
    const swept = await Promise.all([agent(repo).sweep(), agent(repo).sweep()]);
    expect(swept.flatMap(Object.values)).toEqual(['release']);
    expect(showing(repo)).toEqual(RELEASED);
  });
});

test('No owner check: releasing the claim of another exits 4, naming holder, run and remedy', async () => {
  const { repo, cli } = await world();
  repo.addIssue();
  const run = await claimedInRun(repo);
  const { code, stderr } = await cli(['release', '1', '--session', 'b']);
  expect(code).toBe(4);
  for (const part of ['session a', run.url, 'release 1 --force']) expect(stderr).toContain(part);
  expect(showing(repo)).toEqual(heldBy('a'));
});

describe('Late clean-up', () => {
  test.each([false, true])("attempt 1's webhook leaves attempt 2 its claim (queued: %s)", async (queued) => {
    const { sim, repo, operator } = stage({ lag: 'harsh' });
    const run = await claimedInRun(repo);
    sim.advance({ minutes: 30 });
    run.complete('failure').rerun({ queued });
    expect(await operator.settleChanges({ endedRuns: [run.id] })).toEqual({ 1: 'keep' });
    expect(showing(repo)).toEqual(heldBy('a'));
  });

  const stalls = ['removeLabelsFromLabelable', '/git/commits', 'updateRefs'].flatMap((at) =>
    [undefined, 'harsh'].map((lag) => [at, lag]),
  );
  test.each(stalls)('a releaser stalled at %s leaves the new holder its claim (lag: %s)', async (at, lag) => {
    const { sim, repo, issue, operator } = stage({ lag });
    const a = agent(repo, 'a');
    await a.claim();
    sim.advance({ minutes: 5 });
    const stall = sim.faults.hold({ where: ({ path, graphql }) => `${path} ${graphql}`.includes(at) });
    const releasing = a.release().catch((error) => error.message);
    await stall.arrived;
    sim.advance({ hours: 3 });
    await operator.sweep();
    sim.advance({ minutes: 1 });
    await agent(repo, 'b').claim();
    sim.advance({ minutes: 20 });

    stall.release();
    expect(await releasing).toContain('held by session b');
    expect(showing(repo)).toEqual(heldBy('b'));
    expect(issue.comments[0].body).toMatch(/^\*\*Claimed[^]*"session":"b"/);
    sim.advance({ minutes: 1 });
    expect(await operator.sweep()).toEqual({ 1: 'keep' });
  });

  test.each([undefined, 'harsh'])(
    "a sweep does not take a stalled releaser's removal for a person's (lag: %s)",
    async (lag) => {
      const { sim, repo, issue, operator } = stage({ lag });
      const a = agent(repo, 'a');
      await a.claim();
      sim.advance({ minutes: 5 });
      const stall = sim.faults.hold({ graphql: 'removeLabelsFromLabelable' });
      const releasing = a.release().catch((error) => error.message);
      await stall.arrived;
      sim.advance({ hours: 3 });
      await operator.sweep();
      await agent(repo, 'b').claim();
      sim.advance({ minutes: 20 });

      const seal = sim.faults.hold({ path: '/git/commits', method: 'POST' });
      stall.release();
      await seal.arrived;
      expect(issue.labels).toEqual([]);
      expect(await operator.sweep()).toEqual({ 1: 'keep' });
      seal.release();
      await releasing;
      expect(showing(repo)).toEqual(heldBy('b'));
    },
  );
});

describe('Partial re-run', () => {
  /** The worker job alone runs again, with the session that the selecting job gave it the first time. */
  async function workerRerun() {
    const made = stage();
    const run = made.repo.startRun({ jobs: ['select', 'worker'] });
    await runner(made.repo, 'a', { run }).next();
    run.complete('failure');
    await made.operator.sweep();
    return { ...made, worker: runner(made.repo, 'a', { run: run.rerun({ only: ['worker'] }) }) };
  }

  test("the worker's claim takes the issue again", async () => {
    const { repo, worker } = await workerRerun();
    await worker.claim();
    expect(showing(repo)).toEqual(heldBy('a'));
    expect(recordOf(repo, 1).run.attempt).toBe(2);
  });

  test("the worker's claim reports the new holder", async () => {
    const { repo, worker } = await workerRerun();
    const { url } = await claimedInRun(repo, 1, 'b');
    await expect(worker.claim()).rejects.toThrow(new RegExp(`held by session b .*${url}`));
  });
});

test('Coarse identity: of two terminals of one user, one wins', async () => {
  const { repo, cli } = await world();
  repo.addIssue();
  const results = await Promise.all([cli(['claim', '1']), cli(['claim', '1'])]);
  expect(results.map(({ code }) => code).sort()).toEqual([0, 4]);
});

test('Released too early: an agent that opens a pull request and exits holds on until that closes', async () => {
  const { sim, repo, operator } = stage();
  const a = runner(repo, 'a');
  await a.claim();
  const pull = repo.openPull({ head: 'fix', closes: 1 });
  expect(await a.finish({ outcome: 'success' })).toMatchObject({ decision: 'review' });
  a.run.complete();
  sim.advance({ days: 10 });
  expect(await operator.sweep()).toEqual({ 1: 'keep' });
  expect(await agent(repo, 'b').next()).toEqual([]);
  pull.close();
  expect(await operator.sweep()).toEqual({ 1: 'release' });
});

test('Dropped successor: a continuation cancelled in the queue is released', async () => {
  const { repo, operator } = stage();
  const a = runner(repo, 'a');
  await a.claim();
  await a.finish({ decision: 'continue' });
  a.run.complete();
  expect(await operator.sweep()).toEqual({ 1: 'keep' });
  repo.dispatches[0].run.complete('cancelled');
  expect(await operator.sweep()).toEqual({ 1: 'release' });
  expect(showing(repo)).toEqual(RELEASED);
});

test('Poison issue: the oldest is parked after three chains, and the rest get worked', async () => {
  const { sim, repo, issue } = stage({ issues: 3 });
  const worked = [];
  for (let turn = 0; turn < 6; turn++) {
    const worker = runner(repo, `session-${turn}`);
    const [number] = await worker.next();
    worked.push(number);
    sim.advance({ minutes: 20 });
    if (number > 1) repo.issue(number).close();
    worker.run.complete(number > 1 ? 'success' : 'failure');
  }
  expect(worked).toEqual([1, 1, 1, 2, 3, undefined]);
  expect(issue.labels).toEqual(['needs:human']);
});

test('Outage blamed on issues: agents that exit with no tool call park nothing', async () => {
  const { sim, repo } = stage({ issues: 2 });
  const worked = new Set();
  for (let turn = 0; turn < 20; turn++) {
    const worker = runner(repo, `session-${turn}`);
    const [number] = await worker.next();
    // Long enough that only the report can show a false start.
    sim.advance({ minutes: 10 });
    if (number) await worker.finish({ outcome: 'failure', report: { usedTools: false } }, number);
    worked.add(number);
    worker.run.complete('failure');
  }
  for (const { number, labels } of repo.issues.values()) {
    expect(worked).toContain(number);
    expect(labels).toEqual([]);
    expect(recordOf(repo, number).tally.failures).toBe(0);
  }
});

test.each([undefined, 'harsh'])(
  'Comment spam: 30 claims and releases, one comment (lag: %s)',
  async (lag) => {
    const { sim, repo, issue } = stage({ lag });
    for (let turn = 0; turn < 30; turn++) {
      const worker = (turn % 2 ? agent : runner)(repo, `session-${turn}`);
      await worker.claim();
      await worker.release();
      sim.advance({ seconds: 3 });
    }
    expect(showing(repo)).toEqual(RELEASED);
    expect(issue.allComments).toHaveLength(1);
    expect(issue.comments[0].body).toContain('session-29');
  },
);

test('Hidden holder: status names holder, run and remedy, and release --force clears it', async () => {
  const { repo, cli } = await world();
  repo.addIssue();
  const run = await claimedInRun(repo, 1, 'stuck-agent');
  const { stdout } = await cli(['status']);
  for (const part of ['stuck-agent', run.url, 'release 1 --force']) expect(stdout).toContain(part);
  expect(await cli(['release', '1', '--force'])).toMatchObject({ code: 0, stdout: 'released #1\n' });
  expect(showing(repo)).toEqual(RELEASED);
});
