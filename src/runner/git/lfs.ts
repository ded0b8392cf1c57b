import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DeniedError, RefusedError, UnclearError } from '../../protocol/errors.js';
import { batchesOf, type ConfigEntry, type GitExit, wordsOf } from './command.js';
import type { History } from './history.js';
import { onRequest } from './remote.js';

export const LARGEST_POINTER = 1024;
/** So many paths or object IDs fit on any system's command line. */
const BATCH = 100;

const DENIED = /Authorization error|Authentication required|Bad credentials|credentials for .* not found/i;
const REFUSED = /quota|budget|disabled|\[4\d\d\]|Client error|not a git command/i;

export interface LfsOptions {
  /** The repository's address for git, and the token for it. */
  url: string;
  token: string;
  /** The folder in which git-lfs keeps the clone's objects. It exists only once git-lfs has run there. */
  storage: string;
  /** Git is set to put the objects' content in the working tree, and not their pointers. */
  smudges: boolean;
  /** For a working tree that is still empty: the commit at which the user's clone stands. */
  start?: string;
}

/** The settings that make git-lfs use the repository's own store, whatever `.lfsconfig` says, and give the token to its host alone. */
function settingsFor(url: string): ConfigEntry[] {
  const endpoint = `${url}/info/lfs`;
  const { origin } = new URL(url);
  return [
    ['lfs.url', endpoint],
    ['lfs.pushurl', endpoint],
    [`url.${endpoint}.insteadOf`, endpoint],
    [`url.${endpoint}.pushInsteadOf`, endpoint],
    [`lfs.${endpoint}.access`, 'basic'],
    [`lfs.${endpoint}.locksverify`, 'false'],
    ['lfs.allowincompletepush', 'false'],
    // A custom transfer is a program, which would be given the token.
    ['lfs.basictransfersonly', 'true'],
    [`lfs.${endpoint}.standalonetransferagent`, ''],
    // The environment may have a header for the whole host. Enterprise Server's storage refuses it beside its own.
    [`http.${endpoint}.extraheader`, ''],
    [`http.${origin}/storage.extraheader`, ''],
  ];
}

/** Does for Git LFS what its hook and its filter would, which get no token. A clone without LFS runs nothing here. */
export class Lfs {
  private readonly uploaded = new Set<string>();

  constructor(
    private readonly history: History,
    private readonly options: LfsOptions,
  ) {}

  /** For each of these blobs that points to an object which the clone has, that object's file. */
  async objectsOf(blobs: string[]): Promise<Map<string, string>> {
    const { storage } = this.options;
    if (!existsSync(storage)) return new Map();
    const input = blobs.map((id) => `${id}\n`).join('');
    const text = await this.history.git.run(['cat-file', '--batch'], { input });
    const found = [
      ...text.matchAll(/^(\w+) blob \d+\nversion \S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})$/gm),
    ].map(
      ([, blob = '', oid = '']) =>
        [blob, join(storage, 'objects', oid.slice(0, 2), oid.slice(2, 4), oid)] as const,
    );
    return new Map(found.filter(([, file]) => existsSync(file)));
  }

  /** Uploads the clone's objects to which the commits between `base` and `tip` point. GitHub says which it lacks. */
  async upload(tip: string, base: string | undefined): Promise<void> {
    const { storage, url } = this.options;
    if (!existsSync(storage)) return;
    const flags = ['--objects', '--no-object-names', `--filter=blob:limit=${LARGEST_POINTER}`];
    const files = (await this.objectsOf(await this.history.beyond(tip, [base], ...flags))).values();
    const oids = [...new Set(files)].map((file) => basename(file)).filter((oid) => !this.uploaded.has(oid));
    for (const batch of batchesOf(oids, BATCH)) {
      const exit = await this.transfer('push', '--object-id', url, ...batch);
      if (exit.code !== 0) throw failure(exit);
      for (const oid of batch) this.uploaded.add(oid);
    }
  }

  /** Runs something that may move `HEAD`, and then gives the files that it has left as pointers their content. */
  async filling<T>(move: () => Promise<T>): Promise<T> {
    const { storage, smudges } = this.options;
    const from = smudges ? await this.history.commitAt('HEAD') : undefined;
    const result = await move();
    if (smudges && existsSync(storage)) await this.fill(from ?? this.options.start ?? 'HEAD');
    return result;
  }

  /** Like git, it downloads only the files that have changed. A clone that was made without the others may not want them. */
  private async fill(from: string): Promise<void> {
    const { git, log } = this.history;
    const flags = ['-r', '-z', '--name-only', '--diff-filter=d'];
    const changed = await git.run(['diff-tree', ...flags, from, 'HEAD', '--', ':(attr:filter=lfs)']);
    // A list of patterns has no way to quote a comma, and one that matches too much does no harm.
    const patterns = changed
      .split('\0')
      .flatMap((path) => (path ? `/${path.replace(/[^\w/.-]+/g, '*')}` : []));
    const exits: GitExit[] = [];
    for (const batch of batchesOf(patterns, BATCH))
      exits.push(await this.transfer('fetch', `--include=${batch.join(',')}`, this.options.url, 'HEAD'));
    exits.push(await git.exit(['lfs', 'checkout']));
    const failed = exits.find(({ code }) => code !== 0);
    if (failed)
      log.warn(`Some Git LFS files are only pointers (${wordsOf(failed)}). To get them, run git lfs pull.`);
  }

  private transfer(...args: string[]): Promise<GitExit> {
    const { url, token } = this.options;
    const { settings, env } = onRequest(url, token);
    return this.history.git.exit(['lfs', ...args], { settings: [...settingsFor(url), ...settings], env });
  }
}

function failure(exit: GitExit): Error {
  const what = `Could not upload the Git LFS objects (${wordsOf(exit)}).`;
  if (DENIED.test(exit.stderr))
    return new DeniedError(`${what} The token must be valid, and have the permission "contents: write".`);
  return REFUSED.test(exit.stderr)
    ? new RefusedError(`${what} Check that git-lfs is installed, and the repository's LFS budget.`)
    : new UnclearError(`${what} Check the connection and GitHub's status, and try again.`);
}
