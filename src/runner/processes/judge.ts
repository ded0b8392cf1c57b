import { MINUTE, span } from '../../protocol/time.js';
import { ProcessTree, type TreeOptions } from './process-tree.js';

/** Nothing renews the claim while the judge runs, so it must answer well within the proof of life. */
const JUDGE_LIMIT = 5 * MINUTE;

type JudgeOptions = Pick<TreeOptions, 'env' | 'log' | 'cwd' | 'stdio' | 'mark'>;

/** Runs the user's judge in a shell. Exit 0 means continue. By default its output goes to stderr. */
export async function askJudge(
  command: string,
  options: JudgeOptions,
  signal?: AbortSignal,
): Promise<boolean> {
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

/** The judge of a supervised run, if the user has named one. */
export function judgeOf(command: string | undefined, options: JudgeOptions) {
  return command === undefined ? undefined : (signal: AbortSignal) => askJudge(command, options, signal);
}
