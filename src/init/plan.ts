import { forNewIssues, howToChoose } from '../protocol/backlog/scope.js';
import { ACTIONS_SETTING } from '../protocol/chain/delivery.js';
import { messageOf } from '../protocol/errors.js';
import { parseSettingsFile } from '../protocol/settings-file.js';
import { DEFAULTS, OTHER_SETTINGS_PATH, SETTINGS_PATH } from '../protocol/settings.js';
import { MINUTE } from '../protocol/time.js';
import { AGENT_NAMES, PRESETS } from '../runner/agents/registry.js';
import { actionCopy, COPY_PATH } from './action-copy.js';
import type { Choices } from './choices.js';
import { type Change, generated, normalised, type Project, writing } from './project.js';
import { agentsLines, registration } from './registration.js';
import * as templates from './templates.js';

/** The minutes that a job needs besides its agent's: to set up, and to push and finish. */
const JOB_MARGIN = 15;
/** GitHub ends a job on its own runners after this many minutes. */
const LONGEST_JOB = 360;

export interface InitPlan {
  changes: Change[];
  /** What is left for a person to do. */
  todo: string[];
}

/** A project's own settings are never changed, since they bound what its agents spend. */
function settingsOf(project: Project): { change: Change; capMs: number; labels: string[]; todo: string[] } {
  const spellings = [SETTINGS_PATH, OTHER_SETTINGS_PATH];
  const path = spellings.find((each) => project.bytes(each)) ?? SETTINGS_PATH;
  const found = project.text(path);
  const text = normalised(found ?? templates.SETTINGS_FILE);
  const change: Change =
    found === undefined
      ? writing(path, found, text)
      : { path, action: text === templates.SETTINGS_FILE ? 'unchanged' : 'keep' };
  try {
    const settings = parseSettingsFile(text, path);
    const unbounded = `Bound the spending: ${path} has no daily-budget.`;
    return {
      change,
      capMs: settings['session-cap'] ?? DEFAULTS['session-cap'],
      labels: settings.labels ?? [],
      todo: settings['daily-budget'] === undefined ? [unbounded] : [],
    };
  } catch (error) {
    return { change, capMs: DEFAULTS['session-cap'], labels: [], todo: [messageOf(error)] };
  }
}

function timeoutOf(project: Project, workflow: string): number {
  return Number(/^\s*timeout-minutes: *(\d+)/m.exec(project.text(workflow) ?? '')?.[1] ?? LONGEST_JOB);
}

function stepsLeft({ agent, mcp }: Choices, labels: string[]): string[] {
  const {
    title,
    secrets,
    mcp: { consent },
  } = PRESETS[agent];
  return [
    `Add the secret ${secrets.join(' or ')}, with which ${title} signs in: gh secret set ${secrets[0] ?? ''}`,
    `For the agent's pull requests to start your checks, add the secret ${templates.TOKEN_SECRET}: a classic personal access token with the scope repo. Without it, turn on ${ACTIONS_SETTING}.`,
    `Label each issue that an agent is to take. It takes no other: ${howToChoose(labels)}`,
    `Commit these files and push them to the default branch. Work then starts within the hour, or at once with: gh workflow run agent-${agent}.yml`,
    ...(mcp
      ? [
          `For the MCP server, have issue-claims on PATH and gh logged in. Then start ${title} here, and ${consent}.`,
        ]
      : []),
  ];
}

/** Works out every change, and makes none. `installed` is the folder of this package. */
export function plan(project: Project, installed: Project, choices: Choices): InitPlan {
  const { agent, mcp } = choices;
  const settings = settingsOf(project);
  const needed = Math.ceil(settings.capMs / MINUTE) + JOB_MARGIN;
  const terms = { uses: choices.uses ?? `./${COPY_PATH}`, timeoutMinutes: Math.min(needed, LONGEST_JOB) };
  const tooLong = `Lower session-cap to ${LONGEST_JOB - JOB_MARGIN}m or less. GitHub would end the job first, and the agent's work would be lost.`;
  // The workflows of other agents share the settings and the Action, so they are kept in step.
  const agents = AGENT_NAMES.filter((name) => name === agent || project.bytes(templates.agentPath(name)));
  const workflows = agents.map((name) =>
    generated(project, templates.agentPath(name), templates.agentWorkflow(name, terms)),
  );
  const tooShort = workflows
    .filter(({ path, action }) => action === 'keep' && timeoutOf(project, path) * MINUTE <= settings.capMs)
    .map(
      ({ path }) =>
        `Raise timeout-minutes in ${path} to ${needed}, or the job can end before the work is pushed.`,
    );
  return {
    changes: [
      ...workflows,
      generated(project, templates.HOUSEKEEPING_PATH, templates.housekeepingWorkflow(terms)),
      settings.change,
      ...(choices.uses === undefined ? [actionCopy(project, installed)] : []),
      ...(mcp ? [registration(project, agent), agentsLines(project)] : []),
    ],
    todo: [
      ...settings.todo,
      ...tooShort,
      ...(needed > LONGEST_JOB ? [tooLong] : []),
      ...stepsLeft(choices, forNewIssues({ labels: [], optIn: true }, settings).labels),
    ],
  };
}
