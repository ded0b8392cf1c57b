import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../digest.js';

/** What `init` does to one file, or to the folder of the Action. */
export interface Change {
  path: string;
  action: 'create' | 'update' | 'unchanged' | 'keep';
  /** New contents by path, in the order in which they must be written. A file with none is removed. */
  writes?: [path: string, content?: string | Buffer][];
  /** For a file that is kept, what a person may want to do about it. */
  note?: string;
}

export const stampOf = (content: string | Buffer) => digest(content, 16);

/** Git may have given a text other line endings, and an editor a BOM. Neither is an edit. */
export const normalised = (text: string) => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

/** A project's files, by their paths from its top. */
export class Project {
  constructor(readonly root: string) {}

  bytes(path: string): Buffer | undefined {
    try {
      return fs.readFileSync(join(this.root, path));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') return undefined;
      throw new Error(`${path} cannot be read, so nothing was written. Move it or fix it. ${message}`, {
        cause: error,
      });
    }
  }

  text(path: string): string | undefined {
    return this.bytes(path)?.toString();
  }

  /** The files in and below a folder, by their paths from it. */
  filesIn(folder: string): string[] {
    const path = join(this.root, folder);
    return (fs.existsSync(path) ? fs.readdirSync(path, { withFileTypes: true }) : [])
      .flatMap((entry) =>
        entry.isDirectory()
          ? this.filesIn(`${folder}/${entry.name}`).map((file) => `${entry.name}/${file}`)
          : [entry.name],
      )
      .sort();
  }

  apply({ writes = [] }: Change): void {
    for (const [path, content] of writes) {
      if (content === undefined) fs.rmSync(join(this.root, path));
      else this.write(join(this.root, path), content);
    }
  }

  /** It writes by a rename, so that a full disk cannot cut a person's file short. A link stays a link. */
  private write(path: string, content: string | Buffer): void {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    const real = existing ? fs.realpathSync(path) : path;
    const draft = `${real}.${randomUUID()}`;
    fs.mkdirSync(dirname(real), { recursive: true });
    try {
      fs.writeFileSync(draft, content, { mode: existing?.mode });
      fs.renameSync(draft, real);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }
}

export function writing(path: string, before: string | undefined, content: string): Change {
  return { path, action: before === undefined ? 'create' : 'update', writes: [[path, content]] };
}

const stamped = (body: string) =>
  `# Written by issue-claims init (${stampOf(body)}), which leaves it alone once you edit it.\n${body}`;

/** A file that is all `init`'s own. Its first line has a digest of the rest, which shows whether it was edited since. */
export function generated(project: Project, path: string, body: string): Change {
  const found = project.text(path);
  if (found === undefined) return writing(path, found, stamped(body));
  const text = normalised(found);
  if (text === stamped(body)) return { path, action: 'unchanged' };
  if (text === stamped(text.slice(text.indexOf('\n') + 1))) return writing(path, found, stamped(body));
  return { path, action: 'keep', note: 'It has your edits. To start afresh, delete it and run init again.' };
}
