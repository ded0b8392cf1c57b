import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isAlive } from '../../cli/run-stage.js';
import { cloneOf, filesOn, until } from '../../harness/index.js';
import { branchOf, historyOf, recordOf, showing, UNTOUCHED } from '../../harness/inspect.js';
import { CARRIES_ON, SOLVES, STALLS, workStage } from './stage.js';

const SAVED = { 'committed.txt': '1\n', 'left.txt': '2\n' };

/** Another machine has a clone and a home of its own. */
async function expectCarriedOnElsewhere(stage) {
  const { repo, sandbox, work, pullFor, kept } = stage;
  expect(filesOn(repo, branchOf(1))).toMatchObject(SAVED);
  expect(pullFor(1)).toBeUndefined();
  expect(kept()).toEqual([]);
  const elsewhere = { cwd: (await cloneOf(stage)).folder, env: { HOME: sandbox.folder() } };
  const { code, stderr } = await work(['--once'], CARRIES_ON, elsewhere);
  expect(code, stderr).toBe(0);
  expect(filesOn(repo, branchOf(1))).toMatchObject({ ...SAVED, 'whole.txt': '1\n2\n' });
  expect(pullFor(1)).toBeDefined();
}

test('at the cap the work is pushed, and another machine carries on', async () => {
  const stage = await workStage();
  const { code, stderr } = await stage.work(['--once', '--session-cap', '3s'], STALLS);
  expect(code, stderr).toBe(0);
  expect(recordOf(stage.repo).ending.outcome).toBe('timeout');
  await expectCarriedOnElsewhere(stage);
});

test('after the cap the loop goes on', async () => {
  const { work, pullFor, repo } = await workStage({ issues: 2 });
  const script = `if [ "$CLAIM_ISSUE" = 1 ] && [ ! -e left.txt ]; then ${STALLS}; fi; ${SOLVES}`;
  const { code, stdout } = await work(['--session-cap', '3s'], script);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^#1 release, pushed to agent\/issue-1\n/);
  expect([pullFor(1), pullFor(2)]).not.toContain(undefined);
  expect(filesOn(repo, branchOf(1))).toMatchObject(SAVED);
});

test('after a crash of the agent the work is pushed, though git was left locked', async () => {
  const stage = await workStage();
  const crashes = STALLS.replace('sleep 100', 'touch "$(git rev-parse --git-dir)/index.lock"; kill -KILL $$');
  expect(await stage.work(['--once'], crashes)).toMatchObject({ code: 0 });
  await expectCarriedOnElsewhere(stage);
});

test('Ctrl-C lets each agent stop, saves its work, and claims no more', async () => {
  const stage = await workStage({ issues: 3 });
  const { repo, work, stalled } = stage;
  const running = work(['--workers', '2'], `trap 'echo 3 > last.txt; exit 1' INT; ${STALLS}`);
  await Promise.all([stalled(1), stalled(2)]);
  running.kill('SIGINT');
  expect(await running).toMatchObject({ code: 130 });
  for (const issue of [1, 2]) {
    expect(filesOn(repo, branchOf(issue))).toMatchObject({ ...SAVED, 'last.txt': '3\n' });
    expect(recordOf(repo, issue).ending).toMatchObject({ outcome: 'cancelled', count: 'uncounted' });
  }
  expect(showing(repo, 3)).toEqual(UNTOUCHED);
  await expectCarriedOnElsewhere(stage);
});

test('a second Ctrl-C kills an agent that ignores the first, and the work is still saved', async () => {
  const { repo, work, stalled } = await workStage();
  // Within its usual grace, this agent would go on to write the file.
  const running = work(
    [],
    `trap '' INT; ${STALLS.replace('sleep 100', 'sleep 7; echo > late.txt; sleep 100')}`,
  );
  await stalled();
  running.kill('SIGINT');
  await running.waitFor('Signal again');
  running.kill('SIGINT');
  expect(await running).toMatchObject({ code: 130 });
  expect(filesOn(repo, branchOf(1))).toEqual({ ...filesOn(repo, 'main'), ...SAVED });
  expect(recordOf(repo).state).toBe('free');
});

async function killed(stage, script = STALLS) {
  const running = stage.work([], script);
  const pid = await stage.stalled();
  onTestFinished(() => void (isAlive(pid) && process.kill(-pid, 'SIGKILL')));
  running.kill('SIGKILL');
  await running;
  expect(filesOn(stage.repo, branchOf(1))).toEqual({});
  return pid;
}

test('after SIGKILL the next work recovers the claim and the work, once the old agent has ended', async () => {
  const stage = await workStage();
  const { repo, work, pullFor, kept } = stage;
  const pid = await killed(stage, `trap 'sleep 3; echo 3 > last.txt; exit' TERM; ${STALLS} & wait`);
  expect(isAlive(pid)).toBe(true);
  const { code, stderr } = await work([], `cat last.txt; ${CARRIES_ON}`);
  expect(code, stderr).toBe(0);
  expect(filesOn(repo, branchOf(1))).toMatchObject({ ...SAVED, 'last.txt': '3\n', 'whole.txt': '1\n2\n' });
  expect(historyOf(repo).flatMap(({ ending }) => ending?.outcome ?? [])).toEqual(['cancelled', 'success']);
  expect(recordOf(repo).tally.failures).toBe(0);
  expect(pullFor(1)).toBeDefined();
  expect(kept()).toEqual([]);
});

