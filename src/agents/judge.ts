import type { Report } from '../claims/ports.js';
import { MINUTE, span } from '../protocol/time.js';
import { ProcessGroup } from './process-group.js';

/** Nothing renews the claim while the judge runs, so it must answer well within the proof of life. */
const JUDGE_LIMIT = 5 * MINUTE;

/** Runs the user's judge in a shell. Exit 0 means continue. Its output goes to stderr. */
export async function askJudge(command: string, env: NodeJS.ProcessEnv, report: Report): Promise<boolean> {
  const judge = new ProcessGroup([command], { env, shell: true, stdio: ['ignore', 2, 2] });
  const limit = { reached: false };
  const timer = setTimeout(() => {
    limit.reached = true;
    report.warn(`The judge gave no answer in ${span(JUDGE_LIMIT)}, which counts as no.`);
    judge.stop();
  }, JUDGE_LIMIT);
  try {
    return (await judge.ended) === 0 && !limit.reached;
  } finally {
    clearTimeout(timer);
  }
}
