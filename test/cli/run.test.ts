import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AGENT_SESSION, executionFile } from '../agents/messages.js';
import { labelEvents, recordOf, rungsOf } from '../harness/stage.js';
import { runStage } from './run-stage.js';

const variablesIn = (stdout: string) =>
  Object.fromEntries([...stdout.matchAll(/^(CLAIM_\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]));

test('selects an issue, tells the command about it, and releases when the command exits', async () => {
  const { repo, run } = await runStage();
  repo.issue(2).label('docs');
  const env = { CLAIM_ISSUE: '9', CLAIM_AGENT_SESSION_ID: 'left-over' };
  const { code, stdout } = await run(['--label', 'docs'], 'env', { env });
  expect(code).toBe(0);
  expect(variablesIn(stdout)).toEqual({
    CLAIM_ISSUE: '2',
    CLAIM_KEY: '',
    CLAIM_SESSION: recordOf(repo, 2).ending.session,
    CLAIM_BRANCH: 'agent/issue-2',
    CLAIM_RESUMED: 'false',
    CLAIM_CONTINUATION: '0',
    CLAIM_AGENT_SESSION_ID: '',
    CLAIM_BUDGET: '',
    CLAIM_PULL_REQUEST: '',
    CLAIM_REWORK: '',
    CLAIM_ASK_FILE: expect.stringMatching(/question$/),
  });
  expect(labelEvents(repo, 2)).toEqual(['labeled', 'unlabeled']);
});

test("the arguments, stdin, stdout and the exit code are the command's own", async () => {
  const { repo, cli } = await runStage();
  const script = 'cat; printf "[%s]" "$CLAIM_KEY" "$@"; exit 7';
  const args = ['run', '--key', 'docs', '--', 'sh', '-c', script, 'sh', '--json', '--', 'a b', '$HOME'];
  expect(await cli(args, { input: 'prompt' })).toMatchObject({
    code: 7,
    stdout: 'prompt[docs][--json][--][a b][$HOME]',
  });
  expect(repo.head('refs/claims/keys/docs').message).toContain('"state":"free"');
});

describe('the command is not started', () => {
  test.each([
    ['with no work', ['--milestone', 'none'], 3, ''],
    ['for a target that is held', ['2'], 4, ''],
    ['in a dry run', ['--dry-run'], 0, '1\n'],
    ['with both a target and a filter', ['1', '--label', 'docs'], 2, ''],
  ])('%s', async (_, flags, code, stdout) => {
    const { repo, run } = await runStage();
    repo.issue(2).label('in-progress');
    expect(await run(flags, 'echo started')).toMatchObject({ code, stdout });
    expect(repo.refs('refs/claims/')).toEqual([]);
  });
});

test.each([
  ['is not on PATH', () => 'no-such-agent'],
  ['is not executable', (file) => file],
  ['has a file for a folder', (file) => join(file, 'agent')],
])('a command that %s gives the claim back as never started', async (_, name) => {
  const { repo, cli, issue, sandbox } = await runStage();
  const file = join(sandbox.cwd, 'agent.txt');
  writeFileSync(file, '');
  const { code, stderr } = await cli(['run', '--continuations', '2', '--', name(file)]);
  expect(issue.labels).toEqual([]);
  expect(code).toBe(127);
  expect(stderr).toContain('could not be started');
  expect(recordOf(repo)).toMatchObject({
    ending: { rung: 4, cause: 'never-started' },
    tally: { failures: 0 },
  });
});

test('the judge restarts the command with the variables of the continuation, until it says no', async () => {
  const { repo, run } = await runStage();
  const judge = 'echo "judging $CLAIM_ISSUE"; test "$CLAIM_CONTINUATION" = 0';
  const script = `cat "${executionFile()}" > out.json
    echo "$CLAIM_SESSION $CLAIM_RESUMED $CLAIM_CONTINUATION $CLAIM_AGENT_SESSION_ID"
    exit $((5 + CLAIM_CONTINUATION))`;
  const flags = ['--session', 's', '--continuations', '5', '--judge', judge, '--execution-file', 'out.json'];
  const { code, stdout, stderr } = await run(flags, script);
  expect({ code, stdout }).toEqual({ code: 6, stdout: `s false 0 \ns true 1 ${AGENT_SESSION}\n` });
  expect(stderr.match(/judging 1/g)).toHaveLength(2);
  expect(rungsOf(repo)).toEqual([8, 9]);
  expect(labelEvents(repo)).toEqual(['labeled', 'unlabeled']);
});

test('an execution file from before the command started is not believed', async () => {
  const { repo, run } = await runStage();
  const { stderr } = await run(['--execution-file', executionFile()], 'true');
  expect(stderr).toContain('from an earlier run');
  expect(recordOf(repo)).toMatchObject({ ending: { rung: 3 } });
  expect(recordOf(repo).ending.cost).toEqual({ unpricedRuns: 1, assumedUsd: 5 });
});

test('commits in the checkout restart the command in place, even inside an Actions run', async () => {
  const { repo, run, job } = await runStage();
  const step = job();
  const commit = 'git -c user.name=agent -c user.email=agent@example.com commit -q --allow-empty -m';
  await step.step(['-e', `child_process.execSync('git init -q && ${commit} start')`]);
  const script = `${commit} "turn $CLAIM_CONTINUATION"; echo "$CLAIM_CONTINUATION"; exit 1`;
  expect(await run(['--continuations', '2'], script, { job: step })).toMatchObject({
    code: 1,
    stdout: '0\n1\n2\n',
  });
  expect(rungsOf(repo).at(-1)).toBe(5);
  expect(repo.dispatches).toEqual([]);
});

test('a command that succeeds with a pull request open leaves the claim in review', async () => {
  const { repo, run, issue } = await runStage();
  repo.openPull({ head: 'agent/issue-1' });
  expect((await run(['1'], 'true')).code).toBe(0);
  expect(recordOf(repo).state).toBe('review');
  expect(issue.labels).toEqual(['in-progress']);
});

test('a successful command does not hide a release that failed', async () => {
  const { sim, repo, run } = await runStage();
  sim.faults.fail({ graphql: 'updateRefs', times: 'forever' }, { status: 403 });
  expect(await run([], 'echo done')).toMatchObject({ code: 1, stdout: 'done\n' });
  expect(recordOf(repo).state).toBe('working');
});

test.each([
  ['503s', (faults) => faults.fail({ method: 'GET', path: 'git/ref/', nth: 2, times: 7 }, { status: 503 })],
  [
    'a rate limit of half an hour',
    (faults) => faults.rateLimit({ graphql: 'updateRefs' }, { seconds: 1800 }),
  ],
])('a success is recorded through %s', async (_, strike) => {
  const { sim, repo, run } = await runStage();
  strike(sim.faults);
  const { code, stdout, stderr } = await run(['1', '--json'], 'true');
  expect(stderr).toContain('will be tried again');
  expect({ code, json: JSON.parse(stdout) }).toEqual({
    code: 0,
    json: { issue: 1, decision: 'release', exitCode: 0 },
  });
  expect(recordOf(repo).ending.outcome).toBe('success');
});
