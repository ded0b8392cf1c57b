export const id = 979;
export const ids = [979,48];
export const modules = {

/***/ 609:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  a: () => (/* binding */ superviseChain),
  s: () => (/* binding */ take)
});

// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
// EXTERNAL MODULE: ./.compiled/src/protocol/target.js
var protocol_target = __webpack_require__(5336);
// EXTERNAL MODULE: ./.compiled/src/protocol/text.js
var protocol_text = __webpack_require__(6890);
// EXTERNAL MODULE: ./.compiled/src/claims/operations/finish.js
var finish = __webpack_require__(2036);
// EXTERNAL MODULE: ./.compiled/src/claims/operations/renew.js
var renew = __webpack_require__(7142);
// EXTERNAL MODULE: ./.compiled/src/github/rate-limit.js
var rate_limit = __webpack_require__(4420);
// EXTERNAL MODULE: ./.compiled/src/protocol/supervision.js
var supervision = __webpack_require__(7646);
// EXTERNAL MODULE: ./.compiled/src/protocol/time.js
var time = __webpack_require__(9360);
;// CONCATENATED MODULE: ./.compiled/src/runner/finishing.js







const FIRST_PAUSE = 2 * time/* SECOND */.Z2;
const LONGEST_PAUSE = 2 * time/* MINUTE */.pY;
/** A failure with no sign of an outage or a limit behind it is probably there to stay, as a missing permission is. */
const UNEXPLAINED_TRIES = 3;
/**
 * A second `finish` is harmless after a release or a review, but after a continuation it would end the next
 * run too. So a repeat first renews. That swap shows whether the continuation landed, as no read can, and
 * makes sure that it cannot land later.
 */
async function continuedAlready(context, { target, caller, held }) {
    const [claim] = await (0,renew/* renew */.q)(context, { target, caller }).catch((error) => {
        // The chain has ended, and `finish` will say whether an earlier try ended it.
        if (error instanceof errors/* HeldError */.c5)
            return [];
        throw error;
    });
    if (!claim || claim.record.chain.continuation === held.record.chain.continuation)
        return undefined;
    return {
        target,
        decision: 'continue',
        why: 'an earlier try had landed',
        changed: true,
        record: claim.record,
    };
}
/**
 * Records the end of a run, and tries until that lands or the claim's window is over. After a signal it
 * tries once more at most. `ending` is asked before each try, since a signal changes it.
 */
async function finishSurely(claim, ending) {
    const { uplink, interruption, log, target, caller } = claim;
    const { clock, machine } = uplink;
    const deadline = (0,supervision/* finishBy */.fA)(claim.held, clock.now().earliest);
    const written = [];
    const attempt = async (context) => {
        const mayHaveContinued = written.some(({ record }) => record.chain.continuation > claim.held.record.chain.continuation);
        const landed = mayHaveContinued ? await continuedAlready(context, claim) : undefined;
        if (landed)
            return landed;
        written.length = 0;
        return (await (0,finish/* finish */.O)(context, { ...ending(), target, caller, inPlace: true }))[0];
    };
    // A signal hurries all that is left of these tries, but one that came before them does not.
    const hurry = interruption.next;
    for (let tries = 0, unexplained = 0;; tries++) {
        const isLast = interruption.ever.aborted;
        let setback;
        try {
            const finished = await uplink.call(attempt, {
                hurry,
                impatient: interruption.ever,
                onSetback: (error) => (setback = error),
                onWrite: (entry) => written.push(entry),
            });
            if (finished?.record)
                claim.held = written.at(-1) ?? { ...claim.held, record: finished.record };
            return finished;
        }
        catch (error) {
            if (isLast ||
                error instanceof errors/* HeldError */.c5 ||
                error instanceof errors/* UsageError */.eb ||
                error instanceof errors/* RefusedError */.fk)
                throw error;
            // The signal may have stopped the judge, which is no failure of GitHub's, so the last try is still worth making.
            if (hurry.aborted && !setback)
                continue;
            const left = deadline - clock.now().earliest;
            const explained = setback !== undefined || error instanceof errors/* UnclearError */.Ft;
            if (hurry.aborted || left <= 0 || (!explained && ++unexplained === UNEXPLAINED_TRIES))
                throw error;
            const backOff = Math.min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** tries) * (0.5 + machine.random());
            const pause = Math.min(left, backOff + (setback instanceof rate_limit/* RateLimitError */.OE ? setback.wait : 0));
            log.warn(`The end of the run is not recorded yet, and will be tried again in ${(0,time/* span */.Ln)(pause)}. ${(0,errors/* messageOf */.bD)(error)}`);
            await clock.sleep(pause, hurry);
        }
    }
}

// EXTERNAL MODULE: ./.compiled/src/runner/keeper.js + 1 modules
var runner_keeper = __webpack_require__(2959);
// EXTERNAL MODULE: ./.compiled/src/runner/process-tree.js + 1 modules
var process_tree = __webpack_require__(2048);
;// CONCATENATED MODULE: ./.compiled/src/runner/chain.js






