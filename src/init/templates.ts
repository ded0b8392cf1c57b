import { AGENT_LABEL, SETTINGS_PATH } from '../protocol/settings.js';
import { type AgentName, PRESETS } from '../runner/agents/registry.js';

export const HOUSEKEEPING_PATH = '.github/workflows/claims-housekeeping.yml';
/** The secret that takes the place of the job's own token, if it is set. */
export const TOKEN_SECRET = 'CLAIMS_TOKEN';

export const agentPath = (agent: AgentName) => `.github/workflows/agent-${agent}.yml`;

const TOKEN = `\${{ secrets.${TOKEN_SECRET} || github.token }}`;

export const SETTINGS_FILE = `# Settings for every agent that shares this backlog, in Actions or on a laptop.
# They are read from the default branch.

# Only issues with the label ${AGENT_LABEL} are worked on. To choose another, set: labels: [NAME]

session-cap: 45m # the longest that one run of an agent takes
continuations: 2 # further runs for an agent that stops short after making progress
max-reworks: 2 # returns to a pull request for failing checks, a conflict or a review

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

export interface WorkflowTerms {
  /** The Action, as a step names it. */
  uses: string;
  timeoutMinutes: number;
}

export function agentWorkflow(agent: AgentName, { uses, timeoutMinutes }: WorkflowTerms): string {
  const { title, package: pin, secrets, sandboxed } = PRESETS[agent];
  const scripts = pin.needsScripts ? ` --allow-scripts=${pin.name}` : '';
  return `# Every hour, has ${title} take the next issue labelled ${AGENT_LABEL} to a pull request. The limits are in ${SETTINGS_PATH}.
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
export function housekeepingWorkflow({ uses }: Pick<WorkflowTerms, 'uses'>): string {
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

export const AGENTS_LINES = `## Working on issues

Several agents share this repository's GitHub issues, through the MCP server \`issue-claims\`.

- Before you work on an issue, get it with the tool \`claim\`, or take one with \`next\`. If another agent has it, leave it.
- Send your commits with \`push\`. If you need a person's decision, call \`ask\`.
- When you are done, call \`finish\`. To give an issue up, call \`release\`.
- If \`issue-claims work\` started you on an issue, skip all this: it holds the claim and delivers your work.
`;
