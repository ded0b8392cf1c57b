import type { AgentReport } from '../../protocol/chain/agent-report.js';
import {
  type AgentEnd,
  endInError,
  errorTextOf,
  fieldsOf,
  type JsonObject,
  kindOfStatus,
  kindOfText,
  type Preset,
  type Reader,
  type Said,
  sessionIdOf,
  tokensOf,
  unlessGiven,
  type Wordings,
  wordsIn,
} from './preset.js';

const EVENT = /^(turn\.(started|completed|failed)|item\.(started|updated|completed))$/;
const TOOL_ITEMS = new Set<unknown>(['command_execution', 'file_change', 'mcp_tool_call', 'web_search']);

/**
 * Codex tells an outage only in its error's text; see codex-rs/protocol/src/error.rs in openai/codex.
 * Each pattern matches the start, because a provider's complaint about a request can quote that request.
 */
const WORDINGS: Wordings = [
  ['limit', /^(You['’]ve hit your usage limit|You hit your spend cap)/],
  // A single request that exceeds the limit for a minute is refused for ever, so waiting does not help it.
  ['limit', /^rate limit (reached|exceeded)(?!: Request too large)/i],
  ['balance', /^(Quota exceeded\.|Your workspace is out of credits|To use Codex with your ChatGPT plan)/],
  ['overload', /^(Selected model is at capacity|We['’]re currently experiencing high demand)/],
  ['credentials', /^(Your access token could not be refreshed|Missing environment variable)/],
];
const STATUS_IN_TEXT = /^(?:unexpected status|exceeded retry limit, last status:) (\d{3})\b/;
/** These say at which step Codex met the error that follows them. */
const STEP_PREFIXES = /^((Error running remote compact task|stream disconnected before completion): )+/;

/** A limit's reset time is left out. Codex gives it in its own local time, and does not name the time zone. */
function endOfFailed(error: unknown): AgentEnd {
  const text = errorTextOf(fieldsOf(error).message).replace(STEP_PREFIXES, '');
  return endInError(kindOfText(text, WORDINGS) ?? kindOfStatus(STATUS_IN_TEXT.exec(text)?.[1]));
}

/** Reads what `codex exec --json` writes. A bare `error` event is passed over, since Codex may retry after it. */
class CodexReader implements Reader {
  private readonly found: AgentReport = {};
  private end: AgentEnd = {};
  private opened = false;
  private words = '';

  isOpening({ type }: JsonObject): boolean {
    return type === 'thread.started';
  }

  recognizes({ type }: JsonObject): boolean {
    return typeof type === 'string' && EVENT.test(type);
  }

  add(message: JsonObject): void {
    const { found } = this;
    const item = fieldsOf(message.item);
    if (this.isOpening(message)) {
      this.opened = true;
      this.end = {};
      found.agentSessionId = sessionIdOf(message.thread_id);
    } else if (message.type === 'turn.completed') {
      this.end = { outcome: 'success' };
      found.tokens = tokensOf(message.usage);
      found.tokensAreOfSession = found.tokens && true;
    } else if (message.type === 'turn.failed') this.end = endOfFailed(message.error);
    else if (TOOL_ITEMS.has(item.type)) found.usedTools = true;
    else if (item.type === 'agent_message') this.words = wordsIn(item.text);
  }

  said(): Said {
    return { words: this.words };
  }

  report(whole: boolean): AgentReport {
    const { found } = this;
    return {
      ...found,
      ...this.end,
      usedTools: found.usedTools ?? (whole && this.opened ? false : undefined),
    };
  }
}

const SANDBOX_FLAGS = [
  '-s',
  '--sandbox',
  '--approve-for-me',
  '--yolo',
  '--dangerously-bypass-approvals-and-sandbox',
];

/** Commands run in a sandbox that can write only the workspace, and a second model reviews each request to leave it. */
export const codex: Preset = {
  title: 'Codex',
  package: { name: '@openai/codex', version: '0.177.4', needsScripts: false },
  secrets: ['CODEX_API_KEY'],
  sandboxed: true,
  stopSignal: 'SIGTERM',
  mcp: { file: '.codex/config.toml', withholdsVariables: true, consent: 'trust the project' },
  settings: ['.codex'],
  instructions: ['AGENTS.md'],
  project: undefined,
  isResult: ({ type }) => type === 'turn.completed' || type === 'turn.failed',
  resumeByHand: 'codex resume',
  reader: () => new CodexReader(),
  argv: ({ resume, extra }) => [
    ...['codex', 'exec', '--json'],
    ...unlessGiven(extra, SANDBOX_FLAGS, ['--approve-for-me']),
    // A login shell can set PATH anew, as Debian's does, and would then not find `issue-claims`.
    ...['-c', 'allow_login_shell=false'],
    ...extra,
    ...(resume ? ['resume', resume] : []),
    '-',
  ],
  activity({ type, item, error }) {
    const { command, text } = fieldsOf(item);
    return type === 'item.started' ? command : (text ?? fieldsOf(error).message);
  },
};
