// Ways in which an agent's own report was once misread, each tried on the bundles.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conversation, executionFile, FORMS, init } from '../../agents/messages.js';
import { fixtureOf } from '../../agents/recordings.js';
import { agent, branchOf, recordOf } from '../../harness/stage.js';
import { atWork, bundleStage, offered } from './scenery.js';

const FINISH = ['finish', '1', '--session', 'a'];

test.each([
  ['claude', 'limit'],
  ['claude', 'balance'],
  ['claude', 'overload'],
  ['codex', 'limit'],
  ['codex', 'credentials'],
  ['gemini', 'limit'],
  ['gemini', 'credentials'],
])('three outages of %s (%s) park nothing, and rest the pool', async (program, name) => {
  const { sim, repo, issue, action, command } = await bundleStage({ settings: 'continuations: 2\n' });
  const file = fixtureOf({ agent: program, name });
  const inputs = { issue: 1, session: 'a', outcome: 'failure', 'execution-file': file };
  for (const last of [false, false, true]) {
    const { run } = await atWork(repo, { minutes: 6, during: () => repo.push(branchOf(1)) });
    const finished = last
      ? action({ command: 'finish', ...inputs }, { run })
      : command('finish', inputs, { run });
    expect((await finished).outputs.decision).toBe('release');
    run.complete('failure');
    if (!last) sim.advance({ days: 9 });
  }
  expect(issue.labels).toEqual([]);
  expect(recordOf(repo)).toMatchObject({ rest: { kind: name }, tally: { failures: 0, falseStarts: 0 } });
  const { json } = await command('next', {}, { run: repo.startRun() });
  expect(json).toMatchObject({ claimed: false, resting: { pool: 'agent.yml' } });
});

test('a resting pool makes next exit 3 and claim exit 4', async () => {
  const { repo, cli } = await bundleStage({ issues: 2 });
  await agent(repo, 'a').claim();
  expect((await cli([...FINISH, '--outcome', 'outage'])).code).toBe(0);
  const stderr = expect.stringContaining('The pool maintainer is resting until');
  expect(await cli(['next'])).toMatchObject({ code: 3, stdout: '', stderr });
  expect(await cli(['claim', '2'])).toMatchObject({ code: 4, stdout: '', stderr });
});

test.each([
  ["Gemini's stream", () => fixtureOf({ agent: 'gemini', name: 'success' })],
  ["Gemini's single object", () => fixtureOf({ agent: 'gemini', name: 'single-success' })],
  ['a shape that is not understood', () => executionFile('{"type":"result","verdict":"splendid"}\n')],
])('a success with %s stays a success', async (_, file) => {
  const { repo, cli } = await bundleStage({ settings: 'continuations: 2\n' });
  const { run } = await atWork(repo, { during: () => repo.push(branchOf(1)) });
  expect((await cli([...FINISH, '--outcome', 'success', '--execution-file', file()], { run })).code).toBe(0);
  expect(recordOf(repo)).toMatchObject({ state: 'free', ending: { outcome: 'success' } });
  expect(repo.dispatches).toEqual([]);
  expect(await offered(repo)).toEqual([]);
});

test('Claude Code 2.1.221 at costs of 4, 5 and 6 has spent 15 of a chain-budget of 10', async () => {
  const { repo, cli } = await bundleStage({ settings: 'continuations: 9\nchain-budget: 10\n' });
  const holder = agent(repo, 'a');
  await holder.claim();
  const decisions = [];
  for (const total_cost_usd of [4, 5, 6]) {
    holder.work();
    const opening = { ...init(), claude_code_version: '2.1.221' };
    const file = executionFile(FORMS.lines([opening, ...conversation({ total_cost_usd }).slice(1)]));
    decisions.push((await cli([...FINISH, '--execution-file', file])).stdout.trim());
  }
  expect(decisions).toEqual(['continue', 'continue', 'release']);
  expect(recordOf(repo).ending).toMatchObject({ cause: 'chain-budget', cost: { usd: 15 } });
});

test('four runs that report no cost use up a chain-budget of 20, and their cost is unknown', async () => {
  const { repo, cli } = await bundleStage({ settings: 'continuations: 9\nchain-budget: 20\n' });
  const holder = agent(repo, 'a');
  await holder.claim();
  for (let turn = 0; turn < 3; turn++) {
    holder.work();
    expect((await holder.finish()).decision).toBe('continue');
  }
  holder.work();
  expect(await cli([...FINISH, '--outcome', 'max-turns'])).toMatchObject({
    stdout: 'release\n',
    stderr: expect.stringContaining('20.00 of 20.00'),
  });
  const { stdout } = await cli(['status', '1']);
  expect(stdout).toContain('Cost of 1 chain: unknown');
  expect(stdout).not.toContain('$0');
});

test("an execution file is read past a shell's job number on its first line", async () => {
  const { repo, cli } = await bundleStage();
  const { run } = await atWork(repo);
  const recorded = readFileSync(fixtureOf({ agent: 'claude', name: 'success' }), 'utf8');
  await cli([...FINISH, '--execution-file', executionFile(`[1] 12345\n${recorded}`)], { run });
  expect(recordOf(repo).ending).toMatchObject({ outcome: 'success', cost: { usd: 0.0012 } });
});

test('an agent that writes a success, pushes and hangs until the cap has succeeded', async () => {
  const { repo, cli, sandbox } = await bundleStage({ settings: 'continuations: 2\n' });
  const file = join(sandbox.folder('agent'), 'output.json');
  const success = fixtureOf({ agent: 'claude', name: 'success' });
  const hangs = ['sh', '-c', 'cat "$0" > "$1"; echo written; sleep 100', success, file];
  const running = cli(['run', '--session-cap', '5s', '--execution-file', file, '--', ...hangs]);
  await running.waitFor('written');
  repo.push(branchOf(1));
  expect(await running).toMatchObject({
    stdout: 'written\n',
    stderr: expect.stringContaining('session-cap'),
  });
  expect(recordOf(repo)).toMatchObject({
    ending: { outcome: 'success', continuations: 0 },
    unharvested: { branch: branchOf(1) },
  });
  expect(await offered(repo)).toEqual([]);
});
