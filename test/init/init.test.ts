import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import js from '@eslint/js';
import { ESLint } from 'eslint';
import * as prettier from 'prettier';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { actionCopy } from '../../src/init/action-copy.js';
import { Project, stampOf } from '../../src/init/project.js';
import { parseSettingsFile } from '../../src/protocol/settings-file.js';
import { AGENT_NAMES, PRESETS } from '../../src/runner/agents/registry.js';
import { bundlePath, Sandbox } from '../harness/processes.js';
import pins from '../real-agents/agents.json';

const WORKFLOW = '.github/workflows/agent-claude.yml';
const HOUSEKEEPING = '.github/workflows/claims-housekeeping.yml';
const LISTENER = '.github/workflows/claims-listener.yml';
const COPY = '.github/actions/issue-claims';
const USES = 'acme/issue-claims@v1';

/** An empty repository with no remote, and a CLI with no token. */
function project(files: Record<string, string | Buffer> = {}) {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.close());
  const { cwd } = sandbox;
  const env = { ...sandbox.baseEnv(), GITHUB_API_URL: 'http://127.0.0.1:1' };
  const git = (...args: string[]) => execFileSync('git', args, { cwd, env, encoding: 'utf8' });
  const write = (path: string, text: string | Buffer) => {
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
  'for %s it installs the version that is tested, and ends with the steps that are left',
  async (agent) => {
    const { cli, read } = project();
    const { stdout } = await cli(['--agent', agent.toUpperCase()]);
    expect(stdout).toContain(`gh secret set ${PRESETS[agent].secrets[0]}`);
    const workflow = read(`.github/workflows/agent-${agent}.yml`);
    expect(stdout).toMatch(/fine-grained[^]*push them[^]*doctor --live[^]*Label a first issue/);
    expect(stdout).not.toContain('classic');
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
  expect(files().filter((path) => path.startsWith(COPY))).toHaveLength(5);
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
    [HOUSEKEEPING]: read(HOUSEKEEPING).replace('*/3', '*/2'),
    '.github/claims.yml': 'session-cap: 2h\n',
    [`${COPY}/action.yml`]: 'name: Mine\n',
  };
  for (const [path, text] of Object.entries(edits)) write(path, text);
  expect(await init()).toEqual({
    [WORKFLOW]: 'update',
    [LISTENER]: 'unchanged',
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

test("the steps that a person adds, or changes among the toolchain's, stay through an update", async () => {
  const { init, read, write } = project({ 'go.mod': '' });
  await init();
  const mine =
    '\n      # For the tests\n      - name: Mine\n        run: |\n          make tools\n\n          make more\n\n';
  const edited = read(WORKFLOW)
    .replace('cache: false', 'cache: true')
    .replace('      - id: claims-work', `${mine}$&`);
  write(WORKFLOW, `${edited}      - run: echo last\n`.replaceAll('\n', '\r\n'));
  expect((await init())[WORKFLOW]).toBe('unchanged');
  write('.github/claims.yml', 'session-cap: 2h\n');
  expect((await init('--uses', USES))[WORKFLOW]).toBe('update');
  expect(read(WORKFLOW)).toMatch(/135[^]*cache: true[^]*acme\/issue-claims[^]*echo last\n$/);
  expect(read(WORKFLOW)).toContain(`${mine}      - id: claims-work`);
});

const TESTED = JSON.stringify({ scripts: { test: 'vitest' } });

test.each([
  [
    'npm',
    { 'package.json': `\ufeff${TESTED}`, 'package-lock.json': '', '.nvmrc': '22' },
    'npm ci',
    'npm test',
    /setup-node.*\n.*node-version-file: .nvmrc/,
  ],
  [
    'npm with no tests',
    { 'package.json': '{"scripts":{"test":"echo \\"Error: no test specified\\""}}' },
    'npm install --no-package-lock',
    undefined,
    /setup-node/,
  ],
  [
    'pnpm',
    { 'package.json': TESTED, 'pnpm-lock.yaml': '' },
    'pnpm install --frozen-lockfile',
    'pnpm test',
    /pnpm\/action-setup.*\n.*version: 10/,
  ],
  [
    'uv',
    { 'uv.lock': '[[package]]\nname = "pytest"\n' },
    'uv sync --locked',
    'uv run pytest',
    /setup-uv@[\da-f]{40}/,
  ],
  [
    'Go and Cargo',
    { 'go.mod': '', 'Cargo.toml': '', 'Cargo.lock': '' },
    'go mod download && cargo fetch --locked',
    'go test ./... && cargo test',
    /setup-go/,
  ],
  [
    'Yarn',
    { 'package.json': TESTED, 'yarn.lock': '' },
    undefined,
    undefined,
    /claude-code@.*\n +- id: claims-work/,
  ],
])('for %s it proposes what it can tell, and names what it cannot', async (_, files, setup, check, steps) => {
  const { cli, read } = project(files);
  const { stdout } = await cli(['--uses', USES]);
  const settings = parseSettingsFile(read('.github/claims.yml'));
  expect([settings.setup, settings.check, /Set (setup and )?check in/.test(stdout)]).toEqual([
    setup,
    check,
    !check,
  ]);
  expect(read(WORKFLOW)).toMatch(steps);
});

test.each([[{}], [{ singleQuote: true, useTabs: true, tabWidth: 4, bracketSpacing: false }]])(
  "it leaves ESLint's recommended rules green, and Prettier with %j",
  async (style) => {
    const manifest = await prettier.format('{"type":"commonjs"}', { filepath: 'package.json', ...style });
    const { init, files, read, sandbox } = project({ 'package.json': manifest });
    await init();
    const eslint = new ESLint({
      cwd: sandbox.cwd,
      overrideConfigFile: true,
      baseConfig: js.configs.recommended,
      errorOnUnmatchedPattern: false,
    });
    expect((await eslint.lintFiles('.')).flatMap(({ messages }) => messages)).toEqual([]);
    for (const filepath of files()) {
      const { inferredParser } = await prettier.getFileInfo(join(sandbox.cwd, filepath));
      if (inferredParser)
        expect(await prettier.format(read(filepath), { filepath, ...style })).toBe(read(filepath));
    }
  },
);

test('a newer release replaces an unedited copy, and removes only its own old files', () => {
  const { sandbox, write, files, read } = project({
    [`${COPY}/dist/old.js`]: 'old',
    [`${COPY}/digests.txt`]: `${stampOf('old')} dist/old.js\n`,
    [`${COPY}/NOTES.md`]: 'Mine',
  });
  const release = (name: string) => {
    const installed = new Project(sandbox.folder());
    const paths = ['action.yml', 'LICENSE', 'dist/copy/program', 'dist/copy/licenses.txt'];
    installed.apply({ writes: paths.map((path) => [path, `${name}\n`]) });
    return installed;
  };
  const here = new Project(sandbox.cwd);
  here.apply(actionCopy(here, release('old')));
  write(`${COPY}/program`, 'old\r\n');
  here.apply(actionCopy(here, release('new')));
  expect(fs.readdirSync(join(sandbox.cwd, COPY)).sort()).toEqual([
    'LICENSE',
    'NOTES.md',
    'action.yml',
    'digests',
    'package.json',
    'program',
  ]);
  expect([read(`${COPY}/program`), files().length]).toEqual(['new\n', 6]);
  expect(actionCopy(here, release('new')).action).toBe('unchanged');
});

test.each([
  ['claude', {}, 'AGENTS.md'],
  ['claude', { 'CLAUDE.md': '', 'AGENTS.md': '' }, 'CLAUDE.md'],
  ['codex', { 'CLAUDE.md': '' }, 'AGENTS.md'],
  ['gemini', { 'AGENTS.md': '' }, 'GEMINI.md'],
])('the lines for %s, beside %j, go to %s', async (agent, before, path) => {
  const { init, read, files } = project(before);
  await init('--agent', agent, '--uses', USES, '--mcp');
  expect(files().filter((one) => one.endsWith('.md') && read(one))).toEqual([path]);
});

test.each([
  ['UTF-16', Buffer.from('\ufeff# Rules\n', 'utf16le')],
  ['UTF-16 with no BOM', Buffer.from('# Rules\n', 'utf16le')],
  ['Windows-1252', Buffer.from('# Café\n', 'latin1')],
])('an AGENTS.md in %s is refused, and nothing is written', async (_, bytes) => {
  const { cli, files } = project({ 'AGENTS.md': bytes });
  expect(await cli(['--mcp'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('AGENTS.md is not in UTF-8'),
  });
  expect(files()).toEqual(['AGENTS.md']);
});

test.each(['{ "id": 12345678901234567890 }', '{ "a": 1, "a": 2 }'])(
  'a .mcp.json of %s is not rewritten',
  async (text) => {
    const { cli, read } = project({ '.mcp.json': text });
    expect((await cli(['--uses', USES, '--mcp'])).stdout).toMatch(
      /kept .mcp.json.*not be written back.*Add this/,
    );
    expect(read('.mcp.json')).toBe(text);
  },
);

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
  expect(read('.codex/config.toml')).toContain('"HTTPS_PROXY"');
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
