import { expect, test } from 'vitest';
import { AGENT_SESSION, executionFile } from '../../agents/messages.js';
import { until } from '../../harness/index.js';
import { branchOf, commentOn, historyOf, labelEvents, recordOf, successorIn } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

/** The Action holds #1 and has worked on it for a while. */
async function atWork(inputs = { continuations: 2 }) {
  const stage = await world();
  const issue = stage.repo.addIssue();
  const { job, outputs } = await stage.action({ command: 'next', ...inputs });
  stage.sim.advance({ minutes: 40 });
  const finish = (more = {}, where = job) =>
    stage.action(
      { command: 'finish', outcome: 'failure', 'execution-file': executionFile(), ...more },
      { job: where },
    );
  return { ...stage, issue, first: job, outputs, finish };
}

/** The App, after its start-up sweep, so that only a webhook can make it act. */
async function idleApp({ startApp }) {
  const app = await startApp({ env: { LOG_LEVEL: 'debug' } });
  await app.waitFor(/swept \d+ claim/);
  return app;
}

test('a chain that runs out of turns keeps its label until its continuations are used up', async () => {
  const stage = await atWork({ continuations: 1 });
  const { sim, repo, action, cli, issue, first, outputs, finish } = stage;
  const app = await idleApp(stage);
  expect(outputs).toMatchObject({ issue: '1', resumed: 'false', continuation: '0' });

  repo.push(outputs.branch, { commits: 2 });
  const handoff = await finish();
  expect(handoff).toMatchObject({ code: 0, outputs: { decision: 'continue', released: '[]' } });
  expect(handoff.summary).toContain('rung 7');

  first.run.complete('failure');
  expect(await app.deliver('workflow_run.completed')).toEqual([200]);
  // The App works through a repository's hints in order, so a verdict on this later one follows that on the run.
  issue.label('triaged');
  issue.unlabel('triaged');
  await app.deliver('issues.unlabeled');
  await app.waitFor(`#1 is kept: run ${successorIn(repo).id} is queued`);

  sim.advance({ hours: 5 });
  expect(await cli(['sweep'])).toMatchObject({ code: 0, stdout: '' });
  const rival = await cli(['claim', '1']);
  expect(rival.code).toBe(4);
  expect(rival.stderr).toContain(successorIn(repo).url);

  const resumed = await action({ command: 'next' }, { run: successorIn(repo).begin() });
  expect(resumed.outputs).toMatchObject({
    claimed: 'true',
    issue: '1',
    session: outputs.session,
    resumed: 'true',
    continuation: '1',
    branch: branchOf(1),
    'agent-session-id': AGENT_SESSION,
  });
  expect(labelEvents(repo)).toEqual(['labeled']);

  repo.push(outputs.branch);
  const last = await finish({}, resumed.job);
  expect(last.outputs).toMatchObject({ decision: 'release', released: '[1]' });
  expect(last.summary).toContain('rung 5');
  expect(commentOn(repo)).toMatch(/Released.*continuations are used up/);
  expect(issue.labels).toEqual([]);
  expect(issue.comments).toHaveLength(1);
  expect(repo.dispatches).toHaveLength(1);
});

test('out of turns with no progress releases, and dispatches nothing', async () => {
  const { repo, issue, finish } = await atWork();
  expect((await finish()).outputs.decision).toBe('release');
  expect(commentOn(repo)).toContain('no progress was pushed');
  expect(issue.labels).toEqual([]);
  expect(repo.dispatches).toEqual([]);
});

test('a cancelled run releases despite its progress, and dispatches nothing', async () => {
  const { repo, issue, finish } = await atWork();
  repo.push(branchOf(1));
  expect((await finish({ outcome: 'cancelled' })).outputs.decision).toBe('release');
  expect(commentOn(repo)).toContain('the run was cancelled');
  expect(issue.labels).toEqual([]);
  expect(repo.dispatches).toEqual([]);
});

test('a run cancelled before any finish is released by the sweep', async () => {
  const { repo, cli, issue, first } = await atWork();
  repo.push(branchOf(1));
  first.run.complete('cancelled');
  expect(await cli(['sweep'])).toMatchObject({ code: 0, stdout: 'released #1\n' });
  expect(issue.labels).toEqual([]);
  expect(repo.dispatches).toEqual([]);
});

test('the App continues a run that died with progress, and releases when the successor is cancelled in the queue', async () => {
  const stage = await atWork();
  const { repo, issue, first } = stage;
  const app = await idleApp(stage);
  repo.push(branchOf(1));
  first.run.complete('timed_out');
  await app.deliver('workflow_run.completed');
  await until(() => recordOf(repo).successor);
  expect(labelEvents(repo)).toEqual(['labeled']);

  successorIn(repo).complete('cancelled');
  await app.deliver('workflow_run.completed');
  await app.waitFor('#1 is released');
  expect(commentOn(repo)).toContain('without taking over');
  expect(issue.labels).toEqual([]);
  expect(repo.dispatches).toHaveLength(1);
});

test('claim with no target resumes the chain in its successor, and finds no work in a surplus run', async () => {
  const { repo, action, outputs, finish } = await atWork();
  repo.addIssue();
  repo.push(branchOf(1));
  await finish();

  const surplus = await action({ command: 'claim' }, { run: repo.startRun({ event: 'workflow_dispatch' }) });
  expect(surplus).toMatchObject({ code: 0, outputs: { claimed: 'false' } });
  const heir = await action({ command: 'claim' }, { run: successorIn(repo).begin() });
  expect(heir.outputs).toMatchObject({ issue: '1', session: outputs.session, resumed: 'true' });
  expect(heir.env).toMatchObject({ CLAIM_ISSUE: '1', CLAIM_SESSION: outputs.session });
  expect(repo.issue(2).labels).toEqual([]);
});

test('the CLI in a successor job adopts the session for its later steps', async () => {
  const { repo, cli, job, outputs, finish } = await atWork();
  repo.push(branchOf(1));
  await finish();
  const heir = job(successorIn(repo).begin());
  const resumed = JSON.parse((await cli(['next', '--json'], { job: heir })).stdout);
  expect(resumed).toMatchObject({ issue: 1, session: outputs.session, agentSessionId: AGENT_SESSION });
  expect(await cli(['finish', '--outcome', 'max-turns'], { job: heir })).toMatchObject({
    code: 0,
    stdout: 'release\n',
  });
});

test('an outside control plane keeps its claim by deciding to continue, and gives it back by session', async () => {
  const { sim, repo, cli } = await world();
  const issue = repo.addIssue();
  const session = ['--session', 'control-plane'];
  expect((await cli(['next', ...session])).stdout).toBe('1\n');

  // Together the two stretches are longer than the window, so the claim survives only if each continue renews it.
  for (let stretch = 0; stretch < 2; stretch++) {
    sim.advance({ minutes: 100 });
    expect(await cli(['finish', '--decision', 'continue', ...session])).toMatchObject({
      code: 0,
      stdout: 'continue\n',
    });
  }
  expect(await cli(['sweep'])).toMatchObject({ code: 0, stdout: '' });
  expect(historyOf(repo).map(({ state }) => state)).toEqual(['working', 'working', 'working']);
  expect(labelEvents(repo)).toEqual(['labeled']);

  expect(await cli(['release', ...session])).toMatchObject({ code: 0, stdout: 'released #1\n' });
  expect(issue.labels).toEqual([]);
  expect(repo.dispatches).toEqual([]);
  expect((await cli(['finish', '1', '--decision', 'continue', ...session])).code).toBe(4);
});
