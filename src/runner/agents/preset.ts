import type { Fields } from './reader.js';

/** What one start of an agent is asked for. Its prompt comes on stdin, so no text of an issue is ever an argument. */
export interface Start {
  /** The agent session to go on with. */
  resume?: string;
  /** The US dollars that this run may spend. */
  budget?: string;
  /** The user's own arguments. */
  extra: string[];
}

/** How to run one agent unattended, with its own safeguards on. */
export interface Preset {
  argv(start: Start): string[];
  /** What a message of the agent's says that it is doing, for a person who is watching. */
  activity(message: Fields): unknown;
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
