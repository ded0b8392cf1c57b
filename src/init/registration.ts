import { PROXY_VARIABLES } from '../github/proxy.js';
import { type AgentName, PRESETS } from '../runner/agents/registry.js';
import { type Change, isTable, jsonLike, normalised, type Project, writing } from './project.js';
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
env_vars = [${[...VARIABLES, ...LOGIN_VARIABLES, ...PROXY_VARIABLES, 'NODE_EXTRA_CA_CERTS'].map((name) => `"${name}"`).join(', ')}]
# codex exec refuses every tool that needs approval. These act only on the agent's own claims.
default_tools_approval_mode = "approve"
tool_timeout_sec = 300
`;

const withEndingsOf = (before: string, text: string) =>
  before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;

/** Adds a block to the end of a person's file, and changes no byte that is there. */
function appended(project: Project, path: string, block: string): Change {
  const before = project.text(path);
  const gap = !before?.trim() ? '' : before.endsWith('\n') ? '\n' : '\n\n';
  return writing(path, before, (before ?? '') + withEndingsOf(before ?? '', gap + block));
}

/** JSON without its white space. */
const bare = (json: string) => json.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1');

function inJson(project: Project, path: string, server: object): Change {
  const before = project.text(path);
  const isNew = !before?.trim();
  const settings = isNew ? {} : project.json(path);
  const servers = settings && (settings.mcpServers ?? {});
  if (isTable(servers) ? NAME in servers : before?.includes(`"${NAME}"`))
    return { path, action: 'unchanged' };
  const keep = (why: string): Change => ({
    path,
    action: 'keep',
    note: `${why}. Add this to its mcpServers: "${NAME}": ${JSON.stringify(server)}`,
  });
  if (!settings || !isTable(servers)) return keep('It has comments or is not valid');
  if (before && !isNew && bare(before) !== JSON.stringify(settings))
    return keep('It has a number, an escape or a repeated key that would not be written back as it is');
  const text = jsonLike(before, { ...settings, mcpServers: { ...servers, [NAME]: server } });
  return writing(path, before, withEndingsOf(before ?? '', text));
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

/** Adds the lines to the file that the agent reads. A new one is its last choice, which hides no other. */
export function agentsLines(project: Project, agent: AgentName): Change {
  const { instructions } = PRESETS[agent];
  const path = instructions.find((one) => project.has(one)) ?? instructions.at(-1) ?? '';
  const text = project.text(path) ?? '';
  if (text.includes(MARK) || text.includes(`MCP server \`${NAME}\``)) return { path, action: 'unchanged' };
  return appended(project, path, `${MARK}\n\n${AGENTS_LINES}`);
}
