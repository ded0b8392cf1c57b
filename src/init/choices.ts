import { UsageError } from '../protocol/errors.js';
import { clip } from '../protocol/text.js';
import { AGENT_NAMES, type AgentName } from '../runner/agents/registry.js';
import { normalised, type Project } from './project.js';
import { registration } from './registration.js';
import { agentPath, HOUSEKEEPING_PATH } from './templates.js';

export interface Choices {
  agent: AgentName;
  /** The published Action. With none, the project gets a copy. */
  uses?: string;
  /** Whether to register the MCP server. */
  mcp: boolean;
}

const PUBLISHED = /^[a-z\d][\w-]*(?:\/[\w.-]+)+@\w[\w./-]*$/i;

export function parseAgent(text: string): AgentName {
  const typed = text
    .trim()
    .toLowerCase()
    .replace(/[ -](?:code|cli)$/, '');
  const agent = AGENT_NAMES.find((name) => name === typed);
  if (agent) return agent;
  throw new UsageError(`agent is "${clip(text, 80)}", but must be one of ${AGENT_NAMES.join(', ')}.`);
}

export function parseUses(text: string): string {
  const uses = text.trim();
  if (uses.length <= 300 && PUBLISHED.test(uses)) return uses;
  throw new UsageError(
    `uses is "${clip(text, 80)}", but must be OWNER/REPO@REF, such as acme/issue-claims@v1. Leave it out to copy the Action into this repository.`,
  );
}

/** What an earlier `init` chose, so that a repeat with no flags changes none of it. */
export function earlierChoices(project: Project): Partial<Choices> {
  const agent = AGENT_NAMES.find((name) => project.has(agentPath(name)));
  const housekeeping = normalised(project.text(HOUSEKEEPING_PATH) ?? '');
  const uses = /uses: (\S+).*\n\s+with:\n\s+command:/.exec(housekeeping)?.[1];
  return { agent, uses: uses && PUBLISHED.test(uses) ? uses : undefined };
}

export function isRegistered(project: Project, agent: AgentName): boolean {
  return registration(project, agent).action === 'unchanged';
}
