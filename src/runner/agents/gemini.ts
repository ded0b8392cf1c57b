import type { AgentReport } from '../../protocol/chain/agent-report.js';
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

const TURN_LIMIT_EXIT_CODE = 53;
/** Gemini can also meet its turn limit within a turn. It then warns in these words, and goes on to report a success. */
const TURN_LIMIT_WARNING = 'Maximum session turns exceeded';

/** Each pattern matches the start of the provider's message, because a complaint about a request can quote it. */
const WORDINGS: Wordings = [
  ['balance', /^Your prepayment credits are depleted/],
  ['overload', /^(The model is overloaded|This model is currently experiencing high demand)/],
  ['overload', /^(No capacity available|The service is currently unavailable)/],
  ['overload', /^(An internal error has occurred|Internal error encountered)/],
  ['credentials', /^(API key (not valid|expired)|Your API key was reported as leaked)/],
  ['credentials', /^Request had invalid authentication credentials/],
  ['limit', /^(You have exhausted your|You exceeded your current quota|Quota exceeded)/],
  ['limit', /^(Resource (has been )?exhausted|Your [\w ]+ has exceeded its [\w ]*spend(ing)? cap)/],
  // In a stream, Gemini adds this advice after any error whose status is 429.
  ['limit', /\]\n(Please wait and try again later\. To increase your limits|Possible quota limitations).*$/],
];
/** The provider's message can come wrapped in its JSON body, and that body in another as an escaped string. */
const WRAPPING = /^(\[API Error: )?(\{.*"message\\*": ?\\*")?/s;
const STATUS_IN_BODY = /^(?:\[API Error: )?\{.*?"code\\*": ?(\d{3})\b/s;

function endOfError({ type, code, message }: JsonObject): AgentEnd {
  if (type === 'FatalTurnLimitedError' || code === TURN_LIMIT_EXIT_CODE) return { outcome: 'max-turns' };
  if (type === 'FatalAuthenticationError') return endInError('credentials');
  const text = errorTextOf(message);
  // This error goes on to quote the tool's output.
  if (text.startsWith('Error executing tool')) return { outcome: 'failure' };
  return endInError(
    kindOfText(text.replace(WRAPPING, ''), WORDINGS) ??
      kindOfStatus(code) ??
      kindOfStatus(STATUS_IN_BODY.exec(text)?.[1]),
  );
}

/** `--output-format json` writes one object with no `type`, which holds a response, an error or both. */
function isSummary(message: JsonObject): boolean {
  if ('type' in message) return false;
  const { type, message: text } = fieldsOf(message.error);
  if (typeof type === 'string' && typeof text === 'string') return true;
  return typeof message.response === 'string' && ('stats' in message || 'session_id' in message);
}

function tokensOfModels(models: unknown): AgentReport['tokens'] {
  const counts = Object.values(fieldsOf(models)).map((model) => fieldsOf(fieldsOf(model).tokens));
  if (counts.length === 0) return undefined;
  return {
    input: sumOf(counts.map(({ prompt }) => prompt)),
    output: sumOf(counts.map(({ candidates }) => candidates)),
  };
}

/** Reads what `gemini` writes with `--output-format stream-json` or `--output-format json`. */
class GeminiReader implements Reader {
  private readonly found: AgentReport = {};
  private end: AgentEnd = {};
  private streaming = false;
  private outOfTurns = false;
  /** A message comes in pieces, and a tool call ends it. */
  private words = { text: '', isEnded: false };

  isOpening(message: JsonObject): boolean {
    return message.type === 'init' && 'session_id' in message;
  }

  recognizes(message: JsonObject): boolean {
    const { type } = message;
    if (type === 'result') return 'status' in message;
    return (type === 'tool_use' && 'tool_name' in message) || isSummary(message);
  }

  add(message: JsonObject): void {
    const { type } = message;
    if (this.isOpening(message)) {
      this.streaming = true;
      this.end = {};
      this.outOfTurns = false;
      this.found.agentSessionId = sessionIdOf(message.session_id);
    } else if (type === 'tool_use') this.found.usedTools = this.words.isEnded = true;
    else if (type === 'message' && message.role === 'assistant') this.addWords(wordsIn(message.content));
    else if (type === 'error') this.outOfTurns ||= message.message === TURN_LIMIT_WARNING;
    else if (type === 'result') this.addResult(message);
    else if (!this.streaming && isSummary(message)) this.addSummary(message);
  }

  report(whole: boolean): AgentReport {
    const { found } = this;
    const usedTools = found.usedTools ?? (whole && this.streaming ? false : undefined);
    return { ...found, ...this.end, usedTools };
  }

  said(): Said {
    return { words: this.words.text };
  }

  private addWords(piece: string): void {
    const { text, isEnded } = this.words;
    this.words = { text: wordsIn(isEnded ? piece : text + piece), isEnded: false };
  }

  private addResult({ status, error, stats }: JsonObject): void {
    if (status === 'error') this.end = endOfError(fieldsOf(error));
    else this.end = status === 'success' ? this.endWithoutError() : {};
    this.found.tokens = tokensOf(stats);
    this.addToolCalls(fieldsOf(stats).tool_calls);
  }

  private addSummary({ session_id: id, response, error, stats, warnings }: JsonObject): void {
    this.addWords(wordsIn(response));
    const { models, tools } = fieldsOf(stats);
    this.outOfTurns = Array.isArray(warnings) && warnings.includes(TURN_LIMIT_WARNING);
    this.end = error ? endOfError(fieldsOf(error)) : this.endWithoutError();
    this.found.agentSessionId = sessionIdOf(id);
    this.found.tokens = tokensOfModels(models);
    this.addToolCalls(fieldsOf(tools).totalCalls);
  }

  private addToolCalls(count: unknown): void {
    if (isCount(count)) this.found.usedTools ||= count > 0;
  }

  private endWithoutError(): AgentEnd {
    return { outcome: this.outOfTurns ? 'max-turns' : 'success' };
  }
}

/** It may edit the workspace, and run only the commands that are allowed by name. */
export const gemini: Preset = {
  title: 'Gemini',
  package: { name: '@google/gemini-cli', version: '0.72.0', needsScripts: false },
  secrets: ['GEMINI_API_KEY'],
  sandboxed: false,
  stopSignal: 'SIGTERM',
  mcp: { file: '.gemini/settings.json', withholdsVariables: true, consent: 'trust the folder' },
  settings: ['.gemini'],
  instructions: ['GEMINI.md'],
  project: undefined,
  isResult: ({ type }) => type === 'result',
  resumeByHand: 'gemini --resume',
  reader: () => new GeminiReader(),
  argv: ({ resume, extra }) => [
    // Gemini does not start unattended in a folder that it has not been told to trust, and each workspace is new.
    ...['gemini', '--output-format', 'stream-json', '--skip-trust'],
    ...unlessGiven(extra, ['--approval-mode', '--yolo', '-y'], ['--approval-mode', 'auto_edit']),
    `--allowed-tools=${NEEDED_COMMANDS.map((command) => `run_shell_command(${command})`).join()}`,
    ...(resume ? ['--resume', resume] : []),
    ...extra,
  ],
  activity: ({ role, content, parameters, tool_name: tool, error }) =>
    role === 'assistant' ? content : (fieldsOf(parameters).command ?? tool ?? fieldsOf(error).message),
};
