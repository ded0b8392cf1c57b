import { AGENT_LABEL, SETTINGS_PATH } from '../protocol/settings.js';
import { type AgentName, PRESETS } from '../runner/agents/registry.js';
import { type Added, STEP } from './generated.js';
import { byTag, commandOf, type Toolchain } from './toolchains.js';

export const HOUSEKEEPING_PATH = '.github/workflows/claims-housekeeping.yml';
/** The secret that has the delivery token, if there is one. */
export const TOKEN_SECRET = 'CLAIMS_TOKEN';

export const agentFile = (agent: AgentName) => `agent-${agent}.yml`;
export const agentPath = (agent: AgentName) => `.github/workflows/${agentFile(agent)}`;

/** No one layout suits every project's settings for Prettier. */
export const UNFORMATTED = '# prettier-ignore\n---\n';
/** A fork has the workflows, and neither the issues nor the secrets. */
export const NOT_IN_FORKS = "(!github.event.repository.fork || vars.CLAIMS_IN_FORK == 'true')";

export function settingsFile(toolchains: Toolchain[]): string {
  const line = (name: 'setup' | 'check', about: string) => {
    const command = commandOf(toolchains, name);
    return `${command ? `${name}: ${command}` : `# ${name}: COMMAND`} # ${about}`;
  };
  return `# Settings for every agent that shares this backlog, in Actions or on a laptop.
# They are read from the default branch. After a change, run issue-claims init again.

# Only issues with the label ${AGENT_LABEL} are worked on. To choose another, set: labels: [NAME]

# These two run the agent's code, outside its sandbox, with no token and no key.
${line('setup', 'makes the workspace ready')}
${line('check', 'must pass before a pull request is ready')}

session-cap: 45m # the longest that one run of an agent takes
continuations: 2 # further runs for an agent that stops short after making progress
max-reworks: 2 # returns to a pull request, after which only a person sends one back

max-active: 2 # issues being worked on at once
max-review: 5 # no new issue is taken while this many pull requests wait

# US dollars. They stop new runs, so a run under way can go over.
# A run that reports no cost, as those of Codex and Gemini do not, counts as 5.
issue-budget: 20
daily-budget: 40
`;
}

export interface WorkflowTerms {
  /** The Action, as a step names it. */
  uses: string;
  timeoutMinutes: number;
}

const IF_WORK = 'if: steps.claims-peek.outputs.issue';
const CHECKOUT = byTag('actions/checkout@v6');
const DELIVERY_TOKEN = `delivery-token: \${{ secrets.${TOKEN_SECRET} }}`;

const PERMISSIONS = `permissions:
      actions: write # see whether a holder's run is alive, read failed jobs' logs, and start the next run
      contents: write # the claims' records, and the agent's branch
      issues: write # the label and the status comment
      pull-requests: write
      checks: read # with statuses, to find the pull requests that need rework
      statuses: read`;

const SANDBOX_STEP = `${STEP}sandbox
        # The agent's sandbox needs user namespaces, which Ubuntu forbids. A runner of your own is left as it is.
        ${IF_WORK} && runner.environment == 'github-hosted'
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
`;

const isLocal = (uses: string) => uses.startsWith('./');

const actionStep = (uses: string) =>
  isLocal(uses) || /@[\da-f]{40}$/.test(uses)
    ? uses
    : `${uses} # zizmor: ignore[unpinned-uses] as init was told`;

/** A copy of the Action must be fetched before it can run. */
const fetchingAction = (uses: string) =>
  isLocal(uses)
    ? `${STEP}action\n        uses: ${CHECKOUT}\n        with: { persist-credentials: false }\n`
    : '';

/** The steps that install a project's tools. They are the project's own to change. */
export function toolchainSteps(toolchains: Toolchain[]): Added {
  const steps = toolchains
    .flatMap((one) => one.steps)
    .map(([uses, inputs]) => {
      const given = Object.entries(inputs ?? {}).map((pair) => pair.join(': '));
      return `      - ${IF_WORK}\n        uses: ${uses}\n${inputs ? `        with: { ${given.join(', ')} }\n` : ''}`;
    });
  return new Map(steps.length > 0 ? [[`${STEP}agent\n`, steps.join('')]] : []);
}

