export const id = 410;
export const ids = [410,962];
export const modules = {

/***/ 1410:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   deliver: () => (/* binding */ deliver)
/* harmony export */ });
/* harmony import */ var _protocol_delivery_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1061);
/* harmony import */ var _protocol_errors_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(1558);
/* harmony import */ var _protocol_facts_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(6594);
/* harmony import */ var _protocol_lag_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9741);
/* harmony import */ var _protocol_pulls_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5686);
/* harmony import */ var _protocol_target_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(5336);
/* harmony import */ var _read_writers_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(6449);
/* harmony import */ var _waiting_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(9743);
/* harmony import */ var _checkout_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(6251);
/* harmony import */ var _push_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(4962);










/** The target's pull requests, and any that the chain has opened from the branch that is checked out. */
async function pullsAround(context, { seen, record }, checkedOut) {
    const { branch } = record.policy;
    const request = { target: seen.target, branch, pull: record.chain.pull };
    const [offered = { branches: [], pulls: [] }] = await context.branches.work([request]);
    const { defaultBranch } = await context.board.repository();
    const { branch: template } = (await context.loadSettings()).settings;
    const work = (0,_protocol_pulls_js__WEBPACK_IMPORTED_MODULE_2__/* .workOf */ .LT)(seen, offered, { template, defaultBranch });
    const unnamed = offered.pulls.filter((pull) => pull.number === record.chain.pull ||
        (!pull.fork && pull.branch === checkedOut && pull.createdAt >= record.chain.startedAt));
    return [...(await (0,_protocol_pulls_js__WEBPACK_IMPORTED_MODULE_2__/* .withoutStrangers */ .q3)(work, new _read_writers_js__WEBPACK_IMPORTED_MODULE_5__/* .Writers */ .R(context).has)).pulls, ...unnamed];
}
/** Finds the pull request that the work has already, or else opens one. */
async function propose(context, pushed, input) {
    const { target, record, seen, branch, twins, after: head } = pushed;
    const linked = (0,_protocol_pulls_js__WEBPACK_IMPORTED_MODULE_2__/* .linkedOpenPulls */ .eW)(seen).find((pull) => pull.branch === branch);
    if (linked)
        return linked;
    const checkedOut = await input.workspace.currentBranch();
    const find = async () => (0,_protocol_delivery_js__WEBPACK_IMPORTED_MODULE_0__/* .existingPull */ .HC)(record, await pullsAround(context, pushed, checkedOut), { head, checkedOut });
    // GitHub refuses a second pull request from one branch, but not one from another branch that the agent pushed.
    const found = await (0,_waiting_js__WEBPACK_IMPORTED_MODULE_3__/* .poll */ .wt)(context, find, (one, began) => !one && twins.length > 0 ? began + _protocol_lag_js__WEBPACK_IMPORTED_MODULE_1__/* .LAG */ .pJ.pulls : undefined);
    const { base } = await (0,_checkout_js__WEBPACK_IMPORTED_MODULE_6__/* .placeOf */ .$)(context, record.policy);
    const text = (0,_protocol_delivery_js__WEBPACK_IMPORTED_MODULE_0__/* .pullText */ .f7)(target, seen.issue);
    const pull = found?.pull ?? (await context.pulls.open({ branch, base, ...text }));
    if (pull?.state !== 'open' || found?.own === false) {
        if (pull)
            context.log.info(`No pull request was opened, since #${pull.number} is ${pull.state} already.`);
        return pull;
    }
    // The agent's own pull request from another branch must not lack what was committed after it.
    if (twins.includes(pull.branch) && pull.head !== head)
        await (0,_push_js__WEBPACK_IMPORTED_MODULE_4__.push)(context, { ...input, target, branch: pull.branch });
    if ((0,_protocol_target_js__WEBPACK_IMPORTED_MODULE_7__/* .isIssue */ .gh)(target) && !pull.closes) {
        await context.pulls.link(pull.number, target).catch((error) => {
            if (!(error instanceof _protocol_errors_js__WEBPACK_IMPORTED_MODULE_8__/* .RefusedError */ .fk))
                throw error;
            context.log.warn(error.message);
        });
    }
    return pull;
}
/**
 * Commits what is left, pushes it through the fence and, after a success, sees to it that one pull request
 * closes the issue. Hand the result to `finish` as `delivery`. It costs four API requests, and a repeat is harmless.
 *
 * What GitHub refuses comes back as `problem`, so that the run can still be ended. A caller that has lost the
 * claim gets `HeldError` if it has work to push, and undefined if it has none, as after an earlier delivery.
 * `UnclearError` means that GitHub could not be reached. The work always stays in the workspace.
 */
