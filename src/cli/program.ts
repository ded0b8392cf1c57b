import { Command as Parser, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { type Call, type Command, type Invocation, TASKS } from '../commands/command.js';
import { ALIASES, COMMANDS } from '../commands/index.js';
import { OPTIONS, type Typed } from '../commands/options.js';
import { workCommand } from '../commands/work/command.js';
import type { WorkEntry } from '../commands/work/job.js';
import { UsageError } from '../protocol/errors.js';
import { FLAG_SETTINGS, rejectLimit, SETTINGS, SETTINGS_PATH } from '../protocol/settings.js';
import { eitherOf, plain } from '../protocol/text.js';
import { AGENT_NAMES } from '../runner/agents/registry.js';
import { serveMcp } from './mcp.js';
import { runCommand } from './run.js';
import { Terminal } from './terminal.js';

/** A command that must start with no repository and no token, and that writes its own output. */
export interface Standalone extends Omit<Command, 'perform'> {
  /** All its flags, in place of those that commands share. */
  flags?: [name: string, flag: string, about: string][];
  /** Gives the exit code. */
  start(typed: Typed, terminal: Terminal): Promise<number>;
}

const initCommand: Standalone = {
  about: 'Write the workflows and settings with which an agent works on this repository.',
  task: 'setUp',
  target: 'none',
  options: [],
  flags: [
    ['agent', '--agent <A>', `The agent: ${eitherOf(AGENT_NAMES)}. The default is claude.`],
    ['uses', '--uses <OWNER/REPO@REF>', 'The published Action. The default is a copy in this repository.'],
    ['mcp', '--mcp', 'Also register the MCP server for the agent, and add a few lines to its instructions.'],
    ['mcp', '--no-mcp', 'Do not offer that.'],
    ['dry-run', '--dry-run', 'Say what would happen, and write nothing.'],
    ['json', '--json', 'Print the result as JSON.'],
  ],
  start: async (typed, terminal) => (await import('./init.js')).init(typed, terminal),
};

const mcpCommand: Standalone = {
  about: 'Serve claims as tools to an agent that you work with, by MCP on stdio.',
  task: 'work',
  target: 'none',
  options: [],
  start: serveMcp,
};

const EXIT_CODES =
  'Exit codes: 0 done; 1 error or unknown; 2 usage; 3 nothing to work on; 4 held by another, no longer yours, or stopped by a limit.';

/** An unset shell variable in one of these must not widen a command to other claims or issues. */
const NARROWING = ['issue', 'key', 'session', 'repo', 'milestone', 'labels'];

/** A list adds up when its flag is repeated. Any other flag would lose a value. */
function merged(name: string, value: string, earlier: string | undefined, isList = false): string {
  if (earlier === undefined || earlier === value) return value;
  if (isList || name.endsWith('labels')) return `${earlier}\n${value}`;
  throw new UsageError(`The ${name} is given twice. Give it once.`);
}

/** Whether the result is wanted as JSON, which must be known even when the arguments do not parse. */
export function wantsJson(argv: string[]): boolean {
  return splitAtDashes(argv)[0].includes('--json');
}

/** Declares a command's flags. The function given back reads them under the names that the Action's inputs have. */
function declareFlags(parser: Parser, command: Command | Standalone): () => Typed {
  const { options, target } = command;
  const severalRepos = 'perform' in command && command.severalRepos;
  const declared: [name: string, option: Option][] = [];
  const add = (name: string, flags: string, about: string, group = 'Options:') => {
    const option = new Option(flags, about.replaceAll('`', '')).helpGroup(group);
    const isList = name === 'repo' && severalRepos;
    if (option.required) option.argParser((value, earlier?: string) => merged(name, value, earlier, isList));
    declared.push([name, option]);
    parser.addOption(option);
  };
  const read = () => {
    const values = parser.opts<Partial<Record<string, string | true>>>();
    return Object.fromEntries(
      declared.map(([name, option]) => [name, values[option.attributeName()]?.toString()]),
    );
  };
  if ('flags' in command && command.flags) {
    for (const flag of command.flags) add(...flag);
    return read;
  }
  if (target !== 'none') {
    add('issue', '--id <NUMBER>', 'The issue, in place of TARGET.');
    add('key', '--key <NAME>', 'Work that has no issue yet, in place of TARGET.');
  }
  for (const name of options) {
    const { value, about } = OPTIONS[name];
    if (name !== 'labels') add(name, `--${name}${value ? ` <${value}>` : ''}`, about);
    else add(name, '--label, --labels <L>', `${about} May be repeated.`);
  }
  add('session', '--session <ID>', 'The chain of work that is calling. The default is CLAIM_SESSION.');
  add(
    'repo',
    '--repo <OWNER/NAME>',
    `The default is GITHUB_REPOSITORY, else the git remote.${severalRepos ? ' May be repeated.' : ''}`,
  );
  if ('perform' in command) add('json', '--json', 'Print the result as JSON.');
  for (const name of FLAG_SETTINGS) {
    // `--label` always selects issues, so the setting of that name has a flag of another.
    const flag = name === 'label' ? '--claim-label' : `--${name}`;
    add(name, `${flag} <VALUE>`, SETTINGS[name].about, `Settings, which override ${SETTINGS_PATH}:`);
  }
  return read;
}

/** Everything after the first `--` is the command for `run` or `work`, flags and all. */
function splitAtDashes(argv: string[]): [own: string[], rest: string[]] {
  const at = argv[0] === 'run' || argv[0] === 'work' ? argv.indexOf('--') : -1;
  return at < 0 ? [argv, []] : [argv.slice(0, at), argv.slice(at + 1)];
}

/** Catches two slips before the parser does, which would quote the token, and would not say what `--label` is for. */
function rejectMisplaced([name = '', ...words]: string[]): void {
  const has = (flag: RegExp) => [name, ...words].some((word) => flag.test(word));
  if (has(/^--?(?:gh-|github-)?(?:token|password)(?:=|$)/i)) {
    throw new UsageError(
      'The token is not a flag, since other users can read a command line. Set GITHUB_TOKEN or GH_TOKEN.',
    );
  }
  for (const word of words) rejectLimit(/^--([\w-]+)/.exec(word)?.[1] ?? '');
  if (
    has(/^--labels?(?:=|$)/) &&
    COMMANDS.get(ALIASES.get(name) ?? name)?.options.includes('labels') === false
  ) {
    throw new UsageError(
      `--label selects issues, which ${name} does not do. To name the label that marks a claim, use --claim-label.`,
    );
  }
}

/** The parser quotes an unknown flag whole, and its value may be a secret. */
export function withoutValues(message: string): string {
  return message.replace(/(unknown option '-[^'=]*=).*'/s, "$1...'");
}

function cliWorkCommand(argv: string[]): Command {
  const entry = ({ log }: Invocation): WorkEntry => ({
    argv,
    live: log instanceof Terminal && process.stderr.isTTY ? (lines) => log.live(lines) : undefined,
  });
  return workCommand(entry, ['count', 'workers', 'once', 'watch', 'judge']);
}

/** The CLI's commands. `argv` is the command that `run` or `work` is to start. */
export function cliCommands(argv: string[]): Map<string, Command | Standalone> {
  const own = { work: cliWorkCommand(argv), run: runCommand(argv), mcp: mcpCommand };
  return new Map<string, Command | Standalone>([['init', initCommand], ...COMMANDS, ...Object.entries(own)]);
}

/** Throws commander's own error after it has printed help, the version or a usage message. */
export function parseArguments(argv: string[]): Call<Command | Standalone> {
  const [own, rest] = splitAtDashes(argv);
  if (own[0] === 'run' && !rest[0] && !own.some((word) => word === '--help' || word === '-h')) {
    throw new UsageError('run needs a command after --, as in: issue-claims run -- ./agent.sh');
  }
  rejectMisplaced(own);
  const program = new Parser('issue-claims')
    .description('Lets many coding agents share one GitHub backlog.')
    .version(manifest.version)
    .commandsGroup('Help:')
    .helpCommand(true)
    .addHelpText('afterAll', `\n${EXIT_CODES}`)
    .showHelpAfterError('Flags go after the command. Run with --help to list them.')
    .configureOutput({ outputError: (message, write) => write(`${plain(withoutValues(message)).trim()}\n`) })
    .exitOverride();
  let call: Call<Command | Standalone> | undefined;

  const all = [...cliCommands(rest)];
  for (const [name, command] of Object.keys(TASKS).flatMap((task) =>
    all.filter(([, one]) => one.task === task),
  )) {
    const parser = program
      .command(name)
      .description(command.about.replaceAll('`', ''))
      .helpGroup(TASKS[command.task]);
    for (const [alias, of] of ALIASES) if (of === name) parser.alias(alias);
    if (command.target !== 'none') parser.argument('[TARGET]', "An issue's number or URL.");
    if (name === 'run') parser.usage('[TARGET] [options] -- COMMAND [ARGUMENTS...]');
    if (name === 'work') parser.usage('[TARGET] [options] (--agent A | -- COMMAND [ARGUMENTS...])');
    // Start-up is quicker with flags declared only for the command in use.
    if (![name, ...parser.aliases()].some((word) => own.includes(word))) continue;
    const flags = declareFlags(parser, command);
    parser.action(() => {
      const typed = flags();
      const [target] = parser.args;
      if (target !== undefined) typed.issue = merged('issue', target, typed.issue);
      const empty = NARROWING.find((flag) => typed[flag]?.trim() === '');
      if (empty) throw new UsageError(`The value for ${empty} is empty. Give one, or leave it out.`);
      call = { name, command, typed };
    });
  }
  program.parse(own, { from: 'user' });
  if (!call) throw new UsageError('Name a command. Run with --help to list them.');
  return call;
}
