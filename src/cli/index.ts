#!/usr/bin/env node
import { CommanderError } from 'commander';
import { kindOfError, messageOf } from '../protocol/errors.js';
import { withoutSecrets } from '../protocol/text.js';
import { EXIT } from './exit-codes.js';
import { parseArguments, wantsJson, withoutValues } from './program.js';
import { Terminal } from './terminal.js';

async function main(argv: string[], terminal: Terminal): Promise<number> {
  const json = wantsJson(argv);
  try {
    const { name, command, typed } = parseArguments(argv);
    if ('start' in command) return await command.start(typed, terminal);
    // Help and usage errors come sooner without the core and GitHub's adapter.
    const { perform } = await import('./perform.js');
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

// A stream that cannot be written must not stop a command halfway. The write of the result checks for itself.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
process.exitCode = await main(process.argv.slice(2), new Terminal());
