import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** The branch that is checked out in the working directory. It is undefined outside a checkout, or with no git. */
export async function currentBranch(): Promise<string | undefined> {
  const output = await promisify(execFile)('git', ['branch', '--show-current']).catch(() => undefined);
  return output?.stdout.trim() || undefined;
}
