import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, resolve } from 'node:path';
import { split } from 'shlex';
import { messageOf, UsageError } from '../../protocol/errors.js';
import { utf8 } from '../../files.js';
import { clip } from '../../protocol/text.js';
import { PRESETS } from '../../runner/agents/registry.js';
import { stateFolder } from '../../runner/git/own-directory.js';
import type { GitWorkingCopy } from '../../runner/git/working-copy.js';
import { type Environment, forAgents } from '../../runner/secrets.js';
import type { Job } from '../../runner/work/stage.js';
import { WorkFolder } from '../../runner/work/work-folder.js';
import type { Invocation } from '../command.js';
import { claimVariables } from '../render/claim.js';

const MAX_PROMPT_BYTES = 2 ** 20;

/** How `work` was started, which is all that tells the CLI's from the Action's. */
export interface WorkEntry {
  /** The words after `--`. */
  argv: string[];
  /** The Action does one chain, and hands a continuation to a successor run. */
  isAction?: boolean;
  /** Shows a line for each worker, in place of the last ones. It is absent where nobody is watching. */
  live?: (lines: string[]) => void;
}

function instructionsIn(path: string): string {
  let text: string | undefined;
  try {
    if (statSync(path).size <= MAX_PROMPT_BYTES) text = utf8(readFileSync(path));
  } catch (error) {
    throw new UsageError(
      `The prompt-file cannot be read (${messageOf(error)}). Check its path, and its encoding.`,
    );
  }
  const instructions = text?.replaceAll('\r\n', '\n').trim();
  if (instructions) return instructions;
  throw new UsageError(`The prompt-file ${path} must hold the agent's instructions, in at most 1 MiB.`);
}

function wordsOf(args = ''): string[] {
  try {
    return split(args.replaceAll('\r\n', '\n'));
  } catch (error) {
    throw new UsageError(`agent-args cannot be split into words (${messageOf(error)}). Quote as in a shell.`);
  }
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Finds a program before anything is claimed for it. A path counts from where the user is, and not from a workspace. */
function located(program: string, { PATH = '' }: Environment): string {
  const isPath = basename(program) !== program;
  const places = isPath
    ? [resolve(program)]
    : PATH.split(delimiter).map((folder) => resolve(folder, program));
  if (!places.some(isProgram)) {
    const remedy = isPath
      ? 'Check its path, and that it is executable'
      : 'Install it, or add its folder to PATH';
    throw new UsageError(`The program "${clip(program, 80)}" was not found. ${remedy}.`);
  }
  return isPath ? resolve(program) : program;
}

/** Turns the options of `work` into what its chains are given, and opens the clone. All that is wrong is found before any claim. */
export async function jobOf(
  invocation: Invocation,
  { argv, isAction = false }: WorkEntry,
): Promise<{ job: Job; copy: GitWorkingCopy }> {
  const { options, env, identity } = invocation;
  const { agent, 'agent-command': script, 'prompt-file': promptFile } = options;
  const [program = '', ...args] = script === undefined ? argv : ['sh', '-ec', script];
  const path = located(agent ?? program, env);
  const instructions = promptFile === undefined ? undefined : instructionsIn(promptFile);
  const words = agent ? wordsOf(options['agent-args']) : [path, ...args];

  // This throws, with the remedy, unless the working directory is in a clone of the repository.
  const copy = await invocation.workingCopy();
  const { clone } = copy;
  const token = invocation.token();
  const job: Job = {
    local: {
      folder: new WorkFolder(stateFolder(clone, invocation.connect().repo, env)),
      runnerTemp: isAction ? (env.RUNNER_TEMP ?? tmpdir()) : undefined,
      open: (log) => invocation.workingCopy(clone.top, log),
    },
    preset: agent && PRESETS[agent],
    argv: words,
    instructions,
    judge: options.judge,
    env: {
      ...forAgents(env, token, invocation.deliveryToken),
      ...(options['pass-token'] && { GITHUB_TOKEN: token, GH_TOKEN: token }),
    },
    variables: claimVariables,
    handsOff: isAction,
    echo: identity.run !== undefined,
  };
  return { job, copy };
}