/** What shells exit with when a command cannot be started. */
const NOT_STARTED = 127;
/** Runs an operation that may win a claim, and takes charge of the first that it wins. A signal hurries it. */
async function take(setting, run, operation) {
    const written = [];
    const onWrite = (entry) => written.push(entry);
    const result = await setting.uplink.call(operation, { hurry: setting.interruption.ever, onWrite });
    const [won] = result.claims ?? [];
    if (!won)
        return { result };
    const { target, record } = won;
    // The lease runs from the date of the winning commit. No commit of a chain is older than the chain.
    const { oid = '', at = record.chain.startedAt } = written.findLast((entry) => entry.record.chain === record.chain) ?? {};
    const caller = { session: record.session, chosen: true, run };
    return { result, claim: { ...setting, target, caller, held: { oid, at, record } } };
}
async function runAgent(claim, turn) {
    const { interruption, log } = claim;
    if (interruption.signal)
        return { code: (0,process_tree/* exitCodeOf */.F)(interruption.signal), outcome: 'cancelled' };
    const agent = turn.start();
    const keeper = new runner_keeper/* Keeper */.V(claim, agent);
    const stopListening = interruption.listen((signal) => agent.stop(signal));
    const code = await agent.ended.catch((error) => {
        log.warn(`The command could not be started (${(0,errors/* messageOf */.bD)(error)}). Check its name and PATH.`);
    });
    stopListening();
    const interrupted = interruption.ever.aborted;
    const stop = await keeper.close();
    if (code === undefined)
        return { code: NOT_STARTED, outcome: 'skipped' };
    if (interrupted || (stop && stop.cause !== 'cap'))
        return { code, outcome: 'cancelled', stop };
    return { code, outcome: stop ? 'timeout' : code === 0 ? 'success' : 'failure', stop };
}
async function endingOf({ interruption, caller }, turn, { outcome, stop }) {
    const left = await turn.inspect();
    let verdict;
    const { judge: ask } = turn;
    const judge = ask &&
        (async () => {
            const goesOn = await (verdict ??= ask(interruption.ever));
            interruption.ever.throwIfAborted();
            return goesOn;
        });
    return () => {
        const cancelled = interruption.ever.aborted && outcome !== 'success' && outcome !== 'skipped';
        // In Actions a job's timeout arrives as a signal too, and an issue that always runs into it must end up parked.
        const byPerson = cancelled && !caller.run;
        const interrupted = byPerson || stop?.cause === 'expired' || stop?.cause === 'closed';
        return { ...left, judge, interrupted, outcome: cancelled ? 'cancelled' : outcome };
    };
}
async function runTurn(claim, turn) {
    const { log, target, caller } = claim;
    const exit = await runAgent(claim, turn);
    const { code, stop } = exit;
    if (stop?.cause === 'lost')
        throw stop.error;
    let finished;
    try {
        finished = await finishSurely(claim, await endingOf(claim, turn, exit));
    }
    catch (error) {
        if (error instanceof errors/* HeldError */.c5)
            throw error;
        const byHand = (0,protocol_target/* commandFor */.Fw)('finish', target, `--session ${(0,protocol_text/* shellWord */.r7)(caller.session)} --outcome ${exit.outcome}`);
        const message = `The end of the run was not recorded. ${(0,errors/* messageOf */.bD)(error)} To record it, run: ${byHand}`;
        // The command's own failure is worth more to its caller than this one, but its success must not hide this.
        if (code === 0 && stop?.cause !== 'expired')
            throw new Error(message, { cause: error });
        log.warn(message);
    }
    if (stop?.cause === 'expired')
        throw stop.error;
    return { code, finished };
}
/**
 * Holds a claim while its agent runs, asks the ladder after each run, and starts the agent again for as long
 * as the chain continues. Throws `HeldError` if the claim is lost. However it ends, the agent has ended first.
 */
async function superviseChain(claim, prepare) {
    const { target, log } = claim;
    for (;;) {
        const { code, finished } = await runTurn(claim, await prepare({ target, record: claim.held.record }));
        if (finished)
            log.info(`${(0,protocol_target/* nameOf */.Vb)(target)}: ${finished.decision} (${finished.why}).`);
        if (!finished?.record)
            return { code, decision: finished?.decision };
    }
}


/***/ }),

/***/ 9340:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   _: () => (/* binding */ Interruption)
/* harmony export */ });
/* harmony import */ var node_events__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8474);

/** Every agent of the process may be waiting on one signal, which Node would take for a leak. */
function sharedController() {
    const controller = new AbortController();
    (0,node_events__WEBPACK_IMPORTED_MODULE_0__.setMaxListeners)(0, controller.signal);
    return controller;
}
/** The signals by which a person, or a job's runner, tells supervised work to stop. */
class Interruption {
    /** The latest signal, if there has been one. */
    signal;
    listeners = new Set();
    first = sharedController();
    coming = sharedController();
    /** It is aborted from the first signal on. */
    get ever() {
        return this.first.signal;
    }
    /** It is aborted by the next signal. What tidies up after one signal is so hurried only by another. */
    get next() {
        return this.coming.signal;
    }
    raise = (signal) => {
        const { coming } = this;
        this.signal = signal;
        this.coming = sharedController();
        this.first.abort();
        coming.abort();
        for (const listener of this.listeners)
            listener(signal);
    };
    /** The function given back stops the listening. */
    listen(listener) {
        this.listeners.add(listener);
        return () => this.listeners.delete(listener);
    }
}


