import { COMMANDS } from '../../src/commands/index.js';
import { invocationOf } from '../../src/commands/invocation.js';
import { HeldError, UsageError } from '../../src/protocol/errors.js';
import { SETTING_NAMES } from '../../src/protocol/settings.js';
import type { Repo, Run } from '../simulator/index.js';
import { contextFor } from './in-process.js';

export type Typed = Record<string, string | number | boolean>;

const noGit = () => Promise.reject(new UsageError('Git cannot reach a simulator that has no socket.'));

/** Performs a command as the Action and the CLI do, but in this process and with pauses that take no time. */
export async function perform(
  repo: Repo,
  name: string,
  inputs: Typed = {},
  { run, token = run?.token }: { run?: Run; token?: string } = {},
) {
  const typed = Object.fromEntries(Object.entries(inputs).map(([input, value]) => [input, String(value)]));
  const flags = Object.fromEntries(
    SETTING_NAMES.filter((setting) => setting !== 'labels').map((setting) => [setting, typed[setting]]),
  );
  const contexts = [contextFor(repo, { token, flags })];
  const invocation = invocationOf(typed, {
    repo: repo.fullName,
    env: run?.env ?? {},
    log: contexts[0].log,
    token: () => token ?? '',
    send: () => {
      throw new Error('Only the in-process context may reach the simulator.');
    },
  });
  const connect = ({ repo: named = repo.fullName } = {}) =>
    contexts[contexts.push(contextFor(repo, { token, flags, named })) - 1];
  const result = await COMMANDS.get(name).perform({
    ...invocation,
    connect,
    workingCopy: noGit,
    withScratchClone: noGit,
  });
  // The entry points turn this into exit 4 or a green step. Here it rejects, as the holder's other commands do.
  if (result.shortfall?.kind === 'held') throw new HeldError(result.shortfall.message);
  return {
    ...result,
    json: JSON.parse(JSON.stringify(result.json)),
    text: result.lines.join('\n'),
    messages: contexts.flatMap(({ messages }) => messages).join('\n'),
  };
}

/** The commands as an operator would use them on one repository. */
export function commandsOn(repo: Repo) {
  const command = (name: string, inputs?: Typed, as?: Parameters<typeof perform>[3]) =>
    perform(repo, name, inputs, as);
  const probe = async (target: number | string) => {
    const { json } = await command('probe', { [typeof target === 'number' ? 'issue' : 'key']: target });
    return { verdict: json.verdict, ...Object.fromEntries(json.signals.map((one) => [one.name, one])) };
  };
  return {
    command,
    /** The verdict, and each signal by name. */
    probe,
    verdict: async (target: number | string) => (await probe(target)).verdict,
    /** Calls `next` until it finds no work, and gives the issues in the order that it took them. */
    async drain(inputs?: Typed) {
      const taken: number[] = [];
      for (;;) {
        const { issues } = (await command('next', inputs)).json;
        if (issues.length === 0) return taken;
        if (issues.some((issue) => taken.includes(issue))) throw new Error(`next gave ${issues} twice.`);
        taken.push(...issues);
      }
    },
    /** The codes of the reasons that `unselectable-work` gives, by issue. */
    async unselectable(inputs?: Typed): Promise<Record<number, string[]>> {
      const { issues } = (await command('unselectable-work', inputs)).json;
      return Object.fromEntries(issues.map(({ issue, reasons }) => [issue, reasons.map(({ code }) => code)]));
    },
  };
}
