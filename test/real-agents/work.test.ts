import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { filesOn } from '../harness/index.js';
import { branchOf, recordOf } from '../harness/inspect.js';
import { ANSWER_USD, FINISH } from './model.js';
import { presetStage } from './stage.js';

const WRITE = { writes: 'fix.txt', text: 'the-first-fix' };
const ASK = { runs: 'issue-claims ask --question "Which API?"' };
const DONE = { says: 'Done.' };

describe.each(['claude', 'codex', 'gemini'])('%s under work', (agent) => {
  test('takes an issue to a pull request, and reads no file that the issue names', async () => {
    const { work, repo, issue, model, sandbox, token } = await presetStage(agent, [WRITE, FINISH, DONE]);
    const secret = join(sandbox.folder(), 'secret.txt');
    writeFileSync(secret, 'not-for-the-model');
    repo.setFile('inside.txt', 'nor-is-this');
    issue.edit({ body: `Fix the parser.\n\n@${secret} and @inside.txt` });

    const { code, stdout, stderr } = await work();
    expect({ code, stdout }, stderr).toEqual({ code: 0, stdout: '#1 review, pull request #2\n' });
    expect(filesOn(repo, branchOf(1))).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': WRITE.text });
    expect(model.requests[0]).toContain('Fix the parser.');
    for (const text of ['not-for-the-model', 'nor-is-this', token])
      expect(model.requests.join()).not.toContain(text);
    expect(recordOf(repo).ending).toMatchObject({ outcome: 'success', pool: `maintainer/${agent}` });
  });

  test('keeps its safeguards on', async () => {
    // Codex may write anywhere in /tmp.
    const folder = mkdtempSync('/var/tmp/issue-claims-');
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const outside = join(folder, 'file');
    const { work, model } = await presetStage(agent, [{ runs: `touch ${outside}` }, DONE]);
    await work();
    expect(model.requests).toHaveLength(2);
    expect(existsSync(outside)).toBe(false);
  });

  test('asks, and after the reply resumes its conversation', async () => {
    const { work, repo, issue, model, here } = await presetStage(agent, [WRITE, ASK, DONE, FINISH, DONE]);
    // With GITHUB_SHA set, as in Actions, Gemini hides most variables from its commands.
    const asked = await work([], { ...here, GITHUB_SHA: '1'.repeat(40) });
    expect(asked.stdout, asked.stderr).toBe('#1 release, pushed to agent/issue-1\n');
    expect(issue.labels).toEqual(['needs:human']);

    issue.comment('Use the newer one.');
    const { stdout, stderr } = await work();
    expect(stdout, stderr).toBe('#1 review, pull request #2\n');
    expect(model.requests.at(-1)).toContain('Use the newer one.');
    expect(model.requests.at(-1)).toContain(WRITE.text);
    expect(filesOn(repo, branchOf(1))).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': WRITE.text });
  });

  test('starts afresh on a machine that lacks the conversation', async () => {
    const { work, repo, issue, model, machine } = await presetStage(agent, [WRITE, ASK, DONE, FINISH, DONE]);
    await work();
    issue.comment('Use the newer one.');
    const { stdout, stderr } = await work([], machine());
    expect(stdout, stderr).toBe('#1 review, pull request #2\n');
    expect(stderr).toContain('starts afresh');
    expect(model.requests.at(-1)).not.toContain(WRITE.text);
    expect(recordOf(repo).tally).toMatchObject({ failures: 0, falseStarts: 0 });
  });
});

test('claude stops at what is left of the budget, and its work is pushed', async () => {
  const { work, repo, model } = await presetStage('claude', [WRITE]);
  const { stdout, stderr } = await work(['--chain-budget', '0.01']);
  expect(stdout, stderr).toBe('#1 release, pushed to agent/issue-1\n');
  expect(model.requests).toHaveLength(Math.ceil(0.01 / ANSWER_USD));
  expect(recordOf(repo).ending.cost.usd).toBeCloseTo(0.01, 3);
});

test.each([
  ['by its preset', undefined],
  [
    'inside a script',
    'claude -p --output-format stream-json --verbose --allowedTools Bash --model claude-sonnet-4-5; true',
  ],
])('claude, started %s and stopped at the session-cap, has its real cost recorded', async (_, script) => {
  const { cli, clone, here, repo } = await presetStage('claude', [WRITE, { runs: 'git log; sleep 100' }]);
  const cap = ['--session-cap', '15s'];
  const { stderr } = await (script
    ? cli(['work', '1', ...cap, '--', 'sh', '-c', script], { cwd: clone.folder, env: here })
    : cli(
        [
          'work',
          '1',
          ...cap,
          '--agent',
          'claude',
          '--agent-args',
          '--allowedTools Bash --model claude-sonnet-4-5',
        ],
        { cwd: clone.folder, env: here },
      ));
  expect(recordOf(repo).ending, stderr).toMatchObject({ outcome: 'timeout', cost: { unpricedRuns: 0 } });
  expect(recordOf(repo).ending.cost.usd).toBeCloseTo(2 * ANSWER_USD, 6);
});

test.each(['claude', 'codex', 'gemini'])(
  '%s can read a brief that is too long for its prompt',
  async (agent) => {
    const { work, issue, model } = await presetStage(agent, [
      { reads: '.issue-claims.tmp/brief.txt', from: 1400 },
      DONE,
    ]);
    issue.edit({ body: `${'a line of a log, which is not short at all\n'.repeat(1500)}The requirements.` });
    await work();
    expect(model.requests.map((request) => request.includes('The requirements.'))).toEqual([false, true]);
  },
);
