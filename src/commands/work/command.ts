import { platform } from 'node:process';
import { UsageError } from '../../protocol/errors.js';
import { eitherOf } from '../../protocol/text.js';
import { AGENT_NAMES } from '../../runner/agents/registry.js';
import type { Command, Invocation } from '../command.js';
import type { OptionName } from '../options.js';
import type { WorkEntry } from './job.js';
import { peek, startNext } from './peek.js';
import { work } from './working.js';

const OPTIONS: OptionName[] = [
  'milestone',
  'labels',
  'all',
  'dry-run',
  'agent',
  'agent-args',
  'prompt-file',
  'pass-token',
];

function check({ target, options, sessionGiven }: Invocation, { argv, isAction }: WorkEntry): void {
  const given = (...names: OptionName[]) => names.find((name) => options[name] !== undefined);
  const hasCommand = argv.length > 0 || given('agent-command') !== undefined;
  const command = isAction ? 'agent-command' : 'a command after --';
  const refuse = (message: string | false | undefined) => {
    if (message) throw new UsageError(message);
  };
  refuse(
    platform === 'win32' && 'work cannot start an agent on Windows. Run it in WSL, or on a Linux runner.',
  );
  const dashes = isAction ? '' : '--';
  refuse(
    hasCommand === Boolean(options.agent) &&
      `work needs either ${dashes}agent (${eitherOf(AGENT_NAMES)}) or ${command}${hasCommand ? ', not both' : ''}.`,
  );
  refuse(
    hasCommand &&
      given('agent-args') &&
      `agent-args goes with ${dashes}agent. Put the arguments in the command.`,
  );
  const selecting =
    target !== undefined && given('milestone', 'labels', 'dry-run', 'count', 'watch', 'peek', 'dispatch');
  refuse(
    given('dry-run') &&
      given('peek', 'dispatch') &&
      'dry-run writes nothing, so it goes with neither peek nor dispatch.',
  );
  refuse(selecting && `Give work a target or ${selecting}, not both.`);
  const isSingle = target !== undefined || options.once || isAction;
  const several = (['workers', 'count'] as const).find((name) => (options[name] ?? 1) > 1);
  refuse(isSingle && several && `With a target or --once, work does one chain. Leave out --${several}.`);
  refuse(
    sessionGiven && !isSingle && 'Each chain has a session of its own. Leave out --session, or add --once.',
  );
}

export function workCommand(entry: (invocation: Invocation) => WorkEntry, more: OptionName[]): Command {
  return {
    about:
      'Select or claim, run an agent in a workspace of its own, push its work, open the pull request, and go on to the next issue.',
    task: 'work',
    target: 'optional',
    options: [...OPTIONS, ...more],
    async perform(invocation) {
      const where = entry(invocation);
      check(invocation, where);
      if (invocation.options.peek) return peek(invocation);
      const result = await work(invocation, where);
      if (result.handedOver && invocation.options.dispatch) await startNext(invocation);
      return result;
    },
  };
}

export const actionWorkCommand = workCommand(
  () => ({ argv: [], isAction: true }),
  ['agent-command', 'peek', 'dispatch'],
);
