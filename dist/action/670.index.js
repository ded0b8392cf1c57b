export const id = 670;
export const ids = [670];
export const modules = {

/***/ 8578:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Dx: () => (/* binding */ linesOf),
/* harmony export */   TU: () => (/* binding */ Git),
/* harmony export */   Z9: () => (/* binding */ wordsOf)
/* harmony export */ });
/* harmony import */ var node_child_process__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1421);
/* harmony import */ var node_events__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(8474);
/* harmony import */ var node_stream_consumers__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(8321);
/* harmony import */ var node_timers_promises__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8500);
/* harmony import */ var _protocol_errors_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(1558);
/* harmony import */ var _protocol_text_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(6890);






/** Other workers' commands in the same clone hold its locks for moments at a time. */
const LOCKED = /\.lock': File exists|shallow file has changed/;
const LOCK_TRIES = 12;
/** Variables that would point git at another repository, or have it log what it sends. */
const UNWANTED = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|TRACE.*|CURL_VERBOSE|CONFIG_PARAMETERS)$/;
const QUIET = { LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', GIT_EDITOR: 'true' };
const UNTRACED = { GIT_TRACE2: '0', GIT_TRACE2_EVENT: '0', GIT_TRACE2_PERF: '0' };
/** An agent can write hooks, which would be given the token. Housekeeping would take locks that other workers need. */
const ALWAYS = [
    ['core.hooksPath', '/dev/null'],
    ['core.fsmonitor', 'false'],
    ['core.logAllRefUpdates', 'true'],
    ['gc.auto', '0'],
    ['maintenance.auto', 'false'],
    ['submodule.recurse', 'false'],
];
/** Settings travel in the environment, where no other user's process and no file shows them. */
function variablesFor(settings, { GIT_CONFIG_COUNT: count }) {
    const first = Number(count) || 0;
    const variables = { GIT_CONFIG_COUNT: String(first + settings.length) };
    for (const [at, [key, value]] of settings.entries()) {
        variables[`GIT_CONFIG_KEY_${first + at}`] = key;
        variables[`GIT_CONFIG_VALUE_${first + at}`] = value;
    }
    return variables;
}
/** Git's own account of a failure, on one line. */
function wordsOf({ stderr, stdout }) {
    const lines = (stderr.trim() || stdout)
        .split(/[\r\n]+/)
        .filter((line) => !/^hint:|^remote:\s*$/.test(line));
    return (0,_protocol_text_js__WEBPACK_IMPORTED_MODULE_4__/* .clip */ .$Q)((0,_protocol_text_js__WEBPACK_IMPORTED_MODULE_4__/* .plain */ .pj)(lines.map((line) => line.trim()).join(' ')).trim(), 400);
}
const linesOf = (output) => output?.split('\n').filter(Boolean) ?? [];
/** Runs git in one folder, with no prompt, no hook and no token. */
class Git {
    folder;
    options;
    settings = [...ALWAYS];
    env;
    constructor(folder, options) {
        this.folder = folder;
        this.options = options;
        // A numbered setting cannot be left out, since git insists on all that it is told to expect.
        const kept = Object.entries(options.env).filter(([name, value]) => !UNWANTED.test(name) && (name.startsWith('GIT_CONFIG_') || !value?.includes(options.token)));
        this.env = { ...Object.fromEntries(kept), ...QUIET, ...UNTRACED };
    }
    /** Gives the exit, whatever its code. */
    async exit(args, options = {}) {
        for (let tries = 1;; tries++) {
            const exit = await this.once(args, options);
            if (exit.code === 0 || tries === LOCK_TRIES || !LOCKED.test(exit.stderr))
                return exit;
            await (0,node_timers_promises__WEBPACK_IMPORTED_MODULE_3__.setTimeout)(tries * 100 * Math.random());
        }
    }
    /** Gives the output, or throws with git's words. */
    async run(args, options) {
        const exit = await this.exit(args, options);
        if (exit.code === 0)
            return exit.stdout.trimEnd();
        throw new Error(`git ${args[0] ?? ''} failed in ${this.folder} (${wordsOf(exit)}).`);
    }
    /** Gives the output of a command that answers no by failing. */
    async ask(...args) {
        const { code, stdout } = await this.exit(args);
        return code === 0 ? stdout.trimEnd() : undefined;
    }
    async once(args, { input, settings = [], env }) {
        const child = (0,node_child_process__WEBPACK_IMPORTED_MODULE_0__.spawn)('git', args, {
            cwd: this.folder,
            env: { ...this.env, ...variablesFor([...this.settings, ...settings], this.env), ...env },
            signal: this.options.signal,
            // A Ctrl-C goes to the terminal's whole group, and must not cut off the saving of work.
            detached: true,
            windowsHide: true,
        });
        child.stdin.on('error', () => undefined).end(input);
        try {
            const [[code], stdout, stderr] = await Promise.all([
                (0,node_events__WEBPACK_IMPORTED_MODULE_1__.once)(child, 'close'),
                (0,node_stream_consumers__WEBPACK_IMPORTED_MODULE_2__.text)(child.stdout),
                (0,node_stream_consumers__WEBPACK_IMPORTED_MODULE_2__.text)(child.stderr),
            ]);
            return { code, stdout, stderr };
        }
        catch (error) {
            if (error.code !== 'ENOENT')
                throw error;
            throw new _protocol_errors_js__WEBPACK_IMPORTED_MODULE_5__/* .UsageError */ .eb(`git could not be run in ${this.folder}. Check that the folder exists, and install git.`);
        }
    }
}


/***/ }),

