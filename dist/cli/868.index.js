export const id = 868;
export const ids = [868];
export const modules = {

/***/ 5868:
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
// EXTERNAL MODULE: ./node_modules/@streamparser/json/dist/mjs/index.js + 7 modules
var mjs = __webpack_require__(5497);
// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
;// CONCATENATED MODULE: ./.compiled/src/agents/transcript.js
/** The ID goes into a public ref and onto command lines, so anything that does not look like one is dropped. */
const SESSION_ID = /^\w[\w.-]{0,127}$/;
function fieldsOf(value) {
    return typeof value === 'object' && value !== null ? value : {};
}
function outcomeOf({ subtype, is_error: isError }) {
    if (subtype === 'error_max_turns')
        return 'max-turns';
    return subtype === 'success' && isError !== true ? 'success' : 'failure';
}
/** Reduces a Claude agent's messages to counts and IDs. It keeps none of their text. */
class Transcript {
    found = {};
    conversation = false;
    turns;
    add(value) {
        const message = fieldsOf(value);
        const { type, session_id: id, num_turns: turns, total_cost_usd: cost } = message;
        const init = type === 'system' && message.subtype === 'init';
        if ((init || type === 'result') && typeof id === 'string' && SESSION_ID.test(id))
            this.found.agentSessionId = id;
        this.conversation ||= init || type === 'assistant';
        if (type === 'assistant') {
            const { content } = fieldsOf(message.message);
            if (Array.isArray(content) && content.some((block) => fieldsOf(block).type === 'tool_use'))
                this.found.usedTools = true;
        }
        if (type === 'result') {
            this.found.outcome = outcomeOf(message);
            if (typeof cost === 'number' && cost >= 0 && cost < 1e9)
                this.found.costUsd = cost;
            if (typeof turns === 'number')
                this.turns = turns;
        }
    }
    /** Undefined if there was no message of an agent's. */
    report({ whole }) {
        const { found, conversation, turns } = this;
        if (!conversation && !found.outcome)
            return undefined;
        // A result alone shows no calls, but only a tool call leads to a second turn.
        const inferred = conversation ? false : turns === undefined ? undefined : turns > 1;
        return { ...found, usedTools: found.usedTools ?? (whole ? inferred : undefined) };
    }
}

;// CONCATENATED MODULE: ./.compiled/src/agents/execution-file.js






const MAX_MEGABYTES = 256;
const MAX_BAD_LINES = 1000;
/** A message is built whole, so this bounds the memory. One with more JSON tokens counts as damage. */
const MAX_MESSAGE_TOKENS = 5_000_000;
/** An array of messages, or else messages one after another: JSON Lines, or the result alone. */
function parserFor(first, transcript) {
    const paths = [first === '[' ? '$.*' : '$'];
    const parser = new mjs/* JSONParser */.oj({ paths, keepStack: false, separator: '', stringBufferSize: 64 * 1024 });
    let tokens = 0;
    parser.onToken = () => {
        if (++tokens > MAX_MESSAGE_TOKENS)
            throw new RangeError('The message is too large.');
    };
    parser.onValue = ({ value }) => {
        tokens = 0;
        transcript.add(value);
    };
    return parser;
}
/** Feeds messages to the transcript one at a time, passing over lines that are not JSON. Says whether there were none. */
async function parse(chunks, transcript) {
    let parser;
    let badLines = 0;
    let skipping = false;
    for await (const chunk of chunks) {
        for (const piece of chunk.split(/(?<=\n)/)) {
            try {
                const first = (parser ?? skipping) ? undefined : /\S/.exec(piece)?.[0];
                if (first)
                    parser = parserFor(first, transcript);
                parser?.write(piece);
            }
            catch {
                if (++badLines === MAX_BAD_LINES)
                    return false;
                parser = undefined;
                skipping = true;
            }
            skipping &&= !piece.endsWith('\n');
        }
    }
    try {
        parser?.end();
        return badLines === 0;
    }
    catch {
        return false;
    }
}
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
        whole = await parse(bytes.pipeThrough(new web_.TextDecoderStream()), transcript);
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
        return { report, problem: 'has no result, so the agent was probably killed.' };
    if (report.costUsd === undefined)
        return { report, problem: 'has no number in total_cost_usd, so this run adds nothing to the cost.' };
    return { report };
}
/**
 * Reads what claude-code-action or the `claude` CLI wrote, as a stream. A file that is missing or
 * cut off gives what can be had and a problem, since the claim must still be settled.
 */
async function readExecutionFile(path, { writtenAfter = 0 } = {}) {
    const file = await read(path, writtenAfter);
    return file.problem ? { ...file, problem: `The execution file ${path} ${file.problem}` } : file;
}


/***/ })

};
