#!/usr/bin/env node
import { CommanderError } from 'commander';
import { invocationOf } from '../commands/invocation.js';
import { writeSummary } from '../commands/summary.js';
import { HeldError, messageOf, UsageError } from '../protocol/errors.js';
import { findRepo, sendToGitHub } from './github.js';
import { parseArguments, wantsJson } from './program.js';
import { Terminal } from './terminal.js';

const EXIT = { done: 0, failed: 1, usage: 2, 'no-work': 3, held: 4, 'not-fresh': 4 };

async function main(argv: string[], terminal: Terminal): Promise<number> {
  const { env } = process;
  const json = wantsJson(argv);
  try {
    const { name, command, typed } = parseArguments(argv);

    const repo = findRepo(typed.repo, env);
    const invocation = invocationOf(typed, { repo, env, report: terminal, send: () => sendToGitHub(env) });
    const result = await command.perform(invocation);
    if (json) terminal.json(result.json);
    else terminal.lines(result.lines);
    await writeSummary(invocation, name, result);
    const { shortfall } = result;
    if (shortfall?.message) terminal[shortfall.kind === 'failed' ? 'error' : 'info'](shortfall.message);
    return result.exitCode ?? EXIT[shortfall?.kind ?? 'done'];
  } catch (error) {
    const printed = error instanceof CommanderError;
    if (printed && error.exitCode === 0) return EXIT.done;
    const kind =
      printed || error instanceof UsageError ? 'usage' : error instanceof HeldError ? 'held' : 'failed';
    if (json) terminal.json({ error: { kind, message: messageOf(error) } });
    if (!printed) terminal.error(messageOf(error));
    return EXIT[kind];
  }
}

// A reader that has had enough, as `head` does, must not stop a command halfway.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
process.exitCode = await main(process.argv.slice(2), new Terminal());
