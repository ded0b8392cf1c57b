import type { Command } from '../commands/invocation.js';
import { UsageError } from '../protocol/errors.js';

export function runCommand(argv: string[]): Command {
  return {
    about:
      'Select or claim, hold the claim while a local command runs, and start it again if the ladder continues.',
    target: 'optional',
    options: ['milestone', 'labels', 'dry-run', 'execution-file', 'judge'],
    async perform(invocation) {
      const { target, options } = invocation;
      if (target !== undefined && (options.milestone ?? options.labels ?? options['dry-run'])) {
        throw new UsageError('Give run a target or the flags that select one, not both.');
      }
      // No other command pays for loading the supervisor.
      const { runSupervised } = await import('./supervised.js');
      return runSupervised(invocation, argv);
    },
  };
}
