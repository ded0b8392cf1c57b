import type { Command } from '../commands/invocation.js';
import { workCommand } from '../commands/work.js';
import { Terminal } from './terminal.js';

export function cliWorkCommand(argv: string[]): Command {
  return workCommand(
    ({ log }) => ({
      argv,
      live: log instanceof Terminal && process.stderr.isTTY ? (lines) => log.live(lines) : undefined,
    }),
    ['count', 'workers', 'once', 'watch', 'judge'],
  );
}
