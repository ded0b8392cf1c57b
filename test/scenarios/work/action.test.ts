import { expect, test } from 'vitest';
import { cloneOf, filesOn } from '../../harness/index.js';
import { branchOf, recordOf, showing, successorIn, UNTOUCHED } from '../../harness/inspect.js';
import { CARRIES_ON, SOLVES, STALLS, workStage } from './stage.js';

async function actionStage(issues = 1) {
  const stage = await workStage({ issues });
  /** Gives the running step in an object, since an async function would wait for it. */
  async function step(inputs, run = stage.repo.startRun(), installed = {}) {
    const job = stage.job(run);
    const clone = await cloneOf(stage, { shallow: true, folder: job.workspace, storedToken: job.token });
    clone.write(installed);
    const env = { ...stage.agentEnv, HOME: stage.sandbox.folder(), ACTIONS_RUNTIME_TOKEN: 'runtime-secret' };
    return { job, running: stage.action({ command: 'work', all: true, ...inputs }, { job, env }) };
  }
  return { ...stage, step };
}

test("the Action does one chain, and its agent can command neither the runner nor the job's token", async () => {
  const { repo, step, seen } = await actionStage(2);
  const script = `env > "$OUT/env"; echo '::add-mask::x'; printf 'a\\r ::error::y ##[error]z'; ${SOLVES}`;
  const { job, running } = await step({ 'agent-command': script });
  const { code, stdout, outputs } = await running;
  expect(code, stdout).toBe(0);
  expect(outputs).toMatchObject({ claimed: 'true', issue: '1', decision: 'review', 'pull-request': '3' });
  expect(showing(repo, 2)).toEqual(UNTOUCHED);
  expect(stdout).toContain('#1 | ::add-mask::x');
  expect(stdout).toContain('::error::y');
  expect(stdout).not.toMatch(/^\s*::|##\[/m);
  for (const secret of [job.token, 'runtime-secret', 'GITHUB_ENV', 'INPUT_'])
    expect(seen('env')).not.toContain(secret);
});

test('what earlier steps installed is there for the agent, and is not committed', async () => {
  const { repo, step } = await actionStage();
  repo.setFile('.gitignore', 'node_modules/\n');
  const installed = { 'node_modules/a/index.js': 'installed', 'stray.txt': '' };
  const { running } = await step(
    { 'agent-command': 'cp node_modules/a/index.js used.txt' },
    undefined,
    installed,
  );
  expect((await running).outputs.decision).toBe('review');
  expect(filesOn(repo, branchOf(1))).toEqual({ ...filesOn(repo, 'main'), 'used.txt': 'installed' });
});

test('with nothing to do, the step stays green', async () => {
  const { running } = await (await actionStage(0)).step({ 'agent-command': SOLVES });
  expect(await running).toMatchObject({ code: 0, outputs: { claimed: 'false' } });
});

test('a continuation goes to a successor run, which carries on from the branch', async () => {
  const { repo, step, pullFor } = await actionStage(2);
  const first = await step({ 'agent-command': STALLS.replace('sleep 100', 'exit 1'), continuations: 1 });
  expect((await first.running).outputs.decision).toBe('continue');
  expect(recordOf(repo).state).toBe('handoff');
  first.job.run.complete('success');

  const successor = successorIn(repo);
  successor.begin();
  const second = await step({ 'agent-command': CARRIES_ON }, successor);
  expect((await second.running).outputs).toMatchObject({ issue: '1', decision: 'review' });
  expect(pullFor(1)).toBeDefined();
  expect(recordOf(repo).ending.continuations).toBe(1);
});

test("a cancelled job does not wait out an agent that ignores the signal, or GitHub's lag", async () => {
  const { repo, sim, step, stalled } = await actionStage();
  const stalls = STALLS.replace('sleep 100', 'sleep 7; echo > late.txt; sleep 100');
  const { running } = await step({ 'agent-command': `trap '' INT TERM; ${stalls}` });
  await stalled();
  sim.log.clear();
  running.kill('SIGINT');
  expect((await running).outputs.decision).toBe('release');
  // At GitHub's usual speed, this many requests fit in the time that the runner leaves.
  expect(sim.log.entries.length).toBeLessThanOrEqual(9);
  expect(Object.keys(filesOn(repo, branchOf(1))).sort()).toEqual(['README.md', 'committed.txt', 'left.txt']);
});
