import { getInput } from '@actions/core';
import { distance } from 'fastest-levenshtein';
import { ALIASES, COMMANDS } from '../commands/index.js';
import type { Call } from '../commands/command.js';
import { OPTION_NAMES, OPTIONS, parseOptions, type Typed } from '../commands/options.js';
import { UsageError } from '../protocol/errors.js';
import { FLAG_SETTINGS, rejectLimit, SETTINGS } from '../protocol/settings.js';
import { clip } from '../protocol/text.js';

/** In a workflow, a step of its own is the judge and passes `decision`, and each job does one chain. */
const CLI_ONLY = ['judge', 'workers', 'once', 'watch'];

/** Every input with its description. `action.yml` is generated from here. */
export const INPUTS = new Map<string, string>([
  ['command', `One of ${[...COMMANDS.keys()].map((name) => `\`${name}\``).join(', ')}.`],
  ['token', "A token for the backlog's repository."],
  [
    'delivery-token',
    'A second token, which only pushes and opens pull requests, so that their checks start. It needs write access to contents and pull requests. If it is empty, `token` does that too.',
  ],
  [
    'repo',
    "The backlog's repository, as owner/name. The default is the workflow's own. `report` takes a list.",
  ],
  ['issue', "The target: an issue's number or URL."],
  ['key', 'The target: a name for work that has no issue yet.'],
  ['session', "The `session` output of the job that made the claim. The default is this job's own."],
  ...OPTION_NAMES.filter((name) => !CLI_ONLY.includes(name)).map(
    (name) => [name, OPTIONS[name].about] as const,
  ),
  ...FLAG_SETTINGS.map((name) => [name, SETTINGS[name].about] as const),
]);

/** A runner only warns of an unknown input, and a misspelt `milestone` would claim from the whole backlog. */
function rejectMisspelt(): void {
  for (const [variable, value] of Object.entries(process.env)) {
    const name = variable.slice('INPUT_'.length).toLowerCase();
    if (!variable.startsWith('INPUT_') || !value || INPUTS.has(name)) continue;
    rejectLimit(name);
    // Variables that merely start with INPUT_ may belong to other steps.
    const meant = [...INPUTS.keys()].find((known) => distance(name, known) <= (known.length > 5 ? 2 : 1));
    if (meant) throw new UsageError(`"${name}" is not an input. Did you mean ${meant}?`);
  }
}

export function readInputs(): Call {
  rejectMisspelt();
  const typed: Typed = Object.fromEntries([...INPUTS.keys()].map((name) => [name, getInput(name)]));
  const given = typed.command ? typed.command.toLowerCase() : 'next';
  const name = ALIASES.get(given) ?? given;
  const command = COMMANDS.get(name);
  if (!command) {
    throw new UsageError(
      `"${clip(given, 60)}" is not a command of the Action. Use one of ${[...COMMANDS.keys()].join(', ')}.`,
    );
  }
  // A step that has `outcome` but forgot `command: finish` must not claim a second issue.
  const targets = command.target === 'none' ? ['issue', 'key'].filter((input) => typed[input]) : [];
  const options = parseOptions(typed);
  const [stray] = [
    ...targets,
    ...OPTION_NAMES.filter((option) => option in options && !command.options.includes(option)),
  ];
  if (stray) {
    const fitting = [...COMMANDS].filter(([, { target, options: own }]) =>
      targets.includes(stray) ? target !== 'none' : own.some((option) => option === stray),
    );
    throw new UsageError(
      `The input ${stray} does not go with the command ${name}. Remove it, or set command to ${fitting.map(([other]) => other).join(' or ')}.`,
    );
  }
  return { name, command, typed };
}
