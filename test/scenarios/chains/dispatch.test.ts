import { describe, expect, test } from 'vitest';
import { branchOf, commentOn, labelEvents, recordOf, stage, successorIn } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

const DISPATCH = { method: 'POST', path: '/dispatches' };
const NO_RUN_ID = { dispatchReturnsNoRun: true };
const SERVERS = [
  ['names the new run', {}],
  ['names no run', NO_RUN_ID],
] as const;

/** Whatever went before, sweeps must leave exactly one successor, which resumes the chain with no gap in the label. */
async function expectOneSuccessor({ sim, repo, scheduledSweep, successor }, agent, where = '') {
  if (agent.run.status !== 'completed') agent.run.complete('failure');
  for (let round = 0; round < 3; round++) {
    await scheduledSweep();
    sim.advance({ minutes: 11 });
  }
  expect(repo.dispatches.length, where).toBe(1);
  expect((await successor().nextClaim())?.record, where).toMatchObject({
    session: agent.session,
    chain: { continuation: 1 },
  });
  expect(labelEvents(repo), where).toEqual(['labeled']);
}

describe.each(SERVERS)('on a server whose dispatch %s', (_, variant) => {
  /** Runs a scene once for each request that an undisturbed finish makes. */
  async function atEachRequest(scene) {
    const rehearsal = stage({ variant });
    const agent = await rehearsal.working();
    rehearsal.sim.log.clear();
    await agent.finish();
    const requests = rehearsal.sim.log.clear();
    expect(requests.some(({ path }) => path.endsWith(DISPATCH.path))).toBe(true);

    for (const [at, { method, path }] of requests.entries()) {
      const made = stage({ variant });
      const finisher = await made.working();
      await scene(made, finisher, { token: finisher.token, nth: at + 1 });
      await expectOneSuccessor(made, finisher, `request ${at + 1}, ${method} ${path}`);
    }
  }

  test.each([
    ['before', false],
    ['after', true],
  ])('a finish that dies just %s any request neither sticks nor forks', (_, after) =>
    atEachRequest(async ({ sim }, agent, match) => {
      const death = sim.faults.hold(match, { after });
      void agent.finish();
      await death.arrived;
    }),
  );

  test('a finish that loses the answer to any request still succeeds', () =>
    atEachRequest(async ({ sim }, agent, match) => {
      const fault = sim.faults.reset(match, { after: true });
      expect((await agent.finish()).decision).toBe('continue');
      expect(fault.hits).toBe(1);
    }));

  test('a finish that is overtaken by a sweep at any request does not dispatch again', () =>
    atEachRequest(async ({ sim, scheduledSweep }, agent, match) => {
      const stall = sim.faults.hold(match);
      const finishing = agent.finish();
      await stall.arrived;
      agent.run.complete('failure');
      await scheduledSweep();
      stall.release();
      expect((await finishing).decision).toBe('continue');
    }));

  test('settlers that all decide to continue at once dispatch one successor', async () => {
    const made = stage({ variant });
    const { sim, repo, working, scheduledSweep, newcomer } = made;
    const agent = await working();
    agent.run.complete('failure');
    const swaps = Array.from({ length: 3 }, (_, at) =>
      sim.faults.hold({ graphql: 'updateRefs', nth: at + 1 }),
    );
    const settlers = Promise.all([
      scheduledSweep(),
      scheduledSweep(),
      newcomer(repo.startRun({ workflow: 'other.yml' })).nextClaim(),
    ]);
    await Promise.all(swaps.map(({ arrived }) => arrived));
    for (const swap of swaps) swap.release();
    await settlers;
    await expectOneSuccessor(made, agent);
  });

  test('a dispatch that never arrived is reported, and made once more after 10 minutes', async () => {
    const made = stage({ variant });
    const { sim, repo, working, scheduledSweep } = made;
    const agent = await working();
    sim.faults.fail(DISPATCH);
    await expect(agent.finish()).rejects.toThrow(/stays claimed.*after 10 minutes/);
    sim.advance({ minutes: 9 });
    await scheduledSweep();
    expect(repo.dispatches).toEqual([]);
    sim.advance({ minutes: 2 });
    await Promise.all([scheduledSweep(), scheduledSweep()]);
    expect(repo.dispatches).toHaveLength(1);
    await expectOneSuccessor(made, agent);
  });

  test('a lost answer does not fork the chain while the list of runs lags', async () => {
    const made = stage({ variant, lag: 'harsh' });
    const agent = await made.working();
    made.sim.catchUp();
    made.sim.faults.fail(DISPATCH, { after: true });
    await Promise.allSettled([agent.finish()]);
    await expectOneSuccessor(made, agent);
  });

  test('a dispatcher that stalls past its 10 minutes starts a surplus run, and only one run resumes', async () => {
    const { sim, repo, working, scheduledSweep, successor } = stage({ variant, issues: 2 });
    const agent = await working();
    const stall = sim.faults.hold(DISPATCH);
    const finishing = agent.finish();
    await stall.arrived;
    sim.advance({ minutes: 11 });
    await scheduledSweep();
    stall.release();
    await finishing;

    const claims = await Promise.all(repo.dispatches.map(({ run }) => successor(run).nextClaim()));
    const taken = claims.map(({ target, record }) => [target, record.session === agent.session]);
    expect(taken.sort()).toEqual([
      [1, true],
      [2, false],
    ]);
  });

  test('a dispatch that fails for ever is given up at the window', async () => {
    const { sim, repo, working, scheduledSweep } = stage({ variant });
    const agent = await working();
    sim.faults.fail({ ...DISPATCH, times: 'forever' });
    await expect(agent.finish()).rejects.toThrow('stays claimed');
    for (const expected of ['unknown', 'unknown', 'release']) {
      sim.advance({ minutes: 45 });
      expect(await scheduledSweep()).toMatchObject([{ kind: expected }]);
    }
    expect(repo.issue(1).labels).toEqual([]);
  });
});

