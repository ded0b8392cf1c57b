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

/** The author dates and subjects of commits, less those of the default branch and those behind `tips`. */
async function commits(from: '--all' | 'HEAD', tips = ''): Promise<string[]> {
  const old = [...tips.split('\n').filter(Boolean), 'origin/HEAD', 'origin/main', 'origin/master'];
  const log = await git(
    ['log', '--ignore-missing', '--no-merges', '--format=%at %s', '-10000', from, '--stdin', '--'],
    {
      input: old.map((tip) => `^${tip}\n`).join(''),
    },
  );
  return log?.split('\n').filter(Boolean) ?? [];
}

/** Notes the state of the checkout in the working directory. The function given back says whether work was done since. */
export async function watchCheckout(): Promise<() => Promise<boolean>> {
  const [tips, known, editsBefore] = await Promise.all([
    git(['rev-parse', '--all', 'HEAD']),
    commits('--all'),
    edits(),
  ]);
  return async () => {
    if (tips === undefined) return false;
    // Switching branches makes no commit, and a rebase makes none that is new.
    const old = new Set(known);
    const fresh = await commits('HEAD', tips);
    if (fresh.some((commit) => !old.has(commit))) return true;
    return (await edits()) !== editsBefore && Boolean(await git(['diff', 'HEAD', '--name-only']));
  };
}
