export const id = 358;
export const ids = [358];
export const modules = {

/***/ 4358:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  readExecutionFile: () => (/* binding */ readExecutionFile)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: external "node:stream/web"
var web_ = __webpack_require__(7830);
// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
// EXTERNAL MODULE: ./node_modules/@streamparser/json/dist/mjs/index.js + 7 modules
var mjs = __webpack_require__(5497);
;// CONCATENATED MODULE: ./.compiled/src/agents/json-messages.js

/** A message is built whole, so these bound the memory. One that is larger or deeper counts as damage. */
const MAX_MESSAGE_TOKENS = 5_000_000;
const MAX_DEPTH = 10_000;
/** Each broken message costs a new parser, so this bounds the time. */
const MAX_BROKEN_MESSAGES = 100_000;
const PIECE_LENGTH = 64 * 1024;
const BETWEEN_MESSAGES = new Set([mjs/* TokenType */.ks.LEFT_BRACKET, mjs/* TokenType */.ks.COMMA, mjs/* TokenType */.ks.RIGHT_BRACKET]);
/** A line on which a message begins, perhaps after the punctuation of an array. */
const BEGINS_MESSAGE = /^[\s[\],]*\{/;
const BEGINS_WITH_KEY = /^"[^"]*"\s*:/;
/**
 * Finds the outermost JSON objects in a text, whether they stand one to a line, in an array or indented
 * over many lines. Any other line is noise, such as a shell's or the agent's stderr, and is passed over.
 */
class MessageScanner {
    onMessage;
    /** Counts the messages that began but could not be read. */
    lost = 0;
    tokenizer;
    open;
    indent = 0;
    line = 'blank';
    constructor(onMessage) {
        this.onMessage = onMessage;
    }
    /** Takes a line with its newline, or a part of a long line. */
    write(piece) {
        let text = piece;
        if (this.line === 'blank') {
            text = piece.trimStart();
            this.indent += piece.length - text.length;
            if (text)
                this.line = this.admits(text) ? 'json' : 'noise';
        }
        if (this.line === 'json')
            this.parse(text);
        if (piece.endsWith('\n')) {
            this.line = 'blank';
            this.indent = 0;
        }
    }
    /** Gives up the open message, if there is one. */
    abandon() {
        if (!this.open)
            return;
        if (!this.open.broken)
            this.lost++;
        this.open = undefined;
        this.tokenizer = undefined;
    }
    /** Says from the start of a line whether it belongs to a message. */
    admits(text) {
        const { open, indent } = this;
        if (open) {
            if (!open.layout && BEGINS_WITH_KEY.test(text))
                open.layout = indent > open.margin ? 'indented' : 'flat';
            const inside = open.layout === 'indented' ? indent > open.margin : open.layout && !text.startsWith('{"');
            if (inside)
                return !open.broken;
            if (text.startsWith('}') && !open.broken)
                return true;
            // A line that neither ends the open message nor begins another is noise in the middle of it.
            if (text.startsWith('}') || text.trimEnd() === '[' || BEGINS_MESSAGE.test(text))
                this.abandon();
        }
        if (BEGINS_MESSAGE.test(text))
            return true;
        // Noise that ends with no newline takes the next message with it.
        if (text.includes('"type":"'))
            this.lost++;
        return false;
    }
    parse(text) {
        try {
            (this.tokenizer ??= this.newTokenizer()).write(text);
        }
        catch {
            this.lost++;
            this.line = 'noise';
            this.tokenizer = undefined;
            this.open = this.open?.layout === 'indented' ? { ...this.open, broken: true } : undefined;
        }
    }
    newTokenizer() {
        const tokenizer = new mjs/* Tokenizer */._F({ stringBufferSize: PIECE_LENGTH });
        const parser = new mjs/* TokenParser */.zb({ paths: ['$'], separator: '' });
        let depth = 0;
        tokenizer.onToken = (parsed) => {
            const { token } = parsed;
            if (!this.open && BETWEEN_MESSAGES.has(token))
                return;
            if (token === mjs/* TokenType */.ks.LEFT_BRACE || token === mjs/* TokenType */.ks.LEFT_BRACKET)
                depth++;
            if (token === mjs/* TokenType */.ks.RIGHT_BRACE || token === mjs/* TokenType */.ks.RIGHT_BRACKET)
                depth--;
            this.open ??= { margin: this.indent, tokens: 0 };
            if (++this.open.tokens > MAX_MESSAGE_TOKENS || depth > MAX_DEPTH)
                throw new RangeError('The message is too large.');
            parser.write(parsed);
        };
        parser.onValue = ({ value }) => {
            this.open = undefined;
            this.onMessage(value);
        };
        return tokenizer;
    }
}
/** Hands over the messages in a stream of text, one at a time. Says whether all of them could be read. */
async function readMessages(chunks, onMessage) {
    const scanner = new MessageScanner(onMessage);
    let rest = '';
    for await (const chunk of chunks) {
        const pieces = (rest + chunk).split(/(?<=\n)/);
        // A line is judged by its start, so a short part of one waits for the next chunk.
        rest = (pieces.at(-1)?.length ?? 0) < PIECE_LENGTH ? (pieces.pop() ?? '') : '';
        for (const piece of pieces)
            scanner.write(piece);
        if (scanner.lost > MAX_BROKEN_MESSAGES)
            return false;
    }
    scanner.write(rest);
    scanner.abandon();
    return scanner.lost === 0;
}

// EXTERNAL MODULE: ./.compiled/src/protocol/time.js
var time = __webpack_require__(9360);
// EXTERNAL MODULE: ./.compiled/src/protocol/agent-report.js
var agent_report = __webpack_require__(7107);
;// CONCATENATED MODULE: ./.compiled/src/agents/reader.js

const MAX_ERROR_LENGTH = 4000;
function fieldsOf(value) {
    return typeof value === 'object' && value !== null ? value : {};
}
function sessionIdOf(value) {
    return typeof value === 'string' && (0,agent_report/* isAgentSessionId */.H)(value) ? value : undefined;
}
/** The start of an error's text. It is cut short so that matching patterns against it takes little time. */
function errorTextOf(value) {
    return typeof value === 'string' ? value.slice(0, MAX_ERROR_LENGTH).trim() : '';
}
function isCount(value) {
    return typeof value === 'number' && Number.isSafeInteger(value) && value >= 0;
}
/** Adds up the values that are counts, and passes over the rest. */
function sumOf(values) {
    return values.filter(isCount).reduce((sum, count) => sum + count, 0);
}
/** All three agents name their totals `input_tokens` and `output_tokens`. */
function tokensOf(usage) {
    const { input_tokens: input, output_tokens: output } = fieldsOf(usage);
    return isCount(input) && isCount(output) ? { input, output } : undefined;
}
/** The outage that a provider's HTTP status means. Other statuses, such as 400 and 413, blame the request. */
function kindOfStatus(status) {
    const code = Number(typeof status === 'string' || typeof status === 'number' ? status : undefined);
    if (code === 401 || code === 403)
        return 'credentials';
    if (code === 402)
        return 'balance';
    if (code === 429)
        return 'limit';
    return code >= 500 && code < 600 ? 'overload' : undefined;
}
function kindOfText(text, wordings) {
    return wordings.find(([, pattern]) => pattern.test(text))?.[0];
}
/** A run that ended in an error is an outage if the error is of such a kind, and otherwise a failure. */
function endInError(kind, resetAt) {
    if (!kind)
        return { outcome: 'failure' };
    return { outcome: 'outage', outage: kind === 'limit' && resetAt ? { kind, resetAt } : { kind } };
}

;// CONCATENATED MODULE: ./.compiled/src/agents/claude.js


/** From this version on, the cost of a resumed session includes its earlier runs. */
const CUMULATIVE_SINCE = '2.1.277';
/** Claude Code shows its own errors as assistant messages that name this as their model. */
const NO_MODEL = '<synthetic>';
/** A larger number is not a time in Unix seconds. */
const MAX_SECONDS = 1e10;
/** The values of an assistant message's `error` that mean an outage. */
const KIND_OF_ERROR = new Map([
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
const WORDINGS = [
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
function timeOf(seconds) {
    return isCount(seconds) && seconds < MAX_SECONDS ? seconds * time/* SECOND */.Z2 : undefined;
}
function isBeforeCumulativeCost(version) {
    if (typeof version !== 'string' || !/^\d+\.\d+\.\d+/.test(version))
        return false;
    return version.localeCompare(CUMULATIVE_SINCE, 'en', { numeric: true }) < 0;
}
/** Claude counts the tokens of its cache apart from `input_tokens`, and the other agents count them within. */
function tokensWithCache(usage) {
    const tokens = tokensOf(usage);
    const cached = sumOf([usage.cache_creation_input_tokens, usage.cache_read_input_tokens]);
    return tokens && { ...tokens, input: tokens.input + cached };
}
/** Reads what the `claude` CLI and claude-code-action write: a conversation, or its result alone. */
class ClaudeReader {
    found = {};
    end = {};
    conversation = false;
    oldCosts = false;
    turns;
    /** What the main conversation's latest assistant message was: an error of Claude Code's, or the model's words. */
    latest = {};
    /** When the limit lifts that refused the latest request. */
    resetAt;
    isOpening({ type, subtype }) {
        return type === 'system' && subtype === 'init';
    }
    recognizes(message) {
        const { type } = message;
        if (type === 'result')
            return 'subtype' in message || 'is_error' in message;
        return type === 'assistant' || type === 'rate_limit_event';
    }
    add(message) {
        if (this.isOpening(message)) {
            this.conversation = true;
            this.oldCosts = isBeforeCumulativeCost(message.claude_code_version);
            this.found.agentSessionId = sessionIdOf(message.session_id) ?? this.found.agentSessionId;
        }
        else if (message.type === 'rate_limit_event') {
            const { status, resetsAt } = fieldsOf(message.rate_limit_info);
            this.resetAt = status === 'rejected' ? timeOf(resetsAt) : undefined;
        }
        else if (message.type === 'assistant')
            this.addAssistant(message);
        else if (message.type === 'result')
            this.addResult(message);
    }
    report(whole) {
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
    addAssistant({ message, error, parent_tool_use_id: parent }) {
        const { content, model } = fieldsOf(message);
        const blocks = Array.isArray(content) ? content.map(fieldsOf) : [];
        this.conversation = true;
        if (blocks.some(({ type }) => type === 'tool_use'))
            this.found.usedTools = true;
        // A subagent's error goes back to the main conversation as a tool's output, and does not end the run.
        if (typeof parent === 'string')
            return;
        if (!error && typeof model === 'string' && model !== NO_MODEL) {
            this.latest = { modelText: errorTextOf(blocks.findLast(({ type }) => type === 'text')?.text) };
            // The model has answered, so any earlier limit is behind the run.
            this.resetAt = undefined;
        }
        else
            this.latest = { error: KIND_OF_ERROR.get(error) };
    }
    addResult(result) {
        const { found } = this;
        const { total_cost_usd: cost, num_turns: turns } = result;
        this.end = this.endOf(result);
        this.latest = {};
        found.agentSessionId = sessionIdOf(result.session_id) ?? found.agentSessionId;
        found.tokens = tokensWithCache(fieldsOf(result.usage)) ?? found.tokens;
        if (typeof cost === 'number' && cost >= 0 && cost < 1e9)
            found.costUsd = cost;
        if (typeof turns === 'number')
            this.turns = turns;
    }
    endOf({ subtype, is_error: isError, api_error_status: status, result }) {
        const name = typeof subtype === 'string' ? subtype : '';
        if (name === 'error_max_turns')
            return { outcome: 'max-turns' };
        // The run reached another limit that its own caller set, such as a budget.
        if (name.startsWith('error_max_'))
            return { outcome: 'failure' };
        if (isError !== true && !name.startsWith('error'))
            return name === 'success' && !isError ? { outcome: 'success' } : {};
        const text = errorTextOf(result);
        const notice = text === this.latest.modelText ? '' : text;
        const kind = this.latest.error ??
            kindOfText(notice, WORDINGS) ??
            kindOfStatus(status ?? STATUS_IN_TEXT.exec(notice)?.[1]);
        return endInError(kind, this.resetAt ?? timeOf(Number(RESET_IN_TEXT.exec(notice)?.[1])));
    }
}

;// CONCATENATED MODULE: ./.compiled/src/agents/codex.js

const EVENT = /^(turn\.(started|completed|failed)|item\.(started|updated|completed))$/;
const TOOL_ITEMS = new Set(['command_execution', 'file_change', 'mcp_tool_call', 'web_search']);
/**
 * Codex tells an outage only in its error's text; see codex-rs/protocol/src/error.rs in openai/codex.
 * Each pattern matches the start, because a provider's complaint about a request can quote that request.
 */
const codex_WORDINGS = [
    ['limit', /^(You['’]ve hit your usage limit|You hit your spend cap)/],
    // A single request that exceeds the limit for a minute is refused for ever, so waiting does not help it.
    ['limit', /^rate limit (reached|exceeded)(?!: Request too large)/i],
    ['balance', /^(Quota exceeded\.|Your workspace is out of credits|To use Codex with your ChatGPT plan)/],
    ['overload', /^(Selected model is at capacity|We['’]re currently experiencing high demand)/],
    ['credentials', /^(Your access token could not be refreshed|Missing environment variable)/],
];
const codex_STATUS_IN_TEXT = /^(?:unexpected status|exceeded retry limit, last status:) (\d{3})\b/;
/** These say at which step Codex met the error that follows them. */
const STEP_PREFIXES = /^((Error running remote compact task|stream disconnected before completion): )+/;
/** A limit's reset time is left out. Codex gives it in its own local time, and does not name the time zone. */
function endOfFailed(error) {
    const text = errorTextOf(fieldsOf(error).message).replace(STEP_PREFIXES, '');
    return endInError(kindOfText(text, codex_WORDINGS) ?? kindOfStatus(codex_STATUS_IN_TEXT.exec(text)?.[1]));
}
/** Reads what `codex exec --json` writes. A bare `error` event is passed over, since Codex may retry after it. */
class CodexReader {
    found = {};
    end = {};
    opened = false;
    isOpening({ type }) {
        return type === 'thread.started';
    }
    recognizes({ type }) {
        return typeof type === 'string' && EVENT.test(type);
    }
    add(message) {
        const { found } = this;
        if (this.isOpening(message)) {
            this.opened = true;
            this.end = {};
            found.agentSessionId = sessionIdOf(message.thread_id);
        }
        else if (message.type === 'turn.completed') {
            this.end = { outcome: 'success' };
            found.tokens = tokensOf(message.usage);
            found.tokensAreOfSession = found.tokens && true;
        }
        else if (message.type === 'turn.failed')
            this.end = endOfFailed(message.error);
        else if (TOOL_ITEMS.has(fieldsOf(message.item).type))
            found.usedTools = true;
    }
    report(whole) {
        const { found } = this;
        return {
            ...found,
            ...this.end,
            usedTools: found.usedTools ?? (whole && this.opened ? false : undefined),
        };
    }
}

;// CONCATENATED MODULE: ./.compiled/src/agents/gemini.js

const TURN_LIMIT_EXIT_CODE = 53;
/** Gemini can also meet its turn limit within a turn. It then warns in these words, and goes on to report a success. */
const TURN_LIMIT_WARNING = 'Maximum session turns exceeded';
/** Each pattern matches the start of the provider's message, because a complaint about a request can quote it. */
const gemini_WORDINGS = [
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
function endOfError({ type, code, message }) {
    if (type === 'FatalTurnLimitedError' || code === TURN_LIMIT_EXIT_CODE)
        return { outcome: 'max-turns' };
    if (type === 'FatalAuthenticationError')
        return endInError('credentials');
    const text = errorTextOf(message);
    // This error goes on to quote the tool's output.
    if (text.startsWith('Error executing tool'))
        return { outcome: 'failure' };
    return endInError(kindOfText(text.replace(WRAPPING, ''), gemini_WORDINGS) ??
        kindOfStatus(code) ??
        kindOfStatus(STATUS_IN_BODY.exec(text)?.[1]));
}
/** `--output-format json` writes one object with no `type`, which holds a response, an error or both. */
function isSummary(message) {
    if ('type' in message)
        return false;
    const { type, message: text } = fieldsOf(message.error);
    if (typeof type === 'string' && typeof text === 'string')
        return true;
    return typeof message.response === 'string' && ('stats' in message || 'session_id' in message);
}
function tokensOfModels(models) {
    const counts = Object.values(fieldsOf(models)).map((model) => fieldsOf(fieldsOf(model).tokens));
    if (counts.length === 0)
        return undefined;
    return {
        input: sumOf(counts.map(({ prompt }) => prompt)),
        output: sumOf(counts.map(({ candidates }) => candidates)),
    };
}
/** Reads what `gemini` writes with `--output-format stream-json` or `--output-format json`. */
class GeminiReader {
    found = {};
    end = {};
    streaming = false;
    outOfTurns = false;
    isOpening(message) {
        return message.type === 'init' && 'session_id' in message;
    }
    recognizes(message) {
        const { type } = message;
        if (type === 'result')
            return 'status' in message;
        return (type === 'tool_use' && 'tool_name' in message) || isSummary(message);
    }
    add(message) {
        const { type } = message;
        if (this.isOpening(message)) {
            this.streaming = true;
            this.end = {};
            this.outOfTurns = false;
            this.found.agentSessionId = sessionIdOf(message.session_id);
        }
        else if (type === 'tool_use')
            this.found.usedTools = true;
        else if (type === 'error')
            this.outOfTurns ||= message.message === TURN_LIMIT_WARNING;
        else if (type === 'result')
            this.addResult(message);
        else if (!this.streaming && isSummary(message))
            this.addSummary(message);
    }
    report(whole) {
        const { found } = this;
        const usedTools = found.usedTools ?? (whole && this.streaming ? false : undefined);
        return { ...found, ...this.end, usedTools };
    }
    addResult({ status, error, stats }) {
        if (status === 'error')
            this.end = endOfError(fieldsOf(error));
        else
            this.end = status === 'success' ? this.endWithoutError() : {};
        this.found.tokens = tokensOf(stats);
        this.addToolCalls(fieldsOf(stats).tool_calls);
    }
    addSummary({ session_id: id, error, stats, warnings }) {
        const { models, tools } = fieldsOf(stats);
        this.outOfTurns = Array.isArray(warnings) && warnings.includes(TURN_LIMIT_WARNING);
        this.end = error ? endOfError(fieldsOf(error)) : this.endWithoutError();
        this.found.agentSessionId = sessionIdOf(id);
        this.found.tokens = tokensOfModels(models);
        this.addToolCalls(fieldsOf(tools).totalCalls);
    }
    addToolCalls(count) {
        if (isCount(count))
            this.found.usedTools ||= count > 0;
    }
    endWithoutError() {
        return { outcome: this.outOfTurns ? 'max-turns' : 'success' };
    }
}

;// CONCATENATED MODULE: ./.compiled/src/agents/transcript.js




/** Tells from the messages which agent wrote them, and hands them to that agent's reader. */
class Transcript {
    readers = [new ClaudeReader(), new CodexReader(), new GeminiReader()];
    reader;
    add(value) {
        const message = fieldsOf(value);
        // An opening message is the surest sign, so it overrules a choice that was made from stray JSON before it.
        this.reader =
            this.readers.find((reader) => reader.isOpening(message)) ??
                this.reader ??
                this.readers.find((reader) => reader.recognizes(message));
        this.reader?.add(message);
    }
    /** Gives undefined if no message was an agent's. `whole` says that no message was lost. */
    report({ whole }) {
        return this.reader?.report(whole);
    }
}

;// CONCATENATED MODULE: ./.compiled/src/agents/execution-file.js






const MAX_MEGABYTES = 256;
async function read(path, writtenAfter) {
    const without = (what) => ({ problem: `${what}, so the claim is settled without it.` });
    const transcript = new Transcript();
    let whole;
    try {
        const { size, mtimeMs } = await (0,promises_.stat)(path);
        if (size > MAX_MEGABYTES * 2 ** 20) {
            throw new errors/* UsageError */.eb(`The execution file ${path} is larger than the limit of ${MAX_MEGABYTES} MiB. Pass only its last line, or --outcome instead.`);
        }
        if (mtimeMs < writtenAfter)
            return without('is from an earlier run');
        const bytes = web_.ReadableStream.from((0,external_node_fs_.createReadStream)(path));
        whole = await readMessages(bytes.pipeThrough(new web_.TextDecoderStream()), (message) => transcript.add(message));
    }
    catch (error) {
        if (error instanceof errors/* UsageError */.eb)
            throw error;
        return without(`cannot be read (${(0,errors/* messageOf */.bD)(error)})`);
    }
    const report = transcript.report({ whole });
    if (!report)
        return without('holds no agent messages as UTF-8 JSON');
    if (!whole)
        return { report, problem: 'is cut off or damaged, so only what could be read counts.' };
    if (!report.outcome)
        return { report, problem: 'has no result in a known shape. The agent may have been killed.' };
    return { report };
}
/**
 * Reads what Claude Code, Codex or Gemini CLI wrote, as a stream. A file that is missing or
 * cut off gives what can be had and a problem, since the claim must still be settled.
 */
async function readExecutionFile(path, { writtenAfter = 0 } = {}) {
    const file = await read(path, writtenAfter);
    return file.problem ? { ...file, problem: `The execution file ${path} ${file.problem}` } : file;
}


/***/ })

};
