import type { Command } from '../commands/command.js';
import type { Typed } from '../commands/options.js';
import { eitherOf } from '../protocol/text.js';
import { AGENT_NAMES } from '../runner/agents/registry.js';
import type { Terminal } from './terminal.js';

/** A command that must start with no repository and no token, and that writes its own output. */
export interface Standalone extends Omit<Command, 'perform'> {
  /** All its flags, in place of those that commands share. */
  flags?: [name: string, flag: string, about: string][];
  /** Gives the exit code. */
  start(typed: Typed, terminal: Terminal): Promise<number>;
}

export const initCommand: Standalone = {
  about: 'Write the workflows and settings with which an agent works on this repository.',
  task: 'setUp',
  target: 'none',
  options: [],
  flags: [
    ['agent', '--agent <A>', `The agent: ${eitherOf(AGENT_NAMES)}. The default is claude.`],
    ['uses', '--uses <OWNER/REPO@REF>', 'The published Action. The default is a copy in this repository.'],
    ['mcp', '--mcp', 'Also register the MCP server for the agent, and add a few lines to AGENTS.md.'],
    ['mcp', '--no-mcp', 'Do not offer that.'],
    ['dry-run', '--dry-run', 'Say what would happen, and write nothing.'],
    ['json', '--json', 'Print the result as JSON.'],
  ],
  start: async (typed, terminal) => (await import('./init.js')).init(typed, terminal),
};

export const mcpCommand: Standalone = {
  about: 'Serve claims as tools to an agent that you work with, by MCP on stdio.',
  task: 'work',
  target: 'none',
  options: [],
  start: async (typed, terminal) => (await import('./mcp.js')).serveMcp(typed, terminal),
};