/***/ }),

/***/ 2959:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  V: () => (/* binding */ Keeper)
});

// EXTERNAL MODULE: ./.compiled/src/claims/operations/renew.js
var renew = __webpack_require__(7142);
// EXTERNAL MODULE: ./.compiled/src/protocol/authority.js
var authority = __webpack_require__(3176);
// EXTERNAL MODULE: ./.compiled/src/protocol/facts.js
var facts = __webpack_require__(6594);
// EXTERNAL MODULE: ./.compiled/src/protocol/lag.js
var lag = __webpack_require__(9741);
// EXTERNAL MODULE: ./.compiled/src/protocol/record.js
var protocol_record = __webpack_require__(5324);
// EXTERNAL MODULE: ./.compiled/src/protocol/refusal.js
var refusal = __webpack_require__(7593);
// EXTERNAL MODULE: ./.compiled/src/protocol/supervision.js
var supervision = __webpack_require__(7646);
// EXTERNAL MODULE: ./.compiled/src/protocol/target.js
var protocol_target = __webpack_require__(5336);
// EXTERNAL MODULE: ./.compiled/src/protocol/text.js
var protocol_text = __webpack_require__(6890);
// EXTERNAL MODULE: ./.compiled/src/claims/read/observe.js
var observe = __webpack_require__(5581);
;// CONCATENATED MODULE: ./.compiled/src/claims/operations/watch.js









async function lookAtIssue(context, number, last) {
    const { oid, record } = last.held;
    const issue = await context.watch.issue(number, last.issue);
    if (issue === last.issue)
        return { issue, overAt: last.overAt };
    const { open, labels, closedAt = 0 } = issue.value;
    if (open)
        return { issue, unlabelled: !labels.some((name) => (0,protocol_text/* sameName */.q)(name, record.policy.label)) };
    // An agent is stopped only on the word of a full read, which also shows what closed the issue.
    const seen = await (0,observe/* readTarget */._E)(context, { target: number, oid });
    return { issue, overAt: (0,facts/* isClosed */.Lx)(seen) ? closedAt + (0,supervision/* closingGrace */.of)(seen, record) : undefined };
}
/** Looks at a claim and its issue, and writes nothing. Throws `HeldError` if the claim has surely been lost. */
async function watch(context, { target, caller, last }) {
    const record = await context.watch.record(target, last.record ?? { value: last.held });
    const view = { target, entry: record.value };
    const own = (0,authority/* activeEntry */.Zu)(view, caller);
    // A stale read can only show what came before the holder's write.
    if (!own && view.entry && view.entry.at > last.held.at + lag/* CLOCK_SLACK */.A)
        throw (0,refusal/* refusal */.x5)(view, (0,facts/* unknown */.L5)({ failed: 'The label was not read.' }), caller);
    const held = own && (0,protocol_record/* sinceOf */.ek)(own) > (0,protocol_record/* sinceOf */.ek)(last.held) ? own : last.held;
    const issue = (0,protocol_target/* isIssue */.gh)(target) ? await lookAtIssue(context, target, last) : {};
    return { held, doubtful: !own, record, ...issue };
}

// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
// EXTERNAL MODULE: ./.compiled/src/protocol/time.js
var time = __webpack_require__(9360);
;// CONCATENATED MODULE: ./.compiled/src/runner/keeper.js







