export const id = 936;
export const ids = [936];
export const modules = {

/***/ 2936:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  runSupervised: () => (/* binding */ runSupervised)
});

// EXTERNAL MODULE: ./.compiled/src/commands/answer.js
var answer = __webpack_require__(3037);
// EXTERNAL MODULE: ./.compiled/src/commands/claim.js
var claim = __webpack_require__(7155);
// EXTERNAL MODULE: ./.compiled/src/commands/finish.js
var finish = __webpack_require__(4340);
// EXTERNAL MODULE: ./.compiled/src/commands/identity.js
var identity = __webpack_require__(8709);
// EXTERNAL MODULE: ./.compiled/src/commands/next.js + 5 modules
var next = __webpack_require__(9532);
// EXTERNAL MODULE: ./.compiled/src/commands/render/claim.js
var render_claim = __webpack_require__(3524);
// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:events"
var external_node_events_ = __webpack_require__(8474);
// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
;// CONCATENATED MODULE: ./.compiled/src/git/repositories.js


/** These bounds keep the search quick even in a home folder. */
const DEPTH = 3;
const MOST_FOLDERS = 5000;
const MOST_REPOSITORIES = 50;
const SKIPPED = new Set(['.git', 'node_modules']);
/**
 * The folder itself, which may lie inside a repository, and the repositories and worktrees below it,
 * nearest first. `whole` is false if there were too many to look at. Links are not followed.
 */
async function repositoriesIn(top) {
    const found = [top];
    const folders = [{ path: top, depth: 0 }];
    for (const [visited, { path, depth }] of folders.entries()) {
        if (visited === MOST_FOLDERS || found.length > MOST_REPOSITORIES)
            return { found, whole: false };
        const entries = await (0,promises_.readdir)(path, { withFileTypes: true }).catch(() => []);
        if (depth > 0 && entries.some(({ name }) => name === '.git'))
            found.push(path);
        for (const entry of depth < DEPTH ? entries : []) {
            if (entry.isDirectory() && !SKIPPED.has(entry.name))
                folders.push({ path: (0,external_node_path_.join)(path, entry.name), depth: depth + 1 });
        }
    }
    return { found, whole: true };
}

;// CONCATENATED MODULE: ./.compiled/src/git/checkout.js




