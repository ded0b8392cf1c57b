export const id = 398;
export const ids = [398];
export const modules = {

/***/ 398:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  serveMcp: () => (/* binding */ serveMcp)
});

// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
// EXTERNAL MODULE: external "node:events"
var external_node_events_ = __webpack_require__(8474);
// EXTERNAL MODULE: external "node:stream/consumers"
var consumers_ = __webpack_require__(8321);
// EXTERNAL MODULE: ./.compiled/src/commands/invocation.js
var invocation = __webpack_require__(5849);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: ./.compiled/src/protocol/facts.js
var facts = __webpack_require__(6594);
// EXTERNAL MODULE: ./.compiled/src/protocol/feedback.js
var feedback = __webpack_require__(6866);
// EXTERNAL MODULE: ./.compiled/src/protocol/reason.js
var protocol_reason = __webpack_require__(5433);
// EXTERNAL MODULE: ./.compiled/src/protocol/text.js
var protocol_text = __webpack_require__(6890);
// EXTERNAL MODULE: ./.compiled/src/protocol/time.js
var time = __webpack_require__(9360);
// EXTERNAL MODULE: ./.compiled/src/protocol/verbatim.js
var verbatim = __webpack_require__(8295);
;// CONCATENATED MODULE: ./.compiled/src/protocol/brief.js






