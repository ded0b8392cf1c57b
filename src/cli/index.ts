#!/usr/bin/env node
import { CommanderError } from 'commander';
import { answer } from '../commands/answer.js';
import { leaveQuestion } from '../commands/ask.js';
import { performRemembering } from '../commands/remembering.js';
import { firstRepo, invocationOf } from '../commands/invocation.js';
import { writeSummary } from '../commands/render/summary.js';
import { HeldError, messageOf, UsageError } from '../protocol/errors.js';
import { withoutSecrets } from '../protocol/text.js';
import { findRepo, findToken, sendToGitHub } from './github.js';
import { parseArguments, wantsJson, withoutValues } from './program.js';
import { isBrokenPipe, Terminal } from './terminal.js';

const EXIT = { done: 0, failed: 1, usage: 2, 'no-work': 3, held: 4, 'not-fresh': 4 };

async function main(argv: string[], terminal: Terminal): Promise<number> {
  const { env } = process;
  const json = wantsJson(argv);
  try {
    const { name, command, typed } = parseArguments(argv);
    if ('start' in command) return await command.start(typed, terminal);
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
    const result = await performRemembering({ name, command, repo }, invocation);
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
  } catch (error) {
    const printed = error instanceof CommanderError;
    if (printed && error.exitCode === 0) return EXIT.done;
    const kind =
      printed || error instanceof UsageError ? 'usage' : error instanceof HeldError ? 'held' : 'failed';
    if (json)
      await terminal
        .json({ error: { kind, message: withoutSecrets(withoutValues(messageOf(error))) } })
        .catch(() => undefined);
    if (!printed) terminal.error(messageOf(error));
    return EXIT[kind];
  }
}

// A stream that cannot be written must not stop a command halfway. The write of the result checks for itself.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
process.exitCode = await main(process.argv.slice(2), new Terminal());
