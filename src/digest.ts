import { createHash } from 'node:crypto';

/** A short name for some content, which is the same in every process and fit for a file name. */
export function digest(content: string | Buffer, length: number): string {
  return createHash('sha256').update(content).digest('hex').slice(0, length);
}
