import { cpSync, existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sameName } from '../../protocol/text.js';
import type { Environment } from '../secrets.js';
import { type ConfigEntry, Git, linesOf } from './command.js';

/** Where a working tree and its repository are. */
export interface Clone {
  /** The top of the working tree. */
  top: string;
  /** The git directory of this working tree, and the one that all the clone's working trees share. */
  gitDir: string;
  commonDir: string;
}

/** Asks git about a folder that may be no checkout. It gives nothing if there is no git, or no repository there. */
async function askAbout(folder: string, env: Environment, ...args: string[]): Promise<string[]> {
  return linesOf(await new Git(folder, { env }).ask(...args).catch(() => undefined));
}

/** The clone that a folder is in, if it is in one. */
export async function findClone(folder: string, env: Environment): Promise<Clone | undefined> {
  const paths = ['--path-format=absolute', '--show-toplevel', '--git-dir', '--git-common-dir'];
  const [top, gitDir, commonDir] = (await askAbout(folder, env, 'rev-parse', ...paths)).slice(-3);
  return top && gitDir && commonDir ? { top, gitDir, commonDir } : undefined;
}

/** The branch that is checked out in the working directory, if one is. */
export async function currentBranch(env: Environment): Promise<string | undefined> {
  return (await askAbout('.', env, 'branch', '--show-current'))[0];
}

/** The clone's working trees, each with the branch that it has checked out. */
export async function worktreesOf(git: Git): Promise<{ top: string; branch?: string }[]> {
  return (await git.run(['worktree', 'list', '--porcelain'])).split('\n\n').map((one) => ({
    top: /^worktree (.*)/.exec(one)?.[1] ?? '',
    branch: /^branch refs\/heads\/(.*)/m.exec(one)?.[1],
  }));
}

/** Every setting that the system, the user and the clone have written down, with includes resolved. */
export async function configOf(git: Git): Promise<ConfigEntry[]> {
  const listed = await git.run(['config', '--list', '--show-scope', '-z']);
  return [...listed.matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g)].flatMap(
    ([, scope, key = '', value = 'true']): ConfigEntry[] => (scope === 'command' ? [] : [[key, value]]),
  );
}

export function settingIn(config: ConfigEntry[], key: string): string | undefined {
  return config.findLast(([name]) => name === key)?.[1] || undefined;
}

/** The name by which a clone knows the repository, such as `origin`. */
export function remoteFor(repo: string, config: ConfigEntry[]): string | undefined {
  const remotes = config.flatMap(([key, url]) => {
    const [, name] = /^remote\.(.+)\.url$/.exec(key) ?? [];
    const [, path = ''] = /([^/:]+\/[^/]+?)(?:\.git)?\/*$/.exec(url) ?? [];
    return name && sameName(path, repo) ? [name] : [];
  });
  return remotes.includes('origin') ? 'origin' : remotes[0];
}

/** Settings that hold credentials or reroute an address, or that are true only of the place where they were written. */
const NOT_CARRIED =
  /^(include|includeif|remote|branch|url|credential|hook|safe|trace2|maintenance)\.|^http\.(.*\.)?extraheader$|^core\.(bare|worktree)$|^extensions\.(worktreeconfig|partialclone)$/;

export const IDENTITY: ConfigEntry[] = [
  ['user.name', 'issue-claims'],
  ['user.email', 'issue-claims@noreply.invalid'],
];

/** A clone's settings for another git directory, with an identity, and with `remote` as the one remote, at `url`. */
export function carriedConfig(config: ConfigEntry[], remote: string, url: string): ConfigEntry[] {
  const ofRemote = (key: string) => `remote.${remote}.${key}`;
  const partial = [ofRemote('promisor'), ofRemote('partialclonefilter')];
  return [
    ...config.filter(([key]) => !NOT_CARRIED.test(key) || partial.includes(key)),
    ...IDENTITY.filter(([key]) => !settingIn(config, key)),
    [ofRemote('url'), url.replace(/(?<=^https?:\/\/)[^/]*@/, '')],
    [ofRemote('fetch'), `+refs/heads/*:refs/remotes/${remote}/*`],
  ];
}

/** The repositories that we make keep their refs in files, however the user's does. */
export const withoutRefFormat = (config: ConfigEntry[]) =>
  config.filter(([key]) => key !== 'extensions.refstorage');

/** Settings as the text of a config file. */
export function configText(config: ConfigEntry[]): string {
  const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  return config
    .map(([key, value]) => {
      const [, section = '', subsection, name = ''] = /^([^.]*)(?:\.(.*))?\.([^.]*)$/s.exec(key) ?? [];
      return `[${section}${subsection === undefined ? '' : ` ${quoted(subsection)}`}]\n\t${name} = ${quoted(value)}\n`;
    })
    .join('');
}

const KEPT_BY_GIT =
  /^(objects|refs|reftable|logs|worktrees|modules|hooks|info|lfs|branches|rr-cache|rebase-\w+|sequencer|lost-found|index|packed-refs|shallow|commondir|description|[A-Z_]+|(config|gc|sharedindex|fsmonitor|issue-claims)\b.*|.*\.lock)$/;

/** Copies a clone's excludes and attributes, and what its filters may keep in its git directory, as git-crypt does its keys. */
export function copyBelongings({ commonDir }: Clone, config: ConfigEntry[], to: string): void {
  const hasFilters = config.some(([key]) => /^filter\.(?!lfs\.)/.test(key));
  const ofFilters = hasFilters ? readdirSync(commonDir).filter((name) => !KEPT_BY_GIT.test(name)) : [];
  for (const name of ['info/exclude', 'info/attributes', ...ofFilters]) {
    const options = {
      recursive: true,
      dereference: true,
      filter: (path: string) => basename(path) !== 'objects',
    };
    if (existsSync(join(commonDir, name))) cpSync(join(commonDir, name), join(to, name), options);
  }
}
