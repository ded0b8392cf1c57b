import {
  constants,
  copyFileSync,
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Log } from '../../claims/ports.js';
import { digest } from '../../digest.js';
import {
  carriedConfig,
  type Clone,
  configOf,
  configText,
  copyBelongings,
  findClone,
  settingIn,
  withoutRefFormat,
} from './clone.js';
import { type ConfigEntry, Git, type GitOptions, linesOf } from './command.js';
import { SUBMODULE } from './history.js';
import { submodulesIn } from './leftovers.js';

/** Git's unfinished files, and those that speak of other files than the ones beside them. */
const NOT_LINKED = /^(tmp_|\.tmp-|incoming-|multi-pack-index|(http-)?alternates$|packs$|maintenance\.lock$)/;
const LINK_PASSES = 5;

/** A clone of the user's, from which a repository is made. */
export interface Source {
  clone: Clone;
  git: Git;
  config: ConfigEntry[];
  remote: string;
}

/** Hard-links a folder's files into another, or copies them across disks. It is false if one vanished meanwhile. */
function linkAll(from: string, to: string): boolean {
  mkdirSync(to, { recursive: true });
  let whole = true;
  try {
    for (const entry of readdirSync(from, { withFileTypes: true })) {
      const [source, target] = [join(from, entry.name), join(to, entry.name)];
      if (NOT_LINKED.test(entry.name)) continue;
      if (entry.isDirectory()) whole = linkAll(source, target) && whole;
      else if (!existsSync(target)) link(source, target);
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    return false;
  }
  return whole;
}

function link(source: string, target: string): void {
  try {
    linkSync(source, target);
  } catch {
    copyFileSync(source, target, constants.COPYFILE_FICLONE);
  }
}

/** Objects are never borrowed, since the user's `git gc` would then take them away. One that runs now moves them as they are linked. */
async function linkObjects({ clone, git }: Source, to: string): Promise<void> {
  const hasAlternates = existsSync(join(clone.commonDir, 'objects/info/alternates'));
  const counted = hasAlternates ? await git.run(['-c', 'core.quotePath=false', 'count-objects', '-v']) : '';
  for (const store of [join(clone.commonDir, 'objects'), ...(counted.match(/(?<=^alternate: ).*/gm) ?? [])])
    for (let passes = 1; !linkAll(store, join(to, 'objects')); passes++)
      if (passes === LINK_PASSES)
        throw new Error(`The objects in ${store} keep changing. Let git gc end, and try again.`);
}

/**
 * Makes a repository that has a clone's history and settings, and none of its branches, stashes or credentials. Nothing
 * in the clone is written. One that is there already keeps its refs, and gets the clone's new objects and its settings again.
 */
export async function copyRepository(source: Source, to: string, branches: string[]): Promise<void> {
  const { clone, git, config, remote } = source;
  const from = (name: string) => join(clone.commonDir, name);
  const isNew = !existsSync(join(to, 'HEAD'));
  // The refs are read first, so that the objects behind them are among those that are linked.
  const tracked = branches.map((branch) => `refs/remotes/${remote}/${branch}`);
  const list = (...args: string[]) => git.ask('for-each-ref', '--format=%(objectname) %(refname)', ...args);
  const tips = isNew && tracked.length > 0 ? linesOf(await list(...tracked)) : [];
  const tags =
    tips.length > 0
      ? linesOf(await list(...tips.map((tip) => `--merged=${tip.split(' ')[0] ?? ''}`), 'refs/tags'))
      : [];

  mkdirSync(join(to, 'refs'), { recursive: true, mode: 0o700 });
  await linkObjects(source, to);
  const lfs = settingIn(config, 'lfs.storage') ?? 'lfs';
  if (!isAbsolute(lfs) && existsSync(from(join(lfs, 'objects'))))
    linkAll(from(join(lfs, 'objects')), join(to, lfs, 'objects'));
  const ends = [from('shallow'), join(to, 'shallow')]
    .filter(existsSync)
    .flatMap((path) => linesOf(readFileSync(path, 'utf8')));
  if (ends.length > 0) writeFileSync(join(to, 'shallow'), `${[...new Set(ends)].join('\n')}\n`);

  const url = settingIn(config, `remote.${remote}.url`) ?? '';
  writeFileSync(join(to, 'config'), configText(withoutRefFormat(carriedConfig(config, remote, url))));
  copyBelongings(clone, config, to);
  const sparse = 'info/sparse-checkout';
  for (const [path, name] of [
    [from('hooks'), 'hooks'],
    [join(clone.gitDir, sparse), sparse],
  ] as const)
    if (existsSync(path))
      cpSync(path, join(to, name), { recursive: true, dereference: true, filter: existsSync });
  if (!isNew) return;
  writeFileSync(join(to, 'packed-refs'), [...tips, ...tags].map((line) => `${line}\n`).join(''));
  writeFileSync(join(to, 'HEAD'), 'ref: refs/heads/issue-claims-unborn\n');
}

/** What a folder's `.git` holds to name a repository elsewhere. */
export const gitFileFor = (gitDir: string) => `gitdir: ${gitDir}\n`;

/** Fills in the submodules of a new working tree that the user's has, each as a repository of its own too. It is false if there were none. */
export async function copySubmodules(
  from: string,
  git: Git,
  gitDir: string,
  options: GitOptions & { log: Log },
): Promise<boolean> {
  let copied = false;
  for (const path of await submodulesIn(git)) {
    const [theirs, folder] = [join(from, path), join(git.folder, path)];
    const [mode, wanted = ''] = (
      await git.run(['--literal-pathspecs', 'ls-files', '--stage', '--', path])
    ).split(' ');
    const isDue =
      mode === SUBMODULE &&
      existsSync(join(theirs, '.git')) &&
      existsSync(folder) &&
      readdirSync(folder).length === 0;
    const clone = isDue ? await findClone(theirs, options.env) : undefined;
    if (!clone) continue;
    const source = new Git(theirs, options);
    const own = join(gitDir, 'modules', digest(path, 16));
    await copyRepository({ clone, git: source, config: await configOf(source), remote: 'origin' }, own, []);
    writeFileSync(join(folder, '.git'), gitFileFor(own));
    const inside = new Git(folder, options);
    if ((await inside.ask('checkout', '--quiet', '--detach', wanted, '--')) === undefined) {
      options.log.warn(
        `Your clone lacks the commit of the submodule ${path} that the branch names, so the agent gets the one that you have. Run git submodule update.`,
      );
      await inside.run(['checkout', '--quiet', '--detach', await source.run(['rev-parse', 'HEAD']), '--']);
    }
    await copySubmodules(theirs, inside, own, options);
    copied = true;
  }
  return copied;
}
