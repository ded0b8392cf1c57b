import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { inputEnv } from '../harness/action-inputs.js';
import { cloneOf } from '../harness/clone.js';
import type { Sandbox } from '../harness/index.js';
import { world } from '../harness/world.js';
import { connect } from '../mcp/client.js';
import { appSettings, serve } from './serve.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const exec = promisify(execFile);

/** Offline and with an empty cache, so an install that needs any other package, or a build, fails. */
function tool(sandbox: Sandbox, command: string, ...args: string[]) {
  const base = sandbox.baseEnv();
  const env = {
    ...base,
    PATH: [base.PATH, process.env.PATH].join(delimiter),
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
    npm_config_audit: 'false',
  };
  return exec(command, args, { cwd: sandbox.cwd, env });
}

async function tarball(sandbox: Sandbox): Promise<string> {
  const folder = sandbox.folder('pack');
  await tool(sandbox, 'npm', 'pack', ROOT, '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

/** A repository of the working tree as it stands, less what git ignores. */
async function gitUrl(sandbox: Sandbox): Promise<string> {
  const folder = sandbox.folder('remote');
  const identity = ['-c', 'user.name=maintainer', '-c', 'user.email=maintainer@example.com'];
  const git = (...args: string[]) =>
    tool(sandbox, 'git', '-C', ROOT, `--git-dir=${folder}`, '--work-tree=.', ...identity, ...args);
  await tool(sandbox, 'git', 'init', '--bare', folder);
  await git('add', '--all');
  await git('commit', '--quiet', '--message=Working tree');
  return `git+${pathToFileURL(folder)}`;
}

test.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])('a global install from %s runs its commands, and starts the App', async (_, source) => {
  const here = await world();
  const { sandbox } = here;
  const issue = here.repo.addIssue({ number: 195 });
  const prefix = sandbox.folder('prefix');
  await tool(sandbox, 'npm', 'install', '--global', '--prefix', prefix, await source(sandbox));

  // A copy, not a link back to the checkout.
  const installed = join(prefix, 'lib', 'node_modules', 'issue-claims');
  expect(realpathSync(installed)).toBe(installed);
  expect(readdirSync(installed)).toEqual(expect.arrayContaining(['app.yml', '.env.example', 'LICENSE']));

  const { cwd } = sandbox;
  const base = sandbox.baseEnv();
  const env = { ...base, PATH: [join(prefix, 'bin'), base.PATH].join(delimiter) };
  const cli = (...args: string[]) => exec('issue-claims', args, { cwd, env: { ...env, ...here.env } });
  expect((await cli('next', '--session', 'a')).stdout).toBe('195\n');
  expect(issue.labels).toEqual(['in-progress']);
  expect((await cli('doctor')).stdout).toContain('one of two racing swaps won');
  await cli('finish', '195', '--session', 'a', '--outcome', 'failure', '--cost', '2');
  await cli('report', '--html', 'report.html');
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toContain('class="ct-bar"');

  const clone = await cloneOf(here);
  const inClone = (...args: string[]) =>
    exec('issue-claims', args, { cwd: clone.folder, env: { ...env, ...here.env } });
  await inClone('work', '195', '--', 'touch', 'done');
  expect(here.repo.pulls).toHaveLength(1);

  // The server is started as `init` has registered it, and the copy of the Action is whole enough to run.
  await inClone('init', '--mcp');
  const { command } = JSON.parse(clone.read('.mcp.json')).mcpServers['issue-claims'];
  const { client, call } = await connect(here, { command: [command], env });
  expect((await call('claim', { key: 'tidy' })).json).toMatchObject({ claimed: true });
  await client.close();
  const job = here.job();
  const copy = join(clone.folder, '.github/actions/issue-claims/dist/action/index.js');
  const step = await job.step([copy], { env: inputEnv({ command: 'status', token: job.token }) });
  expect(step).toMatchObject({ code: 0, stdout: expect.stringContaining('#195') });

  const settings = await appSettings(here);
  const app = await serve(['issue-claims-app'], { cwd, env: { ...env, ...settings }, port: settings.PORT });
  expect(app.ping).toBe('PONG');
  expect(await app.stop()).toBe(0);
});
