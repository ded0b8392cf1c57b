import { MINUTE, span } from '../../protocol/time.js';
import { ProcessTree, type TreeOptions } from './process-tree.js';

/** Nothing renews the claim while the judge runs, so it must answer well within the proof of life. */
const JUDGE_LIMIT = 5 * MINUTE;

type JudgeOptions = Pick<TreeOptions, 'env' | 'log' | 'cwd' | 'stdio' | 'mark'>;

/** Runs a command to its end, and gives its exit code. That is undefined if one of the signals has stopped it. */
export async function runUntil(
  argv: string[],
  options: TreeOptions,
  signals: AbortSignal[],
): Promise<number | undefined> {
  const isStopped = () => signals.some(({ aborted }) => aborted);
  if (isStopped()) return undefined;
  const tree = new ProcessTree(argv, options);
  const stop = () => tree.stop();
  for (const signal of signals) signal.addEventListener('abort', stop);
  try {
    const code = await tree.ended;
    return isStopped() ? undefined : code;
  } finally {
    for (const signal of signals) signal.removeEventListener('abort', stop);
  }
}

/** Runs the user's judge in a shell. Exit 0 means continue. By default its output goes to stderr. */
export async function askJudge(
  command: string,
  options: JudgeOptions,
  signal?: AbortSignal,
): Promise<boolean> {
  const limit = AbortSignal.timeout(JUDGE_LIMIT);
  const signals = signal ? [limit, signal] : [limit];
  const code = await runUntil([command], { shell: true, stdio: ['ignore', 2, 2], ...options }, signals);
  if (limit.aborted)
    options.log.warn(`The judge gave no answer in ${span(JUDGE_LIMIT)}, which counts as no.`);
  return code === 0;
}

/** The judge of a supervised run, if the user has named one. */
export function judgeOf(command: string | undefined, options: JudgeOptions) {
  return command === undefined ? undefined : (signal: AbortSignal) => askJudge(command, options, signal);
}
