import { someOf } from '../../protocol/text.js';
import type { AgentReport, Outage } from '../../protocol/chain/agent-report.js';
import { addTokens } from '../../protocol/record/record.js';
import { SECOND } from '../../protocol/time.js';
import {
  type AgentEnd,
  endInError,
  errorTextOf,
  fieldsOf,
  isCount,
  type JsonObject,
  kindOfStatus,
  kindOfText,
  NEEDED_COMMANDS,
  type Preset,
  type Reader,
  type Said,
  sessionIdOf,
  sumOf,
  tokensOf,
  unlessGiven,
  type Wordings,
  wordsIn,
} from './preset.js';

/** From this version on, the cost of a resumed session includes its earlier runs. */
const CUMULATIVE_SINCE = '2.1.277';
/** Claude Code shows its own errors as assistant messages that name this as their model. */
const NO_MODEL = '<synthetic>';
/** A larger number is not a time in Unix seconds. */
const MAX_SECONDS = 1e10;

/** The values of an assistant message's `error` that mean an outage. */
const KIND_OF_ERROR = new Map<unknown, Outage['kind']>([
  ['rate_limit', 'limit'],
  ['overloaded', 'overload'],
  ['server_error', 'overload'],
  ['authentication_failed', 'credentials'],
  ['billing_error', 'balance'],
]);

/**
 * Older versions tell an outage only in the result's text, where the model's last words can also stand.
 * So a pattern matches a whole notice, or a text that starts with Claude Code's own "API Error".
 */