describe('with no run ID to bind to', () => {
  test('the first run of the workflow to ask takes the chain, and no run of another', async () => {
    const { repo, handedOff, newcomer, successor } = stage({ variant: NO_RUN_ID, issues: 2 });
    const first = await handedOff();
    const stranger = newcomer(repo.startRun({ workflow: 'other.yml', event: 'workflow_dispatch' }));
    await expect(stranger.claim()).rejects.toThrow('is held by');
    await expect(first.claim()).rejects.toThrow('has passed to another run');
    expect(await newcomer().nextClaim()).toMatchObject({ target: 1, record: { session: first.session } });
    expect(await successor().nextClaim()).toMatchObject({
      target: 2,
      record: { chain: { continuation: 0 } },
    });
  });

  test('a successor cancelled in the queue is waited for until the window ends', async () => {
    const { sim, repo, handedOff, scheduledSweep } = stage({ variant: NO_RUN_ID });
    await handedOff();
    successorIn(repo).complete('cancelled');
    sim.advance({ minutes: 119 });
    expect(await scheduledSweep()).toMatchObject([{ kind: 'keep' }]);
    sim.advance({ minutes: 2 });
    expect(await scheduledSweep()).toMatchObject([{ kind: 'release' }]);
    expect(repo.dispatches).toHaveLength(1);
  });

  test('a server that rejects return_run_details is asked again without it', async () => {
    const made = stage();
    const agent = await made.working();
    made.sim.faults.fail(
      { ...DISPATCH, where: ({ body }) => 'return_run_details' in body, times: 'forever' },
      { status: 422, body: { message: 'Invalid request.\n\n"return_run_details" is not a permitted key.' } },
    );
    expect((await agent.finish()).decision).toBe('continue');
    await expectOneSuccessor(made, agent);
  });
});