/** Two ticks further apart than this had a sleep, a Ctrl-Z or a step of the clock between them. */
const LONGEST_TICK = 10 * time/* SECOND */.Z2;
/** A machine that has woken may need this long to find its network. */
const WAKING = 2 * time/* MINUTE */.pY;
const SOON = 10 * time/* SECOND */.Z2;
const LATER = 5 * time/* MINUTE */.pY;
/** Watches and renews one claim for one run of its agent, and stops the agent when it must not go on. */
class Keeper {
    claim;
    agent;
    stopped;
    closed = false;
    sighting;
    looking;
    renewing = { notBefore: 0 };
    spread;
    lastTick;
    wokeAt = -Infinity;
    /** Time counts towards these only while the machine is awake. */
    worked = 0;
    pausedFor;
    stopTicking;
    constructor(claim, agent) {
        this.claim = claim;
        this.agent = agent;
        const { clock, machine } = claim.uplink;
        this.sighting = { held: claim.held };
        this.spread = machine.random();
        this.lastTick = { least: clock.least(), most: clock.most() };
        this.looking = { notBefore: clock.least() + (this.lookInterval() * (1 + 3 * machine.random())) / 4 };
        this.stopTicking = machine.everyTick(() => this.tick());
    }
    /** Call it once the agent has ended. It says why the agent was stopped, if it was. */
    async close() {
        this.stopTicking();
        // A verdict that comes now is moot, since `finish` finds out for itself.
        this.closed = true;
        for (const { underWay } of [this.looking, this.renewing])
            underWay?.hurry.abort();
        // A renewal still in flight would only make the next write lose its swap.
        await this.renewing.underWay?.done;
        return this.stopped;
    }
    tick() {
        const awake = this.timeAwake();
        if (this.pausedFor === undefined)
            this.worked += awake;
        else
            this.pausedFor += awake;
        if (this.stopped)
            return;
        const { capMs } = this.claim.held.record.policy;
        if (this.worked >= capMs)
            this.stop({ cause: 'cap' }, `it has reached the session-cap of ${(0,time/* span */.Ln)(capMs)}`);
        else if (this.obeyLease())
            this.beginChores();
    }
    beginChores() {
        const { uplink, held } = this.claim;
        this.begin(this.looking, (call) => this.look(call));
        const { doubtful, unlabelled } = this.sighting;
        // A step of the local clock is no reason to write. If it was a sleep, the look will show that.
        const need = (0,supervision/* renewalNeed */.hT)((0,supervision/* leaseOf */.m8)(held), uplink.clock.now().earliest, this.spread);
        const affordable = (need === 'can-wait' || unlabelled) && uplink.budget.waitForSpare() === 0;
        if (doubtful || need === 'urgent' || affordable)
            this.begin(this.renewing, (call) => this.renew(call));
    }
    /** The time since the last tick. After a gap, what was under way is out of date, and GitHub is asked afresh. */
    timeAwake() {
        const { clock } = this.claim.uplink;
        const before = this.lastTick;
        const { least, most } = (this.lastTick = { least: clock.least(), most: clock.most() });
        if (most - before.most > LONGEST_TICK) {
            this.wokeAt = least;
            for (const chore of [this.looking, this.renewing]) {
                chore.underWay?.hurry.abort();
                chore.notBefore = 0;
            }
        }
        return Math.min(least - before.least, LONGEST_TICK);
    }
    /** Pauses, resumes or stops the agent as its lease requires. It is false if the agent was stopped. */
    obeyLease() {
        const { uplink, held, log, target } = this.claim;
        const now = uplink.clock.now();
        const may = (0,supervision/* agentMay */.Zf)((0,supervision/* leaseOf */.m8)(held), now, this.pausedFor ?? 0);
        if (may === 'stop') {
            const error = new Error(`The claim could not be renewed for ${(0,time/* span */.Ln)(now.earliest - (0,protocol_record/* sinceOf */.ek)(held))}, so another agent might be given it.`);
            this.stop({ cause: 'expired', error }, `${(0,protocol_target/* nameOf */.Vb)(target)} is no longer safely held`);
        }
        else if (may === 'pause' && this.pausedFor === undefined) {
            this.agent.pause();
            this.pausedFor = this.looking.notBefore = this.renewing.notBefore = 0;
            log.info(`The command is paused until GitHub confirms that ${(0,protocol_target/* nameOf */.Vb)(target)} is still held.`);
        }
        else if (may === 'work' && this.pausedFor !== undefined) {
            this.agent.resume();
            this.pausedFor = undefined;
            log.info(`${(0,protocol_target/* nameOf */.Vb)(target)} is still held, and the command goes on.`);
        }
        return may !== 'stop';
    }
    async look(options) {
        const { uplink, target, caller, held } = this.claim;
        const last = { ...this.sighting, held };
        const isOver = () => (this.sighting.overAt ?? Infinity) <= uplink.clock.now().earliest;
        try {
            const seen = await uplink.call((context) => watch(context, { target, caller, last }), options);
            this.sighting = { ...seen, unlabelled: seen.unlabelled ?? this.sighting.unlabelled };
            this.hold(seen.held);
        }
        finally {
            // An issue that was closed gets a last look, in case it has been reopened, but that look need not succeed.
            if (isOver())
                this.stop({ cause: 'closed' }, `${(0,protocol_target/* nameOf */.Vb)(target)} is closed`);
        }
        const untilOver = (this.sighting.overAt ?? Infinity) - uplink.clock.now().earliest;
        this.looking.notBefore = uplink.clock.least() + Math.min(this.lookInterval(), untilOver + time/* SECOND */.Z2);
    }
    async renew(options) {
        const { uplink, target, caller } = this.claim;
        let written = this.claim.held;
        const operation = (context) => (0,renew/* renew */.q)(context, { target, caller });
        await uplink.call(operation, { ...options, onWrite: (entry) => (written = entry) });
        this.hold(written);
        this.sighting = { ...this.sighting, record: undefined, doubtful: false, unlabelled: false };
        this.spread = uplink.machine.random();
        this.renewing.notBefore = uplink.clock.least() + this.lookInterval();
    }
    hold(entry) {
        if ((0,protocol_record/* sinceOf */.ek)(entry) >= (0,protocol_record/* sinceOf */.ek)(this.claim.held))
            this.claim.held = entry;
    }
    begin(chore, act) {
        if (chore.underWay || this.claim.uplink.clock.least() < chore.notBefore)
            return;
        const hurry = new AbortController();
        // A chore that waited out a rate limit would come back with no regard for how urgent it had become.
        const done = act({ hurry: hurry.signal, impatient: AbortSignal.abort() })
            .then(() => void (chore.failing = false), (error) => this.failed(chore, error, hurry.signal.aborted))
            .finally(() => {
            chore.underWay = undefined;
            if (hurry.signal.aborted)
                chore.notBefore = 0;
        });
        chore.underWay = { hurry, done };
    }
    failed(chore, error, hurried) {
        const { uplink, log, target } = this.claim;
        if (error instanceof errors/* HeldError */.c5)
            this.stop({ cause: 'lost', error }, `${(0,protocol_target/* nameOf */.Vb)(target)} is no longer held`);
        if (hurried || this.stopped)
            return;
        const what = chore === this.looking ? 'checked' : 'renewed';
        if (!chore.failing)
            log.warn(`The claim was not ${what}, and will be tried again. ${(0,errors/* messageOf */.bD)(error)}`);
        chore.failing = true;
        chore.notBefore = uplink.clock.least() + this.retryPause(chore);
    }
    /**
     * A failed look is not made up for. A fleet that did so would take every point
     * that a rate limit frees, and starve its writes.
     */
    retryPause(chore) {
        const { clock, machine } = this.claim.uplink;
        if (this.pausedFor !== undefined || clock.least() - this.wokeAt < WAKING)
            return SOON;
        const canWait = chore === this.renewing &&
            (0,supervision/* renewalNeed */.hT)((0,supervision/* leaseOf */.m8)(this.claim.held), clock.now().earliest, 0) === 'can-wait';
        return canWait ? LATER * (1 + machine.random()) : this.lookInterval();
    }
    lookInterval() {
        return (0,supervision/* lookInterval */.dz)(this.claim.held.record.policy.capMs, this.claim.uplink.machine.random());
    }
    stop(stop, why) {
        if (this.stopped ?? this.closed)
            return;
        this.stopped = stop;
        this.claim.log.warn(`Stopping the command: ${why}.`);
        this.agent.stop();
    }
}


