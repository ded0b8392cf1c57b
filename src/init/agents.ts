import type { PRESETS } from '../runner/agents/presets.js';

/** What `init` must know of an agent to install it on a runner, and to register the MCP server with it. */
export interface AgentSetup {
  title: string;
  /** The version is the one that the tests run, so that a new release cannot change a workflow under its owner. */
  package: { name: string; version: string; needsScripts?: boolean };
  /** The variables through which it signs in, any one of which will do. Each comes from the secret of its name. */
  secrets: string[];
  /** Its sandbox makes user namespaces, which Ubuntu forbids by default. */
  sandboxed?: boolean;
  /** The project's file of MCP servers. */
  mcpFile: string;
  /** What the agent asks of a person before it uses that file. */
  consent: string;
}

export const AGENTS = {
  claude: {
    title: 'Claude Code',
    package: { name: '@anthropic-ai/claude-code', version: '2.1.358', needsScripts: true },
    secrets: ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN'],
    mcpFile: '.mcp.json',
    consent: 'approve the server',
  },
  codex: {
    title: 'Codex',
    package: { name: '@openai/codex', version: '0.177.4' },
    secrets: ['CODEX_API_KEY'],
    sandboxed: true,
    mcpFile: '.codex/config.toml',
    consent: 'trust the project',
  },
  gemini: {
    title: 'Gemini',
    package: { name: '@google/gemini-cli', version: '0.72.0' },
    secrets: ['GEMINI_API_KEY'],
    mcpFile: '.gemini/settings.json',
    consent: 'trust the folder',
  },
} satisfies Record<keyof typeof PRESETS, AgentSetup>;

export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];