async function deliver(context, input) {
    const { caller, workspace, success, except } = input;
    let delivery;
    try {
        const target = input.target ?? (await (0,_push_js__WEBPACK_IMPORTED_MODULE_4__/* .targetIn */ .L)(context, input));
        delivery = { target };
        const pushed = await (0,_push_js__WEBPACK_IMPORTED_MODULE_4__.push)(context, { target, caller, workspace, leftovers: { except } });
        const { branch, after: head, record, seen } = pushed;
        delivery = { target, oid: pushed.oid };
        if (!pushed.hasCommits)
            return delivery;
        delivery = { ...delivery, branch, head };
        if (pushed.conflict)
            return {
                ...delivery,
                problem: `The work conflicts with new commits on ${record.policy.branch}, so it is on ${branch}.`,
            };
        const { base } = await (0,_checkout_js__WEBPACK_IMPORTED_MODULE_6__/* .placeOf */ .$)(context, record.policy);
        if (!success || (0,_protocol_facts_js__WEBPACK_IMPORTED_MODULE_9__/* .isClosed */ .Lx)(seen) || branch === base)
            return delivery;
        return { ...delivery, pull: await propose(context, pushed, input) };
    }
    catch (error) {
        if (error instanceof _protocol_errors_js__WEBPACK_IMPORTED_MODULE_8__/* .HeldError */ .c5 && !(await workspace.hasUnpushed(except)))
            return undefined;
        if (!(error instanceof _protocol_errors_js__WEBPACK_IMPORTED_MODULE_8__/* .RefusedError */ .fk) || !delivery)
            throw error;
        const state = delivery.branch ? `The work is on ${delivery.branch}.` : 'The work was not pushed.';
        return { ...delivery, problem: `${state} ${error.message}` };
    }
}


/***/ }),

/***/ 4962:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  push: () => (/* binding */ push),
  L: () => (/* binding */ targetIn)
});

// EXTERNAL MODULE: ./.compiled/src/protocol/authority.js
var authority = __webpack_require__(3176);
// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
// EXTERNAL MODULE: ./.compiled/src/protocol/record.js
var protocol_record = __webpack_require__(5324);
// EXTERNAL MODULE: ./.compiled/src/protocol/refusal.js
var refusal = __webpack_require__(7593);
// EXTERNAL MODULE: ./.compiled/src/protocol/target.js
var protocol_target = __webpack_require__(5336);
// EXTERNAL MODULE: ./.compiled/src/protocol/text.js
var protocol_text = __webpack_require__(6890);
// EXTERNAL MODULE: ./.compiled/src/protocol/transitions.js
var transitions = __webpack_require__(2257);
// EXTERNAL MODULE: ./.compiled/src/claims/read/session.js
var session = __webpack_require__(8389);
// EXTERNAL MODULE: ./.compiled/src/claims/write/bids.js
var bids = __webpack_require__(2014);
// EXTERNAL MODULE: ./.compiled/src/protocol/record-codec.js + 1 modules
var record_codec = __webpack_require__(2331);
// EXTERNAL MODULE: ./.compiled/src/claims/waiting.js
var waiting = __webpack_require__(9743);
;// CONCATENATED MODULE: ./.compiled/src/claims/write/fence.js




/** A push takes longer than a renewal, so one that has lost this often may never win. */
const LOSSES_BEFORE_UPLOAD = 2;
const UPLOAD_TRIES = 5;
/** Ends a swap whose push GitHub has refused for a cause that can be mended. */
class Mendable extends Error {
    answer;
    constructor(answer) {
        super(answer.kind);
        this.answer = answer;
    }
}
/**
 * Writes a record so that a branch moves with it, or neither moves. The record is always a new commit,
 * since git drops a ref that does not change from a push, and with it the comparison.
 *
 * Both go in one atomic push. Where that cannot win, because the repository takes one ref at a time or the
 * holder's own renewals keep overtaking it, the commits are uploaded first, and the API swaps both refs.
 */
