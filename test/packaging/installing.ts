import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import type { Sandbox, World } from '../harness/index.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const exec = promisify(execFile);

/** Where the manual says that the package lives. */
const ADDRESS = 'git+https://github.com/OWNER/issue-claims.git';

/** `NPM_PREFIXES` names the folders into which `.ci/run` has installed other versions of npm. */
export const NPMS = process.env.NPM_PREFIXES?.split(delimiter).map((prefix) => ({
  name: basename(prefix),
  path: [join(prefix, 'node_modules', '.bin')],
})) ?? [{ name: 'npm', path: [] }];

/** The shell commands of a page, a block at a time. */
export const blocksOf = (page: string) =>
  [...readFileSync(join(ROOT, page), 'utf8').matchAll(/^```sh\n([^]*?)^```/gm)].map(([, text]) => text);

/** Offline and with an empty cache, so an install that needs any other package, or a build, fails. */
function offline(sandbox: Sandbox, path: string[] = []) {
  const base = sandbox.baseEnv();
  return {
    ...base,
    PATH: [...path, base.PATH, process.env.PATH].join(delimiter),
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
    npm_config_audit: 'false',
  };
}

const tool = (sandbox: Sandbox, command: string, ...args: string[]) =>
  exec(command, args, { cwd: sandbox.cwd, env: offline(sandbox) });

export async function tarball(sandbox: Sandbox): Promise<string> {
  const folder = sandbox.folder('pack');
  await tool(sandbox, 'npm', 'pack', ROOT, '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

/** A repository of the working tree as it stands, less what git ignores. */
export async function gitUrl(sandbox: Sandbox): Promise<string> {
  const folder = sandbox.folder('remote');
  const identity = ['-c', 'user.name=maintainer', '-c', 'user.email=maintainer@example.com'];
  const git = (...args: string[]) =>
    tool(sandbox, 'git', '-C', ROOT, `--git-dir=${folder}`, '--work-tree=.', ...identity, ...args);
  await tool(sandbox, 'git', 'init', '--bare', folder);
  await git('add', '--all');
  await git('commit', '--quiet', '--message=Working tree');
  return `git+${pathToFileURL(folder)}`;
}

/** A user's shell, whose global packages go to `prefix`. It runs the manual's lines, with `address` for the package's. */
export function shellIn({ sandbox, env: github }: World, { npm = NPMS[0], address, path = [] }) {
  const prefix = sandbox.folder('prefix');
  const env = { ...offline(sandbox, [...path, join(prefix, 'bin'), ...npm.path]), npm_config_prefix: prefix };
  const sh = (script: string, { cwd = sandbox.cwd, more = {} } = {}) =>
    exec('sh', ['-ec', script.replaceAll(ADDRESS, address)], { cwd, env: { ...env, ...github, ...more } });
  return { sh, prefix, env };
}