/** The most bytes for each part. Together they stay below the 128 KB that Linux allows one argument of a command. */
const BYTES = {
    body: 40_000,
    remark: 8000,
    comments: 16_000,
    answers: 12_000,
    reviews: 20_000,
    checks: 4000,
};
const quoted = ({ author, at, body }) => `${(0,protocol_text/* plain */.pj)(author?.login ?? '')} wrote at ${(0,time/* timestamp */.vE)(at)}:\n\n${(0,verbatim/* verbatim */.B)((0,verbatim/* cutTo */.y)(body, BYTES.remark))}`;
/** As many of the last blocks as fit, since the latest word counts most. */
function lastOf(blocks, bytes, noun) {
    const encoder = new TextEncoder();
    let left = bytes;
    const cut = blocks.findLastIndex((block) => (left -= encoder.encode(block).length + 2) < 0) + 1;
    return cut === 0 ? blocks : [`[Left out for length: ${(0,protocol_text/* plural */.LS)(cut, noun)}.]`, ...blocks.slice(cut)];
}
const section = (heading, blocks) => (blocks.length > 0 ? [heading, ...blocks] : []);
function aboutPull(pull) {
    const { number, base, conflicts, checks, threads } = pull;
    const failing = (0,feedback/* failingChecks */.o)(pull).map(({ name, workflow, url }) => {
        const check = (0,protocol_text/* code */.aY)((0,protocol_text/* clip */.$Q)(workflow === undefined ? name : `${workflow} / ${name}`, 200));
        return `- ${check}${url === undefined ? '' : ` (${(0,protocol_text/* link */.nf)('details', url)})`}`;
    });
    const onLines = threads
        .filter(({ resolved }) => !resolved)
        .flatMap(({ path, line, remarks }) => remarks.map((remark) => `On ${(0,protocol_text/* code */.aY)((0,protocol_text/* clip */.$Q)(path, 300))}${line ? `, line ${line}` : ''}, ${quoted(remark)}`));
    const requests = (0,feedback/* requestsForChanges */.J)(pull).map((request) => quoted({ ...request, body: request.body.trim() || 'Changes are requested.' }));
    return [
        `Pull request #${number} is open for this issue. Add to it, and do not open another.`,
        ...section('### Failing checks', lastOf(failing, BYTES.checks, 'check')),
        ...((0,facts/* isKnown */.qE)(checks) ? [] : [`Its checks may be failing. ${checks.failed}`]),
        ...section('### Conflict', conflicts ? [`It conflicts with ${(0,protocol_text/* code */.aY)(base)}. Merge that branch in, and resolve the conflict.`] : []),
        ...section('### Review', lastOf([...onLines, ...requests], BYTES.reviews, 'comment')),
    ];
}
const TROUBLE = {
    review: 'a collaborator has requested changes',
    conflict: 'it conflicts with its base',
    checks: 'its checks have failed',
};
function whyBack({ continuation, earlier, question, rework, pull }, answers) {
    const because = (reason) => reason ? `: ${(0,protocol_text/* clip */.$Q)((0,protocol_text/* plain */.pj)((0,protocol_reason/* describeReason */.Gk)({ ...reason, rung: undefined })), 600)}.` : '.';
    const outcome = (reason) => (reason?.outcome ? ` Its outcome was ${reason.outcome}.` : '');
    const blocks = [];
    if (continuation) {
        blocks.push(`This is continuation ${continuation.number}: the last run stopped before the work was done.${outcome(continuation.reason)} Go on from what is on the branch.`);
    }
    if (earlier && !question && !pull?.open) {
        blocks.push(`An earlier attempt ended${because(earlier)}${outcome(earlier)} Whatever it pushed is on the branch.`);
    }
    if (rework)
        blocks.push(`The pull request was sent back because ${TROUBLE[rework]}.`);
    if (pull?.open)
        blocks.push(...aboutPull(pull));
    if (question) {
        const answer = lastOf(answers.map(quoted), BYTES.answers, 'comment');
        blocks.push('### Question', 'An earlier attempt stopped to ask:', (0,verbatim/* verbatim */.B)(question.text), '### Answer');
        blocks.push(...(answer.length > 0 ? answer : ['It was handed back with no reply. Read the issue again.']));
    }
    return blocks;
}
/** What an agent is told of its task, in Markdown. Whatever people wrote stands in blocks that it cannot leave. */
function renderBrief(briefing) {
    const { target, issue, branch, comments, question, incomplete } = briefing;
    const answers = question?.answers ?? [];
    const others = comments.filter((comment) => !answers.includes(comment));
    const body = issue?.body.trim() ? (0,verbatim/* verbatim */.B)((0,verbatim/* cutTo */.y)(issue.body, BYTES.body)) : 'It has no description.';
    return `${[
        ...(issue ? [`# Issue #${issue.number}: ${(0,protocol_text/* plain */.pj)(issue.title)}`, body] : [`# ${(0,protocol_text/* code */.aY)(String(target))}`]),
        `The work belongs on the branch ${(0,protocol_text/* code */.aY)(branch)}.`,
        ...section("## Collaborators' comments", [
            ...(incomplete ? ['[The issue has many comments, and some are left out.]'] : []),
            ...lastOf(others.map(quoted), BYTES.comments, 'comment'),
        ]),
        ...section('## Why it is back', whyBack(briefing, answers)),
    ].join('\n\n')}\n`;
}

// EXTERNAL MODULE: ./.compiled/src/protocol/question.js
var protocol_question = __webpack_require__(9029);
// EXTERNAL MODULE: ./.compiled/src/protocol/refusal.js
var refusal = __webpack_require__(7593);
// EXTERNAL MODULE: ./.compiled/src/protocol/target.js
var protocol_target = __webpack_require__(5336);
// EXTERNAL MODULE: ./.compiled/src/claims/read/collaborators.js
var collaborators = __webpack_require__(6316);
// EXTERNAL MODULE: ./.compiled/src/claims/read/fact-loader.js + 2 modules
var fact_loader = __webpack_require__(8734);
;// CONCATENATED MODULE: ./.compiled/src/claims/operations/brief.js






/**
 * What the agent of a claim is told, in Markdown: the issue, collaborators' comments, and why it is back.
 * Throws if the issue is gone, and `HeldError` if an outsider has changed it since the claim. No agent should then start.
 */
async function brief(context, { target, record }) {
    const { chain, policy } = record;
    const { question } = chain;
    const basics = {
        target,
        branch: policy.branch,
        comments: [],
        earlier: chain.earlier,
        rework: chain.rework?.cause,
        continuation: chain.continuation > 0 ? { number: chain.continuation, reason: record.reason } : undefined,
    };
    if (!(0,protocol_target/* isIssue */.gh)(target))
        return renderBrief(basics);
    const found = await context.feedback.discussion(target, { pull: chain.pull, question });
    if (!found)
        throw new Error(`${(0,protocol_target/* nameOf */.Vb)(target)} was deleted or transferred, so there is nothing to work on.`);
    const { issue, events, comments, hasEarlier, pull } = found;
    const facts = new fact_loader/* FactLoader */.A(context);
    if (await facts.isTampered({ target, issue, detail: { events } }, chain))
        throw (0,refusal/* tamperedRefusal */.PO)({ target });
    const onLines = pull?.threads.flatMap(({ resolved, remarks }) => (resolved ? [] : remarks)) ?? [];
    const { remarks, incomplete } = await (0,collaborators/* byCollaborators */.p)(facts.writers, [...comments, ...onLines]);
    const trusted = (some) => some.filter((remark) => remarks.includes(remark));
    return renderBrief({
        ...basics,
        issue,
        comments: trusted(comments),
        question: question && { ...question, answers: trusted((0,protocol_question/* remarksAfter */.uq)(question, comments)) },
        incomplete: incomplete || hasEarlier,
        pull: pull && {
            ...pull,
            threads: pull.threads.map((thread) => ({ ...thread, remarks: trusted(thread.remarks) })),
        },
    });
}

// EXTERNAL MODULE: ./.compiled/src/claims/operations/withdraw.js
var withdraw = __webpack_require__(7013);
// EXTERNAL MODULE: ./.compiled/src/commands/identity.js
var identity = __webpack_require__(8709);
// EXTERNAL MODULE: ./.compiled/src/commands/index.js + 38 modules
var commands = __webpack_require__(637);
// EXTERNAL MODULE: ./.compiled/src/commands/remembering.js + 1 modules
var remembering = __webpack_require__(7459);
// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
// EXTERNAL MODULE: ./.compiled/src/runner/chain.js + 1 modules
var chain = __webpack_require__(609);
// EXTERNAL MODULE: ./.compiled/src/runner/interruption.js
var interruption = __webpack_require__(9340);
// EXTERNAL MODULE: ./.compiled/src/claims/operations/renew.js
var renew = __webpack_require__(7142);
// EXTERNAL MODULE: ./.compiled/src/runner/keeper.js + 1 modules
var runner_keeper = __webpack_require__(2959);
;// CONCATENATED MODULE: ./.compiled/src/runner/kept-claims.js






/** An agent that has not been heard from for this long is no longer vouched for, and its claims run out. */
const LONGEST_SILENCE = 8 * time/* HOUR */.dp;
/** A keeper's messages are about a command that it stops and pauses, and here there is none. */
const SILENT = { info: () => undefined, warn: () => undefined, progress: () => undefined };
/**
 * Renews the claims of an agent that this process did not start, and so cannot stop. Where a supervisor
 * would stop its agent, this has news for the next time that the agent calls.
 */
class KeptClaims {
    uplink;
    kept = new Map();
    unread = new Map();
    heardAt;
    stopTicking;
    constructor(uplink) {
        this.uplink = uplink;
        this.heardAt = uplink.clock.most();
        this.stopTicking = uplink.machine.everyTick(() => {
            if (uplink.clock.most() - this.heardAt > LONGEST_SILENCE)
                this.kept.forEach((kept) => this.rest(kept));
        });
    }
    get targets() {
        return [...this.kept.keys()];
    }
    add(claim) {
        this.drop(claim.target);
        const kept = { claim: { ...claim, log: SILENT } };
        this.kept.set(claim.target, kept);
        this.keep(kept);
    }
    drop(target) {
        const kept = this.kept.get(target);
        if (kept)
            this.rest(kept);
        this.kept.delete(target);
        this.unread.delete(target);
    }
    /** Notes a call from the agent. It renews the claims that had no keeper, which shows whether they are still held. */
    async heard() {
        this.heardAt = this.uplink.clock.most();
        for (const kept of [...this.kept.values()].filter(({ keeper }) => !keeper)) {
            const { target, caller } = kept.claim;
            try {
                const { claim } = await (0,chain/* take */.s)(kept.claim, caller.run, async (context) => ({
                    claims: await (0,renew/* renew */.q)(context, { target, caller }),
                }));
                if (claim)
                    this.add(claim);
            }
            catch (error) {
                this.keep(kept);
                if (error instanceof errors/* HeldError */.c5)
                    this.stopped(kept, { cause: 'lost', error });
                else
                    kept.atRisk = true;
            }
        }
    }
    /** What the agent must be told. The loss of a claim is told once, and a risk for as long as it lasts. */
    news() {
        const risks = [...this.kept.values()]
            .filter(({ atRisk }) => atRisk)
            .map(({ claim }) => `The claim on ${(0,protocol_target/* nameOf */.Vb)(claim.target)} could not be renewed, and may pass to another agent.`);
        const told = [...this.unread.values()];
        this.unread.clear();
        return [...told, ...risks];
    }
    /** Stops renewing. The claims stay as they are. */
    close() {
        this.stopTicking();
        this.kept.forEach((kept) => this.rest(kept));
    }
    keep(kept) {
        const keeper = new runner_keeper/* Keeper */.V(kept.claim, {
            ended: new Promise(() => undefined),
            pause: () => (kept.atRisk = true),
            resume: () => (kept.atRisk = false),
            stop: () => void keeper.close().then((stop) => {
                if (stop && kept.keeper === keeper)
                    this.stopped(kept, stop);
            }),
        });
        kept.keeper = keeper;
    }
    rest(kept) {
        void kept.keeper?.close();
        kept.keeper = undefined;
    }
    stopped(kept, stop) {
        const { target } = kept.claim;
        if (stop.cause === 'lost') {
            this.drop(target);
            this.unread.set(target, `Stop work on ${(0,protocol_target/* nameOf */.Vb)(target)}, which is no longer yours. ${stop.error.message}`);
        }
        else if (stop.cause === 'closed') {
            this.rest(kept);
            this.unread.set(target, `${(0,protocol_target/* nameOf */.Vb)(target)} is closed. Stop work on it, and finish it.`);
        }
        else {
            // The agent works on past any cap or lease, so its claim is kept for as long as it can be.
            this.keep(kept);
        }
    }
}

// EXTERNAL MODULE: ./.compiled/src/runner/uplink.js + 2 modules
var uplink = __webpack_require__(8117);
// EXTERNAL MODULE: ./.compiled/src/mcp/tools.js
var tools = __webpack_require__(2336);
;// CONCATENATED MODULE: ./.compiled/src/mcp/session.js














const CANCELLED = 'The call was cancelled.';
/** Models often fill an argument that they do not mean with an empty text or list, which leaves it unset. */
function typedFrom(args) {
    const given = Object.entries(args).filter(([, value]) => value !== undefined);
    return Object.fromEntries(given.map(([name, value]) => [name, [value].flat().join('\n')]));
}
/** The one session of a connection: it performs the tools' commands, and keeps what they claim. */
class Session {
    surroundings;
    ownId = (0,external_node_crypto_.randomBytes)(8).toString('hex');
    id = this.ownId;
    interruption = new interruption/* Interruption */._();
    uplink;
    kept;
    queue = Promise.resolve();
    taking = false;
    /** What the call under way has logged, which a person would have read on stderr. */
    messages = [];
    log = {
        info: (message) => this.messages.push(message),
        warn: (message) => this.messages.push(`Warning: ${message}`),
        progress: () => undefined,
    };
    constructor(surroundings) {
        this.surroundings = surroundings;
        const { machine, invoke, log } = surroundings;
        this.uplink = new uplink/* Uplink */.E(machine, (options) => invoke({}, log).connect(options));
        this.kept = new KeptClaims(this.uplink);
    }
    get holdings() {
        // A session that was given to the server may hold claims of other processes, which only a list keeps apart.
        return { session: this.id, targets: this.kept.targets, unsure: this.taking && this.id === this.ownId };
    }
    /** Calls are made one at a time, so that each sees the claims that the last one left. It never rejects. */
    call(name, args, cancelled) {
        const calling = this.queue.then(async () => {
            this.messages = [];
            const tool = tools/* TOOLS */.I[name];
            const { lines, json, isError } = await this.perform(name, tool, typedFrom(args), cancelled).catch((error) => session_refusal(error, tool));
            const told = cancelled.aborted ? [] : this.kept.news();
            const text = [...told.map(protocol_text/* plain */.pj), ...this.messages.map(protocol_text/* plain */.pj), ...lines].join('\n');
            return { text, json, isError: isError ?? false };
        });
        this.queue = calling;
        return calling;
    }
    /** Hurries the call under way, refuses later ones, and stops renewing. */
    async close() {
        this.interruption.raise('SIGTERM');
        await this.queue;
        this.kept.close();
    }
    async perform(name, tool, typed, cancelled) {
        const { uplink, interruption, log, kept } = this;
        if (cancelled.aborted || interruption.signal)
            throw new Error(CANCELLED);
        const parsed = this.surroundings.invoke(typed, log);
        // The claim that `run`, `work` or an earlier step has made for this agent is theirs to keep and to end.
        const given = parsed.identity.existing().session === undefined ? undefined : parsed.claimed();
        const isAboutGiven = ['next', 'claim', 'finish', 'release'].includes(name) && (parsed.target ?? given) === given;
        if (given !== undefined && isAboutGiven) {
            const line = `You were started on ${(0,protocol_target/* nameOf */.Vb)(given)}. It is claimed for you, and the claim is ended for you when you stop. Work on that alone.`;
            return { lines: [line], json: { claimed: false } };
        }
        const { session, throwaway } = parsed.identity.claimant();
        if (!throwaway)
            this.id = session;
        await kept.heard();
        const before = kept.targets;
        const invocation = {
            ...parsed,
            target: parsed.target ?? (tool.does === 'holds' ? onlyOf(before, given) : undefined),
            identity: new identity/* SupervisorIdentity */.$(parsed.env, this.id),
            supervised: true,
        };
        this.taking = tool.does === 'takes';
        try {
            const command = commands/* COMMANDS */.L.get(name);
            const { result, claim } = await (0,chain/* take */.s)({ uplink, interruption, log }, parsed.identity.run, (context) => command.perform({ ...invocation, connect: () => context }));
            const [won] = result.claims ?? [];
            const task = won && (await this.briefFor(invocation, won, cancelled));
            if (claim)
                kept.add(claim);
            // A chain that waited for this run brings its own session.
            if (claim)
                this.id = claim.caller.session;
            if (claim && before.includes(claim.target))
                log.warn('This connection held it already. If another agent here claimed it, leave it to that one.');
            for (const target of (0,remembering/* endedBy */.m)(name, invocation.target, result))
                kept.drop(target);
            const told = said(result, tool);
            return task ? { ...told, lines: [...told.lines, '', task] } : told;
        }
        finally {
            this.taking = false;
        }
    }
    /** The issue as its agent may read it. If the agent cannot be told, nobody will work on the claim, so it is given back. */
    async briefFor(invocation, claim, cancelled) {
        const call = (operation) => this.uplink.call(operation, { hurry: this.interruption.ever });
        try {
            const task = await call((context) => brief(context, claim));
            // A client drops the answer to a call that it has given up on.
            if (cancelled.aborted)
                throw new Error(CANCELLED);
            invocation.identity.adopt(claim.record.session);
            return task;
        }
        catch (cause) {
            const outcome = await call((context) => (0,withdraw/* withdraw */.n)(context, { claims: [claim] })).then(({ length }) => (length > 0 ? 'was given back' : 'is still yours'), () => 'could not be given back, so call release for it');
            throw new Error(`${(0,errors/* messageOf */.bD)(cause)} The claim on ${(0,protocol_target/* nameOf */.Vb)(claim.target)} ${outcome}.`, { cause });
        }
    }
}
/** The target of a call that names none. Subagents share their parent's connection, so it never stands for several. */
function onlyOf(kept, given) {
    const held = given === undefined ? kept : [given, ...kept];
    const [only] = held;
    if (only !== undefined && held.length === 1)
        return only;
    throw new errors/* UsageError */.eb(only === undefined
        ? 'You hold no claim. Call next or claim first.'
        : `You hold ${held.map(protocol_target/* nameOf */.Vb).join(', ')}. Say which, with issue or key.`);
}
function said(result, tool) {
    const { json, shortfall, claims } = result;
    const lines = (claims?.map(({ target }) => `claimed ${(0,protocol_target/* nameOf */.Vb)(target)}`) ?? result.lines).map(protocol_text/* plain */.pj);
    const { kind, message = '' } = shortfall ?? {};
    if (!kind)
        return { lines: [...lines, ...(tool.advice ? [tool.advice(result)] : [])], json };
    if (kind !== 'held' && kind !== 'no-work')
        return { lines: [...lines, (0,protocol_text/* plain */.pj)(message)], json, isError: true };
    return { lines: [...lines, (0,protocol_text/* plain */.pj)(message), (0,tools/* adviceAfter */.F)(kind, tool, result)], json };
}
/** A claim that is another's is an ordinary answer. Anything else is an error, which the agent still gets to read. */
function session_refusal(error, tool) {
    const message = (0,protocol_text/* plain */.pj)((0,errors/* messageOf */.bD)(error));
    const kind = error instanceof errors/* HeldError */.c5 ? 'held' : error instanceof errors/* UsageError */.eb ? 'usage' : 'failed';
    const json = { error: { kind, message } };
    if (kind === 'held')
        return { lines: [message, (0,tools/* adviceAfter */.F)(kind, tool, { json })], json };
    return { lines: [message], json, isError: true };
}

// EXTERNAL MODULE: ./.compiled/src/claims/operations/finish.js
var finish = __webpack_require__(2036);
;// CONCATENATED MODULE: ./.compiled/src/mcp/settle.js




/**
 * Ends the claims of a client that has left, as `run` does after Ctrl-C: one with a pull request goes to
 * review, and none counts against its issue. It is false if any could not be ended.
 */
async function settle({ connect, identity, log }, { session, targets, unsure }) {
    const caller = { session, chosen: true, run: identity.run };
    const ending = (unsure ? [undefined] : targets).map(async (target) => {
        try {
            const ended = await (0,finish/* finish */.O)(connect(), { target, caller, outcome: 'cancelled', interrupted: true });
            for (const each of ended)
                log.info(`${(0,protocol_target/* nameOf */.Vb)(each.target)}: ${each.decision}, since the client has left.`);
        }
        catch (error) {
            if (error instanceof errors/* HeldError */.c5)
                return true;
            const flag = `--session ${(0,protocol_text/* shellWord */.r7)(session)}`;
            const byHand = target === undefined ? `issue-claims release ${flag}` : (0,protocol_target/* commandFor */.Fw)('release', target, flag);
            log.warn(`A claim was not given back. ${(0,errors/* messageOf */.bD)(error)} To give it back, run: ${byHand}`);
            return false;
        }
        return true;
    });
    return (await Promise.all(ending)).every(Boolean);
}

// EXTERNAL MODULE: ./.compiled/src/runner/machine.js
var machine = __webpack_require__(8870);
// EXTERNAL MODULE: ./.compiled/src/cli/github.js + 1 modules
var github = __webpack_require__(4578);
;// CONCATENATED MODULE: ./.compiled/src/cli/mcp.js








const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
/** It is set for the copy of this process that settles the claims. */
const SETTLER = 'ISSUE_CLAIMS_SETTLER';
/** The repository and the token are looked for at each call until they are found, so that a user can supply them late. */
function invoker(flags) {
    const { env } = process;
    let repo;
    let send;
    return (typed, log) => (0,invocation/* invocationOf */.QC)({ ...flags, ...typed }, {
        repo: (repo ??= (0,github/* findRepo */.O7)(flags.repo, env)),
        env,
        log,
        send: () => (send ??= (0,github/* sendToGitHub */.J4)(env)),
        token: () => (0,github/* findToken */.fm)(env),
    });
}
/**
 * Claude Code kills a server half a second after its first signal, and GitHub takes longer than that to end a
 * claim. So a process of its own does it, which a client's signals do not reach. It is told of the claims at
 * once, and again if the call under way ends in time, and it begins when this process has no more to say.
 */
async function leave(session) {
    const { targets, unsure } = session.holdings;
    if (targets.length === 0 && !unsure) {
        await session.close();
        if (session.holdings.targets.length === 0)
            return 0;
    }
    const settler = (0,external_node_child_process_.spawn)(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
        env: { ...process.env, [SETTLER]: '1' },
        stdio: ['pipe', 'ignore', 'inherit'],
        detached: true,
        windowsHide: true,
    });
    const exit = (0,external_node_events_.once)(settler, 'exit');
    settler.stdin.on('error', () => undefined).write(`${JSON.stringify(session.holdings)}\n`);
    await session.close();
    // A call that was hurried may have failed after its claim had landed.
    settler.stdin.end(`${JSON.stringify({ ...session.holdings, unsure })}\n`);
    return (await exit)[0] ?? 1;
}
/** Serves MCP on stdio until the client leaves. Gives the exit code. */
async function serveMcp(flags, log) {
    const invoke = invoker(flags);
    if (process.env[SETTLER]) {
        const holdings = JSON.parse((await (0,consumers_.text)(process.stdin)).trim().split('\n').at(-1) ?? '');
        return (await settle(invoke({}, log), holdings)) ? 0 : 1;
    }
    const [{ serveStdio }, { serverFor }] = await Promise.all([
        Promise.all(/* import() | mcp-sdk */[__webpack_require__.e(403), __webpack_require__.e(118)]).then(__webpack_require__.bind(__webpack_require__, 1403)),
        Promise.all(/* import() | mcp-sdk */[__webpack_require__.e(403), __webpack_require__.e(118)]).then(__webpack_require__.bind(__webpack_require__, 6640)),
    ]);
    const session = new Session({ invoke, machine: machine/* systemMachine */.l, log });
    const server = serveStdio(() => serverFor(session), { onerror: ({ message }) => log.warn(message) });
    if (process.stdin.isTTY)
        log.info('This is an MCP server, which an agent starts. To register it, run: issue-claims init');
    await new Promise((left) => {
        for (const signal of SIGNALS)
            process.on(signal, left);
        // The SDK pauses stdin when it gives up on the connection, as it does if stdout breaks.
        process.stdin.on('end', left).on('close', left).on('pause', left);
    });
    const [code] = await Promise.all([leave(session), server.close()]);
    return code;
}


/***/ }),

/***/ 2336:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   F: () => (/* binding */ adviceAfter),
/* harmony export */   I: () => (/* binding */ TOOLS)
/* harmony export */ });
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8343);
/* harmony import */ var _protocol_outcome_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(8537);


const target = {
    issue: zod__WEBPACK_IMPORTED_MODULE_0__/* .union */ .KCZ([zod__WEBPACK_IMPORTED_MODULE_0__/* .number */ .aig(), zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP()]).optional().describe("The issue's number or URL."),
    key: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP().optional().describe('A name for work that has no issue, in place of issue.'),
};
const checkout = zod__WEBPACK_IMPORTED_MODULE_0__/* .boolean */ .zMY().optional().describe("Also put the working tree on the claim's branch.");
const FREE = 'Do no more work on it. Call next for another issue.';
const working = ({ claims: [claim] = [] }) => `It is yours, and is renewed for you. Commit your work, and call push to save it on ${claim?.record.policy.branch ?? ''}. When it is done, call finish with deliver, which opens the pull request. To give it up, call release.`;
/** Each tool is the command of the same name. None can force a claim away from its holder, or run a program. */
const TOOLS = {
    next: {
        description: 'Claim the next GitHub issue that needs work, so that no other agent takes it. Call this before starting on the backlog.',
        input: {
            milestone: zod__WEBPACK_IMPORTED_MODULE_0__/* .union */ .KCZ([zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP(), zod__WEBPACK_IMPORTED_MODULE_0__/* .number */ .aig()]).optional().describe('Only issues in this milestone.'),
            labels: zod__WEBPACK_IMPORTED_MODULE_0__/* .union */ .KCZ([zod__WEBPACK_IMPORTED_MODULE_0__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP()), zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP()])
                .optional()
                .describe('Only issues with all of these labels.'),
            checkout,
        },
        does: 'takes',
        advice: working,
    },
    claim: {
        description: 'Claim one GitHub issue before working on it, so that no other agent takes it. The answer says if another has it.',
        input: { ...target, checkout },
        does: 'takes',
        advice: working,
    },
    status: {
        description: "Show who holds which issue, or one issue's history and cost.",
        input: target,
        does: 'reads',
    },
    push: {
        description: "Push your commits to the issue's branch. Use it in place of git push: it refuses if the issue is no longer yours.",
        input: target,
        does: 'holds',
    },
    finish: {
        description: 'End your work on an issue. With a pull request open it is held for review, and otherwise it goes back to the backlog.',
        input: {
            ...target,
            outcome: zod__WEBPACK_IMPORTED_MODULE_0__/* ["enum"] */ .k5n(_protocol_outcome_js__WEBPACK_IMPORTED_MODULE_1__/* .OUTCOMES */ .i).default('success').describe('success if the work is done, else failure.'),
            deliver: zod__WEBPACK_IMPORTED_MODULE_0__/* .boolean */ .zMY()
                .optional()
                .describe('First commit all that is left in the working tree and push it. After a success, also open the pull request.'),
        },
        does: 'holds',
        advice: ({ lines, outputs }) => {
            if (lines.includes('continue'))
                return 'The claim goes on. Keep working, and call finish again.';
            const pull = outputs?.['pull-request'];
            return pull ? `The pull request is #${pull}. ${FREE}` : FREE;
        },
    },
    release: {
        description: 'Give an issue that you hold back to the backlog, without finishing it.',
        input: { ...target, reason: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP().optional().describe('Why. It is posted on the issue.') },
        does: 'holds',
        advice: () => FREE,
    },
};
/** What the agent should do when a command did not get what it asked for, but nothing is broken. */
function adviceAfter(kind, { does }, { json }) {
    const { limit, resting } = json;
    if (limit ?? resting)
        return 'Start no new issue for now, and tell the user why.';
    if (kind === 'no-work')
        return 'Do not pick an issue yourself. Tell the user that there is nothing to take.';
    return does === 'takes'
        ? 'Do not work on it, and leave any forcing to a person. Call next for another issue.'
        : 'Stop work on it, and do not push it by other means. Tell the user.';
}


/***/ })

};
