import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { digest } from '../../digest.js';
import type { Clone } from '../git/clone.js';
import { untrackedBefore } from '../git/findings.js';
import { setEntries } from '../git/history.js';
import { gitFileFor, type Source } from '../git/repository.js';
import type { Tools } from '../git/tools.js';

/**
 * The folder in which an agent works. Its repository is one of the claim's own, and lies outside the folder, so
 * that the agent's commits outlive anything that it does to its files.
 */
export interface Site {
  clone: Clone;
  /** What lies in the folder was put there for the agent. */
  carries: boolean;
  /** Whether git, started in the folder, still finds the claim's repository. */
  isLinked(): boolean;
  link(): void;
  /** Gives the folder back as it was found, with these edits. It is false if it still needs the claim's repository. */
  leave(tools: Tools, edits: string | undefined): Promise<boolean>;
  remove(): Promise<unknown>;
}

const textIn = (path: string) =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : undefined;

/** A folder of the claim's own. One that is in the way and is not this repository's may hold work, so it is left alone. */
export function ownFolder(path: string, repository: string): Site {
  const linksHere = (folder: string) => textIn(join(folder, '.git')) === gitFileFor(repository);
  let top = path;
  for (let n = 2; existsSync(top) && !linksHere(top) && readdirSync(top).length > 0; n++)
    top = `${path}.${n}`;
  return {
    clone: { top, gitDir: repository, commonDir: repository },
    carries: false,
    isLinked: () => linksHere(top),
    link() {
      mkdirSync(top, { recursive: true });
      rmSync(join(top, '.git'), { recursive: true, force: true });
      writeFileSync(join(top, '.git'), gitFileFor(repository));
    },
    leave: () => Promise.resolve(true),
    // Node takes twice as long over a large tree.
    remove: () => promisify(execFile)('rm', ['-rf', '--', top]),
  };
}

/** The files in a job's git directory that the agent's git still writes, or that it could write by name. */
const RESTORED = ['HEAD', 'index', 'commondir', 'config', 'logs/HEAD', 'info/sparse-checkout'];

/**
 * A job's own checkout, so that what its earlier steps have installed is the agent's code. As a linked worktree's does,
 * its git directory names the repository in a file `commondir`, and then keeps only its `HEAD` and its index.
 */
export async function jobCheckout(
  { clone: { top, gitDir }, git }: Source,
  repository: string,
  temp: string,
): Promise<Site> {
  const head = await git.run(['rev-parse', 'HEAD']);
  const names = readdirSync(gitDir);
  const found = RESTORED.map((name) => join(gitDir, name)).map(
    (path) => [path, existsSync(path) && readFileSync(path)] as const,
  );
  // The runner empties its temporary folder, so after a job that was killed, the next one clones afresh.
  const way = join(temp, `issue-claims-${digest(repository, 8)}`);
  const link = () => {
    rmSync(way, { force: true });
    symlinkSync(repository, way);
    mkdirSync(gitDir, { recursive: true });
    writeFileSync(join(gitDir, 'commondir'), `${way}\n`);
    writeFileSync(join(gitDir, 'HEAD'), `${head}\n`);
  };
  return {
    clone: { top, gitDir, commonDir: repository },
    carries: true,
    isLinked: () => textIn(join(gitDir, 'commondir')) === `${way}\n`,
    link,
    async leave({ git: ours, history, notes }, edits) {
      // Git would delete an earlier step's file that the agent has committed.
      const wasThere = untrackedBefore(top, notes);
      const added = (await history.changesSince(head)).filter(
        ({ path, before }) => !before && wasThere(path),
      );
      await setEntries(
        ours,
        added.map(({ path }) => [path, undefined]),
        head,
      );
      await ours.run(['read-tree', '--reset', '-u', edits ?? head]);
      if (!names.every((name) => name === 'index' || existsSync(join(gitDir, name)))) {
        link();
        return false;
      }
      for (const name of readdirSync(gitDir))
        if (!names.includes(name)) rmSync(join(gitDir, name), { recursive: true, force: true });
      for (const [path, bytes] of found)
        if (bytes) writeFileSync(path, bytes);
        else rmSync(path, { force: true });
      if (existsSync(join(gitDir, 'lfs'))) await git.ask('lfs', 'checkout');
      return true;
    },
    remove: () => Promise.resolve(),
  };
}
