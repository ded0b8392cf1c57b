import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { deflateSync, inflateSync } from 'node:zlib';
import {
  type Commit,
  commitText,
  type File,
  objectId,
  type Signature,
  treeId,
} from '../state/git-objects.js';
import type { Git } from '../state/git.js';

export type Received = Omit<Commit, 'order'> & { files: Map<string, File> };

function signatureIn(headers: string, role: string): Signature {
  const [, name = '', email = '', seconds] =
    new RegExp(`^${role} (.*) <(.*)> (\\d+) `, 'm').exec(headers) ?? [];
  return { name, email, date: Number(seconds) * 1000 };
}

/** The simulator's objects as loose files, where real git can pack and unpack them. Refs stay in the simulator alone. */
export class ObjectStore {
  readonly #root = mkdtempSync(join(tmpdir(), 'simulated-git-'));
  readonly #objects = join(this.#root, 'objects');
  readonly #stored = new Set<string>();

  /** Runs git in a repository that has the objects and the refs of this moment. */
  async run(git: Git, head: string, args: string[], input: Buffer, protocol = ''): Promise<Buffer> {
    this.#export(git);
    const folder = mkdtempSync(join(this.#root, 'view-'));
    const refs = git.refs('refs/').filter(({ sha }) => git.commits.has(sha));
    mkdirSync(join(folder, 'refs'));
    writeFileSync(join(folder, 'HEAD'), `ref: refs/heads/${head}\n`);
    writeFileSync(join(folder, 'config'), '[uploadpack]\nallowReachableSHA1InWant\nallowFilter\n');
    writeFileSync(join(folder, 'packed-refs'), refs.map(({ name, sha }) => `${sha} ${name}\n`).join(''));
    const env = {
      PATH: process.env.PATH,
      GIT_DIR: folder,
      GIT_OBJECT_DIRECTORY: this.#objects,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_PROTOCOL: protocol,
    };
    const child = spawn('git', args, { cwd: folder, env, stdio: ['pipe', 'pipe', 'ignore'] });
    child.stdin.on('error', () => undefined).end(input);
    const [output] = await Promise.all([buffer(child.stdout), once(child, 'close')]);
    rmSync(folder, { recursive: true, force: true });
    return output;
  }

  /** The commits behind `tip` that a repository lacks, parents first. It throws if an object is missing. */
  missingFrom(git: Git, tip: string, found = new Map<string, Received>()): Map<string, Received> {
    if (git.commits.has(tip) || found.has(tip)) return found;
    const text = this.#read(tip).toString();
    const end = text.indexOf('\n\n');
    const headers = text.slice(0, end);
    const parents = [...headers.matchAll(/^parent (\w+)$/gm)].map(([, sha]) => sha!);
    for (const parent of parents) this.missingFrom(git, parent, found);
    const tree = headers.slice('tree '.length, 45);
    this.#stored.add(tip);
    return found.set(tip, {
      sha: tip,
      tree,
      parents,
      message: text.slice(end + 2).replace(/\n$/, ''),
      author: signatureIn(headers, 'author'),
      committer: signatureIn(headers, 'committer'),
      signed: /^gpgsig /m.test(headers),
      files: new Map(this.#filesOf(tree)),
    });
  }

  close(): void {
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 3 });
  }

  *#filesOf(tree: string, folder = ''): Generator<[string, File]> {
    const bytes = this.#read(tree);
    for (let at = 0; at < bytes.length;) {
      const [space, end] = [bytes.indexOf(' ', at), bytes.indexOf(0, at)];
      const [mode, path] = [
        bytes.toString('utf8', at, space),
        folder + bytes.toString('utf8', space + 1, end),
      ];
      const id = bytes.toString('hex', end + 1, (at = end + 21));
      if (mode === '40000') yield* this.#filesOf(id, `${path}/`);
      else {
        const content = mode === '160000' ? Buffer.of() : this.#read(id);
        yield [path, { mode, id, content: content.toString(), size: content.length }];
      }
    }
  }

  #export(git: Git): void {
    mkdirSync(this.#objects, { recursive: true });
    for (const commit of git.commits.values()) {
      if (this.#stored.has(commit.sha)) continue;
      if (!this.#stored.has(commit.tree)) treeId(git.trees.get(commit.tree)!, this.#write);
      this.#write('commit', commitText(commit));
    }
  }

  readonly #write: typeof objectId = (kind, content) => {
    const id = objectId(kind, content);
    if (this.#stored.has(id)) return id;
    const bytes = Buffer.concat([
      Buffer.from(`${kind} ${Buffer.byteLength(content)}\0`),
      Buffer.from(content),
    ]);
    mkdirSync(join(this.#objects, id.slice(0, 2)), { recursive: true });
    try {
      writeFileSync(this.#pathOf(id), deflateSync(bytes), { flag: 'wx' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    this.#stored.add(id);
    return id;
  };

  #read(id: string): Buffer {
    const bytes = inflateSync(readFileSync(this.#pathOf(id)));
    return bytes.subarray(bytes.indexOf(0) + 1);
  }

  #pathOf(id: string): string {
    return join(this.#objects, id.slice(0, 2), id.slice(2));
  }
}