class Fence {
    context;
    workspace;
    target;
    aimed;
    uploads = false;
    /** The scratch ref that keeps uploaded commits until the swap, once there may be one. */
    scratch;
    losses = 0;
    constructor(context, workspace, target) {
        this.context = context;
        this.workspace = workspace;
        this.target = target;
    }
    /** Settles what the next swap pushes. It is called before each one, and `plan` may change the checkout. */
    async aim(place, plan) {
        if (this.aimed && this.scratch !== undefined)
            return this.aimed.outgoing;
        for (let tries = 1;; tries++) {
            const outgoing = await plan();
            this.aimed = { place, outgoing };
            if (!this.uploads || !this.move)
                return outgoing;
            this.scratch = `claim-uploads/${(0,protocol_target/* slugOf */.tF)(String(this.target))}`;
            const answer = await this.workspace.push([
                { ref: this.scratch, after: outgoing.after, unconditional: true },
            ]);
            if (answer.kind === 'pushed')
                return outgoing;
            if (answer.kind === 'workflows')
                await this.mend(answer);
            else if (tries < UPLOAD_TRIES)
                await (0,waiting/* backOff */.fu)(this.context.runtime, tries);
            else
                throw new errors/* UnclearError */.Ft(`Could not upload the commits (${answer.words}). Try again.`);
        }
    }
    async commit(record, parent) {
        const { ledger, runtime } = this.context;
        if (!this.move || this.uploads || !parent)
            return ledger.commit(record, parent);
        // Every record is dated by GitHub's clock, and this machine's may be wrong.
        const at = Math.max(this.context.now(), parent.at);
        const oid = await this.workspace.commitOn(parent.oid, {
            message: (0,record_codec/* encodeRecord */.Ym)(record, runtime.nonce()),
            at,
        });
        return { oid, at, parent: parent.oid, record };
    }
    async swap(updates) {
        const { ledger } = this.context;
        const { move } = this;
        if (!move)
            return ledger.swap(updates);
        const all = [...updates, move];
        if (this.uploads)
            return ledger.swap(all);
        const carry = async () => {
            const answer = await this.workspace.push(all);
            if (answer.kind === 'pushed')
                return { won: true };
            if (answer.kind === 'unclear')
                return { won: false, words: answer.words };
            if (answer.kind !== 'stale')
                throw new Mendable(answer);
            const lost = updates.some(({ ref }) => answer.unmoved.includes(ref));
            return { won: false, exists: true, lost, words: answer.words };
        };
        try {
            const result = await ledger.swap(all, carry);
            if (result === 'lost' && ++this.losses === LOSSES_BEFORE_UPLOAD)
                this.uploads = true;
            return result;
        }
        catch (error) {
            if (!(error instanceof Mendable))
                throw error;
            await this.mend(error.answer);
            return 'lost';
        }
    }
    /** Deletes the scratch ref, if there is one. The next upload for the target replaces one that is left. */
    async close() {
        if (this.scratch === undefined)
            return;
        await this.context.access.discard(this.scratch).catch((error) => {
            this.context.log.warn((0,errors/* messageOf */.bD)(error));
        });
    }
    get move() {
        const { branch, before, after } = this.aimed?.outgoing ?? {};
        return branch === undefined || before === after ? undefined : { ref: `heads/${branch}`, before, after };
    }
    async mend(answer) {
        if (answer.kind === 'too-many-refs')
            this.uploads = true;
        if (answer.kind !== 'workflows' || !this.aimed)
            return;
        const done = await this.workspace.updateWorkflows(this.aimed.place).catch((error) => {
            throw new errors/* RefusedError */.fk(`GitHub refused the push (${answer.words}). ${(0,errors/* messageOf */.bD)(error)}`);
        });
        if (done === undefined) {
            throw new errors/* DeniedError */.iC(`GitHub refused the push (${answer.words}). To change workflow files, pass a token with the permission "workflows", which GITHUB_TOKEN never has.`);
        }
        this.context.log.info(`${done}, since this token cannot push older workflow files.`);
    }
}

