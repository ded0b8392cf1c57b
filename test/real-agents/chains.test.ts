import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readExecutionFile } from '../../src/runner/agents/execution-file.js';
import { ANSWER_USD } from './model.js';
import { agentStage } from './stage.js';

const WORK = { runs: 'echo first-run-was-here >> notes.txt' };
const DONE = { says: 'Done.' };

describe.each(['claude', 'codex', 'gemini'])('%s under run', (agent) => {
  /** Only Claude Code reports dollars. */
  const costOf = (answers) => (agent === 'claude' ? expect.closeTo(answers * ANSWER_USD, 6) : null);
  const reportIn = async (file) => (await readExecutionFile(file)).report;

  async function expectOutage({ run, file, issue, chains, cli }, kind) {
    const { stdout, stderr, code } = await run('--continuations', '1');
    expect(code, stderr).not.toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ issue: 1, decision: 'release', exitCode: code });
    const { outage, agentSessionId } = await reportIn(file);
    expect(outage.kind).toBe(kind);
    expect(issue.labels).toEqual([]);
    expect(await chains()).toMatchObject([
      { outcome: 'outage', count: 'uncounted', continuations: 0, agentSessionId },
    ]);

    expect(await cli(['next'])).toMatchObject({ code: 3, stderr: expect.stringContaining('resting') });
    const other = await cli(['next', '--pool', 'other', '--json']);
    expect(other.code, other.stderr).toBe(0);
    expect(JSON.parse(other.stdout)).toMatchObject({ issue: 1 });
  }

  test('succeeds, and never sees the claim or its token', async () => {
    const steps = [{ runs: 'env > notes.txt' }, DONE];
    const { run, file, sandbox, token, chains } = await agentStage(agent, steps);
    const { stdout, stderr } = await run();
    expect(JSON.parse(stdout), stderr).toMatchObject({ issue: 1, decision: 'release', exitCode: 0 });
    expect(stderr).not.toContain('The execution file');

    const environment = readFileSync(join(sandbox.cwd, 'notes.txt'), 'utf8');
    expect(environment).toMatch(/^HOME=.*agent-home/m);
    expect(environment).not.toMatch(/^(GITHUB|CLAIM)_/m);
    expect(environment).not.toContain(token);

    const { agentSessionId } = await reportIn(file);
    expect(await chains()).toMatchObject([
      { outcome: 'success', continuations: 0, costUsd: costOf(2), agentSessionId },
    ]);
  });

  test('stops short after progress, and the next run resumes its session', async () => {
    // Codex has no turn limit, so a refused request ends its first run.
    const steps = agent === 'codex' ? [WORK, { fault: 'invalid' }, DONE] : [WORK, DONE];
    const { run, file, model, chains } = await agentStage(agent, steps, { maxTurns: 1 });
    const { stdout, stderr } = await run('--continuations', '1');
    expect(JSON.parse(stdout), stderr).toMatchObject({ issue: 1, decision: 'release', exitCode: 0 });
    expect(stderr).toContain('#1: continue');

    // The second run makes one request, and only a resumed session could carry the first run's command in it.
    expect(model.requests).toHaveLength(steps.length);
    expect(model.requests[0]).not.toContain('first-run-was-here');
    expect(model.requests.at(-1)).toContain('first-run-was-here');
    const { agentSessionId, usedTools, costUsd = null } = await reportIn(file);
    expect({ usedTools, costUsd }).toEqual({ usedTools: false, costUsd: costOf(2) });
    expect(await chains()).toMatchObject([
      { outcome: 'success', continuations: 1, costUsd: costOf(2), agentSessionId },
    ]);
  });

  test('meets a usage limit after a tool call, and only its pool rests', async () => {
    await expectOutage(await agentStage(agent, [WORK, { fault: 'limit' }], { subscription: true }), 'limit');
  });

  test('has a bad key, and only its pool rests', async () => {
    await expectOutage(await agentStage(agent, [{ fault: 'credentials' }]), 'credentials');
  });
});
