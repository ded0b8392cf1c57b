import { forNewIssues, howToChoose } from '../protocol/backlog/scope.js';
import { ACTIONS_SETTING } from '../protocol/chain/delivery.js';
import { messageOf } from '../protocol/errors.js';
import { parseSettingsFile } from '../protocol/settings-file.js';
import { DEFAULTS, OTHER_SETTINGS_PATH, type Settings, SETTINGS_PATH } from '../protocol/settings.js';
import { eitherOf } from '../protocol/text.js';
import { MINUTE } from '../protocol/time.js';
import { AGENT_NAMES, PRESETS } from '../runner/agents/registry.js';
import { actionCopy, COPY_PATH } from './action-copy.js';
import type { Choices } from './choices.js';
import { generated } from './generated.js';
import { LISTENER_PATH, listenerWorkflow } from './listener.js';
import { type Change, normalised, type Project, writing } from './project.js';
import { agentsLines, registration } from './registration.js';
import * as templates from './templates.js';
import { commandOf, type Toolchain, TOOLCHAIN_NAMES, toolchainsOf } from './toolchains.js';

/** The minutes that a job needs besides its agent's: to set up, and to push and finish. */
const JOB_MARGIN = 15;
/** GitHub ends a job on its own runners after this many minutes. */
const LONGEST_JOB = 360;

export interface InitPlan {
  changes: Change[];
  /** What is left for a person to do. */
  todo: string[];
}

/** What to say of `setup` and `check`, if the settings lack either. */
function aboutCommands(path: string, settings: Settings, toolchains: Toolchain[]): string[] {
  const lacking = (['setup', 'check'] as const).filter((name) => settings[name] === undefined);
  const proposed = lacking.flatMap((name) => {
    const command = commandOf(toolchains, name);
    return command ? `${name}: ${command}` : [];
  });
  if (proposed.length > 0) return [`Add to ${path}: ${proposed.join(', and ')}`];
  if (settings.check !== undefined) return [];
  return toolchains.length > 0
    ? [`Set check in ${path} to the command that runs your tests. init could not tell it.`]
    : [
        `Set setup and check in ${path}, and add the steps that install your tools to the agent's workflow. init found no project of ${eitherOf(TOOLCHAIN_NAMES)}.`,
      ];
}

/** A project's own settings are never changed, since they bound what its agents spend. */
function settingsOf(
  project: Project,
  toolchains: Toolchain[],
): { change: Change; settings: Settings; todo: string[] } {
  const path = [SETTINGS_PATH, OTHER_SETTINGS_PATH].find((each) => project.has(each)) ?? SETTINGS_PATH;
  const [found, fresh] = [project.text(path), templates.settingsFile(toolchains)];
  const text = normalised(found ?? fresh);
  const change: Change =
    found === undefined
      ? writing(path, found, text)
      : { path, action: text === fresh ? 'unchanged' : 'keep' };
  try {
    const settings = { ...DEFAULTS, ...parseSettingsFile(text, path) };
    const unbounded =
      settings['daily-budget'] === undefined ? [`Bound the spending: ${path} has no daily-budget.`] : [];
    return { change, settings, todo: [...unbounded, ...aboutCommands(path, settings, toolchains)] };
  } catch (error) {
    return { change, settings: DEFAULTS, todo: [messageOf(error)] };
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
    `So that the agent's pull requests start your checks, add the secret ${templates.TOKEN_SECRET}: a fine-grained token for this repository alone, which can write contents and pull requests. Without it, turn on ${ACTIONS_SETTING}.`,
    'Commit these files, and push them to the default branch.',
    'Try it all out: issue-claims doctor --live',
    `Label a first issue, and an agent starts on it: ${howToChoose(labels)}`,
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
  const toolchains = toolchainsOf(project);
  const { settings, change, todo } = settingsOf(project, toolchains);
  const { 'session-cap': capMs } = settings;
  const { labels } = forNewIssues({ labels: [], optIn: true }, settings);
  const needed = Math.ceil(capMs / MINUTE) + JOB_MARGIN;
  const terms = { uses: choices.uses ?? `./${COPY_PATH}`, timeoutMinutes: Math.min(needed, LONGEST_JOB) };
  const tooLong = `Lower session-cap to ${LONGEST_JOB - JOB_MARGIN}m or less. GitHub would end the job first, and the agent's work would be lost.`;
  // The workflows of other agents share the settings and the Action, so they are kept in step.
  const agents = AGENT_NAMES.filter((name) => name === agent || project.has(templates.agentPath(name)));
  const workflows = agents.map((name) =>
    generated(
      project,
      templates.agentPath(name),
      templates.agentWorkflow(name, terms),
      templates.toolchainSteps(toolchains),
    ),
  );
  const tooShort = workflows
    .filter(({ path, action }) => action === 'keep' && timeoutOf(project, path) * MINUTE <= capMs)
    .map(
      ({ path }) =>
        `Raise timeout-minutes in ${path} to ${needed}, or the job can end before the work is pushed.`,
    );
  return {
    changes: [
      ...workflows,
      generated(project, LISTENER_PATH, listenerWorkflow(agents, settings, labels)),
      generated(project, templates.HOUSEKEEPING_PATH, templates.housekeepingWorkflow(agents, terms)),
      change,
      ...(choices.uses === undefined ? [actionCopy(project, installed)] : []),
      ...(mcp ? [registration(project, agent), agentsLines(project, agent)] : []),
    ],
    todo: [...todo, ...tooShort, ...(needed > LONGEST_JOB ? [tooLong] : []), ...stepsLeft(choices, labels)],
  };
}
