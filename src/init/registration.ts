import { type AgentName, PRESETS } from '../runner/agents/registry.js';
import { type Change, normalised, type Project, writing } from './project.js';
import { AGENTS_LINES } from './templates.js';

const NAME = 'issue-claims';
const SERVER = { command: 'issue-claims', args: ['mcp'] };

/** Codex passes a server only the variables that are named for it, and Gemini withholds those that look secret. */
const VARIABLES = [
  ...['GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_REPOSITORY'],
  ...['GITHUB_API_URL', 'GITHUB_GRAPHQL_URL', 'GITHUB_SERVER_URL'],
  // These say that the agent has been given a claim already.
  ...[
    'CLAIM_SESSION',
    'CLAIM_ISSUE',
    'CLAIM_KEY',
    'CLAIM_ASK_FILE',
    'CLAIM_FINISH_FILE',
    'CLAIM_AGENT_SINCE',
  ],
  // With these, a claim that is made in Actions lives as long as its run.
  ...['GITHUB_RUN_ID', 'GITHUB_RUN_ATTEMPT', 'GITHUB_WORKFLOW_REF', 'GITHUB_EVENT_NAME'],
];
/** `gh auth token` needs these to find its settings and the keyring, and git to reach an SSH remote. */
const LOGIN_VARIABLES = ['GH_CONFIG_DIR', 'XDG_CONFIG_HOME', 'DBUS_SESSION_BUS_ADDRESS', 'SSH_AUTH_SOCK'];

const CODEX_TABLE = `[mcp_servers.${NAME}]
command = "${SERVER.command}"
args = ${JSON.stringify(SERVER.args)}
env_vars = [${[...VARIABLES, ...LOGIN_VARIABLES].map((name) => `"${name}"`).join(', ')}]
# codex exec refuses every tool that needs approval. These act only on the agent's own claims.
default_tools_approval_mode = "approve"
tool_timeout_sec = 300
`;

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const withEndingsOf = (before: string, text: string) =>
  before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;

/** Adds a block to the end of a person's file, and changes no byte that is there. */
function appended(project: Project, path: string, block: string): Change {
  const before = project.bytes(path);
  if (!before) return writing(path, undefined, block);
  const text = before.toString();
  const gap = text.trim() === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  const content = Buffer.concat([before, Buffer.from(withEndingsOf(text, gap + block))]);
  return { path, action: 'update', writes: [[path, content]] };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(normalised(text).trim() || '{}');
  } catch {
    return undefined;
  }
}

function inJson(project: Project, path: string, server: object): Change {
  const before = project.text(path);
  const settings = parsed(before ?? '');
  const servers = isTable(settings) ? (settings.mcpServers ?? {}) : undefined;
  if (isTable(servers) ? NAME in servers : before?.includes(`"${NAME}"`))
    return { path, action: 'unchanged' };
  if (!isTable(settings) || !isTable(servers)) {
    const note = `It has comments or is not valid. Add this to its mcpServers: "${NAME}": ${JSON.stringify(server)}`;
    return { path, action: 'keep', note };
  }
  const indent = /^[ \t]+(?=")/m.exec(before ?? '')?.[0] ?? 2;
  const text = JSON.stringify({ ...settings, mcpServers: { ...servers, [NAME]: server } }, undefined, indent);
  return writing(path, before, withEndingsOf(before ?? '', `${text}\n`));
}

function inToml(project: Project, path: string): Change {
  const text = normalised(project.text(path) ?? '').replace(/^\s*#.*/gm, '');
  if (/(?:^|[.{,])\s*["']?issue-claims["']?\s*[\].=]/m.test(text)) return { path, action: 'unchanged' };
  // TOML lets no later table add to one that is written inline.
  if (!/^\s*["']?mcp_servers["']?\s*=/m.test(text)) return appended(project, path, CODEX_TABLE);
  const note =
    'Its mcp_servers is an inline table. Give each server a [mcp_servers.NAME] table, and run init again.';
  return { path, action: 'keep', note };
}

/** Adds the server to the agent's settings for this project. An entry of its name is never changed. */
export function registration(project: Project, agent: AgentName): Change {
  const { file, withholdsVariables } = PRESETS[agent].mcp;
  if (file.endsWith('.toml')) return inToml(project, file);
  const env = Object.fromEntries(VARIABLES.map((name) => [name, `$${name}`]));
  return inJson(project, file, withholdsVariables ? { ...SERVER, env } : SERVER);
}

const MARK = '<!-- issue-claims -->';

export function agentsLines(project: Project): Change {
  const path = 'AGENTS.md';
  const text = project.text(path) ?? '';
  if (text.includes(MARK) || text.includes(`MCP server \`${NAME}\``)) return { path, action: 'unchanged' };
  return appended(project, path, `${MARK}\n\n${AGENTS_LINES}`);
}
