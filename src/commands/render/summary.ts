import { appendFile } from 'node:fs/promises';
import { messageOf } from '../../protocol/errors.js';
import type { Invocation, Result } from '../invocation.js';

/** Adds to the job summary, if there is one. The command has happened by now, so a failure here only warns. */
export async function writeSummary(
  { env, log }: Invocation,
  name: string,
  { summary }: Result,
): Promise<void> {
  if (!env.GITHUB_STEP_SUMMARY || !summary) return;
  await appendFile(env.GITHUB_STEP_SUMMARY, `### issue-claims ${name}\n\n${summary}\n\n`).catch(
    (error: unknown) => {
      log.warn(`The job summary was not written: ${messageOf(error)}`);
    },
  );
}