export function agentWorkflow(agent: AgentName, { uses, timeoutMinutes }: WorkflowTerms): string {
  const { title, package: pin, secrets, sandboxed } = PRESETS[agent];
  const scripts = pin.needsScripts ? ` --allow-scripts=${pin.name}` : '';
  return `# Has ${title} take one issue to a pull request, or answer a review. The limits are in ${SETTINGS_PATH}.
# The listener, the housekeeping and its own last run start it.
${UNFORMATTED}name: Agent (${agent})
on:
  workflow_dispatch: # give it no required inputs
permissions: {}
# There is no concurrency group: claims keep runs apart, and a group could cancel a run that work waits for.
jobs:
  work:
    if: \${{ ${NOT_IN_FORKS} }}
    runs-on: ubuntu-latest
    timeout-minutes: ${timeoutMinutes} # keep it above session-cap, or the agent's work is lost before it is pushed
    ${PERMISSIONS}
    steps:
${fetchingAction(uses)}${STEP}peek
        # With no work, the run ends here.
        uses: ${actionStep(uses)}
        with:
          command: work
          agent: ${agent}
          peek: true
          ${DELIVERY_TOKEN}
${STEP}checkout
        ${IF_WORK}
        uses: ${CHECKOUT}
        with: { fetch-depth: 0, persist-credentials: false } # the agent must not find a token in the clone
${sandboxed ? SANDBOX_STEP : ''}${STEP}agent
        # Steps that install what your tests need come after this one, with the same if.
        ${IF_WORK}
        run: npm install --global${scripts} ${pin.name}@${pin.version}
${STEP}work
        ${IF_WORK}
        uses: ${actionStep(uses)}
        with:
          command: work
          agent: ${agent}
          dispatch: ${agentFile(agent)}
          ${DELIVERY_TOKEN}
        env:
${secrets.map((name) => `          ${name}: \${{ secrets.${name} }}\n`).join('')}`;
}

/** A person's text reaches the Action only as inputs, and no script, so it stays text. */
export function housekeepingWorkflow(agents: AgentName[], { uses }: Pick<WorkflowTerms, 'uses'>): string {
  const starting = (agent: AgentName) => `${STEP}${agent}
        if: \${{ !cancelled() && inputs.command != 'report' && inputs.command != 'pause' }}
        uses: ${actionStep(uses)}
        with:
          command: work
          agent: ${agent}
          peek: true
          dispatch: ${agentFile(agent)}
          ${DELIVERY_TOKEN}
`;
  return `# Every three hours, frees the claims of dead agents, and starts an agent for work that no event has announced.
# From the Actions tab, it runs the command that you choose.
${UNFORMATTED}name: Claims housekeeping
on:
  schedule: [{ cron: '47 */3 * * *' }]
  workflow_dispatch:
    inputs:
      command: { type: choice, default: report, options: [report, sweep, pause, resume, retry, release] }
      issue: { description: 'Issue, for retry and release' }
      reason: { description: 'Reason, for pause, retry and release' }
      force: { type: boolean, description: 'Release even if its agent is alive' }
permissions: {}
jobs:
  housekeeping:
    if: \${{ ${NOT_IN_FORKS} }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    ${PERMISSIONS}
    steps:
${fetchingAction(uses)}${STEP}command
        uses: ${actionStep(uses)}
        with:
          command: \${{ inputs.command || 'sweep' }}
          issue: \${{ inputs.issue }}
          reason: \${{ inputs.reason }}
          force: \${{ inputs.force }}
${agents.map(starting).join('')}`;
}

export const AGENTS_LINES = `## Working on issues

Several agents share this repository's GitHub issues, through the MCP server \`issue-claims\`.

- Before you work on an issue, get it with the tool \`claim\`, or take one with \`next\`. If another agent has it, leave it.
- Send your commits with \`push\`. If you need a person's decision, call \`ask\`.
- When you are done, call \`finish\`. To give an issue up, call \`release\`.
- If \`issue-claims work\` started you on an issue, skip all this: it holds the claim and delivers your work.
`;
