import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';

/** Git's output, or undefined if there is no git or no repository here. A diff can be huge, so it may be hashed. */
async function git(args: string[], { input = '', hashed = false } = {}): Promise<string | undefined> {
  const child = spawn('git', args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const hash = createHash('sha256');
  const chunks: Buffer[] = [];
  child.stdout.on('data', (chunk: Buffer) => (hashed ? hash.update(chunk) : chunks.push(chunk)));
  child.stdin.on('error', () => undefined).end(input);
  const [code] = (await once(child, 'close').catch(() => [1])) as [number | null];
  if (code !== 0) return undefined;
  return hashed ? hash.digest('hex') : Buffer.concat(chunks).toString();
}

const edits = () => git(['diff', 'HEAD', '--binary', '--no-ext-diff', '--no-textconv'], { hashed: true });

/** Notes the state of the checkout in the working directory. The function given back says whether work was done since. */
export async function watchCheckout(): Promise<() => Promise<boolean>> {
  const [tips, editsBefore] = await Promise.all([git(['rev-parse', '--all', 'HEAD']), edits()]);
  return async () => {
    if (tips === undefined) return false;
    // Switching branches makes no commit, and pulling the default branch brings only other people's.
    const upstream = ['origin/HEAD', 'origin/main', 'origin/master'];
    const old = [...tips.split('\n').filter(Boolean), ...upstream].map((tip) => `^${tip}\n`).join('');
    const fresh = await git(['rev-list', '--ignore-missing', '--no-merges', '-1', 'HEAD', '--stdin'], {
      input: old,
    });
    if (fresh) return true;
    return (await edits()) !== editsBefore && Boolean(await git(['diff', 'HEAD', '--name-only']));
  };
}
