import { MINUTE, span } from '../protocol/time.js';
import type { TreeOptions } from './process-tree.js';

/** Nothing renews the claim while the judge runs, so it must answer well within the proof of life. */
const JUDGE_LIMIT = 5 * MINUTE;

/** Runs the user's judge in a shell. Exit 0 means continue. By default its output goes to stderr. */
export async function askJudge(
  command: string,
  {
    signal,
    ...options
  }: Pick<TreeOptions, 'env' | 'log' | 'cwd' | 'stdio' | 'mark'> & { signal?: AbortSignal },
): Promise<boolean> {
  // Every `finish` loads this file, and few have a judge.
  const { ProcessTree } = await import('./process-tree.js');
  const limit = AbortSignal.timeout(JUDGE_LIMIT);
  const stopped = () => limit.aborted || signal?.aborted === true;
  if (stopped()) return false;
  const judge = new ProcessTree([command], { shell: true, stdio: ['ignore', 2, 2], ...options });
  const stop = () => judge.stop();
  for (const cause of [limit, signal]) cause?.addEventListener('abort', stop);
  try {
    const code = await judge.ended;
    if (limit.aborted)
      options.log.warn(`The judge gave no answer in ${span(JUDGE_LIMIT)}, which counts as no.`);
    return code === 0 && !stopped();
  } finally {
    for (const cause of [limit, signal]) cause?.removeEventListener('abort', stop);
  }
}