/** Git's output, or undefined if there is no git or no repository there. A diff can be huge, so it may be hashed. */
async function git(cwd, args, { input = '', hashed = false } = {}) {
    const child = (0,external_node_child_process_.spawn)('git', args, { cwd, stdio: ['pipe', 'pipe', 'ignore'] });
    const hash = (0,external_node_crypto_.createHash)('sha256');
    const chunks = [];
    child.stdout.on('data', (chunk) => (hashed ? hash.update(chunk) : chunks.push(chunk)));
    child.stdin.on('error', () => undefined).end(input);
    const [code] = (await (0,external_node_events_.once)(child, 'close').catch(() => [1]));
    if (code !== 0)
        return undefined;
    return hashed ? hash.digest('hex') : Buffer.concat(chunks).toString();
}
const edits = (cwd) => git(cwd, ['diff', 'HEAD', '--binary', '--no-ext-diff', '--no-textconv'], { hashed: true });
const hasEdits = async (cwd) => Boolean(await git(cwd, ['diff', 'HEAD', '--name-only']));
/** The author dates and subjects of commits, less those of the default branch and those behind `tips`. */
async function commits(cwd, from, tips = '') {
    const old = [...tips.split('\n').filter(Boolean), 'origin/HEAD', 'origin/main', 'origin/master'];
    const log = await git(cwd, ['log', '--ignore-missing', '--no-merges', '--format=%at %s', '-10000', from, '--stdin', '--'], { input: old.map((tip) => `^${tip}\n`).join('') });
    return log?.split('\n').filter(Boolean) ?? [];
}
/** Notes the state of one repository, unless it has no commit. The function given back says whether work was done since. */
async function watchRepository(cwd) {
    const [tips, known, editsBefore] = await Promise.all([
        git(cwd, ['rev-parse', '--all', 'HEAD']),
        commits(cwd, '--all'),
        edits(cwd),
    ]);
    if (tips === undefined)
        return undefined;
    return async () => {
        // Switching branches makes no commit, and a rebase makes none that is new.
        const old = new Set(known);
        const fresh = await commits(cwd, 'HEAD', tips);
        if (fresh.some((commit) => !old.has(commit)))
            return true;
        return (await edits(cwd)) !== editsBefore && hasEdits(cwd);
    };
}
/** A repository that the agent has made or cloned has no earlier state, but its reflog tells its own commits from fetched ones. */
async function wasWorkedIn(cwd) {
    const reflog = await git(cwd, ['log', '--walk-reflogs', '--format=%gs', 'HEAD', '--']);
    return /^(commit(?! \(merge)|cherry-pick|revert|am)\b/m.test(reflog ?? '') || hasEdits(cwd);
}
/** Notes the state of the checkouts in and below a folder. The function given back says whether work was done since. */
async function watchCheckout(folder) {
    const watched = new Map();
    const before = await repositoriesIn(folder);
    for (const path of before.found)
        watched.set(path, await watchRepository(path));
    return async () => {
        // If the first search was cut short, a repository that it lacks may not be new.
        const paths = before.whole ? (await repositoriesIn(folder)).found : before.found;
        for (const path of paths)
            if (await (watched.get(path)?.() ?? wasWorkedIn(path)))
                return true;
        return false;
    };
}

// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
// EXTERNAL MODULE: ./.compiled/src/protocol/supervision.js
var supervision = __webpack_require__(7646);
// EXTERNAL MODULE: ./.compiled/src/protocol/target.js
var protocol_target = __webpack_require__(5336);
// EXTERNAL MODULE: ./.compiled/src/protocol/text.js
var protocol_text = __webpack_require__(6890);
// EXTERNAL MODULE: ./.compiled/src/protocol/time.js
var time = __webpack_require__(9360);
// EXTERNAL MODULE: ./.compiled/src/runner/chain.js + 1 modules
var chain = __webpack_require__(609);
// EXTERNAL MODULE: ./.compiled/src/runner/interruption.js
var runner_interruption = __webpack_require__(9340);
// EXTERNAL MODULE: ./.compiled/src/runner/judge.js
var runner_judge = __webpack_require__(9516);
// EXTERNAL MODULE: ./.compiled/src/runner/machine.js
var machine = __webpack_require__(8870);
// EXTERNAL MODULE: ./.compiled/src/runner/process-tree.js + 1 modules
var process_tree = __webpack_require__(2048);
// EXTERNAL MODULE: ./.compiled/src/runner/uplink.js + 2 modules
var runner_uplink = __webpack_require__(8117);
;// CONCATENATED MODULE: ./.compiled/src/cli/supervised.js


















const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP'];
/** A caller whose claims say that a supervisor holds them, and so renews them rarely. */
class SupervisorIdentity extends identity/* Identity */.l {
    claimant() {
        return { ...super.claimant(), proofFor: supervision/* supervisedProof */.HS };
    }
}
function claimWork(invocation, context) {
    const { target, env, identity, sessionGiven } = invocation;
    return (target === undefined ? next/* nextCommand */.h : claim/* claimCommand */.S).perform({
        ...invocation,
        supervised: true,
        identity: new SupervisorIdentity(env, sessionGiven ? identity.existing().session : undefined),
        connect: () => context,
    });
}
async function prepare(invocation, argv, claim) {
    const { options, log } = invocation;
    const { judge } = options;
    const env = { ...invocation.env, ...(0,render_claim/* claimVariables */.gx)(claim) };
    const progressed = await watchCheckout('.');
    const began = { wall: Date.now(), monotonic: performance.now() };
    return {
        start: () => new process_tree.ProcessTree(argv, { env, log, stdio: 'inherit' }),
        async inspect() {
            // Files are dated by the wall clock, which may have stepped back since, and their times are coarser than it.
            const since = Math.min(began.wall, Date.now() - (performance.now() - began.monotonic)) - time/* SECOND */.Z2 / 50;
            const report = await (0,finish/* agentReport */.U)(invocation, since).catch((error) => {
                log.warn((0,errors/* messageOf */.bD)(error));
                return undefined;
            });
            return { report, localProgress: await progressed() };
        },
        judge: judge === undefined ? undefined : (signal) => (0,runner_judge/* askJudge */.N)(judge, { env, log, signal }),
    };
}
async function supervise(invocation, argv, setting) {
    const { log, identity } = invocation;
    const { result, claim } = await (0,chain/* take */.s)(setting, identity.run, (context) => claimWork(invocation, context)).catch((error) => {
        const { signal } = setting.interruption;
        if (!signal)
            throw error;
        const shortfall = { kind: 'failed', message: (0,protocol_text/* withoutSecrets */.cT)((0,errors/* messageOf */.bD)(error)) };
        return {
            result: { lines: [], json: { error: shortfall }, shortfall, exitCode: (0,process_tree/* exitCodeOf */.F)(signal) },
            claim: undefined,
        };
    });
    if (!claim)
        return result;
    const { target, caller } = claim;
    await (0,answer/* answer */.Z)(invocation, result, () => log.info(`claimed ${(0,protocol_target/* nameOf */.Vb)(target)} for session ${caller.session}`));
    const { code, decision } = await (0,chain/* superviseChain */.a)(claim, (current) => prepare(invocation, argv, current));
    return { lines: [], json: { ...(0,render_claim/* targetJson */.Sd)(target), decision, exitCode: code }, exitCode: code };
}
/** Claims work, and runs a local command on it under supervision. */
async function runSupervised(invocation, argv) {
    const interruption = new runner_interruption/* Interruption */._();
    const uplink = new runner_uplink/* Uplink */.E(machine/* systemMachine */.l, invocation.connect);
    // From before the claim, so that a signal at any moment still ends in a release.
    for (const signal of FORWARDED)
        process.on(signal, interruption.raise);
    try {
        return await supervise(invocation, argv, { uplink, interruption, log: invocation.log });
    }
    finally {
        for (const signal of FORWARDED)
            process.off(signal, interruption.raise);
    }
}


/***/ })

};