test('a success that SIGKILL kept from being delivered is not paid for again', async () => {
  const { sim, work, pullFor, seen } = await workStage();
  const hold = sim.faults.hold({ method: 'POST', path: '/pulls' });
  const script = `echo ran >> "$OUT/runs"; ${SOLVES}`;
  const running = work([], script);
  await hold.arrived;
  running.kill('SIGKILL');
  await running;
  hold.drop();
  expect(await work([], script)).toMatchObject({ code: 0, stdout: '#1 review, pull request #2\n' });
  expect(pullFor(1)).toBeDefined();
  expect(seen('runs')).toBe('ran\n');
});

test('recovery leaves alone a living work that was still claiming when recovery began', async () => {
  const stage = await workStage({ issues: 3 });
  const { sim, repo, work, stalled } = stage;
  const swap = sim.faults.hold({ method: 'POST', path: '/git/refs' });
  const living = work(['2'], STALLS);
  await swap.arrived;
  await killed(stage);
  const recovery = sim.faults.hold({ path: '/claims/issues/1' });
  const recovering = work(['3'], SOLVES);
  await recovery.arrived;
  swap.release();
  await stalled(2);
  recovery.release();
  expect(await recovering).toMatchObject({ code: 0 });
  expect([1, 2].map((issue) => recordOf(repo, issue).state)).toEqual(['free', 'working']);
  living.kill('SIGINT');
  await living;
});

test("recovery never touches another holder's claim, and keeps the work for this clone's next claim", async () => {
  const stage = await workStage();
  const { repo, work, cli, kept } = stage;
  await killed(stage);
  await cli(['release', '1', '--force']);
  await cli(['claim', '1', '--session', 'rival']);
  const history = historyOf(repo);

  const { code, stderr } = await work([], CARRIES_ON);
  expect(code).toBe(3);
  expect(stderr).toContain(`kept in ${kept()[0]}`);
  expect(historyOf(repo)).toEqual(history);
  expect(filesOn(repo, branchOf(1))).toEqual({});

  repo.push(branchOf(1), { files: { 'rival.txt': 'theirs' } });
  await cli(['release', '1', '--session', 'rival']);
  expect(await work([], CARRIES_ON)).toMatchObject({ code: 0 });
  expect(filesOn(repo, branchOf(1))).toMatchObject({
    ...SAVED,
    'rival.txt': 'theirs',
    'whole.txt': '1\n2\n',
  });
  expect(kept()).toEqual([]);
});

test('a worktree that a person has deleted is made anew', async () => {
  const stage = await workStage();
  const pid = await killed(stage);
  await until(() => !isAlive(pid));
  rmSync(stage.kept()[0], { recursive: true });
  const { code, stderr } = await stage.work([], SOLVES);
  expect(code, stderr).toBe(0);
  expect(filesOn(stage.repo, branchOf(1))).toMatchObject({ 'committed.txt': '1\n', 'issue-1.txt': '1\n' });
});

test('a living work is not recovered, and one that loses its claim keeps its worktree and pushes nothing', async () => {
  const { repo, work, cli, stalled, kept, out } = await workStage();
  const running = work(['1'], STALLS.replace('sleep 100', 'until [ -e "$OUT/go" ]; do sleep 0.1; done'));
  await stalled();
  expect(await work([], SOLVES)).toMatchObject({ code: 3 });
  expect(recordOf(repo).state).toBe('working');

  await cli(['release', '1', '--force']);
  await cli(['claim', '1', '--session', 'rival']);
  writeFileSync(join(out, 'go'), '');
  expect(await running).toMatchObject({ code: 4 });
  expect(filesOn(repo, branchOf(1))).toEqual({});
  expect(readFileSync(join(kept()[0], 'left.txt'), 'utf8')).toBe('2\n');
});

test('a second run in one checkout is refused, and pointed to work', async () => {
  const { repo, clone, cli, stalled, agentEnv } = await workStage({ issues: 2 });
  const run = (script) => cli(['run', '--', 'sh', '-c', script], { cwd: clone.folder, env: agentEnv });
  const first = run(STALLS);
  await stalled();
  expect(await run('true')).toMatchObject({ code: 2, stderr: expect.stringContaining('issue-claims work') });
  expect(showing(repo, 2)).toEqual(UNTOUCHED);
  first.kill('SIGKILL');
  await first;
  expect(await run('true')).toMatchObject({ code: 0 });
  expect(await clone.git('status', '--porcelain', '--ignored')).toBe('?? left.txt');
});
