import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { replaceFile, utf8 } from '../files.js';
import { digest } from '../digest.js';
import { UsageError } from '../protocol/errors.js';

/** What `init` does to one file, or to the folder of the Action. */
export interface Change {
  path: string;
  action: 'create' | 'update' | 'unchanged' | 'keep';
  /** New contents by path, in the order in which they must be written. A file with none is removed. */
  writes?: [path: string, content?: string][];
  /** For a file that is kept, what a person may want to do about it. */
  note?: string;
}

export const stampOf = (content: string) => digest(content, 16);

/** Git may have given a text other line endings, and an editor a BOM. Neither is an edit. */
export const normalised = (text: string) => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** JSON, indented as another file is. */
export function jsonLike(model: string | undefined, value: unknown): string {
  return `${JSON.stringify(value, undefined, /^[ \t]+(?=")/m.exec(model ?? '')?.[0] ?? 2)}\n`;
}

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

  has(path: string): boolean {
    return fs.existsSync(join(this.root, path));
  }

  text(path: string): string | undefined {
    const bytes = this.bytes(path);
    try {
      return bytes && utf8(bytes);
    } catch (cause) {
      throw new UsageError(
        `Nothing was written, since ${path} is not in UTF-8. Save it as that, and run init again.`,
        { cause },
      );
    }
  }

  /** It is undefined for a file that is missing, or holds no JSON object. */
  json(path: string): Record<string, unknown> | undefined {
    const text = normalised(this.text(path) ?? '');
    try {
      const value: unknown = JSON.parse(text);
      return isTable(value) ? value : undefined;
    } catch {
      return undefined;
    }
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
      if (content === undefined) this.remove(join(this.root, path));
      else this.write(join(this.root, path), content);
    }
  }

  /** A folder goes with its last file, as it does in git. */
  private remove(path: string): void {
    fs.rmSync(path, { recursive: true });
    if (fs.readdirSync(dirname(path)).length === 0) this.remove(dirname(path));
  }

  /** A link stays a link. */
  private write(path: string, content: string): void {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    const real = existing ? fs.realpathSync(path) : path;
    fs.mkdirSync(dirname(real), { recursive: true });
    replaceFile(real, content, { mode: existing?.mode });
  }
}

export function writing(path: string, before: string | undefined, content: string): Change {
  return { path, action: before === undefined ? 'create' : 'update', writes: [[path, content]] };
}