/***/ 5670:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  openWorkspace: () => (/* binding */ openWorkspace)
});

// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
// EXTERNAL MODULE: ./.compiled/src/git/command.js
var command = __webpack_require__(8578);
// EXTERNAL MODULE: external "node:timers/promises"
var promises_ = __webpack_require__(8500);
// EXTERNAL MODULE: ./.compiled/src/protocol/text.js
var protocol_text = __webpack_require__(6890);
;// CONCATENATED MODULE: ./.compiled/src/git/remote.js




const READ_TRIES = 4;
/** Git's own figure for the whole history. Unlike `--unshallow`, it is no error once another worker has fetched that. */
const ALL_HISTORY = '--depth=2147483647';
const DENIED = /could not read Username|Authentication failed|repository '.*' not found|returned error: 40[134]/i;
const MOVED = /but expected|reference already exists|incorrect old value/;
const REFUSED = /declined|refusing|denied|not allowed|cannot create|conflict|funny|GH\d{3}/;
/** The settings that make git send this token to this address, and send no other credentials, or this one elsewhere. */
function credentials(url, token) {
    const basic = Buffer.from(`x-access-token:${token}`).toString('base64');
    return [
        // An empty value clears the list, in which actions/checkout leaves a header. GitHub refuses a request with two.
        [`http.${url}.extraheader`, ''],
        [`http.${url}.extraheader`, `Authorization: Basic ${basic}`],
        // After a redirect, git would send the header to the new address.
        [`http.${url}.followRedirects`, 'false'],
        [`http.${url}.lowSpeedLimit`, '1'],
        [`http.${url}.lowSpeedTime`, '120'],
        ['credential.helper', ''],
        // The longest match wins, so no rule for the whole host can reroute the address to SSH or to a mirror.
        [`url.${url}.insteadOf`, url],
        [`url.${url}.pushInsteadOf`, url],
    ];
}
function answerOf(exit) {
    const rejections = (0,command/* linesOf */.Dx)(exit.stdout).flatMap((line) => {
        const [, ref, reason] = /^!\t[^\t]*:refs\/([^\t]+)\t(.*)$/.exec(line) ?? [];
        return ref && reason ? [{ ref, reason }] : [];
    });
    const reasons = rejections.map(({ reason }) => reason).filter((reason) => !reason.includes('atomic'));
    const remarks = (0,command/* linesOf */.Dx)(exit.stderr).flatMap((line) => /^remote: (.*\w.*)/.exec(line)?.[1]?.trim() ?? []);
    const said = [...new Set([...reasons, ...remarks])].join(' ');
    const words = (0,protocol_text/* clip */.$Q)((0,protocol_text/* plain */.pj)(said), 400) || (0,command/* wordsOf */.Z9)(exit);
    if (said.includes('(stale info)')) {
        // Git gives this reason, before it sends anything, for the refs that were where it expected them.
        const unmoved = rejections.filter(({ reason }) => reason === '[rejected] (atomic push failed)');
        return { kind: 'stale', unmoved: unmoved.map(({ ref }) => ref), words };
    }
    // Curl sends a request again when a connection breaks, so a ref that the server finds moved may be this push's doing.
    if (MOVED.test(said))
        return { kind: 'unclear', words };
    if (/update more than \d+ branches/.test(said))
        return { kind: 'too-many-refs', words };
    if (/refusing to allow .* workflow/.test(said))
        return { kind: 'workflows', words };
    if (rejections.length > 0 && REFUSED.test(said))
        throw new errors/* RefusedError */.fk(`GitHub refused the push (${words}). Check the repository's rules for that branch.`);
    return { kind: 'unclear', words };
}
/** The repository on GitHub. It is reached by its address, so that no ref, no `FETCH_HEAD` and no config is written. */
class Remote {
    git;
    url;
    settings;
    depth;
    constructor(git, url, { token, tipsOnly }) {
        this.git = git;
        this.url = url;
        this.depth = tipsOnly ? ['--depth=1'] : [];
        this.settings = credentials(url, token);
    }
    /** Where each branch stands now. Unlike the API's, this answer does not lag. */
    async heads() {
        const listed = (0,command/* linesOf */.Dx)(await this.read(['ls-remote', '--heads', this.url]));
        return new Map(listed.map((line) => [
            line.slice(line.indexOf('\t') + '\trefs/heads/'.length),
            line.slice(0, line.indexOf('\t')),
        ]));
    }
    /** Makes sure that the clone has these commits. Git asks the server only for those that it lacks. */
    async fetch(oids, { allHistory = false } = {}) {
        const flags = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
        await this.read([
            'fetch',
            ...flags,
            ...(allHistory ? [ALL_HISTORY] : this.depth),
            this.url,
            ...new Set(oids),
        ]);
    }
    async push(updates) {
        const flags = ['--atomic', '--porcelain', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
        const leases = updates.flatMap(({ ref, before = '', unconditional }) => unconditional ? [] : [`--force-with-lease=refs/${ref}:${before}`]);
        const refs = updates.map(({ ref, after = '', unconditional }) => `${unconditional ? '+' : ''}${after}:refs/${ref}`);
        const exit = await this.send(['push', ...flags, ...leases, this.url, ...refs], 'write');
        return exit.code === 0 ? { kind: 'pushed' } : answerOf(exit);
    }
    async read(args) {
        for (let tries = 1;; tries++) {
            const exit = await this.send(args, 'read');
            if (exit.code === 0)
                return exit.stdout;
            if (tries === READ_TRIES) {
                throw new errors/* UnclearError */.Ft(`Could not fetch from ${this.url} (${(0,command/* wordsOf */.Z9)(exit)}). Check the connection and GitHub's status, and try again.`);
            }
            await (0,promises_.setTimeout)(125 * 2 ** tries);
        }
    }
    async send(args, level) {
        const exit = await this.git.exit(args, { settings: this.settings });
        if (exit.code === 0)
            return exit;
        if (/returned error: 30\d/.test(exit.stderr))
            throw new errors/* RefusedError */.fk(`${this.url} has moved, and the token is not sent on. Name the repository as it is now.`);
        if (!DENIED.test(exit.stderr))
            return exit;
        throw new errors/* DeniedError */.iC(`GitHub refused the token for git (${(0,command/* wordsOf */.Z9)(exit)}). It must be valid, and have the permission "contents: ${level}".`);
    }
}

;// CONCATENATED MODULE: ./.compiled/src/git/switching.js


/** Throws if checking the branch out would mix up or lose local work. */
async function requireMovable(tree, branch) {
    const { git } = tree;
    if (tree.isRebasing())
        throw new errors/* UsageError */.eb(`A rebase is under way in ${git.folder}. Finish or abort it first.`);
    if ((await tree.branch()) === branch)
        return;
    const edits = await tree.edits();
    if (edits.length > 0) {
        throw new errors/* UsageError */.eb(`${git.folder} has uncommitted edits (${(0,protocol_text/* clip */.$Q)(edits.join(', '), 200)}), which would become part of the claim's work. Commit or stash them first.`);
    }
    const worktrees = await git.run(['worktree', 'list', '--porcelain']);
    const other = worktrees
        .split('\n\n')
        .find((one) => one.split('\n').includes(`branch refs/heads/${branch}`));
    if (other) {
        throw new errors/* UsageError */.eb(`${branch} is checked out in the ${other.split('\n')[0] ?? ''}. Work there, or remove that worktree.`);
    }
}
/** Leaves the present branch, or detached commits, with nothing lost and nothing carried along. */
async function leave(tree, base) {
    await tree.noteBystanders();
    if ((await tree.beyond('HEAD', [base], '--not', '--glob=refs/*', '--not')).length > 0)
        tree.log.warn(`HEAD had commits that are on no branch. They are now on ${await tree.setAside('head')}.`);
}
/** Puts commits on top of `HEAD`, or none of them if they conflict. */
async function replay(tree, commits) {
    for (const signing of [[], ['--no-gpg-sign']]) {
        const flags = ['--keep-redundant-commits', '--allow-empty-message', ...signing];
        if ((await tree.git.exit(['cherry-pick', ...flags, '--stdin'], { input: `${commits.join('\n')}\n` }))
            .code === 0)
            return true;
        await tree.git.ask('cherry-pick', '--abort');
    }
    return false;
}
/** Puts the working tree on the branch as the remote has it, with the local commits that were never pushed on top. */
async function switchTo(tree, state) {
    const { git, log } = tree;
    const { branch, base, remote, merged, pushed } = state;
    const continues = remote !== undefined && !merged.includes(remote);
    const start = continues ? remote : base;
    const moveTo = (commit) => git.run(['checkout', '--quiet', '-B', branch, commit, '--']);
    const result = async (unpushed) => ({
        branch,
        head: await git.run(['rev-parse', 'HEAD']),
        continues,
        unpushed,
    });
    const isCurrent = (await tree.branch()) === branch;
    if (isCurrent)
        await tree.commitAll('Keep the edits of an earlier run');
    else
        await leave(tree, base);
    const local = await tree.commitAt(`refs/heads/${branch}`);
    const known = [start, base, ...merged, ...pushed];
    const unpushed = local === undefined ? [] : await tree.beyond(local, known, '--no-merges');
    if (local !== undefined) {
        const fits = continues
            ? await tree.has(local, start)
            : unpushed.length > 0 && (await tree.beyond(local, [base], '--no-merges')).length === unpushed.length;
        if (fits) {
            await moveTo(local);
            return result(unpushed.length);
        }
    }
    const kept = unpushed.length > 0 ? await tree.setAside(branch, local) : undefined;
    // A push may replace only commits at which the local branch has stood, and a merged branch is to be replaced.
    if (remote !== undefined && !continues)
        await moveTo(remote);
    await moveTo(start);
    if (kept === undefined)
        return result(0);
    if (await replay(tree, unpushed)) {
        await git.run(['update-ref', '-d', `refs/heads/${kept}`]);
        return result(unpushed.length);
    }
    log.warn(`${branch} has changed in conflict with ${(0,protocol_text/* plural */.LS)(unpushed.length, 'local commit')}, now kept on ${kept}.`);
    return result(0);
}

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:fs/promises"
var external_node_fs_promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
;// CONCATENATED MODULE: ./.compiled/src/git/tree.js




/** Lists the untracked files that were there before the checkout. Each worktree has its own. */
const BYSTANDERS = 'issue-claims-bystanders';
const namesIn = (output) => output.split('\0').filter(Boolean);
/** One working tree and its history. Nothing here reaches the remote. */
class Tree {
    git;
    gitFolder;
    log;
    constructor(git, gitFolder, log) {
        this.git = git;
        this.gitFolder = gitFolder;
        this.log = log;
    }
    commitAt(revision) {
        return this.git.ask('rev-parse', '--quiet', '--verify', `${revision}^{commit}`);
    }
    async branch() {
        return (await this.git.run(['branch', '--show-current'])) || undefined;
    }
    /** The commits behind `tip` and behind none of `others`, oldest first. Those of `others` that the clone lacks are ignored. */
    async beyond(tip, others, ...flags) {
        const input = others.map((other) => `^${other}\n`).join('');
        const args = [
            'rev-list',
            '--ignore-missing',
            '--topo-order',
            '--reverse',
            ...flags,
            tip,
            '--stdin',
            '--',
        ];
        return (0,command/* linesOf */.Dx)(await this.git.run(args, { input }));
    }
    async has(tip, commit) {
        return (await this.git.ask('merge-base', '--is-ancestor', commit, tip)) !== undefined;
    }
    /** Every commit at which a ref has stood in this clone. */
    async pastOf(ref) {
        return (0,command/* linesOf */.Dx)(await this.git.ask('rev-list', '--walk-reflogs', ref, '--'));
    }
    isRebasing() {
        return ['rebase-merge', 'rebase-apply'].some((name) => (0,external_node_fs_.existsSync)((0,external_node_path_.join)(this.gitFolder, name)));
    }
    /** The tracked files that differ from `HEAD`. */
    async edits() {
        const args = ['status', '--porcelain', '--untracked-files=no', '--ignore-submodules=dirty'];
        return (0,command/* linesOf */.Dx)(await this.git.run(args)).map((line) => line.slice(3));
    }
    /** The untracked files that are part of the work. A repository inside this one is not: git lists it with a slash. */
    async newFiles(except = []) {
        const before = await (0,external_node_fs_promises_.readFile)((0,external_node_path_.join)(this.gitFolder, BYSTANDERS), 'utf8').catch(() => '');
        const paths = await Promise.all(except.map((path) => (0,external_node_fs_promises_.realpath)(path).catch(() => path)));
        const named = paths.map((path) => (0,external_node_path_.relative)(this.git.folder, path).replaceAll(external_node_path_.sep, '/'));
        const left = new Set([...namesIn(before), ...named]);
        return namesIn(await this.untracked()).filter((path) => !path.endsWith('/') && !left.has(path));
    }
    /** Keeps the files that are untracked now out of every later `commitAll`. They may be a person's notes or secrets. */
    async noteBystanders() {
        await (0,external_node_fs_promises_.writeFile)((0,external_node_path_.join)(this.gitFolder, BYSTANDERS), await this.untracked());
    }
    async commitAll(message, except) {
        const { git } = this;
        const input = (await this.newFiles(except)).map((path) => `${path}\0`).join('');
        await git.run(['add', '--update']);
        if (input)
            await git.run(['update-index', '--add', '--replace', '-z', '--stdin'], { input });
        if ((await this.edits()).length > 0 || this.isMerging())
            await this.signing('commit', '--message', message);
        if (!this.isRebasing())
            return;
        // Half a rebase lacks the commits that it has not reached, and would take them off the branch.
        this.log.warn(`A rebase was left unfinished, and is undone. Its state is on ${await this.setAside('rebase')}.`);
        await git.run(['rebase', '--abort']);
    }
    /** Gives whether the merge was made. If it was not, nothing has changed. */
    async merge(commit, message) {
        if (this.isMerging())
            return false;
        const flags = ['--ff', '--no-autostash', '--no-verify-signatures', '--message', message];
        for (const signing of [[], ['--no-gpg-sign']]) {
            if ((await this.git.ask('merge', ...flags, ...signing, commit)) !== undefined)
                return true;
            if (this.isMerging())
                await this.git.run(['merge', '--abort']);
        }
        return false;
    }
    /** Runs a command that commits. It signs if git is set to, but work is not lost for want of the key. */
    async signing(command, ...args) {
        if ((await this.git.ask(command, ...args)) === undefined)
            await this.git.run([command, '--no-gpg-sign', ...args]);
    }
    /** Makes a local branch that keeps a commit, and gives its name. */
    async setAside(name, revision = 'HEAD') {
        const commit = await this.git.run(['rev-parse', revision]);
        const branch = `kept/${name}-${commit.slice(0, 7)}`;
        await this.git.run(['update-ref', `refs/heads/${branch}`, commit]);
        return branch;
    }
    isMerging() {
        return (0,external_node_fs_.existsSync)((0,external_node_path_.join)(this.gitFolder, 'MERGE_HEAD'));
    }
    untracked() {
        return this.git.run(['ls-files', '--others', '--exclude-standard', '-z']);
    }
}

;// CONCATENATED MODULE: ./.compiled/src/git/workspace.js





const WORKFLOWS = '.github/workflows';
const IDENTITY = { name: 'issue-claims', email: 'issue-claims@noreply.invalid' };
class GitWorkspace {
    tree;
    remote;
    remoteName;
    folder;
    git;
    constructor(tree, remote, 
    /** The name by which the clone knows the repository, such as `origin`. */
    remoteName) {
        this.tree = tree;
        this.remote = remote;
        this.remoteName = remoteName;
        this.git = tree.git;
        this.folder = tree.git.folder;
    }
    currentBranch() {
        return this.tree.branch();
    }
    async checkOut(place, mergedHeads) {
        const { tree } = this;
        const { branch } = place;
        await requireMovable(tree, branch);
        const local = await tree.commitAt(`refs/heads/${branch}`);
        const { base, remote } = await this.fetch(place, local);
        const merged = (remote ?? local) === undefined ? [] : await mergedHeads();
        const pushed = await tree.pastOf(this.tracking(branch));
        const checkedOut = await switchTo(tree, { branch, base, remote, merged, pushed });
        await this.track(branch, remote);
        return checkedOut;
    }
    commitAll(message, except) {
        return this.tree.commitAll(message, except);
    }
    async hasUnpushed(except) {
        const { tree } = this;
        const commits = await tree.beyond('HEAD', [], '--not', `--remotes=${this.remoteName}`, '--not');
        return [commits, await tree.edits(), await tree.newFiles(except)].some(({ length }) => length > 0);
    }
    async outgoing(place) {
        const { tree, git } = this;
        const { branch } = place;
        if (tree.isRebasing())
            throw new errors/* UsageError */.eb(`A rebase is under way in ${this.folder}. Finish or abort it first.`);
        const head = await git.run(['rev-parse', '--verify', 'HEAD']);
        const { base, remote: before, heads } = await this.fetch(place, head);
        const own = new Set(await tree.beyond(head, [base]));
        const twins = [...heads].flatMap(([name, oid]) => (name !== branch && own.has(oid) ? [name] : []));
        const to = (after, hasCommits = true) => ({
            branch,
            before,
            after,
            hasCommits,
            twins,
        });
        // A `HEAD` that has merely fallen behind, or gone back to the base, takes nothing off the branch.
        if (own.size === 0 || (before !== undefined && (await tree.has(before, head))))
            return to(before, before !== undefined && (await tree.beyond(before, [base])).length > 0);
        if (before === undefined || (await tree.has(head, before)) || (await this.hasRewritten(place, before)))
            return to(head);
        if (!(await tree.merge(before, `Merge new commits from ${branch}`)))
            return { ...to(head), conflict: true };
        tree.log.info(`Merged the new commits on ${branch} into this checkout.`);
        return to(await git.run(['rev-parse', 'HEAD']));
    }
    async updateWorkflows(place) {
        const { tree, git } = this;
        const { base, heads } = await this.fetch(place, await tree.commitAt('HEAD'));
        const latest = heads.get(place.defaultBranch) ?? base;
        await this.remote.fetch([latest]);
        const differs = async (...commits) => (await git.ask('diff', '--quiet', '--no-ext-diff', ...commits, '--', WORKFLOWS)) === undefined;
        if (!(await differs(latest, 'HEAD')))
            return undefined;
        // Changes that the agent made to workflows are its work, and are not undone.
        const fork = await git.run(['merge-base', 'HEAD', base]);
        if (await differs(fork))
            return undefined;
        if ((await differs(fork, base)) && (await tree.merge(base, `Merge ${place.base} for its workflow files`)))
            return `Merged ${place.base}`;
        const message = `Take the workflow files from ${place.defaultBranch}`;
        await git.run(['restore', `--source=${latest}`, '--staged', '--worktree', '--', WORKFLOWS]);
        await tree.signing('commit', '--message', message, '--', WORKFLOWS);
        return `Took the workflow files from ${place.defaultBranch}`;
    }
    async commitOn(parent, { message, at, file }) {
        const { git } = this;
        await this.remote.fetch([parent]);
        let files = `${parent}^{tree}`;
        if (file !== undefined) {
            const blob = await git.run(['hash-object', '-w', '--stdin'], { input: message });
            const input = `${await git.run(['ls-tree', '-z', parent])}100644 blob ${blob}\t${file}\0`;
            files = await git.run(['mktree', '-z', '--missing'], { input });
        }
        const date = `${Math.floor(at / 1000)} +0000`;
        const env = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
        const settings = [['i18n.commitEncoding', 'UTF-8']];
        return git.run(['commit-tree', '--no-gpg-sign', '-p', parent, files], { input: message, env, settings });
    }
    push(updates) {
        return this.remote.push(updates);
    }
    /** A failure is let pass, since the work is then only taken for unpushed, and kept. */
    async track(branch, oid) {
        const ref = this.tracking(branch);
        await this.git.ask('update-ref', ...(oid === undefined ? ['-d', ref] : [ref, oid]));
    }
    tracking(branch) {
        return `refs/remotes/${this.remoteName}/${branch}`;
    }
    /** Fetches the base and the branch, with enough history to compare them with each other and with `local`. */
    async fetch(place, local) {
        const heads = await this.remote.heads();
        const [base, remote] = [heads.get(place.base), heads.get(place.branch)];
        if (base === undefined)
            throw new errors/* RefusedError */.fk(`The base branch ${place.base} does not exist. Create it, or change the setting base.`);
        const tips = remote === undefined ? [base] : [base, remote];
        await this.remote.fetch(tips);
        if ((await this.git.run(['rev-parse', '--is-shallow-repository'])) === 'true') {
            const compared = [...new Set([...tips, local ?? base])];
            if ((await this.git.ask('merge-base', '--octopus', ...compared)) === undefined)
                await this.remote.fetch(tips, { allHistory: true });
        }
        await this.track(place.base, base);
        return { heads, base, remote };
    }
    /** Whether the local branch once had this commit, and so has dropped it by a rebase or an amend, and not by ignorance. */
    async hasRewritten({ branch, base, defaultBranch }, commit) {
        const current = await this.tree.branch();
        if (current === undefined || branch === base || branch === defaultBranch)
            return false;
        return (await this.tree.beyond(commit, await this.tree.pastOf(`refs/heads/${current}`))).length === 0;
    }
}
/** Settings in the environment, which carry the token, came with git 2.31. */
function requireVersion(output) {
    const [major = 0, minor = 0] = (/\d+\.\d+/.exec(output)?.[0] ?? '').split('.').map(Number);
    if (major < 2 || (major === 2 && minor < 31))
        throw new errors/* UsageError */.eb(`This is ${output}. Install git 2.31 or later.`);
}
/**
 * Opens a folder for the operations `checkout`, `push` and `deliver`. It sends no request, and throws `UsageError`
 * unless the folder is in a clone of the repository. The clone may be shallow, and needs no identity or credentials.
 * Workers that share a clone can each use a worktree of it at once: no config and no `FETCH_HEAD` is written.
 */
async function openWorkspace({ folder, repo, server, log, ...options }) {
    const probe = new command/* Git */.TU(folder, options);
    const [version, found, config] = await Promise.all([
        probe.run(['version']),
        probe.exit(['rev-parse', '--show-toplevel', '--absolute-git-dir']),
        probe.ask('config', '--get-regexp', '^(remote\\..*\\.url|user\\.(name|email))$'),
    ]);
    requireVersion(version);
    const [top, gitFolder] = (0,command/* linesOf */.Dx)(found.stdout);
    if (found.code !== 0 || !top || !gitFolder)
        throw new errors/* UsageError */.eb(`This needs a clone of ${repo} (${(0,command/* wordsOf */.Z9)(found)}). Run it in one, or after actions/checkout.`);
    // Another repository's code, which may be private, must not be pushed to this one.
    const remotes = (0,command/* linesOf */.Dx)(config).flatMap((line) => {
        const [, name, path] = /^remote\.(\S+)\.url .*?([^/:]+\/[^/]+?)(?:\.git)?\/*$/.exec(line) ?? [];
        return name && path?.toLowerCase() === repo.toLowerCase() ? [name] : [];
    });
    const name = remotes.includes('origin') ? 'origin' : remotes[0];
    if (name === undefined)
        throw new errors/* UsageError */.eb(`No git remote of ${top} is ${repo}. Run this in a clone of ${repo}, or add it as a remote.`);
    const git = new command/* Git */.TU(top, options);
    for (const [key, value] of Object.entries(IDENTITY)) {
        if (!(0,command/* linesOf */.Dx)(config).some((line) => line.startsWith(`user.${key} `) && line.trim() !== `user.${key}`))
            git.settings.push([`user.${key}`, value]);
    }
    return new GitWorkspace(new Tree(git, gitFolder, log), new Remote(git, `${server}/${repo}.git`, options), name);
}


/***/ })

};
