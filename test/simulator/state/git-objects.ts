import { createHash } from 'node:crypto';

export const ZERO_OID = '0'.repeat(40);

export interface File {
  content: string;
  mode: string;
  /** The ID of a file that real git pushed, whose bytes may not be text. */
  id?: string;
  /** Its length in bytes, if real git pushed it. */
  size?: number;
}

/** A tree with its folders flattened into the paths. */
export type Files = ReadonlyMap<string, File>;

export interface Signature {
  name: string;
  email: string;
  date: number;
}

export interface Commit {
  sha: string;
  tree: string;
  parents: readonly string[];
  message: string;
  author: Signature;
  committer: Signature;
  /** It has a signature, which is taken as verified. */
  signed?: boolean;
  /** Order of arrival, which puts parents before children. */
  order: number;
}

export function objectId(kind: 'blob' | 'tree' | 'commit', content: string | Buffer): string {
  const header = `${kind} ${Buffer.byteLength(content)}\0`;
  return createHash('sha1').update(header).update(content).digest('hex');
}

export const fileId = (file: File | undefined) => file && (file.id ?? objectId('blob', file.content));

/** The ID that git itself gives these files. `store` is given each object on the way. */
export function treeId(files: Files, store = objectId): string {
  const entries: { key: string; head: string; id: string }[] = [];
  const folders = new Map<string, Map<string, File>>();
  for (const [path, file] of files) {
    const slash = path.indexOf('/');
    if (slash < 0) {
      entries.push({ key: path, head: `${file.mode} ${path}\0`, id: file.id ?? store('blob', file.content) });
    } else {
      const name = path.slice(0, slash);
      folders.set(name, (folders.get(name) ?? new Map()).set(path.slice(slash + 1), file));
    }
  }
  // Git sorts a folder as if its name ended in a slash.
  for (const [name, inner] of folders)
    entries.push({ key: `${name}/`, head: `40000 ${name}\0`, id: treeId(inner, store) });
  entries.sort((a, b) => Buffer.compare(Buffer.from(a.key), Buffer.from(b.key)));
  return store(
    'tree',
    Buffer.concat(entries.flatMap(({ head, id }) => [Buffer.from(head), Buffer.from(id, 'hex')])),
  );
}

export function commitText({
  tree,
  parents,
  author,
  committer,
  message,
}: Omit<Commit, 'sha' | 'order'>): string {
  const sign = ({ name, email, date }: Signature) => `${name} <${email}> ${Math.floor(date / 1000)} +0000`;
  const lineage = parents.map((parent) => `parent ${parent}\n`).join('');
  return `tree ${tree}\n${lineage}author ${sign(author)}\ncommitter ${sign(committer)}\n\n${message}`;
}

/** Addressed by content, so two writers who send the same commit in one second get the same ID. */
export const commitId = (commit: Omit<Commit, 'sha' | 'order'>) => objectId('commit', commitText(commit));

// eslint-disable-next-line no-control-regex -- git forbids control characters in names
const BAD_REF_NAME = /[\x00-\x20\x7f~^:?*[\\]|\.\.|@\{|\/\/|\/\.|\.lock(\/|$)|[/.]$/;

/** The rules of `git check-ref-format`, and GitHub's on length. */
export function isRefName(name: string): boolean {
  return /^refs\/[^/]+\/./.test(name) && !BAD_REF_NAME.test(name) && Buffer.byteLength(name) <= 255;
}

/** Branches and tags: all that GraphQL and clones see. */
export function isOrdinaryRef(name: string): boolean {
  return name.startsWith('refs/heads/') || name.startsWith('refs/tags/');
}
