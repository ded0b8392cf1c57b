export const id = 371;
export const ids = [371];
export const modules = {

/***/ 3371:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   L: () => (/* binding */ targetIn),
/* harmony export */   push: () => (/* binding */ push)
/* harmony export */ });
/* harmony import */ var _protocol_authority_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3176);
/* harmony import */ var _protocol_errors_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(1558);
/* harmony import */ var _protocol_record_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5324);
/* harmony import */ var _protocol_refusal_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(7593);
/* harmony import */ var _protocol_target_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(5336);
/* harmony import */ var _protocol_text_js__WEBPACK_IMPORTED_MODULE_10__ = __webpack_require__(6890);
/* harmony import */ var _protocol_transitions_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(2257);
/* harmony import */ var _read_session_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(8389);
/* harmony import */ var _write_bids_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(2014);
/* harmony import */ var _write_fence_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(1693);
/* harmony import */ var _write_transact_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(2992);
/* harmony import */ var _checkout_js__WEBPACK_IMPORTED_MODULE_11__ = __webpack_require__(6251);












/** The claim that a command with no target means. */
async function targetIn(context, { caller, workspace }) {
    const meant = (record) => (0,_protocol_record_js__WEBPACK_IMPORTED_MODULE_1__/* .isActive */ .$m)(record) && (0,_protocol_authority_js__WEBPACK_IMPORTED_MODULE_0__/* .isMeant */ .EZ)(record, caller);
    const claims = (await (0,_read_session_js__WEBPACK_IMPORTED_MODULE_4__/* .claimsOfSession */ .h)(context, caller.session, meant)).filter(({ record }) => meant(record));
    if (claims.length === 0) {
        throw new _protocol_errors_js__WEBPACK_IMPORTED_MODULE_8__/* .HeldError */ .c5(`Session ${caller.session} holds nothing in ${context.repo}, so nothing was pushed. Check the session, or claim again.`);
    }
    const current = await workspace.currentBranch();
    const [only, another] = claims.filter(({ record }) => claims.length === 1 || record.policy.branch === current);
    if (only && !another)
        return only.target;
    const names = claims.map(({ target }) => (0,_protocol_target_js__WEBPACK_IMPORTED_MODULE_9__/* .nameOf */ .Vb)(target)).join(', ');
    throw new _protocol_errors_js__WEBPACK_IMPORTED_MODULE_8__/* .UsageError */ .eb(`Session ${caller.session} holds ${names}. Name the one that this checkout is for.`);
}
async function plan(place, { workspace, leftovers }) {
    const outgoing = await workspace.outgoing(place);
    const { conflict, before = '', after = '' } = outgoing;
    if (!conflict)
        return outgoing;
    if (!leftovers) {
        throw new _protocol_errors_js__WEBPACK_IMPORTED_MODULE_8__/* .RefusedError */ .fk(`${place.branch} has new commits that could not be merged into this checkout, so nothing was pushed. Commit your edits, run git merge ${(0,_protocol_text_js__WEBPACK_IMPORTED_MODULE_10__/* .shellWord */ .r7)(before)}, and push again.`);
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
    const fence = new _write_fence_js__WEBPACK_IMPORTED_MODULE_6__/* .Fence */ .O(context, workspace, target);
    const decide = async (seen, facts) => {
        if (!seen.entry)
            (0,_protocol_refusal_js__WEBPACK_IMPORTED_MODULE_2__/* .requirePresent */ .$G)(seen, context.repo);
        const entry = (0,_protocol_authority_js__WEBPACK_IMPORTED_MODULE_0__/* .activeEntry */ .Zu)(seen, caller);
        if (!entry)
            throw await facts.refusal(seen, caller);
        const { state, policy } = entry.record;
        const run = state === 'working' ? await (0,_write_bids_js__WEBPACK_IMPORTED_MODULE_5__/* .boundRun */ .oz)(context, { ...seen, entry }, facts, caller) : entry.record.run;
        const place = await (0,_checkout_js__WEBPACK_IMPORTED_MODULE_11__/* .placeOf */ .$)(context, { ...policy, branch: input.branch ?? policy.branch });
        const outgoing = await fence.aim(place, async () => {
            if (leftovers)
                await workspace.commitAll(`Work on ${(0,_protocol_target_js__WEBPACK_IMPORTED_MODULE_9__/* .nameOf */ .Vb)(target)}`, leftovers.except);
            return plan(place, input);
        });
        const event = outgoing.before === outgoing.after ? 'renew' : 'push';
        const record = { ...(0,_protocol_transitions_js__WEBPACK_IMPORTED_MODULE_3__/* .renewed */ .Fv)(entry.record, 'renew'), run, event };
        return { result: { ...outgoing, target, record, seen }, write: record, quiet: true };
    };
    try {
        const { result, seen } = await (0,_write_transact_js__WEBPACK_IMPORTED_MODULE_7__/* .transact */ .h)(context, target, decide, { holder: caller, writer: fence });
        await workspace.track(result.branch, result.after);
        return { ...result, oid: seen.entry?.oid };
    }
    finally {
        await fence.close();
    }
}


/***/ })

};
