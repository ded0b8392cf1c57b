import { type AgentReport, isAgentSessionId, type Outage } from '../../protocol/chain/agent-report.js';
import { MAX_SUMMARY } from '../../protocol/chain/proposal.js';
import { clip } from '../../protocol/text.js';

/** What one start of an agent is asked for. Its prompt comes on stdin, so no text of an issue is ever an argument. */
export interface Start {
  /** The agent session to go on with. */
  resume?: string;
  /** The US dollars that this run may spend. */
  budget?: string;
  /** The user's own arguments. */
  extra: string[];
}

/** All that the product knows of one agent. A new one takes a file that exports this, and a line in `presets.ts`. */
export interface Preset {
  title: string;
  /** The version is the one that the tests run, so that a new release cannot change a workflow under its owner. */
  package: { name: string; version: string; needsScripts: boolean };
  /** The variables through which it signs in, any one of which will do. Each comes from the secret of its name. */
  secrets: string[];
  /** Its sandbox makes user namespaces, which Ubuntu forbids by default. */
  sandboxed: boolean;
  /** The signal after which it still reports its cost, if it ever does. */
  stopSignal: 'SIGINT' | 'SIGTERM';
  mcp: {
    /** The project's file of MCP servers, in JSON or TOML. */
    file: string;
    /** It passes a server only the variables that the file names. */
    withholdsVariables: boolean;
    /** What it asks of a person before it uses that file. */
    consent: string;
  };
  /** Where in a project it looks for its settings, and the files that it reads its instructions from, the first choice first. */
  settings: string[];
  instructions: string[];
  /** It is undefined for an agent that, as it is started here, takes no program or permission from a project's settings. */
  project:
    | {
        /** The files that name programs. */
        files: string[];
        /** The arguments under which it takes copies of those files, and none from its working directory. */
        args(copyOf: (path: string) => string | undefined): string[];
      }
    | undefined;
  /** The command that runs it unattended, with its own safeguards on. */
  argv(start: Start): string[];
  /** Whether a command line has the mode whose refusals its reader calls a hindrance. A user who has chosen another knows what that refuses. */
  hasOwnMode?(argv: string[]): boolean;
  /** What a message of the agent's says that it is doing, for a person who is watching. */
  activity(message: JsonObject): unknown;
  /** Whether a message is the one with which it ends a run. */
  isResult(message: JsonObject): boolean;
  /** The command with which a person goes on with one of its conversations, before the conversation's ID. */
  resumeByHand: string;
  reader(): Reader;
}

/** The commands that every agent needs: to commit, to resolve a conflict, to check, and to say how it ended. None reaches the remote. */
export const NEEDED_COMMANDS = [
  ...['status', 'diff', 'log', 'show', 'add', 'rm', 'mv', 'restore', 'commit', 'merge'].map(
    (name) => `git ${name}`,
  ),
  'check',
  'issue-claims ask',
  'issue-claims finish',
];

/** A preset's arguments, or none if the user has given one of the flags that decide the same thing. */
export function unlessGiven(extra: string[], flags: string[], args: string[]): string[] {
  return extra.some((word) => flags.includes(word.split('=')[0] ?? '')) ? [] : args;
}

/** A JSON object that may have any shape. */
export type JsonObject = Partial<Record<string, unknown>>;

/** What an agent has said, which only `work` reads, and no record holds. */
export interface Said {
  /** Its last message. */
  words: string;
  /** What kept it from using its tools, with the remedy. */
  hindrance?: string;
}

/** Reduces one agent's messages to counts and IDs, and to its last words. */
export interface Reader {
  /** Says whether this is the message with which the agent begins its stream. */
  isOpening(message: JsonObject): boolean;
  /** Says whether the message has a shape that tells this agent from the others. */
  recognizes(message: JsonObject): boolean;
  add(message: JsonObject): void;
  /** `whole` says that no message was lost, so that a tool call which was not seen was not made. */
  report(whole: boolean): AgentReport;
  said(): Said;
}

/** How a run ended. It is empty if the agent did not say, or said so in a shape that is not understood. */
export type AgentEnd = Pick<AgentReport, 'outcome' | 'outage'>;

/** The wordings by which one agent tells each kind of outage. The first match wins. */
export type Wordings = readonly (readonly [Outage['kind'], RegExp])[];

const MAX_ERROR_LENGTH = 4000;

export function fieldsOf(value: unknown): JsonObject {
  return typeof value === 'object' && value !== null ? value : {};
}

export function sessionIdOf(value: unknown): string | undefined {
  return typeof value === 'string' && isAgentSessionId(value) ? value : undefined;
}

/** The start of an error's text. It is cut short so that matching patterns against it takes little time. */
export function errorTextOf(value: unknown): string {
  return typeof value === 'string' ? value.slice(0, MAX_ERROR_LENGTH).trim() : '';
}

export function wordsIn(value: unknown): string {
  return typeof value === 'string' ? clip(value, MAX_SUMMARY) : '';
}

export function isCount(value: unknown): value is number {
  return typeof value === 'number' && Number.isSafeInteger(value) && value >= 0;
}

/** Adds up the values that are counts, and passes over the rest. */
export function sumOf(values: unknown[]): number {
  return values.filter(isCount).reduce((sum, count) => sum + count, 0);
}

/** All three agents name their totals `input_tokens` and `output_tokens`. */
export function tokensOf(usage: unknown): AgentReport['tokens'] {
  const { input_tokens: input, output_tokens: output } = fieldsOf(usage);
  return isCount(input) && isCount(output) ? { input, output } : undefined;
}

/** The outage that a provider's HTTP status means. Other statuses, such as 400 and 413, blame the request. */
export function kindOfStatus(status: unknown): Outage['kind'] | undefined {
  const code = Number(typeof status === 'string' || typeof status === 'number' ? status : undefined);
  if (code === 401 || code === 403) return 'credentials';
  if (code === 402) return 'balance';
  if (code === 429) return 'limit';
  return code >= 500 && code < 600 ? 'overload' : undefined;
}

export function kindOfText(text: string, wordings: Wordings): Outage['kind'] | undefined {
  return wordings.find(([, pattern]) => pattern.test(text))?.[0];
}

/** A run that ended in an error is an outage if the error is of such a kind, and otherwise a failure. */
export function endInError(kind: Outage['kind'] | undefined, resetAt?: number): AgentEnd {
  if (!kind) return { outcome: 'failure' };
  return { outcome: 'outage', outage: kind === 'limit' && resetAt ? { kind, resetAt } : { kind } };
}
