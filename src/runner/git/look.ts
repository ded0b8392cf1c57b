import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';

export const linesOf = (output: string | undefined) => output?.split('\n').filter(Boolean) ?? [];

/**
 * Asks git about a folder that may be no checkout, with the user's own settings. It gives undefined if there is
 * no git or no repository there. A diff can be huge, so the output may be hashed.
 */
export async function look(
  cwd: string,
  args: string[],
  { input = '', hashed = false } = {},
): Promise<string | undefined> {
  const child = spawn('git', args, { cwd, stdio: ['pipe', 'pipe', 'ignore'] });
  const hash = createHash('sha256');
  const chunks: Buffer[] = [];
  child.stdout.on('data', (chunk: Buffer) => (hashed ? hash.update(chunk) : chunks.push(chunk)));
  child.stdin.on('error', () => undefined).end(input);
  const [code] = (await once(child, 'close').catch(() => [1])) as [number | null];
  if (code !== 0) return undefined;
  return hashed ? hash.digest('hex') : Buffer.concat(chunks).toString();
}

/** The branch that is checked out in the working directory. It is undefined outside a checkout, or with no git. */
export async function currentBranch(): Promise<string | undefined> {
  return linesOf(await look('.', ['branch', '--show-current']))[0];
}