/***/ }),

/***/ 8870:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   l: () => (/* binding */ systemMachine)
/* harmony export */ });
/* harmony import */ var node_timers_promises__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8500);
/* harmony import */ var _github_connect_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9529);
/* harmony import */ var _protocol_time_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(9360);



const TICK = _protocol_time_js__WEBPACK_IMPORTED_MODULE_2__/* .SECOND */ .Z2 / 4;
const systemMachine = {
    ..._github_connect_js__WEBPACK_IMPORTED_MODULE_1__/* .systemRuntime */ .g,
    monotonic: () => performance.now(),
    wall: () => Date.now(),
    sleep: (ms, signal) => signal.aborted ? Promise.resolve() : (0,node_timers_promises__WEBPACK_IMPORTED_MODULE_0__.setTimeout)(ms, undefined, { signal }).catch(() => undefined),
    everyTick(act) {
        const timer = setInterval(act, TICK);
        return () => clearInterval(timer);
    },
};


/***/ }),

/***/ 2048:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  ProcessTree: () => (/* binding */ ProcessTree),
  F: () => (/* binding */ exitCodeOf)
});

// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:events"
var external_node_events_ = __webpack_require__(8474);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
// EXTERNAL MODULE: external "node:process"
var external_node_process_ = __webpack_require__(1708);
;// CONCATENATED MODULE: ./.compiled/src/runner/tree-script.js
/**
 * A POSIX shell script that finds every process of one tree, and signals it. It is a script so that it can
 * outlive the supervisor: it then needs neither Node nor this package's files.
 *
 * Its arguments are an action (`pause`, `resume`, `stop` or `guard`), the signal and the grace in seconds of a
 * stop, the tree's variable and limit, and the root's ID and start time. `guard` reads the last two from its
 * input, and stops the tree if the input then ends with no further line, as it does when the supervisor dies.
 *
 * A process is in the tree if it is no older than the root, and it is in the root's session or group, has
 * inherited the tree's variable or limit, was found before, or descends from one that is in the tree.
 */
