import type { JsonObject, Reader } from './reader.js';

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
  mcp: {
    /** The project's file of MCP servers, in JSON or TOML. */
    file: string;
    /** It passes a server only the variables that the file names. */
    withholdsVariables: boolean;
    /** What it asks of a person before it uses that file. */
    consent: string;
  };
  /** The command that runs it unattended, with its own safeguards on. */
  argv(start: Start): string[];
  /** What a message of the agent's says that it is doing, for a person who is watching. */
  activity(message: JsonObject): unknown;
  reader(): Reader;
}

/** The commands that every agent needs: to commit, to resolve a conflict, and to ask. None reaches the remote. */
export const NEEDED_COMMANDS = [
  ...['status', 'diff', 'log', 'show', 'add', 'rm', 'mv', 'restore', 'commit', 'merge'].map(
    (name) => `git ${name}`,
  ),
  'issue-claims ask',
];

/** A preset's arguments, or none if the user has given one of the flags that decide the same thing. */
export function unlessGiven(extra: string[], flags: string[], args: string[]): string[] {
  return extra.some((word) => flags.includes(word.split('=')[0] ?? '')) ? [] : args;
}
