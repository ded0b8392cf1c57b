import { answer } from '../commands/answer.js';
import { firstRepo, type Call } from '../commands/invocation.js';
import { invocationOf } from '../commands/invoke.js';
import { leaveQuestion } from '../commands/left-question.js';
import { performRemembering } from '../commands/remembering.js';
import { writeSummary } from '../commands/render/summary.js';
import { EXIT } from './exit-codes.js';
import { findRepo, findToken, sendToGitHub } from './github.js';
import { isBrokenPipe, type Terminal } from './terminal.js';

/** Performs a command on the repository, prints its result, and gives the exit code. */
export async function perform(call: Call, terminal: Terminal, json: boolean): Promise<number> {
  const { name, command, typed } = call;
  const { env } = process;
  const left = name === 'ask' ? leaveQuestion(typed, env) : undefined;
  if (left) {
    await (json ? terminal.json(left.json) : terminal.lines(left.lines));
    return EXIT.done;
  }
  const repo = findRepo(firstRepo(command, typed), env);
  const invocation = invocationOf(typed, {
    repo,
    env,
    log: terminal,
    send: () => sendToGitHub(env),
    token: () => findToken(env),
  });
  const result = await performRemembering(call, repo, invocation);
  await answer(invocation, result, () =>
    (json ? terminal.json(result.json) : terminal.lines(result.lines)).catch((error: unknown) => {
      // A reader that has had enough, as `head` does, has lost nothing unless it was to learn of a claim.
      if (result.claims?.length || !isBrokenPipe(error)) throw error;
    }),
  );
  await writeSummary(invocation, name, result);
  const { shortfall } = result;
  if (shortfall?.message)
    terminal[['failed', 'held'].includes(shortfall.kind) ? 'error' : 'info'](shortfall.message);
  return result.exitCode ?? EXIT[shortfall?.kind ?? 'done'];
}