// EXTERNAL MODULE: ./.compiled/src/claims/write/transact.js
var transact = __webpack_require__(2992);
// EXTERNAL MODULE: ./.compiled/src/claims/operations/checkout.js
var checkout = __webpack_require__(6251);
;// CONCATENATED MODULE: ./.compiled/src/claims/operations/push.js












/** The claim that a command with no target means. */
async function targetIn(context, { caller, workspace }) {
    const meant = (record) => (0,protocol_record/* isActive */.$m)(record) && (0,authority/* isMeant */.EZ)(record, caller);
    const claims = (await (0,session/* claimsOfSession */.h)(context, caller.session, meant)).filter(({ record }) => meant(record));
    if (claims.length === 0) {
        throw new errors/* HeldError */.c5(`Session ${caller.session} holds nothing in ${context.repo}, so nothing was pushed. Check the session, or claim again.`);
    }
    const current = await workspace.currentBranch();
    const [only, another] = claims.filter(({ record }) => claims.length === 1 || record.policy.branch === current);
    if (only && !another)
        return only.target;
    const names = claims.map(({ target }) => (0,protocol_target/* nameOf */.Vb)(target)).join(', ');
    throw new errors/* UsageError */.eb(`Session ${caller.session} holds ${names}. Name the one that this checkout is for.`);
}
async function plan(place, { workspace, leftovers }) {
    const outgoing = await workspace.outgoing(place);
    const { conflict, before = '', after = '' } = outgoing;
    if (!conflict)
        return outgoing;
    if (!leftovers) {
        throw new errors/* RefusedError */.fk(`${place.branch} has new commits that could not be merged into this checkout, so nothing was pushed. Commit your edits, run git merge ${(0,protocol_text/* shellWord */.r7)(before)}, and push again.`);
    }
    return {
        ...(await workspace.outgoing({ ...place, branch: `${place.branch}-${after.slice(0, 7)}` })),
        conflict,
    };
}
/**
 * The fenced push: moves the claim's branch to the workspace's `HEAD` and renews the claim, both or neither.
 * A branch with no commits of its own is not created. It costs two API requests, or four if the branch stays.
 *
 * It throws `HeldError` if the claim is not the caller's, `RefusedError` if GitHub refuses the commits, and
 * `UnclearError` if GitHub cannot be reached. The work then stays in the workspace, and a repeat is harmless.
 */
async function push(context, input) {
    const { caller, workspace, leftovers } = input;
    const target = input.target ?? (await targetIn(context, input));
    const fence = new Fence(context, workspace, target);
    const decide = async (seen, facts) => {
        if (!seen.entry)
            (0,refusal/* requirePresent */.$G)(seen, context.repo);
        const entry = (0,authority/* activeEntry */.Zu)(seen, caller);
        if (!entry)
            throw await facts.refusal(seen, caller);
        const { state, policy } = entry.record;
        const run = state === 'working' ? await (0,bids/* boundRun */.oz)(context, { ...seen, entry }, facts, caller) : entry.record.run;
        const place = await (0,checkout/* placeOf */.$)(context, { ...policy, branch: input.branch ?? policy.branch });
        const outgoing = await fence.aim(place, async () => {
            if (leftovers)
                await workspace.commitAll(`Work on ${(0,protocol_target/* nameOf */.Vb)(target)}`, leftovers.except);
            return plan(place, input);
        });
        const event = outgoing.before === outgoing.after ? 'renew' : 'push';
        const record = { ...(0,transitions/* renewed */.Fv)(entry.record, 'renew'), run, event };
        return { result: { ...outgoing, target, record, seen }, write: record, quiet: true };
    };
    try {
        const { result, seen } = await (0,transact/* transact */.h)(context, target, decide, { holder: caller, writer: fence });
        await workspace.track(result.branch, result.after);
        return { ...result, oid: seen.entry?.oid };
    }
    finally {
        await fence.close();
    }
}


/***/ })

};
