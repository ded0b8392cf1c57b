import { CommanderError } from 'commander';
import { type Call, firstRepo } from '../commands/command.js';
import { answer, invocationOf, writeSummary } from '../commands/invocation.js';
import { useProxy } from '../github/proxy.js';
import { kindOfError, messageOf } from '../protocol/errors.js';
import { withoutSecrets } from '../protocol/text.js';
import { findRepo, findToken, sendToGitHub } from './github.js';
import { parseArguments, wantsJson, withoutValues } from './program.js';
import { performRemembering } from './remembering.js';
import { isBrokenPipe, Terminal } from './terminal.js';

const EXIT = { done: 0, failed: 1, usage: 2, 'no-work': 3, held: 4, 'not-fresh': 4 };

/** Performs a command on the repository, prints its result, and gives the exit code. */
async function perform(call: Call, terminal: Terminal, json: boolean): Promise<number> {
  const { name, command, typed } = call;
  const { env } = process;
  const left = command.leaveWord?.(typed, env);
  if (left) {
    await (json ? terminal.json(left.json) : terminal.lines(left.lines));
    return EXIT.done;
  }
  const repo = findRepo(firstRepo(command, typed), env);
  const invocation = invocationOf(typed, {
    repo,
    env,
    log: terminal,
    send: (token) => sendToGitHub(env, token),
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

async function exitCodeOf(argv: string[], terminal: Terminal): Promise<number> {
  const json = wantsJson(argv);
  try {
    const { name, command, typed } = parseArguments(argv);
    await useProxy(process.env);
    if ('start' in command) return await command.start(typed, terminal);
    return await perform({ name, command, typed }, terminal, json);
  } catch (error) {
    const printed = error instanceof CommanderError;
    if (printed && error.exitCode === 0) return EXIT.done;
    const kind = printed ? 'usage' : kindOfError(error);
    if (json)
      await terminal
        .json({ error: { kind, message: withoutSecrets(withoutValues(messageOf(error))) } })
        .catch(() => undefined);
    if (!printed) terminal.error(messageOf(error));
    return EXIT[kind];
  }
}

export async function main(argv: string[]): Promise<void> {
  // A stream that cannot be written must not stop a command halfway. The write of the result checks for itself.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  process.exitCode = await exitCodeOf(argv, new Terminal());
}
