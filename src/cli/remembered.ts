import * as fs from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { replaceFile } from '../files.js';
import { digest } from '../digest.js';
import { compareTargets } from '../protocol/target.js';
import { findClone } from '../runner/git/clone.js';
import type { Environment } from '../runner/secrets.js';

const noteShape = z.object({
  target: z.union([z.int(), z.string()]),
  session: z.string(),
  windowMs: z.number(),
});

/** What a checkout keeps of one claim that was made in it. */
export type Note = z.infer<typeof noteShape>;

export interface StoredNote extends Note {
  /** When a command last used it, by the local clock. */
  usedAt: number;
  /** The checkout has held another session's claim beside this one. */
  shared: boolean;
}

const SHARED = 'shared';

const fileNameOf = (value: unknown) => digest(JSON.stringify(value), 24);

/**
 * The claims that one worktree has made in one repository. Each is a file that is named after its target and
 * its session, and appears by a rename. So commands that run at once need no lock, and one that forgets an
 * old claim cannot remove a new claim on the same target.
 */
export class Remembered {
  private constructor(private readonly folder: string) {}

  /** It is undefined outside a checkout, or with no git. `repository` is any text that names no other. */
  static async here(repository: string, env: Environment): Promise<Remembered | undefined> {
    const gitDir = (await findClone('.', env))?.gitDir;
    return gitDir === undefined
      ? undefined
      : new Remembered(join(gitDir, 'issue-claims', 'claims', fileNameOf(repository)));
  }

  list(): StoredNote[] {
    const names = fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
    return names
      .filter((name) => !name.includes('.'))
      .flatMap((name) => this.read(join(this.folder, name)) ?? [])
      .sort((a, b) => compareTargets(a.target, b.target));
  }

  add(note: Note): void {
    fs.mkdirSync(this.folder, { recursive: true });
    replaceFile(this.pathOf(note), `${JSON.stringify(note)}\n`);
  }

  touch(note: Note): void {
    this.ifThere(() => fs.utimesSync(this.pathOf(note), new Date(), new Date()));
  }

  markShared(note: Note): void {
    // These flags create no file, so a note that has just been forgotten does not come back.
    const flag = fs.constants.O_WRONLY | fs.constants.O_APPEND;
    this.ifThere(() => {
      const file = fs.openSync(this.pathOf(note), flag);
      fs.writeSync(file, `${SHARED}\n`);
      fs.closeSync(file);
    });
  }

  forget(note: Note): void {
    fs.rmSync(this.pathOf(note), { force: true });
  }

  private pathOf({ target, session }: Note): string {
    return join(this.folder, fileNameOf([target, session]));
  }

  /** A file that another command has removed meanwhile, or that a crash has cut short, is no note. */
  private read(path: string): StoredNote | undefined {
    try {
      const [json = '', mark] = fs.readFileSync(path, 'utf8').split('\n');
      const note = noteShape.parse(JSON.parse(json));
      return { ...note, usedAt: fs.statSync(path).mtimeMs, shared: mark === SHARED };
    } catch {
      return undefined;
    }
  }

  private ifThere(change: () => void): void {
    try {
      change();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
  }
}
