import { UsageError } from '../protocol/errors.js';
import type { Command, Invocation } from './invocation.js';
import type { OptionName } from './options.js';

/** Where `work` runs, which is all that tells the CLI's from the Action's. */
export interface Venue {
  /** The words after `--`. */
  argv: string[];
  /** The Action does one chain, and hands a continuation to a successor run. */
  isAction?: boolean;
  /** Shows a line for each worker, in place of the last ones. It is absent where nobody is watching. */
  live?: (lines: string[]) => void;
}

const OPTIONS: OptionName[] = [
  'milestone',
  'labels',
  'dry-run',
  'agent',
  'agent-args',
  'prompt-file',
  'pass-token',
];

function check({ target, options, sessionGiven }: Invocation, { argv, isAction }: Venue): void {
  const given = (...names: OptionName[]) => names.find((name) => options[name] !== undefined);
  const hasCommand = argv.length > 0 || given('agent-command') !== undefined;
  const command = isAction ? 'agent-command' : 'a command after --';
  const refuse = (message: string | false | undefined) => {
    if (message) throw new UsageError(message);
  };
  const dashes = isAction ? '' : '--';
  refuse(
    hasCommand === Boolean(options.agent) &&
      `work needs either ${dashes}agent (claude, codex or gemini) or ${command}${hasCommand ? ', not both' : ''}.`,
  );
  refuse(
    hasCommand &&
      given('agent-args') &&
      `agent-args goes with ${dashes}agent. Put the arguments in the command.`,
  );
  const selecting = target !== undefined && given('milestone', 'labels', 'dry-run', 'count', 'watch');
  refuse(selecting && `Give work a target or ${selecting}, not both.`);
  const isSingle = target !== undefined || options.once || isAction;
  const several = (['workers', 'count'] as const).find((name) => (options[name] ?? 1) > 1);
  refuse(isSingle && several && `With a target or --once, work does one chain. Leave out --${several}.`);
  refuse(
    sessionGiven && !isSingle && 'Each chain has a session of its own. Leave out --session, or add --once.',
  );
}

export function workCommand(venue: (invocation: Invocation) => Venue, more: OptionName[]): Command {
  return {
    about:
      'Select or claim, run an agent in a worktree of its own, push its work, open the pull request, and go on to the next issue.',
    target: 'optional',
    options: [...OPTIONS, ...more],
    async perform(invocation) {
      const where = venue(invocation);
      check(invocation, where);
      // No other command pays for loading the supervisor.
      const { work } = await import('./working.js');
      return work(invocation, where);
    },
  };
}

export const actionWorkCommand = workCommand(() => ({ argv: [], isAction: true }), ['agent-command']);