const TREE_SCRIPT = String.raw `
action=$1 signal=$2 grace=$3 variable=$4 limit=$5 root=$6 born=$7
if [ "$action" = guard ]; then
  read -r root born || exit 0
  read -r _ && exit 0
fi
leader=$root known=

# Prints the ID, parent, group, session and start time of each living process, then the ID of each marked one.
survey() {
  if [ -r /proc/self/stat ]; then
    young=$(grep -asH '' /proc/[0-9]*/stat | awk -v born="$born" '
      { split($0, path, "/") }
      sub(/.*\) /, "") && ($1 != "Z" || $18 > 1) && $20 >= born + 0 { print path[3], $2, $3, $4, $20 }')
    echo "$young"
    files=$(echo "$young" | awk 'NF { print "/proc/" $1 "/environ", "/proc/" $1 "/limits" }')
    grep -alsE -e "$variable=1" -e "^Max file locks +$limit " /dev/null $files | awk -F/ '{ print $3 }'
  else
    ps -A -o pid= -o ppid= -o pgid= -o state= | awk '$4 !~ /^Z/ { print $1, $2, $3, $3, 0 }'
    ps -A -E -ww -o pid= -o command= | awk -v name="$variable" 'index($0, name "=1") { print $1 }'
  fi
}

# Sets "targets" to what kill must be given, and fails if the tree has ended. The root's group comes first and
# as a whole, so that no parent sees its child die before it is signalled itself. Once the root's session is
# empty, its ID can go to a stranger, so it is forgotten.
find_tree() {
  found=$(survey | awk -v leader="$leader" -v known=" $known " '
    BEGIN { led = "none" }
    NF == 1 { member[$1] = 1 }
    NF == 5 {
      parent[$1] = $2; group[$1] = $3; name[$1] = $1 "@" $5
      if ($4 == leader) { member[$1] = 1; led = leader }
      if (index(known, " " name[$1] " ")) member[$1] = 1
    }
    END {
      do {
        grew = 0
        for (id in parent) if (!(id in member) && (parent[id] in member)) { member[id] = 1; grew = 1 }
      } while (grew)
      for (id in parent) if (id in member) {
        names = names " " name[id]
        if (group[id] == leader) whole = "-" leader; else others = others " " id
      }
      print led ":" names ":" whole others
    }') || { kill -s 0 -- "-$root" && found="$root::-$root"; }
  IFS=: read -r leader known targets <<END
$found
END
  [ -n "$targets" ]
}

case $action in
pause)
  # A process can fork between being found and being paused.
  for _ in 1 2; do find_tree && kill -s STOP -- $targets; done
  exit 0 ;;
resume)
  find_tree && kill -s CONT -- $targets
  exit 0 ;;
esac

find_tree || exit 0
kill -s "$signal" -- $targets
kill -s CONT -- $targets
sleep "$grace" &
timer=$!
while kill -s 0 $timer; do
  find_tree || { kill -s 0 $timer && kill $timer; exit 0; }
  sleep 0.1
done
for _ in 1 2 3 4 5 6 7 8 9 10; do
  find_tree || exit 0
  kill -s KILL -- $targets
  sleep 0.1
done
! find_tree
`;

;// CONCATENATED MODULE: ./.compiled/src/runner/process-tree.js







const GRACE_SECONDS = 10;
const WINDOWS = external_node_process_.platform === 'win32';
function exitCodeOf(signal) {
    return 128 + external_node_os_.constants.signals[signal];
}
/** A file of Linux's `/proc`, or nothing elsewhere. */
function procFile(path) {
    try {
        return (0,external_node_fs_.readFileSync)(`/proc/${path}`, 'utf8');
    }
    catch {
        return '';
    }
}
/**
 * Starts a child with a number as its soft limit on file locks, which Linux no longer enforces. Every
 * descendant inherits it and shows it in `/proc`, even one that has cleared its environment and left its
 * session. Node cannot set a child's limits, so this process takes the limit for the moment of the start.
 */
function withLimit(limit, start) {
    const [, usual] = /^Max file locks +(\w+)/m.exec(procFile('self/limits')) ?? [];
    const set = (soft) => (0,external_node_child_process_.spawnSync)('prlimit', [`--pid=${external_node_process_.pid}`, `--locks=${soft}:`], { stdio: 'ignore' }).status === 0;
    if (usual === undefined || !set(limit))
        return start();
    try {
        return start();
    }
    finally {
        set(usual);
    }
}
/** For when no process can be started to stop a tree, as after a fork bomb. It is false, since it may miss some. */
function killGroup(pid) {
    try {
        external_node_process_.kill(WINDOWS ? pid : -pid, 'SIGKILL');
    }
    catch {
        // The group has ended already.
    }
    return false;
}
const living = new Set();
/** Ctrl-Z reaches only this process. A command that went on alone would have nothing to watch its claim. */
function suspend() {
    const working = [...living].filter((tree) => !tree.paused);
    for (const tree of working)
        tree.pause();
    external_node_process_.kill(external_node_process_.pid, 'SIGSTOP');
    for (const tree of working)
        tree.resume();
}
/** A command and all that it starts, wherever that goes. Windows has no shell to find them, so there it uses `taskkill`. */
class ProcessTree {
    options;
    ended;
    paused = false;
    /** The number by which the tree's processes are known. It is far above any limit that someone would set. */
    mark = (0,external_node_crypto_.randomInt)(2 ** 40, 2 ** 48 - 1);
    /** Each tree has a variable of its own, so that a tree inside another belongs to both. */
    variable = `ISSUE_CLAIMS_TREE_${this.mark}`;
    /** The command's process ID and start time, until its tree has ended. */
    root;
    stopping = [];
    constructor(argv, options) {
        this.options = options;
        this.ended = this.supervise(argv);
    }
    stop(signal = 'SIGTERM') {
        if (!this.root)
            return;
        const [pid] = this.root;
        const stopper = WINDOWS
            ? (0,external_node_child_process_.spawn)('taskkill', ['/T', '/F', '/PID', pid], { stdio: 'ignore' })
            : (0,external_node_child_process_.spawn)('/bin/sh', this.script('stop', signal), { detached: true, stdio: 'ignore' });
        this.stopping.push((0,external_node_events_.once)(stopper, 'exit').then(([code]) => code === 0, () => killGroup(Number(pid))));
    }
    pause() {
        this.freeze(true);
    }
    resume() {
        this.freeze(false);
    }
    freeze(paused) {
        this.paused = paused;
        if (this.root && !WINDOWS)
            (0,external_node_child_process_.spawnSync)('/bin/sh', this.script(paused ? 'pause' : 'resume'), { stdio: 'ignore' });
    }
    script(action, signal = 'SIGTERM') {
        const { graceSeconds = GRACE_SECONDS } = this.options;
        const marks = [this.variable, String(this.mark), ...(this.root ?? [])];
        return [
            '-c',
            TREE_SCRIPT,
            'issue-claims',
            action,
            signal.slice('SIG'.length),
            String(graceSeconds),
            ...marks,
        ];
    }
    /** Without the guard, an agent would outlive a killed supervisor, and still be at work when its claim was swept. */
    startGuard() {
        const guard = (0,external_node_child_process_.spawn)('/bin/sh', this.script('guard'), {
            detached: true,
            stdio: ['pipe', 'ignore', 'ignore'],
        });
        return guard.on('error', () => undefined).stdin.on('error', () => undefined);
    }
    async supervise([command = '', ...args]) {
        const { log, env = external_node_process_.env, stdio, shell, cwd } = this.options;
        const guard = WINDOWS ? undefined : this.startGuard();
        if (!WINDOWS && living.size === 0)
            external_node_process_.on('SIGTSTP', suspend);
        living.add(this);
        try {
            const child = withLimit(this.mark, () => {
                const started = (0,external_node_child_process_.spawn)(command, args, {
                    env: { ...env, [this.variable]: '1' },
                    stdio,
                    shell,
                    cwd,
                    detached: !WINDOWS,
                });
                if (started.pid === undefined)
                    return started;
                // The start time is the twentieth field after the name, which may itself hold spaces.
                const born = procFile(`${started.pid}/stat`).replace(/.*\) /s, '').split(' ')[19];
                this.root = [String(started.pid), born ?? '0'];
                guard?.write(`${this.root.join(' ')}\n`);
                return started;
            });
            const [code, signal] = (await (0,external_node_events_.once)(child, 'exit'));
            // Whatever the command left running would go on working after the claim is given back.
            if (WINDOWS)
                this.root = undefined;
            else
                this.stop();
            let gone = true;
            for (const stopped of this.stopping)
                gone = await stopped;
            if (!gone && !WINDOWS)
                log.warn('Some of what the command started could not be stopped, and may still be running.');
            return signal ? exitCodeOf(signal) : (code ?? 1);
        }
        finally {
            living.delete(this);
            if (living.size === 0)
                external_node_process_.off('SIGTSTP', suspend);
            guard?.end(this.root ? '\n' : '');
            this.root = undefined;
        }
    }
}


