import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { executionFile } from '../agents/messages.js';
import { bundlePath, until } from '../harness/index.js';
import { agent, recordOf, rungsOf } from '../harness/stage.js';
import { ESCAPES, isAlive, LINGERS, pidsOf, runStage, stateOf } from './run-stage.js';

/** A look at the claim comes every quarter of the cap. This leaves a slow machine time for them, and the cap far off. */
const QUICK_BEATS = ['--session-cap', '10s'];

test('holds and renews while the command lives, and releases on SIGTERM', async () => {
  const { sim, repo, run, issue } = await runStage();
  const running = run(['--session-cap', '16s', '--continuations', '2', '--judge', 'true'], LINGERS);
  const pids = await pidsOf(running);
  sim.advance({ minutes: 61 });
  await until(() => recordOf(repo).event === 'renew');
  expect(issue.labels).toEqual(['in-progress']);
  expect(pids.filter(isAlive)).toEqual(pids);

  running.kill('SIGTERM');
  expect((await running).code).toBe(143);
  expect(pids.filter(isAlive)).toEqual([]);
  expect(issue.labels).toEqual([]);
  expect(rungsOf(repo)).toEqual([4]);
});

test.each(['INT', 'HUP'])('SIG%s reaches the command as itself, and its exit code is kept', async (name) => {
  const { repo, run } = await runStage();
  const running = run([], `trap 'exit 42' ${name}; echo "pids $$"; while :; do sleep 0.1; done`);
  await pidsOf(running);
  running.kill(`SIG${name}`);
  expect((await running).code).toBe(42);
  expect(recordOf(repo)).toMatchObject({ state: 'free', ending: { rung: 4, cause: 'cancelled' } });
});

test('a signal during the claim starts nothing, and still ends in a release', async () => {
  const { sim, run, issue } = await runStage();
  const label = sim.faults.hold({ graphql: 'addLabelsToLabelable' });
  const running = run([], 'echo started');
  await label.arrived;
  running.kill('SIGTERM');
  label.release();
  expect(await running).toMatchObject({ code: 143, stdout: '' });
  expect(issue.labels).toEqual([]);
});

test('a signal stops the judge too', async () => {
  const { run, issue } = await runStage();
  const running = run(['--continuations', '1', '--judge', LINGERS], 'exit 1');
  const pids = await pidsOf(running);
  running.kill('SIGTERM');
  await until(() => !pids.some(isAlive), 'the judge to end', 15_000);
  await running;
  expect(issue.labels).toEqual([]);
});

test('the cap stops the whole group and releases', async () => {
  const { repo, run, issue } = await runStage();
  const running = run(['--session-cap', '2s'], LINGERS);
  const pids = await pidsOf(running);
  const { code, stderr } = await running;
  expect(code).toBe(143);
  expect(stderr).toContain('session-cap of 2s');
  expect(pids.filter(isAlive)).toEqual([]);
  expect(issue.labels).toEqual([]);
  expect(rungsOf(repo)).toEqual([5]);
});

test('a command that exits 0 at the cap has not succeeded, and its continuation gets a cap of its own', async () => {
  const { repo, run } = await runStage();
  const script = `test "$CLAIM_RESUMED" = true && { sleep 0.3; echo resumed; exit; }; trap 'exit 0' TERM; ${LINGERS}`;
  const { stdout } = await run(['--session-cap', '2s', '--continuations', '1', '--judge', 'true'], script);
  expect(stdout).toContain('resumed');
  expect(rungsOf(repo)).toEqual([8, 3]);
});

test('what the command leaves running is ended before the claim is given back', async () => {
  const { sim, run } = await runStage();
  const unlabel = sim.faults.hold({ graphql: 'removeLabelsFromLabelable' });
  const running = run(
    [],
    'sleep 100 & a=$!; setsid sleep 100 & b=$!; timeout 100 sleep 100 & sleep 0.2; echo "pids $a $b $!"',
  );
  const pids = await pidsOf(running);
  await unlabel.arrived;
  expect(pids.filter(isAlive)).toEqual([]);
  unlabel.release();
  expect((await running).code).toBe(0);
});

test('a lost claim stops the group, exits 4 and leaves the new holder alone', async () => {
  const { repo, run, issue } = await runStage();
  const running = run(QUICK_BEATS, LINGERS);
  const pids = await pidsOf(running);
  await agent(repo).release(1, { force: true });
  await agent(repo, 'rival').claim();

  const { code, stderr } = await running;
  expect(code).toBe(4);
  expect(stderr).toContain('held by session rival');
  expect(pids.filter(isAlive)).toEqual([]);
  expect(recordOf(repo)).toMatchObject({ state: 'working', session: 'rival' });
  expect(issue.labels).toEqual(['in-progress']);
});

