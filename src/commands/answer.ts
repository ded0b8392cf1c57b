import { appendFile } from 'node:fs/promises';
import { withdraw } from '../claims/operations/release.js';
import { messageOf } from '../protocol/errors.js';
import { nameOf } from '../protocol/target.js';
import type { Invocation, Result } from './command.js';

/**
 * Hands a result to the caller through `write`, and remembers its session for the job's later steps.
 * If that fails, nobody knows of the claims that the command has won, so they are given back.
 */
export async function answer(invocation: Invocation, result: Result, write: () => unknown): Promise<void> {
  const { claims = [] } = result;
  try {
    if (claims[0]) invocation.identity.adopt(claims[0].record.session);
    await write();
  } catch (cause) {
    const outcome = await withdraw(invocation.connect(), { claims }).then(
      (targets) =>
        targets.length > 0
          ? `The claim on ${targets.map(nameOf).join(', ')} was given back.`
          : 'The command itself has run.',
      (error: unknown) =>
        `The claim could not be given back either; issue-claims status shows it. ${messageOf(error)}`,
    );
    throw new Error(
      `The result could not be written (${messageOf(cause)}). ${outcome} Check where the output goes.`,
      { cause },
    );
  }
}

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