/***/ }),

/***/ 8117:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  E: () => (/* binding */ Uplink)
});

// EXTERNAL MODULE: ./.compiled/src/protocol/time.js
var time = __webpack_require__(9360);
// EXTERNAL MODULE: ./.compiled/src/github/wire.js
var wire = __webpack_require__(5161);
;// CONCATENATED MODULE: ./.compiled/src/github/budget.js


/** This share of each hourly limit is kept for what cannot wait. */
const RESERVE = 0.2;
/** Half of the 80 writes a minute that GitHub allows if it counts them as content. */
const SPARE_WRITES_A_MINUTE = 40;
/** Once a limit lifts, what cannot wait has GitHub to itself for this long. */
const HEAD_START = time/* MINUTE */.pY;
function apiOf({ path }) {
    return path === wire/* GRAPHQL */.w0 ? 'graphql' : 'rest';
}
function isWrite({ method, path, body }) {
    if (path !== wire/* GRAPHQL */.w0)
        return method !== 'GET';
    return body !== undefined && 'query' in body && String(body.query).startsWith('mutation');
}
/**
 * What one process knows of one token's rate limits. Connections that share it do not each run into a limit
 * that one of them has met. GitHub's headers count every user of the token, so it also sees other processes.
 */
class RateBudget {
    now;
    closedUntil = new Map();
    lowUntil = new Map();
    writes = [];
    /** `now` may count from any moment, but must never go back. */
    constructor(now) {
        this.now = now;
    }
    /** How long GitHub has asked not to be sent a request like this one. */
    waitFor(request) {
        const lanes = isWrite(request) ? [apiOf(request), 'writes'] : [apiOf(request)];
        return this.timeUntil(lanes.map((lane) => this.closedUntil.get(lane)));
    }
    /**
     * How long work that can wait should wait, such as an early renewal or a new claim.
     * Ask before an operation begins, since one that stops halfway costs more than it saves.
     */
    waitForSpare() {
        const busiest = this.writes.at(-SPARE_WRITES_A_MINUTE);
        return this.timeUntil([
            ...[...this.closedUntil.values()].map((time) => time + HEAD_START),
            ...this.lowUntil.values(),
            busiest === undefined ? undefined : busiest + time/* MINUTE */.pY,
        ]);
    }
    /** Learns from an answer. `wait` is how long it asks for, if it is a rate limit. */
    note(request, { headers }, wait) {
        const now = this.now();
        const api = apiOf(request);
        const header = (name) => Number(headers[`x-ratelimit-${name}`]);
        const resetAt = now + header('reset') * time/* SECOND */.Z2 - Date.parse(String(headers.date));
        if (resetAt > now && header('remaining') < header('limit') * RESERVE)
            this.lowUntil.set(api, resetAt);
        else if (header('remaining') > 0)
            this.lowUntil.delete(api);
        if (wait !== undefined) {
            // GitHub does not say which secondary limit was met. If it stops reads too, the next read will show that.
            this.closedUntil.set(isWrite(request) && header('remaining') !== 0 ? 'writes' : api, now + wait);
        }
        else if (isWrite(request)) {
            this.writes = [...this.writes.slice(1 - SPARE_WRITES_A_MINUTE), now];
        }
    }
    timeUntil(times) {
        const now = this.now();
        return Math.max(now, ...times.map((time) => time ?? now)) - now;
    }
}

// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
// EXTERNAL MODULE: ./.compiled/src/protocol/record.js
var protocol_record = __webpack_require__(5324);
// EXTERNAL MODULE: ./.compiled/src/protocol/lag.js
var lag = __webpack_require__(9741);
;// CONCATENATED MODULE: ./.compiled/src/runner/clock.js


/** The two local clocks are read a moment apart, so they never agree exactly. */
const JUMP = time/* SECOND */.Z2;
/**
 * Bounds GitHub's time between its answers. The monotonic clock gives the least time that can have passed.
 * When the wall clock gains on it, the machine has either slept or had its clock set, and nothing local can
 * say which. So that gain counts towards the most that can have passed, until GitHub next gives the time.
 */
class Clock {
    machine;
    offset;
    gained = 0;
    shortfall = 0;
    /** What turns `least()` and `most()` into bounds on GitHub's time. */
    github = { earliest: -Infinity, latest: Infinity, askedAt: -Infinity };
    constructor(machine) {
        this.machine = machine;
        this.offset = machine.wall() - machine.monotonic();
    }
    /** A time that runs no faster than real time. */
    least() {
        return this.machine.monotonic() + this.shortfall;
    }
    /** A time that runs no slower than real time. */
    most() {
        const offset = this.machine.wall() - this.machine.monotonic();
        if (Math.abs(offset - this.offset) > JUMP) {
            this.gained += Math.max(0, offset - this.offset);
            this.offset = offset;
        }
        return this.least() + this.gained;
    }
    /** Takes the date of GitHub's answer to a request that was made no earlier than `askedAt`, a time from `most()`. */
    set(date, askedAt) {
        // An answer that was under way across a sleep says less than one that was asked for after it.
        if (askedAt < this.github.askedAt)
            return;
        this.github = {
            earliest: date - lag/* CLOCK_SLACK */.A - this.least(),
            latest: date + lag/* CLOCK_SLACK */.A - askedAt,
            askedAt,
        };
    }
    now() {
        return { earliest: this.github.earliest + this.least(), latest: this.github.latest + this.most() };
    }
    /** A timer can fire early. The whole pause counts all the same, so that what it waited for is not waited for again. */
    async sleep(ms, wake) {
        const end = this.least() + ms;
        await this.machine.sleep(ms, wake);
        if (!wake.aborted)
            this.shortfall += Math.max(0, end - this.least());
    }
}

;// CONCATENATED MODULE: ./.compiled/src/runner/uplink.js





/** How long an operation that has been told to hurry may still take. */
const LAST_CHANCE = 5 * time/* SECOND */.Z2;
/** A process's way to GitHub with one token. All its agents share it, and with it GitHub's time and rate limits. */
class Uplink {
    machine;
    connect;
    clock;
    budget = new RateBudget(() => this.clock.most());
    constructor(machine, connect) {
        this.machine = machine;
        this.connect = connect;
        this.clock = new Clock(machine);
    }
    /** Runs one operation on a connection of its own. */
    async call(operation, options) {
        const { clock, machine, budget } = this;
        const { hurry, impatient = hurry, onSetback, onWrite } = options;
        const abandon = new AbortController();
        const context = this.connect({
            runtime: {
                sleep: (ms) => clock.sleep(ms, hurry),
                random: () => machine.random(),
                nonce: () => machine.nonce(),
            },
            pacing: { budget, impatient, onSetback, abandon: abandon.signal },
        });
        if (onWrite)
            reportWrites(context, onWrite);
        let hurriedAt;
        const stopTicking = machine.everyTick(() => {
            if (hurry.aborted && machine.monotonic() - (hurriedAt ??= machine.monotonic()) >= LAST_CHANCE)
                abandon.abort(new errors/* UnclearError */.Ft('GitHub did not answer in time.'));
        });
        const askedAt = clock.most();
        try {
            return await operation(context);
        }
        finally {
            stopTicking();
            const date = dateOf(context);
            if (date !== undefined)
                clock.set(date, askedAt);
        }
    }
}
function reportWrites({ ledger }, onWrite) {
    const commit = ledger.commit.bind(ledger);
    ledger.commit = async (record, parent) => {
        const entry = await commit(record, parent);
        if ((0,protocol_record/* isHeld */.i7)(entry))
            onWrite(entry);
        return entry;
    };
}
/** A connection that has had no answer has no date. */
function dateOf(context) {
    try {
        return context.now();
    }
    catch {
        return undefined;
    }
}


/***/ })

};