test('an issue that someone closes stops the command, and is released as done', async () => {
  const { repo, run, issue } = await runStage();
  const running = run(['--session-cap', '20s'], LINGERS);
  await pidsOf(running);
  issue.close();
  expect(await running).toMatchObject({ code: 143, stderr: expect.stringContaining('#1 is closed') });
  expect(recordOf(repo).ending).toMatchObject({ cause: 'closed', count: 'done' });
});

test('three Ctrl-Cs on one issue are not counted against it', async () => {
  const { sim, repo, run, issue } = await runStage();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    const running = run(['1'], 'echo "pids $$"; exec sleep 100');
    await pidsOf(running);
    sim.advance({ minutes: 10 });
    running.kill(signal);
    await running;
  }
  expect(recordOf(repo).tally).toMatchObject({ failures: 0, falseStarts: 0 });
  expect(issue.labels).toEqual([]);
});

test('Ctrl-C ends a real wait for the rate limit', async () => {
  const { sim, repo, sandbox } = await runStage();
  sim.faults.rateLimit({ times: 'forever' }, { seconds: 280 });
  const env = {
    GITHUB_TOKEN: sim.personToken(),
    GITHUB_API_URL: sim.urls.api,
    GITHUB_REPOSITORY: repo.fullName,
  };
  // The world's own `cli` skips long pauses.
  const running = sandbox.start([bundlePath('cli'), 'run', '1', '--json', '--', 'true'], { env });
  await running.waitFor('Waiting');
  running.kill('SIGINT');
  const { code, stdout } = await running;
  expect(code).toBe(130);
  expect(JSON.parse(stdout).error.message).toContain('rate limit');
});

test.each([-3, 0.25, 1000])('a step of the local clock by %d hours has no effect', async (hours) => {
  const { repo, run, sandbox } = await runStage();
  const preload = join(sandbox.root, 'step.cjs');
  writeFileSync(
    preload,
    `const { now } = Date; Date.now = () => now() + (require('fs').existsSync('stepped') ? ${hours} * 3600e3 : 0);`,
  );
  const script = `sleep 0.5; touch stepped; sleep 1.5; cat "${executionFile()}" > out.json`;
  const { code, stderr } = await run(['--execution-file', 'out.json'], script, {
    env: { NODE_OPTIONS: `--require=${preload}` },
  });
  expect(stderr).not.toContain('warning');
  expect(code).toBe(0);
  expect(recordOf(repo).ending.outcome).toBe('max-turns');
});

test("after SIGKILL the command's whole tree dies too, and the sweep releases once the window has passed", async () => {
  const { sim, cli, run, issue } = await runStage();
  const running = run([], ESCAPES);
  const pids = await pidsOf(running);
  expect((await cli(['claim', '1'])).code).toBe(4);
  running.kill('SIGKILL');
  await until(() => !pids.some(isAlive));

  sim.advance({ minutes: 110 });
  expect(await cli(['sweep'])).toMatchObject({ code: 0, stdout: '' });
  sim.advance({ minutes: 11 });
  expect(await cli(['sweep'])).toMatchObject({ code: 0, stdout: 'released #1\n' });
  expect(issue.labels).toEqual([]);
});

test('a claim lost between two renewals exits 4, even if the command succeeded', async () => {
  const { repo, run } = await runStage();
  const running = run([], `trap 'exit 0' USR1; echo "pids $$"; while :; do sleep 0.1; done`);
  const [pid] = await pidsOf(running);
  await agent(repo).release(1, { force: true });
  await agent(repo, 'rival').claim();
  process.kill(pid, 'SIGUSR1');
  expect(await running).toMatchObject({ code: 4, stderr: expect.stringContaining('held by session rival') });
});

test('suspending run suspends its command too', async () => {
  const { run } = await runStage();
  const running = run([], LINGERS);
  const pids = await pidsOf(running);
  running.kill('SIGTSTP');
  await until(() => [running.pid, ...pids].every((pid) => stateOf(pid).startsWith('T')));
  running.kill('SIGCONT');
  await until(() => pids.every((pid) => !stateOf(pid).startsWith('T')));
  running.kill('SIGTERM');
  expect((await running).code).toBe(143);
});
