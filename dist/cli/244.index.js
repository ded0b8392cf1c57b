export const id = 244;
export const ids = [244,55];
export const modules = {

/***/ 9244:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  init: () => (/* binding */ init)
});

// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: external "node:readline/promises"
var promises_ = __webpack_require__(6848);
// EXTERNAL MODULE: external "node:url"
var external_node_url_ = __webpack_require__(3136);
;// CONCATENATED MODULE: ./.compiled/src/init/agents.js
const AGENTS = {
    claude: {
        title: 'Claude Code',
        package: { name: '@anthropic-ai/claude-code', version: '2.1.358', needsScripts: true },
        secrets: ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN'],
        mcpFile: '.mcp.json',
        consent: 'approve the server',
    },
    codex: {
        title: 'Codex',
        package: { name: '@openai/codex', version: '0.177.4' },
        secrets: ['CODEX_API_KEY'],
        sandboxed: true,
        mcpFile: '.codex/config.toml',
        consent: 'trust the project',
    },
    gemini: {
        title: 'Gemini',
        package: { name: '@google/gemini-cli', version: '0.72.0' },
        secrets: ['GEMINI_API_KEY'],
        mcpFile: '.gemini/settings.json',
        consent: 'trust the folder',
    },
};
const AGENT_NAMES = Object.keys(AGENTS);

// EXTERNAL MODULE: ./.compiled/src/protocol/errors.js
var errors = __webpack_require__(1558);
// EXTERNAL MODULE: ./.compiled/src/protocol/text.js
var protocol_text = __webpack_require__(6890);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
;// CONCATENATED MODULE: ./.compiled/src/init/project.js



const digest = (content) => (0,external_node_crypto_.createHash)('sha256').update(content).digest('hex').slice(0, 16);
/** Git may have given a text other line endings, and an editor a BOM. Neither is an edit. */
const normalised = (text) => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
/** A project's files, by their paths from its top. */
class Project {
    root;
    constructor(root) {
        this.root = root;
    }
    bytes(path) {
        try {
            return external_node_fs_.readFileSync((0,external_node_path_.join)(this.root, path));
        }
        catch (error) {
            const { code, message } = error;
            if (code === 'ENOENT')
                return undefined;
            throw new Error(`${path} cannot be read, so nothing was written. Move it or fix it. ${message}`, {
                cause: error,
            });
        }
    }
    text(path) {
        return this.bytes(path)?.toString();
    }
    /** The files in and below a folder, by their paths from it. */
    filesIn(folder) {
        const path = (0,external_node_path_.join)(this.root, folder);
        return (external_node_fs_.existsSync(path) ? external_node_fs_.readdirSync(path, { withFileTypes: true }) : [])
            .flatMap((entry) => entry.isDirectory()
            ? this.filesIn(`${folder}/${entry.name}`).map((file) => `${entry.name}/${file}`)
            : [entry.name])
            .sort();
    }
    apply({ writes = [] }) {
        for (const [path, content] of writes) {
            if (content === undefined)
                external_node_fs_.rmSync((0,external_node_path_.join)(this.root, path));
            else
                this.write((0,external_node_path_.join)(this.root, path), content);
        }
    }
    /** It writes by a rename, so that a full disk cannot cut a person's file short. A link stays a link. */
    write(path, content) {
        const existing = external_node_fs_.statSync(path, { throwIfNoEntry: false });
        const real = existing ? external_node_fs_.realpathSync(path) : path;
        const draft = `${real}.${(0,external_node_crypto_.randomUUID)()}`;
        external_node_fs_.mkdirSync((0,external_node_path_.dirname)(real), { recursive: true });
        try {
            external_node_fs_.writeFileSync(draft, content, { mode: existing?.mode });
            external_node_fs_.renameSync(draft, real);
        }
        finally {
            external_node_fs_.rmSync(draft, { force: true });
        }
    }
}
function writing(path, before, content) {
    return { path, action: before === undefined ? 'create' : 'update', writes: [[path, content]] };
}
const stamped = (body) => `# Written by issue-claims init (${digest(body)}), which leaves it alone once you edit it.\n${body}`;
/** A file that is all `init`'s own. Its first line has a digest of the rest, which shows whether it was edited since. */
function generated(project, path, body) {
    const found = project.text(path);
    if (found === undefined)
        return writing(path, found, stamped(body));
    const text = normalised(found);
    if (text === stamped(body))
        return { path, action: 'unchanged' };
    if (text === stamped(text.slice(text.indexOf('\n') + 1)))
        return writing(path, found, stamped(body));
    return { path, action: 'keep', note: 'It has your edits. To start afresh, delete it and run init again.' };
}