const WORDINGS: Wordings = [
  ['limit', /^Claude AI usage limit reached(\|\d+)?$/],
  ['limit', /^(You['’]ve hit your ([\w-]+ ){0,3}limit|You['’]re out of extra usage)( [·∙] .*)?$/],
  ['limit', /^(5-hour|Session|Weekly|(Opus|Sonnet) weekly) limit reached( [·∙] .*)?$/],
  ['limit', /^API Error: (Rate limit reached|400 .*You have reached your specified .*usage limits)/],
  ['balance', /^Credit balance (is )?too low( · .*)?$|^API Error: 400 .*Your credit balance is too low/],
  ['credentials', /^(Invalid API key|Not logged in|OAuth token revoked)( · .*)?$/],
  ['overload', /^(API Error: )?Repeated (529 Overloaded errors|server overload with \w+ model)/],
];
const STATUS_IN_TEXT = /^(?:Failed to authenticate\. )?API Error(?:: Request rejected \(|: | \()(\d{3})\b/;
const RESET_IN_TEXT = /^Claude AI usage limit reached\|(\d+)$/;

function timeOf(seconds: unknown): number | undefined {
  return isCount(seconds) && seconds < MAX_SECONDS ? seconds * SECOND : undefined;
}

function isBeforeCumulativeCost(version: unknown): boolean {
  if (typeof version !== 'string' || !/^\d+\.\d+\.\d+/.test(version)) return false;
  return version.localeCompare(CUMULATIVE_SINCE, 'en', { numeric: true }) < 0;
}

/** Claude counts the tokens of its cache apart from `input_tokens`, and the other agents count them within. */
function tokensWithCache(usage: JsonObject): AgentReport['tokens'] {
  const tokens = tokensOf(usage);
  const cached = sumOf([usage.cache_creation_input_tokens, usage.cache_read_input_tokens]);
  return tokens && { ...tokens, input: tokens.input + cached };
}

/** Reads what the `claude` CLI and claude-code-action write: a conversation, or its result alone. */
class ClaudeReader implements Reader {
  private readonly found: AgentReport = {};
  private end: AgentEnd = {};
  private conversation = false;
  private oldCosts = false;
  private turns: number | undefined;
  /** What the main conversation's latest assistant message was: an error of Claude Code's, or the model's words. */
  private latest: { error?: Outage['kind']; modelText?: string } = {};
  /** When the limit lifts that refused the latest request. */
  private resetAt: number | undefined;
  private words = '';
  /** With a model that has no auto mode, it falls back to this mode in silence, and refuses whatever needs approval. */
  private isManual = false;
  private refused: string[] = [];

  isOpening({ type, subtype }: JsonObject): boolean {
    return type === 'system' && subtype === 'init';
  }

  recognizes(message: JsonObject): boolean {
    const { type } = message;
    if (type === 'result') return 'subtype' in message || 'is_error' in message;
    return type === 'assistant' || type === 'rate_limit_event';
  }

  add(message: JsonObject): void {
    if (this.isOpening(message)) {
      this.conversation = true;
      this.isManual = message.permissionMode === 'default';
      this.oldCosts = isBeforeCumulativeCost(message.claude_code_version);
      this.found.agentSessionId = sessionIdOf(message.session_id) ?? this.found.agentSessionId;
    } else if (message.type === 'rate_limit_event') {
      const { status, resetsAt } = fieldsOf(message.rate_limit_info);
      this.resetAt = status === 'rejected' ? timeOf(resetsAt) : undefined;
    } else if (message.type === 'assistant') this.addAssistant(message);
    else if (message.type === 'result') this.addResult(message);
  }

  report(whole: boolean): AgentReport {
    const { found, conversation, turns } = this;
    // A result alone shows no calls, but only a tool call leads to a second turn.
    const inferred = conversation ? false : turns === undefined ? undefined : turns > 1;
    return {
      ...found,
      ...this.end,
      usedTools: found.usedTools ?? (whole ? inferred : undefined),
      costIsOfRun: this.oldCosts && found.costUsd !== undefined ? true : undefined,
    };
  }

  said(): Said {
    const { words, refused } = this;
    const isUnchecked = this.end.outage?.kind === 'safeguard';
    if (!isUnchecked && !(this.isManual && refused.length > 0)) return { words };
    const cause = isUnchecked
      ? "Claude Code's auto mode got no verdict, as behind some gateways"
      : "Claude Code's auto mode was not on offer, as with older models";
    return {
      words,
      hindrance: `${cause}, so it was refused ${someOf(refused) || 'some commands'}. Change that, or allow them with --allowedTools in agent-args.`,
    };
  }

  private addAssistant({ message, error, parent_tool_use_id: parent }: JsonObject): void {
    const { content, model } = fieldsOf(message);
    const blocks = Array.isArray(content) ? content.map(fieldsOf) : [];
    this.conversation = true;
    if (blocks.some(({ type }) => type === 'tool_use')) this.found.usedTools = true;
    // A subagent's error goes back to the main conversation as a tool's output, and does not end the run.
    if (typeof parent === 'string') return;
    if (!error && typeof model === 'string' && model !== NO_MODEL) {
      const text = blocks.findLast(({ type }) => type === 'text')?.text;
      this.latest = { modelText: errorTextOf(text) };
      this.words = wordsIn(text) || this.words;
      // The model has answered, so any earlier limit is behind the run.
      this.resetAt = undefined;
    } else this.latest = { error: KIND_OF_ERROR.get(error) };
  }

  private addResult(result: JsonObject): void {
    const { found } = this;
    const { total_cost_usd: cost, num_turns: turns, permission_denials: denials } = result;
    this.end = this.endOf(result);
    this.latest = {};
    if (this.end.outcome === 'success') this.words = wordsIn(result.result) || this.words;
    this.refused = (Array.isArray(denials) ? denials.map(fieldsOf) : []).map(
      ({ tool_name: tool, tool_input: input }) => errorTextOf(fieldsOf(input).command ?? tool),
    );
    found.agentSessionId = sessionIdOf(result.session_id) ?? found.agentSessionId;
    // A run has a further result for each background task that it waits for. Its cost is a running total, and its tokens are not.
    found.tokens = addTokens(found.tokens, tokensWithCache(fieldsOf(result.usage)));
    if (typeof cost === 'number' && cost >= 0 && cost < 1e9) found.costUsd = cost;
    if (typeof turns === 'number') this.turns = turns;
  }

  private endOf({
    subtype,
    is_error: isError,
    api_error_status: status,
    result,
    errors,
  }: JsonObject): AgentEnd {
    const name = typeof subtype === 'string' ? subtype : '';
    if (name === 'error_max_turns') return { outcome: 'max-turns' };
    // The run reached another limit that its own caller set, such as a budget.
    if (name.startsWith('error_max_')) return { outcome: 'failure' };
    if (isError !== true && !name.startsWith('error'))
      return name === 'success' && !isError ? { outcome: 'success' } : {};

    if (Array.isArray(errors) && errors.some((error) => errorTextOf(error).endsWith('[auto_mode_unchecked]')))
      return endInError('safeguard');

    const text = errorTextOf(result);
    const notice = text === this.latest.modelText ? '' : text;
    const kind =
      this.latest.error ??
      kindOfText(notice, WORDINGS) ??
      kindOfStatus(status ?? STATUS_IN_TEXT.exec(notice)?.[1]);
    return endInError(kind, this.resetAt ?? timeOf(Number(RESET_IN_TEXT.exec(notice)?.[1])));
  }
}

/** In auto mode a second model checks each action. What is allowed by name also works where that check is not on offer. */
export const claude: Preset = {
  title: 'Claude Code',
  package: { name: '@anthropic-ai/claude-code', version: '2.1.358', needsScripts: true },
  secrets: ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN'],
  sandboxed: false,
  stopSignal: 'SIGINT',
  mcp: { file: '.mcp.json', withholdsVariables: false, consent: 'approve the server' },
  settings: ['.claude', '.mcp.json'],
  instructions: ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'],
  project: {
    files: ['.claude/settings.json', '.mcp.json'],
    args: (copyOf) => [
      ...['--setting-sources=user', '--strict-mcp-config'],
      ...Object.entries({
        settings: copyOf('.claude/settings.json'),
        'mcp-config': copyOf('.mcp.json'),
        // Without the project's settings, it does not read these either.
        'append-system-prompt-file': copyOf('CLAUDE.md') ?? copyOf('AGENTS.md'),
      }).flatMap(([flag, path]) => (path ? `--${flag}=${path}` : [])),
    ],
  },
  isResult: ({ type }) => type === 'result',
  hasOwnMode: (argv) => argv.includes('auto'),
  resumeByHand: 'claude --resume',
  reader: () => new ClaudeReader(),
  argv: ({ resume, budget, extra }) => [
    ...['claude', '-p', '--output-format', 'stream-json', '--verbose'],
    ...unlessGiven(
      extra,
      ['--permission-mode', '--dangerously-skip-permissions'],
      ['--permission-mode', 'auto'],
    ),
    `--allowedTools=${['Edit(./**)', ...NEEDED_COMMANDS.map((command) => `Bash(${command} *)`)].join()}`,
    ...(resume ? ['--resume', resume] : []),
    ...extra,
    // The last value wins, so the user's own cap stands only where it is the lower. It counts this run alone.
    ...(budget && !(ownBudget(extra) < Number(budget)) ? ['--max-budget-usd', budget] : []),
  ],
  activity({ type, message, result }) {
    const { content } = fieldsOf(message);
    if (type !== 'assistant' || !Array.isArray(content)) return result;
    const { text, name, input } = fieldsOf(content.at(-1));
    return text ?? fieldsOf(input).command ?? name;
  },
};

function ownBudget(extra: string[]): number {
  return Number(/(?:^| )--max-budget-usd[ =](\S+)/.exec(extra.join(' '))?.[1]);
}
