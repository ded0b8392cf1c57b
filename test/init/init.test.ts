import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { actionCopy } from '../../src/init/action-copy.js';
import { Project } from '../../src/init/project.js';
import { parseSettingsFile } from '../../src/protocol/settings-file.js';
import { AGENT_NAMES, PRESETS } from '../../src/runner/agents/registry.js';
import { bundlePath, Sandbox } from '../harness/processes.js';
import pins from '../real-agents/agents.json';

const WORKFLOW = '.github/workflows/agent-claude.yml';
const HOUSEKEEPING = '.github/workflows/claims-housekeeping.yml';
const COPY = '.github/actions/issue-claims';
const USES = 'acme/issue-claims@v1';

/** An empty repository with no remote, and a CLI with no token. */
function project(files: Record<string, string> = {}) {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.close());
  const { cwd } = sandbox;
  const env = { ...sandbox.baseEnv(), GITHUB_API_URL: 'http://127.0.0.1:1' };
  const git = (...args: string[]) => execFileSync('git', args, { cwd, env, encoding: 'utf8' });
  const write = (path: string, text: string) => {
    fs.mkdirSync(dirname(join(cwd, path)), { recursive: true });
    fs.writeFileSync(join(cwd, path), text);
  };
  git('init', '--quiet', '--initial-branch=main');
  for (const [path, text] of Object.entries(files)) write(path, text);
  const here = new Project(cwd);
  const cli = (args: string[], folder = '.') =>
    sandbox.start([bundlePath('cli'), 'init', ...args], { env, cwd: join(cwd, folder) });
  return {
    sandbox,
    git,
    write,
    cli,
    read: (path: string) => here.text(path),
    files: () => here.filesIn('.').filter((path) => !path.startsWith('.git/')),
    /** What it did, by path. */
    async init(...args: string[]) {
      const { stdout, stderr, code } = await cli([...args, '--json']);
      expect(code, stderr).toBe(0);
      return Object.fromEntries(JSON.parse(stdout).files.map(({ path, action }) => [path, action]));
    },
  };
}