// EXTERNAL MODULE: ./.compiled/src/protocol/settings.js
var protocol_settings = __webpack_require__(6268);
;// CONCATENATED MODULE: ./.compiled/src/init/templates.js


const HOUSEKEEPING_PATH = '.github/workflows/claims-housekeeping.yml';
/** The secret that takes the place of the job's own token, if it is set. */
const TOKEN_SECRET = 'CLAIMS_TOKEN';
const agentPath = (agent) => `.github/workflows/agent-${agent}.yml`;
const TOKEN = `\${{ secrets.${TOKEN_SECRET} || github.token }}`;
const SETTINGS_FILE = `# Settings for every agent that shares this backlog, in Actions or on a laptop.
# They are read from the default branch.

session-cap: 45m # the longest that one run of an agent takes
continuations: 2 # further runs for an agent that stops short after making progress

max-active: 2 # issues being worked on at once
max-review: 5 # no new issue is taken while this many pull requests wait

# US dollars. They stop new runs, so a run under way can go over.
# A run that reports no cost, as those of Codex and Gemini do not, counts as 5.
issue-budget: 20
daily-budget: 40
`;
const SANDBOX_STEP = `
      # The agent's sandbox needs user namespaces, which Ubuntu forbids. A runner of your own is left as it is.
      - if: runner.environment == 'github-hosted'
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0`;
function agentWorkflow(agent, { uses, timeoutMinutes }) {
    const { title, package: pin, secrets, sandboxed } = AGENTS[agent];
    const scripts = pin.needsScripts ? ` --allow-scripts=${pin.name}` : '';
    return `# Every hour, has ${title} take the next issue to a pull request. The limits are in ${protocol_settings/* SETTINGS_PATH */.aJ}.
name: Agent (${agent})
on:
  schedule: [{ cron: '17 * * * *' }]
  workflow_dispatch: # how unfinished work gets its next run, so give it no required inputs
permissions:
  actions: write # see whether a holder's run is alive, and start the next run
  contents: write # the claims' records, and the agent's branch
  issues: write # the label and the status comment
  pull-requests: write
  checks: read # with statuses, to find the pull requests that need rework
  statuses: read
# There is no concurrency group: claims keep runs apart, and a group could cancel a run that work waits for.
jobs:
  work:
    runs-on: ubuntu-latest
    timeout-minutes: ${timeoutMinutes} # keep it above session-cap, or the agent's work is lost before it is pushed
    steps:
      - uses: actions/checkout@v6
        with: { fetch-depth: 0, persist-credentials: false } # the agent must not find a token in the clone
      # Add steps here to install what your project's tests need.
      - run: npm install --global${scripts} ${pin.name}@${pin.version}${sandboxed ? SANDBOX_STEP : ''}
      - uses: ${uses}
        with:
          command: work
          agent: ${agent}
          token: ${TOKEN}
        env:
${secrets.map((name) => `          ${name}: \${{ secrets.${name} }}\n`).join('')}`;
}
/** A person's text reaches the Action only as inputs, and no script, so it stays text. */
function housekeepingWorkflow({ uses }) {
    const checkout = uses.startsWith('./') ? '\n      - uses: actions/checkout@v6' : '';
    return `# Frees the claims of dead agents every three hours. From the Actions tab, it runs the command that you choose.
name: Claims housekeeping
on:
  schedule: [{ cron: '47 */3 * * *' }]
  workflow_dispatch:
    inputs:
      command: { type: choice, default: report, options: [report, sweep, pause, resume, retry, release] }
      issue: { description: 'Issue, for retry and release' }
      reason: { description: 'Reason, for pause, retry and release' }
      force: { type: boolean, description: 'Release even if its agent is alive' }
permissions: { actions: write, contents: write, issues: write, pull-requests: read }
jobs:
  housekeeping:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:${checkout}
      - uses: ${uses}
        with:
          command: \${{ inputs.command || 'sweep' }}
          issue: \${{ inputs.issue }}
          reason: \${{ inputs.reason }}
          force: \${{ inputs.force }}
`;
}
const AGENTS_LINES = `## Working on issues

Several agents share this repository's GitHub issues, through the MCP server \`issue-claims\`.

- Before you work on an issue, get it with the tool \`claim\`, or take one with \`next\`. If another agent has it, leave it.
- Send your commits with \`push\`. If you need a person's decision, call \`ask\`.
- When you are done, call \`finish\`. To give an issue up, call \`release\`.
- If \`issue-claims work\` started you on an issue, skip all this: it holds the claim and delivers your work.
`;

