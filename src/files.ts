import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { renameSync, rmSync, type WriteFileOptions, writeFileSync } from 'node:fs';

/** Files are dated by a coarser clock than `Date.now`, and so can seem this many milliseconds older than they are. */
export const FILE_CLOCK_SLACK = 20;

/** Writes by a rename, so that no reader, crash or full disk meets half a file. */
export function replaceFile(path: string, content: string, options?: WriteFileOptions): void {
  const draft = `${path}.${randomUUID()}`;
  try {
    writeFileSync(draft, content, options);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The text of a file that a person has saved. Throws for any other encoding, of which UTF-16 can pass for UTF-8 but for its zeros. */
export function utf8(bytes: Buffer): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new Error('it is not saved as UTF-8');
}
