export const id = 868;
export const ids = [868];
export const modules = {

/***/ 5868:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  readExecutionFile: () => (/* binding */ readExecutionFile)
});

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
/** An array of messages, or else messages one after another: JSON Lines, or the result alone. */
function parserFor(first, transcript) {
    const paths = [first === '[' ? '$.*' : '$'];
    const parser = new mjs/* JSONParser */.oj({ paths, keepStack: false, separator: '', stringBufferSize: 64 * 1024 });
    parser.onValue = ({ value }) => transcript.add(value);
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
/**
 * Reads what claude-code-action or the `claude` CLI wrote, as a stream. A file that is missing or
 * cut off gives what can be had and a problem, since the claim must still be settled.
 */
async function readExecutionFile(path, { writtenAfter = 0 } = {}) {
    const about = (problem) => `The execution file ${path} ${problem}`;
    const file = await (0,promises_.open)(path).catch((error) => (0,errors/* messageOf */.bD)(error));
    if (typeof file === 'string')
        return { problem: about(`cannot be read (${file}), so the claim is settled without it.`) };
    try {
        const { size, mtimeMs } = await file.stat();
        if (size > MAX_MEGABYTES * 2 ** 20) {
            throw new errors/* UsageError */.eb(about(`is larger than the limit of ${MAX_MEGABYTES} MiB. Pass only its last line, or --outcome instead.`));
        }
        if (mtimeMs < writtenAfter)
            return { problem: about('is from an earlier run, so the claim is settled without it.') };
        const transcript = new Transcript();
        const bytes = web_.ReadableStream.from(file.createReadStream({ autoClose: false }));
        const whole = await parse(bytes.pipeThrough(new web_.TextDecoderStream()), transcript);
        const report = transcript.report({ whole });
        if (!report) {
            return { problem: about('holds no agent messages as UTF-8 JSON, so the claim is settled without it.') };
        }
        if (!whole)
            return { report, problem: about('is cut off or damaged, so only what could be read counts.') };
        return report.outcome
            ? { report }
            : { report, problem: about('has no result, so the agent was probably killed.') };
    }
    finally {
        await file.close();
    }
}


/***/ })

};
