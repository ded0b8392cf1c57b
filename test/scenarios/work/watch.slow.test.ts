import { expect, test } from 'vitest';
import { until } from '../../harness/index.js';
import { branchOf, recordOf, showing, UNTOUCHED } from '../../harness/inspect.js';
import { SOLVES, workStage } from './stage.js';

const MINUTE = 60_000;

/** The pauses of the watch move the simulator's clock, so hours pass in seconds. */
async function watching(stage, flags = [], script = SOLVES) {
  const { sim, work } = stage;
  const running = work(['--watch', '--once', ...flags], script);
  await running.waitFor('Watching for a change');
  const pass = (minutes: number) => {
    const end = sim.now() + minutes * MINUTE;
    return until(() => sim.now() > end || !running.handle.running, `${minutes} minutes`);
  };
  await pass(3);
  sim.log.clear();
  await pass(5);
  const { entries } = sim.log;
  const counted = entries.filter(({ status }) => status !== undefined && status !== 304);
  expect(counted.map(({ method, path }) => `${method} ${path}`)).toEqual([]);
  expect(entries.length).toBeGreaterThan(10);
  return {
    async takes(issue: number) {
      await until(() => !running.handle.running, 'the end of the watch', 90_000);
      const { code, stdout, stderr } = await running;
      expect(code, stderr).toBe(0);
      expect(stdout).toContain(`#${issue} review`);
    },
    running,
    pass,
  };
}

test('an empty backlog costs only conditional requests, and a new issue is taken', async () => {
  const stage = await workStage({ issues: 0 });
  const { takes } = await watching(stage);
  stage.repo.addIssue();
  await takes(1);
});

test('Ctrl-C ends a watch', async () => {
  const { running } = await watching(await workStage({ issues: 0 }));
  running.kill('SIGINT');
  expect(await running).toMatchObject({ code: 130 });
});

test('it outlives an outage of GitHub, and sees what changed meanwhile', async () => {
  const stage = await workStage({ issues: 0 });
  const { takes, running } = await watching(stage);
  const outage = stage.sim.faults.fail({ times: 'forever' }, { status: 503 });
  await running.waitFor('The watch goes on');
  stage.repo.addIssue();
  outage.remove();
  await takes(1);
});

test("it wakes at a pause's end", async () => {
  const stage = await workStage();
  await stage.cli(['pause', '--for', '1h']);
  const began = stage.sim.now();
  await (await watching(stage)).takes(1);
  expect(stage.sim.now() - began).toBeLessThan(65 * MINUTE);
});

test("it wakes at the end of its pool's rest", async () => {
  const stage = await workStage();
  await stage.cli(['claim', '1', '--session', 'a']);
  await stage.cli(['finish', '1', '--session', 'a', '--outcome', 'outage']);
  await (await watching(stage)).takes(1);
});

test("it wakes at a cool-down's end", async () => {
  const stage = await workStage();
  await stage.work([], 'exit 1');
  expect(recordOf(stage.repo).tally.coolUntil).toBeGreaterThan(stage.sim.now());
  await (await watching(stage)).takes(1);
});

test("it wakes when a holder's run has died", async () => {
  const stage = await workStage();
  const { job } = await stage.action({ command: 'claim', issue: 1 });
  const { takes } = await watching(stage);
  const began = stage.sim.now();
  job.run.complete('failure');
  await takes(1);
  expect(stage.sim.now() - began).toBeLessThan(10 * MINUTE);
});

test("it wakes when a silent holder's window has passed", async () => {
  const stage = await workStage();
  await stage.cli(['claim', '1']);
  await (await watching(stage)).takes(1);
});

test('it wakes when the settings file lifts a limit', async () => {
  const stage = await workStage({ issues: 2 });
  const { repo } = stage;
  repo.setFile('.github/claims.yml', 'max-review: 1\n');
  await stage.work([], SOLVES);
  const { takes } = await watching(stage);
  expect(showing(repo, 2)).toEqual(UNTOUCHED);
  repo.setFile('.github/claims.yml', 'max-review: 2\n');
  await takes(2);
});

test('comments that ask for nothing cost a few requests, and one that calls the agent wakes it', async () => {
  const stage = await workStage({ issues: 0 });
  const { sim, repo, pullFor } = stage;
  const [old] = repo.addIssues(250, { labels: ['blocked'] });
  const { number } = repo.addIssue();
  repo.setFile('.github/claims.yml', 'max-reworks: 1\n');
  await stage.work([], SOLVES);
  const { takes, pass } = await watching(stage);
  for (const on of [old, repo.issue(number), pullFor(number)]) {
    sim.log.clear();
    on.comment('Thanks!');
    await pass(3);
    expect(sim.log.entries.filter(({ status }) => status === 200).length).toBeLessThanOrEqual(4);
  }
  pullFor(number).comment('/agent rename it');
  await takes(number);
});

test.each([
  [
    'an inline comment',
    'true',
    ({ pullFor }) => pullFor(1).review('commented', { comments: [{ path: 'a', body: 'No.' }] }),
  ],
  ['an answer', 'issue-claims ask --question Which?', ({ repo }) => repo.issue(1).comment('That one.')],
])('it wakes for %s', async (_, first, act) => {
  const stage = await workStage();
  stage.repo.setFile('.github/claims.yml', 'max-reworks: 1\n');
  await stage.work([], `${SOLVES}; ${first}`);
  const { takes } = await watching(stage);
  act(stage);
  await takes(1);
});

test.each([
  ['a label is taken off', (issue) => issue.label('blocked'), (issue) => issue.unlabel('blocked')],
  ['an assignee leaves', (issue) => issue.assign('maintainer'), (issue) => issue.assign()],
])('it wakes when %s', async (_, block, free) => {
  const stage = await workStage();
  block(stage.repo.issue(1));
  const { takes } = await watching(stage);
  free(stage.repo.issue(1));
  await takes(1);
});

test.each([
  ['check', (pull) => pull.check('unit tests', 'failure')],
  ['status', (pull) => pull.status('unit tests', 'failure')],
])("it wakes for a review's failed %s, and the rework goes to the same pull request", async (_, fail) => {
  const stage = await workStage();
  const { repo, pullFor, seen } = stage;
  repo.setFile('.github/claims.yml', 'max-reworks: 1\n');
  await stage.work([], SOLVES);
  const script =
    'echo "$CLAIM_REWORK $CLAIM_PULL_REQUEST" > "$OUT/why"; grep "unit tests" "$CLAIM_BRIEF" >> issue-1.txt';
  const { takes } = await watching(stage, [], script);
  const before = repo.head(`refs/heads/${branchOf(1)}`);
  fail(pullFor(1));
  await takes(1);
  expect(seen('why')).toBe('checks 2\n');
  expect(repo.pulls).toHaveLength(1);
  expect(repo.head(`refs/heads/${branchOf(1)}`)).not.toEqual(before);
});