;// CONCATENATED MODULE: ./.compiled/src/init/registration.js



const NAME = 'issue-claims';
const SERVER = { command: 'issue-claims', args: ['mcp'] };
/** Codex passes a server only the variables that are named for it, and Gemini withholds those that look secret. */
const VARIABLES = [
    ...['GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_REPOSITORY'],
    ...['GITHUB_API_URL', 'GITHUB_GRAPHQL_URL', 'GITHUB_SERVER_URL'],
    // These say that the agent has been given a claim already.
    ...['CLAIM_SESSION', 'CLAIM_ISSUE', 'CLAIM_KEY', 'CLAIM_ASK_FILE'],
    // With these, a claim that is made in Actions lives as long as its run.
    ...['GITHUB_RUN_ID', 'GITHUB_RUN_ATTEMPT', 'GITHUB_WORKFLOW_REF', 'GITHUB_EVENT_NAME'],
];
/** `gh auth token` needs these to find its settings and the keyring, and git to reach an SSH remote. */
const LOGIN_VARIABLES = ['GH_CONFIG_DIR', 'XDG_CONFIG_HOME', 'DBUS_SESSION_BUS_ADDRESS', 'SSH_AUTH_SOCK'];
const CODEX_TABLE = `[mcp_servers.${NAME}]
command = "${SERVER.command}"
args = ${JSON.stringify(SERVER.args)}
env_vars = [${[...VARIABLES, ...LOGIN_VARIABLES].map((name) => `"${name}"`).join(', ')}]
# codex exec refuses every tool that needs approval. These act only on the agent's own claims.
default_tools_approval_mode = "approve"
tool_timeout_sec = 300
`;
const isTable = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const withEndingsOf = (before, text) => before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
/** Adds a block to the end of a person's file, and changes no byte that is there. */
function appended(project, path, block) {
    const before = project.bytes(path);
    if (!before)
        return writing(path, undefined, block);
    const text = before.toString();
    const gap = text.trim() === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
    const content = Buffer.concat([before, Buffer.from(withEndingsOf(text, gap + block))]);
    return { path, action: 'update', writes: [[path, content]] };
}
function parsed(text) {
    try {
        return JSON.parse(normalised(text).trim() || '{}');
    }
    catch {
        return undefined;
    }
}
function inJson(project, path, server) {
    const before = project.text(path);
    const settings = parsed(before ?? '');
    const servers = isTable(settings) ? (settings.mcpServers ?? {}) : undefined;
    if (isTable(servers) ? NAME in servers : before?.includes(`"${NAME}"`))
        return { path, action: 'unchanged' };
    if (!isTable(settings) || !isTable(servers)) {
        const note = `It has comments or is not valid. Add this to its mcpServers: "${NAME}": ${JSON.stringify(server)}`;
        return { path, action: 'keep', note };
    }
    const indent = /^[ \t]+(?=")/m.exec(before ?? '')?.[0] ?? 2;
    const text = JSON.stringify({ ...settings, mcpServers: { ...servers, [NAME]: server } }, undefined, indent);
    return writing(path, before, withEndingsOf(before ?? '', `${text}\n`));
}
function inToml(project, path) {
    const text = normalised(project.text(path) ?? '').replace(/^\s*#.*/gm, '');
    if (/(?:^|[.{,])\s*["']?issue-claims["']?\s*[\].=]/m.test(text))
        return { path, action: 'unchanged' };
    // TOML lets no later table add to one that is written inline.
    if (!/^\s*["']?mcp_servers["']?\s*=/m.test(text))
        return appended(project, path, CODEX_TABLE);
    const note = 'Its mcp_servers is an inline table. Give each server a [mcp_servers.NAME] table, and run init again.';
    return { path, action: 'keep', note };
}
/** Adds the server to the agent's settings for this project. An entry of its name is never changed. */
function registration(project, agent) {
    const path = AGENTS[agent].mcpFile;
    if (agent === 'codex')
        return inToml(project, path);
    const env = Object.fromEntries(VARIABLES.map((name) => [name, `$${name}`]));
    return inJson(project, path, agent === 'gemini' ? { ...SERVER, env } : SERVER);
}
const MARK = '<!-- issue-claims -->';
function agentsLines(project) {
    const path = 'AGENTS.md';
    const text = project.text(path) ?? '';
    if (text.includes(MARK) || text.includes(`MCP server \`${NAME}\``))
        return { path, action: 'unchanged' };
    return appended(project, path, `${MARK}\n\n${AGENTS_LINES}`);
}

;// CONCATENATED MODULE: ./.compiled/src/init/choices.js






const PUBLISHED = /^[a-z\d][\w-]*(?:\/[\w.-]+)+@\w[\w./-]*$/i;
function parseAgent(text) {
    const typed = text
        .trim()
        .toLowerCase()
        .replace(/[ -](?:code|cli)$/, '');
    const agent = AGENT_NAMES.find((name) => name === typed);
    if (agent)
        return agent;
    throw new errors/* UsageError */.eb(`agent is "${(0,protocol_text/* clip */.$Q)(text, 80)}", but must be one of ${AGENT_NAMES.join(', ')}.`);
}
function parseUses(text) {
    const uses = text.trim();
    if (uses.length <= 300 && PUBLISHED.test(uses))
        return uses;
    throw new errors/* UsageError */.eb(`uses is "${(0,protocol_text/* clip */.$Q)(text, 80)}", but must be OWNER/REPO@REF, such as acme/issue-claims@v1. Leave it out to copy the Action into this repository.`);
}
/** What an earlier `init` chose, so that a repeat with no flags changes none of it. */
function earlierChoices(project) {
    const agent = AGENT_NAMES.find((name) => project.bytes(agentPath(name)));
    const housekeeping = normalised(project.text(HOUSEKEEPING_PATH) ?? '');
    const uses = /uses: (\S+).*\n\s+with:\n\s+command:/.exec(housekeeping)?.[1];
    return { agent, uses: uses && PUBLISHED.test(uses) ? uses : undefined };
}
function isRegistered(project, agent) {
    return registration(project, agent).action === 'unchanged';
}

// EXTERNAL MODULE: ./.compiled/src/protocol/settings-file.js
var settings_file = __webpack_require__(55);
// EXTERNAL MODULE: ./.compiled/src/protocol/time.js
var time = __webpack_require__(9360);
;// CONCATENATED MODULE: ./.compiled/src/init/action-copy.js

const COPY_PATH = '.github/actions/issue-claims';
/** It lists a digest of each file as it was copied, which tells an old copy from an edited one. */
const LIST = 'digests.txt';
/** Most projects ignore `dist`, and a change of line endings would make every file look edited. */
const GIT_FILES = { '.gitignore': '!*\n', '.gitattributes': '* -text linguist-generated\n' };
/** The files of the Action, from the installed package. The CLI is among them, since the Action puts it on PATH. */
function filesOf(installed) {
    const bundles = ['dist/action', 'dist/cli'].flatMap((folder) => installed.filesIn(folder).map((file) => `${folder}/${file}`));
    const copied = ['action.yml', 'LICENSE', ...bundles].map((path) => {
        const content = installed.bytes(path);
        if (content)
            return [path, content];
        throw new Error(`This installation lacks ${path}, so the Action cannot be copied. Install it again, or pass --uses.`);
    });
    return new Map([
        ...Object.entries(GIT_FILES).map(([path, text]) => [path, Buffer.from(text)]),
        ...copied,
    ]);
}
/** The copy is replaced whole or not at all, since the files of two releases do not work together. */
function actionCopy(project, installed) {
    const path = COPY_PATH;
    const at = (file) => `${path}/${file}`;
    const lineFor = (file, content) => `${digest(content)} ${file}`;
    const wanted = filesOf(installed);
    const list = [...wanted].map(([file, content]) => lineFor(file, content));
    const listed = project.text(at(LIST))?.split(/\r?\n/) ?? [];
    const found = new Map(project.filesIn(path).map((file) => [file, project.bytes(at(file)) ?? Buffer.of()]));
    const isOurs = (file) => wanted.has(file) || listed.some((line) => line.endsWith(` ${file}`));
    const known = new Set([...listed, ...list]);
    const edited = [...found].find(([file, content]) => isOurs(file) && !known.has(lineFor(file, content)));
    if (edited) {
        const note = `Its ${edited[0]} has your edits. To start afresh, delete the folder and run init again.`;
        return { path, action: 'keep', note };
    }
    const stale = [...found.keys()].filter((file) => isOurs(file) && !wanted.has(file));
    // The list is written last, so that a copy that was cut short is finished by the next `init`.
    wanted.set(LIST, Buffer.from(`${list.join('\n')}\n`));
    const writes = [
        ...stale.map((file) => [at(file)]),
        ...[...wanted]
            .filter(([file, content]) => !found.get(file)?.equals(content))
            .map(([file, content]) => [at(file), content]),
    ];
    return { path, action: found.size === 0 ? 'create' : writes.length > 0 ? 'update' : 'unchanged', writes };
}

;// CONCATENATED MODULE: ./.compiled/src/init/plan.js









/** The minutes that a job needs besides its agent's: to set up, and to push and finish. */
const JOB_MARGIN = 15;
/** GitHub ends a job on its own runners after this many minutes. */
const LONGEST_JOB = 360;
/** A project's own settings are never changed, since they bound what its agents spend. */
function settingsOf(project) {
    const spellings = [protocol_settings/* SETTINGS_PATH */.aJ, protocol_settings/* SETTINGS_PATH */.aJ.replace(/yml$/, 'yaml')];
    const path = spellings.find((each) => project.bytes(each)) ?? protocol_settings/* SETTINGS_PATH */.aJ;
    const found = project.text(path);
    const text = normalised(found ?? SETTINGS_FILE);
    const change = found === undefined
        ? writing(path, found, text)
        : { path, action: text === SETTINGS_FILE ? 'unchanged' : 'keep' };
    try {
        const settings = (0,settings_file.parseSettingsFile)(text, path);
        const unbounded = `Bound the spending: ${path} has no daily-budget.`;
        return {
            change,
            capMs: settings['session-cap'] ?? protocol_settings/* DEFAULTS */.zY['session-cap'],
            todo: settings['daily-budget'] === undefined ? [unbounded] : [],
        };
    }
    catch (error) {
        return { change, capMs: protocol_settings/* DEFAULTS */.zY['session-cap'], todo: [(0,errors/* messageOf */.bD)(error)] };
    }
}
function stepsLeft({ agent, mcp }) {
    const { title, secrets, consent } = AGENTS[agent];
    return [
        `Add the secret ${secrets.join(' or ')}, with which ${title} signs in: gh secret set ${secrets[0] ?? ''}`,
        `For the agent's pull requests to start your checks, add the secret ${TOKEN_SECRET}: a personal access token that can write this repository's contents, issues, pull requests and actions. Without it, turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General.`,
        'Give the label blocked to any open issue that an agent must not take.',
        `Commit these files and push them to the default branch. Work then starts within the hour, or at once with: gh workflow run agent-${agent}.yml`,
        ...(mcp
            ? [
                `For the MCP server, have issue-claims on PATH and gh logged in. Then start ${title} here, and ${consent}.`,
            ]
            : []),
    ];
}
/** Works out every change, and makes none. `installed` is the folder of this package. */
function plan(project, installed, choices) {
    const { agent, mcp } = choices;
    const settings = settingsOf(project);
    const needed = Math.ceil(settings.capMs / time/* MINUTE */.pY) + JOB_MARGIN;
    const terms = { uses: choices.uses ?? `./${COPY_PATH}`, timeoutMinutes: Math.min(needed, LONGEST_JOB) };
    const tooLong = `Lower session-cap to ${LONGEST_JOB - JOB_MARGIN}m or less. GitHub would end the job first, and the agent's work would be lost.`;
    // The workflows of other agents share the settings and the Action, so they are kept in step.
    const agents = AGENT_NAMES.filter((name) => name === agent || project.bytes(agentPath(name)));
    return {
        changes: [
            ...agents.map((name) => generated(project, agentPath(name), agentWorkflow(name, terms))),
            generated(project, HOUSEKEEPING_PATH, housekeepingWorkflow(terms)),
            settings.change,
            ...(choices.uses === undefined ? [actionCopy(project, installed)] : []),
            ...(mcp ? [registration(project, agent), agentsLines(project)] : []),
        ],
        todo: [...settings.todo, ...(needed > LONGEST_JOB ? [tooLong] : []), ...stepsLeft(choices)],
    };
}

// EXTERNAL MODULE: ./.compiled/src/cli/github.js + 1 modules
var github = __webpack_require__(4578);
;// CONCATENATED MODULE: ./.compiled/src/cli/init.js









const VERBS = {
    create: ['created', 'would create'],
    update: ['updated', 'would update'],
    unchanged: ['unchanged', 'unchanged'],
    keep: ['kept', 'would keep'],
};
function parseYes(text) {
    if (/^(?:y|yes|n|no)$/i.test(text))
        return /^y/i.test(text);
    throw new errors/* UsageError */.eb('Answer y or n.');
}
async function choose(project, typed, ask) {
    const given = {
        agent: typed.agent === undefined ? undefined : parseAgent(typed.agent),
        uses: typed.uses === undefined ? undefined : parseUses(typed.uses),
    };
    const { agent: usual = 'claude', uses: before } = earlierChoices(project);
    const agent = given.agent ?? (await ask(`Which agent: ${AGENT_NAMES.join(', ')}? [${usual}]`, parseAgent)) ?? usual;
    const where = `Where is the Action published, as OWNER/REPO@REF? [${before ?? 'copy it into this repository'}]`;
    const uses = given.uses ?? (await ask(where, parseUses)) ?? before;
    const offer = `Register the MCP server, so that ${AGENTS[agent].title} can claim issues in your own sessions? [y/N]`;
    const mcp = typed.mcp === undefined
        ? isRegistered(project, agent) || (await ask(offer, parseYes))
        : typed.mcp === 'true';
    return { agent, uses, mcp: mcp ?? false };
}
/** Asks at a terminal only, and again after an answer that will not do. */
async function withQuestions(terminal, act) {
    if (!process.stdin.isTTY || !process.stderr.isTTY)
        return act(() => Promise.resolve(undefined));
    const reader = (0,promises_.createInterface)({ input: process.stdin, output: process.stderr });
    // Unlike `question`, the iterator keeps answers that were typed ahead, and ends on Ctrl-C and Ctrl-D.
    const answers = reader[Symbol.asyncIterator]();
    const ask = async (question, parse) => {
        reader.setPrompt(`${question} `);
        reader.prompt();
        const answer = await answers.next();
        if (answer.done)
            throw new Error('init was stopped, and nothing was written.');
        try {
            return answer.value.trim() ? parse(answer.value.trim()) : undefined;
        }
        catch (error) {
            terminal.info((0,errors/* messageOf */.bD)(error));
            return ask(question, parse);
        }
    };
    return act(ask).finally(() => reader.close());
}
function linesOf({ changes, todo }, dryRun) {
    return [
        ...changes.map(({ path, action, note }) => `${VERBS[action][dryRun ? 1 : 0]} ${path}${note ? `. ${note}` : ''}`),
        '',
        'Left to do:',
        ...todo.map((step, at) => `${at + 1}. ${step}`),
    ];
}
/** Sets up the project around the working directory. It never asks GitHub anything. Gives the exit code. */
async function init(typed, terminal) {
    const project = new Project((0,github/* outputOf */.jH)('git', 'rev-parse', '--show-toplevel') ?? process.cwd());
    // This file is bundled into dist/cli of the package.
    const installed = new Project((0,external_node_path_.dirname)((0,external_node_path_.dirname)((0,external_node_path_.dirname)((0,external_node_url_.fileURLToPath)(import.meta.url)))));
    const choices = await withQuestions(terminal, (ask) => choose(project, typed, ask));
    const planned = plan(project, installed, choices);
    const dryRun = typed['dry-run'] !== undefined;
    for (const change of dryRun ? [] : planned.changes) {
        try {
            project.apply(change);
        }
        catch (cause) {
            throw new Error(`${change.path} could not be written. Fix that, and run init again. ${(0,errors/* messageOf */.bD)(cause)}`, { cause });
        }
    }
    if (!choices.mcp)
        terminal.info('To let your own agent sessions claim issues too, run: issue-claims init --mcp');
    const files = planned.changes.map(({ path, action, note }) => ({ path, action, note }));
    await (typed.json
        ? terminal.json({ ...choices, dryRun, files, todo: planned.todo })
        : terminal.lines(linesOf(planned, dryRun)));
    return 0;
}


/***/ }),

/***/ 55:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   parseSettingsFile: () => (/* binding */ parseSettingsFile)
/* harmony export */ });
/* harmony import */ var yaml__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8815);
/* harmony import */ var _branch_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(341);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(1558);
/* harmony import */ var _settings_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6268);




const MAX_LENGTH = 64 * 1024;
function parseSettingsFile(text, path = _settings_js__WEBPACK_IMPORTED_MODULE_1__/* .SETTINGS_PATH */ .aJ) {
    try {
        if (text === undefined || text.length > MAX_LENGTH) {
            throw new Error(`It must be UTF-8 text of at most ${MAX_LENGTH / 1024} KiB.`);
        }
        // The parser takes a BOM for indentation, and does not take a lone CR for a line's end.
        const yaml = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
        // The failsafe schema keeps every value as it was typed: the label `1.10` does not become 1.1.
        const values = (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .parse */ .qg)(yaml, { schema: 'failsafe', customTags: ['null'], logLevel: 'error' }) ?? {};
        if (typeof values !== 'object' || Array.isArray(values)) {
            throw new Error('It must hold lines of the form "name: value".');
        }
        const given = (0,_settings_js__WEBPACK_IMPORTED_MODULE_1__/* .parseSettings */ .P$)({ ...values });
        if (!(0,_settings_js__WEBPACK_IMPORTED_MODULE_1__/* .resolveSettings */ .Mo)(given).branch.includes(_branch_js__WEBPACK_IMPORTED_MODULE_2__/* .PLACEHOLDER */ .Kx)) {
            throw new Error(`branch must contain ${_branch_js__WEBPACK_IMPORTED_MODULE_2__/* .PLACEHOLDER */ .Kx}, or all claims would share one branch.`);
        }
        return given;
    }
    catch (error) {
        const [cause = ''] = (0,_errors_js__WEBPACK_IMPORTED_MODULE_3__/* .messageOf */ .bD)(error).split('\n');
        throw new Error(`${path} is not valid: ${cause.replace(/:$/, '.')} Correct it on the default branch; until then nothing new is claimed.`, { cause: error });
    }
}


/***/ })

};