test.each(AGENT_NAMES)(
  'for %s it writes 60 lines at most, with the version that is tested',
  async (agent) => {
    const { cli, read } = project();
    const { stdout } = await cli(['--agent', agent.toUpperCase()]);
    expect(stdout).toContain(`gh secret set ${PRESETS[agent].secrets[0]}`);
    const workflow = read(`.github/workflows/agent-${agent}.yml`);
    const lines = (workflow + read(HOUSEKEEPING)).trim().split('\n');
    expect(lines.filter((line) => !/^\s*#/.test(line)).length).toBeLessThanOrEqual(60);
    const { name } = PRESETS[agent].package;
    expect(workflow).toContain(`${name}@${pins.dependencies[name]}\n`);

    const settings = parseSettingsFile(read('.github/claims.yml'));
    expect(settings['daily-budget']).toBeGreaterThan(0);
    expect(parse(workflow).jobs.work['timeout-minutes'] * 60_000).toBeGreaterThan(settings['session-cap']);
  },
);

test('it writes at the top of the repository, and git takes the whole copy though dist is ignored', async () => {
  const { cli, git, files } = project({ '.gitignore': 'dist\n*.js\n*.txt\n', 'src/file': '' });
  await cli([], 'src');
  git('add', '--all');
  expect(git('ls-files').trim().split('\n')).toEqual(files());
  expect(files()).toContain(`${COPY}/dist/action/index.js`);
});

test('a dry run writes nothing, and a repeat changes nothing, not even an earlier choice', async () => {
  const { init, files, read, write } = project();
  const flags = ['--agent', 'codex', '--uses', USES, '--mcp'];
  const planned = await init(...flags, '--dry-run');
  expect(files()).toEqual([]);
  expect(await init(...flags)).toEqual(planned);
  expect(files()).toEqual(Object.keys(planned).sort());

  write(HOUSEKEEPING, `\ufeff${read(HOUSEKEEPING).replaceAll('\n', '\r\n')}`);
  expect(await init()).toEqual(Object.fromEntries(files().map((path) => [path, 'unchanged'])));
});

test("it updates what it wrote, and keeps a person's edits", async () => {
  const { init, cli, read, write } = project();
  await init();
  const edits = {
    [HOUSEKEEPING]: `${read(HOUSEKEEPING)}# Mine\n`,
    '.github/claims.yml': 'session-cap: 2h\n',
    [`${COPY}/action.yml`]: 'name: Mine\n',
  };
  for (const [path, text] of Object.entries(edits)) write(path, text);
  expect(await init()).toEqual({
    [WORKFLOW]: 'update',
    [HOUSEKEEPING]: 'keep',
    '.github/claims.yml': 'keep',
    [COPY]: 'keep',
  });
  for (const [path, text] of Object.entries(edits)) expect(read(path)).toBe(text);
  expect(read(WORKFLOW)).toContain('timeout-minutes: 135');

  write(WORKFLOW, read(WORKFLOW).replace('135', '90'));
  expect((await cli([])).stdout).toContain(`Raise timeout-minutes in ${WORKFLOW} to 135`);
});

test('settings that a project has are never shadowed, and their dangers are named', async () => {
  const { cli, files } = project({ '.github/claims.yaml': 'session-cap: 8h\n' });
  const { stdout } = await cli(['--uses', USES]);
  expect(files()).not.toContain('.github/claims.yml');
  expect(stdout).toMatch(/no daily-budget[^]*Lower session-cap/);
});

test('a newer release replaces an unedited copy, and removes only its own old files', () => {
  const { sandbox, write, files, read } = project();
  const release = (name: string) => {
    const installed = new Project(sandbox.folder());
    const paths = ['action.yml', 'LICENSE', `dist/action/${name}.js`];
    installed.apply({ writes: paths.map((path) => [path, name]) });
    return installed;
  };
  const here = new Project(sandbox.cwd);
  here.apply(actionCopy(here, release('old')));
  write(`${COPY}/NOTES.md`, 'Mine');
  here.apply(actionCopy(here, release('new')));
  expect(files().filter((path) => /\.(js|md)$/.test(path))).toEqual([
    `${COPY}/NOTES.md`,
    `${COPY}/dist/action/new.js`,
  ]);
  expect(read(`${COPY}/action.yml`)).toBe('new');
  expect(actionCopy(here, release('new')).action).toBe('unchanged');
});

test('registering adds to the files that are there, and loses nothing', async () => {
  const before = {
    '.mcp.json': '{\r\n\t"mcpServers": { "other": { "command": "other" } }\r\n}',
    '.codex/config.toml': 'model = "mine"',
    '.gemini/settings.json': '{ /* Mine */ }',
    'CLAUDE.md': '# Rules\n',
  };
  const { init, cli, read, sandbox } = project(before);
  fs.symlinkSync('CLAUDE.md', join(sandbox.cwd, 'AGENTS.md'));
  for (const agent of ['claude', 'codex']) await init('--agent', agent, '--uses', USES, '--mcp');
  expect((await cli(['--agent', 'gemini', '--mcp'])).stdout).toMatch(/kept .gemini.*Add this/);

  expect(Object.keys(JSON.parse(read('.mcp.json')).mcpServers)).toEqual(['other', 'issue-claims']);
  expect(read('.mcp.json')).toMatch(/^\{\r\n\t"/);
  expect(read('.codex/config.toml')).toMatch(/^model = "mine"\n\n\[mcp_servers.issue-claims\]/);
  expect(read('.gemini/settings.json')).toBe(before['.gemini/settings.json']);
  expect(read('CLAUDE.md').match(/^#.*/gm)).toEqual(['# Rules', '## Working on issues']);
});

test.each([
  ['--agent', 'copilot'],
  ['--uses', 'acme/issue-claims'],
  ['--uses', `${USES}\n        run: true`],
  ['--uses', ''],
])('%s %j is refused, and nothing is written', async (...args) => {
  const { cli, files } = project();
  expect(await cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('but must be') });
  expect(files()).toEqual([]);
});

test.skipIf(process.platform !== 'linux')('at a terminal it asks for what was not given', async () => {
  const { sandbox, files } = project();
  const atTerminal = (input: string) =>
    execFileSync(
      'script',
      ['-qec', `"${process.execPath}" "${bundlePath('cli')}" init --uses ${USES}`, '/dev/null'],
      {
        cwd: sandbox.cwd,
        env: sandbox.baseEnv(),
        input,
        encoding: 'utf8',
        timeout: 60_000,
      },
    );
  const screen = atTerminal('gpt\ngemini\ny\n');
  expect(screen).toMatch(/Which agent[^]*must be one of[^]*Which agent[^]*Register the MCP server/);
  expect(screen).not.toContain('Where is the Action');
  expect(files()).toEqual(
    expect.arrayContaining(['.gemini/settings.json', '.github/workflows/agent-gemini.yml']),
  );
});
