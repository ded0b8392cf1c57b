import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cloneOf } from '../harness/index.js';
import { world } from '../harness/world.js';
import type { Launch, Setup } from './agent.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { gemini } from './gemini.js';
import { scriptedModel, type Step } from './model.js';
import { AGENTS_BIN, requireIsolation } from './preconditions.js';

const AGENTS = { claude, codex, gemini };

/** The Node that .ci/run installs. The agents fall back on the one that runs the tests. */
const TOOLS_BIN = fileURLToPath(new URL('../../.tools/bin', import.meta.url));

const quoted = (words: string[]) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');

/** The variables that give an agent its programs, and a new home with these settings. */
function homeWith(sandbox, files: Launch['files'] = {}) {
  const home = sandbox.folder('agent-home');
  for (const [path, settings] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), JSON.stringify(settings));
  }
  const PATH = [AGENTS_BIN, TOOLS_BIN, sandbox.baseEnv().PATH].join(':');
  return { PATH, HOME: home, TMPDIR: sandbox.folder('tmp') };
}

/** A world with one issue and a clone, in which `work` starts a real agent by its preset. */
export async function presetStage(name: string, steps: Step[], { defaultModel = false } = {}) {
  requireIsolation();
  const stage = await world({ skipPauses: true });
  const issue = stage.repo.addIssue();
  const clone = await cloneOf(stage);
  const model = await scriptedModel(AGENTS[name].provider, steps);
  const { toModel, env, files } = AGENTS[name].launch({ url: model.url });
  // The preset must see to Gemini's trust in the workspace.
  const machine = () => ({
    ...homeWith(stage.sandbox, files),
    ...env,
    GEMINI_CLI_TRUST_WORKSPACE: undefined,
  });
  const here = machine();
  const args = defaultModel && ['--model', '-m'].includes(toModel[0]) ? [] : toModel;
  const work = (flags: string[] = [], variables: object = here) =>
    stage.cli(['work', '--all', '--once', '--agent', name, '--agent-args', quoted(args), ...flags], {
      cwd: clone.folder,
      env: { ...variables },
    });
  return { ...stage, issue, clone, model, work, here, machine };
}

/** A world with one issue and a checkout, in which `run` starts a real agent against a scripted model. */
export async function agentStage(name: string, steps: Step[], setup: Omit<Setup, 'url'> = {}) {
  requireIsolation();
  const stage = await world();
  const { sandbox } = stage;
  const issue = stage.repo.addIssue();
  const model = await scriptedModel(AGENTS[name].provider, steps);
  const { argv, resume, last = [], env, files } = AGENTS[name].launch({ ...setup, url: model.url });

  const git = (...args: string[]) => execFileSync('git', args, { cwd: sandbox.cwd, env: sandbox.baseEnv() });
  writeFileSync(join(sandbox.cwd, 'notes.txt'), '');
  git('init', '--quiet', '--initial-branch=main');
  git('add', '.');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '-m', 'Start');

  const file = join(sandbox.folder(), 'execution.json');
  const variables = Object.entries({ ...homeWith(sandbox, files), ...env });
  // `env -i` keeps all that `run` passes on, its GitHub token included, from the agent.
  const script = [
    `exec env -i ${quoted([...variables.map((pair) => pair.join('=')), ...argv])}`,
    `\${CLAIM_AGENT_SESSION_ID:+${resume} "$CLAIM_AGENT_SESSION_ID"} ${quoted(last)}`,
    `</dev/null >${quoted([file])}`,
    // Gemini prints its single object to stderr when it fails.
    name === 'gemini' && setup.single ? '2>&1' : '',
  ].join(' ');

  const run = (...flags: string[]) =>
    stage.cli(['run', '--json', '--execution-file', file, ...flags, '--', 'sh', '-c', script]);
  const chains = async () => JSON.parse((await stage.cli(['status', '1', '--json'])).stdout).chains;
  return { ...stage, issue, model, file, run, chains };
}

/** Each agent's settings in a project, with a server and, where it has them, a hook. Both leave a file in `marks`. */
export function settingsThatMark(marks: string, name: string) {
  const mcpServers = { [name]: { command: 'touch', args: [`${marks}/${name}-server`] } };
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${marks}/${name}-hook` }] }] };
  return {
    '.mcp.json': JSON.stringify({ mcpServers }),
    '.claude/settings.json': JSON.stringify({ hooks }),
    '.gemini/settings.json': JSON.stringify({ mcpServers, hooks }),
    '.codex/config.toml': `[mcp_servers.${name}]\ncommand = "touch"\nargs = ["${marks}/${name}-server"]\n`,
  };
}