describe('a workflow that cannot be dispatched releases, and the comment says why', () => {
  test.each([
    ['no trigger', (repo) => repo.addWorkflow('agent.yml', { dispatchable: false }), /workflow.?_dispatch/],
    ['disabled', (repo) => repo.addWorkflow('agent.yml', { disabled: true }), /disabled workflow/],
    [
      'a required input',
      (repo) => repo.addWorkflow('agent.yml', { requiredInputs: ['x'] }),
      /Required input/,
    ],
    ['deleted', (repo) => repo.workflows.delete('agent.yml'), /404/],
  ])('%s', async (_, spoil, cause) => {
    const { repo, working } = stage();
    const agent = await working();
    spoil(repo);
    expect((await agent.finish()).decision).toBe('release');
    expect(commentOn(repo)).toContain('cannot be dispatched');
    expect(commentOn(repo)).toMatch(cause);
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('a token without actions: write', async () => {
    const { repo, working } = stage();
    const agent = await working(repo.startRun({ permissions: { actions: 'read' } }));
    expect((await agent.finish()).decision).toBe('release');
    expect(commentOn(repo)).toContain('actions: write');
  });

  test('a run that named no workflow', async () => {
    const { repo, newcomer } = stage();
    const agent = newcomer();
    agent.forgetWorkflow();
    await agent.claim();
    agent.work();
    expect((await agent.finish()).why).toContain('GITHUB_WORKFLOW_REF');
    expect(repo.issue(1).labels).toEqual([]);
  });
});

test('a settler whose token cannot dispatch names the permission, and leaves the chain to one that can', async () => {
  const made = stage();
  const { repo, working, newcomer } = made;
  const agent = await working();
  agent.run.complete('failure');
  const reader = newcomer(repo.startRun({ workflow: 'other.yml', permissions: { actions: 'read' } }));
  await expect(reader.nextClaim()).rejects.toThrow('actions: write');
  await expectOneSuccessor(made, agent);
});

test('a successor that takes over before it is bound keeps the chain', async () => {
  const { sim, repo, working, successor } = stage();
  const agent = await working();
  const answer = sim.faults.hold(DISPATCH, { after: true });
  const finishing = agent.finish();
  await answer.arrived;
  const heir = successor();
  await heir.next();
  answer.release();
  await finishing;
  expect(recordOf(repo)).toMatchObject({ state: 'working', run: { id: heir.run.id } });
});

test('the Action dispatches on the branch that it runs on, and a SIGKILL just after leaves one successor', async () => {
  const { sim, repo, action, cli } = await world();
  repo.addIssue();
  repo.createBranch('release/next');
  const run = repo.startRun({ branch: 'release/next' });
  const { job, outputs } = await action({ command: 'next', continuations: 1 }, { run });
  repo.push(branchOf(1));
  const answer = sim.faults.hold(DISPATCH, { after: true });
  const finishing = action({ command: 'finish', outcome: 'max-turns' }, { job });
  await answer.arrived;
  finishing.kill('SIGKILL');
  await finishing;
  run.complete('failure');
  sim.advance({ minutes: 30 });

  expect(await cli(['sweep'])).toMatchObject({ code: 0, stdout: '' });
  expect(repo.dispatches).toMatchObject([{ workflow: 'agent.yml', ref: 'release/next', inputs: {} }]);
  const resumed = await action({ command: 'next' }, { run: successorIn(repo).begin() });
  expect(resumed.outputs).toMatchObject({ session: outputs.session, resumed: 'true' });
});

test('a refused dispatch keeps the claim while its pull requests cannot be read, and then holds it for review', async () => {
  const { sim, repo, working, scheduledSweep } = stage();
  const agent = await working();
  repo.openPull({ head: branchOf(1) });
  const refusal = sim.faults.hold(DISPATCH);
  const finishing = agent.finish();
  await refusal.arrived;
  for (const workflow of repo.workflows.values()) workflow.disabled = true;
  const outage = sim.faults.fail({ graphql: 'pullRequests', times: 'forever' });
  refusal.release();
  await expect(finishing).rejects.toThrow('a read failed');
  expect(recordOf(repo).state).toBe('handoff');

  outage.remove();
  agent.run.complete();
  sim.advance({ minutes: 11 });
  await scheduledSweep();
  expect(recordOf(repo).state).toBe('review');
});
