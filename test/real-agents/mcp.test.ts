import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { Project } from '../../src/init/project.js';
import { historyOf, recordOf } from '../harness/inspect.js';
import { bundlePath, until } from '../harness/processes.js';
import { world } from '../harness/world.js';
import { runProgram } from '../workflows/program.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { gemini } from './gemini.js';
import { scriptedModel } from './model.js';
import { AGENTS_BIN, requireIsolation } from './preconditions.js';

const AGENTS = { claude, codex, gemini };
const TOOLS_BIN = fileURLToPath(new URL('../../.tools/bin', import.meta.url));

/** Turns a provider's events for a shell command into those for a tool of the server, as each agent names it. */
const AS_TOOL_CALL = {
  claude(events, tool, input) {
    events[1].content_block.name = `mcp__issue-claims__${tool}`;
    events[2].delta.partial_json = JSON.stringify(input);
  },
  codex(events, tool, input) {
    Object.assign(events[1].item, {
      namespace: 'mcp__issue_claims',
      name: tool,
      arguments: JSON.stringify(input),
    });
  },
  gemini(events, tool, input) {
    events[0].candidates[0].content.parts[0].functionCall = { name: `mcp_issue-claims_${tool}`, args: input };
  },
};

/** Runs `init --mcp` in an empty project, and then the real agent, whose model makes these calls and stops. */
async function session(name: string, calls: [tool: string, input: object][], latency = 0) {
  requireIsolation();
  const here = await world();
  const { sandbox } = here;
  const { cwd } = sandbox;
  const issue = here.repo.addIssue({ title: 'Oil the door' });
  execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd, env: sandbox.baseEnv() });
  expect((await here.cli(['init', '--agent', name, '--mcp'])).code).toBe(0);

  const { provider, launch } = AGENTS[name];
  const events = (step, turn) => {
    const answer = provider.events(step, turn);
    if (step.call) AS_TOOL_CALL[name](answer, ...step.call);
    return answer;
  };
  const steps = [...calls.map((call) => ({ runs: '', call })), { says: 'Done.' }];
  const model = await scriptedModel({ ...provider, events }, steps);
  const { argv, last = [], env, files = {} } = launch({ url: model.url });

  // The user's consent: Codex trusts the project, and Claude Code may use the server's tools.
  const home = sandbox.folder('agent-home');
  const writes = Object.entries(files).map(([path, settings]) => [path, JSON.stringify(settings)]);
  writes.push(['.codex/config.toml', `[projects."${cwd}"]\ntrust_level = "trusted"\n`]);
  new Project(home).apply({ writes });
  const flags = {
    claude: ['--allowedTools', 'mcp__issue-claims'],
    // Codex begins its first turn without a server that is slow to start, and this model calls a tool at once.
    codex: ['-c', 'mcp_optional_startup_grace_ms=30000'],
    gemini: [],
  }[name];

  const bin = sandbox.folder('bin');
  symlinkSync(bundlePath('cli'), join(bin, 'issue-claims'));
  const PATH = [bin, AGENTS_BIN, TOOLS_BIN, sandbox.baseEnv().PATH].join(':');
  here.sim.latency = latency;
  const { code, log } = await runProgram(argv[0], [...argv.slice(1), ...flags, ...last], {
    cwd,
    env: { PATH, HOME: home, TMPDIR: sandbox.folder('tmp'), ...here.env, ...env },
  });
  expect(code, log).toBe(0);
  return { ...here, issue, log, requests: model.requests };
}

describe.each(Object.keys(AGENTS))('%s, registered by init', (name) => {
  test('claims and releases an issue, and its model reads the answers', async () => {
    const { repo, issue, log, requests } = await session(name, [
      ['claim', { issue: 1 }],
      ['release', { issue: 1, reason: 'Through MCP' }],
    ]);
    expect(requests[0]).toContain('Other agents work on');
    expect(recordOf(repo), log).toMatchObject({ state: 'free', note: 'Through MCP' });
    expect(historyOf(repo)).toHaveLength(2);
    expect(issue.labels).toEqual([]);
    expect(requests[1]).toContain('Oil the door');
    expect(requests[2]).toContain('released #1');
  });

  test('exits with a claim, which is settled though GitHub is slower than the agent will wait', async () => {
    const { repo, issue } = await session(name, [['next', {}]], 800);
    await until(() => recordOf(repo).state === 'free' && issue.comments[0].body.includes('cancelled'));
    expect(recordOf(repo).ending).toMatchObject({ count: 'uncounted' });
    expect(issue.labels).toEqual([]);
  });
});
