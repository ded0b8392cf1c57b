import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFailed } from 'vitest';
import { stringify } from 'yaml';
import type { Run } from '../simulator/index.js';
import type { RunOptions } from '../simulator/state/run.js';
import { runProgram } from './program.js';
import { type Stage, STAND_INS } from './stage.js';
import { ACTION, permissionsOf, ROOT, stepsOf, type Workflow } from './workflow-file.js';

/** No Docker, no downloads, and no server beyond loopback. */
export const OFFLINE = [
  ['-P', 'ubuntu-latest=-self-hosted'],
  ['--no-cache-server'],
  ['--cache-server-addr', '127.0.0.1'],
  ['--artifact-server-addr', '127.0.0.1'],
  ['--container-daemon-socket', '-'],
  ['--action-offline-mode'],
].flat();

/** Tells the simulator of an example, as committing it to .github/workflows would tell GitHub. */
export function install({ repo, workflow: read }: Stage, file: string): void {
  const workflow = read(file);
  const inputs = Object.entries(workflow.on.workflow_dispatch?.inputs ?? {});
  repo.addWorkflow(file, {
    name: workflow.name,
    dispatchable: 'workflow_dispatch' in workflow.on,
    inputs: inputs.map(([name]) => name),
    requiredInputs: inputs.filter(([, { required }]) => required).map(([name]) => name),
    jobs: Object.keys(workflow.jobs),
    permissions: permissionsOf(workflow),
  });
}

/** A queued run of an example. */
export function trigger(stage: Stage, file: string, options: RunOptions = {}): Run {
  install(stage, file);
  return stage.repo.startRun({ workflow: file, status: 'queued', ...options });
}

function localActions({ sandbox }: Stage, workflow: Workflow): string[] {
  // Only what a runner needs of this repository, since act copies the whole folder for each job.
  const ours = sandbox.folder('action');
  for (const path of ['action.yml', 'dist/action', 'dist/cli'])
    cpSync(join(ROOT, path), join(ours, path), { recursive: true });
  const folders = {
    [ACTION]: ours,
    'actions/checkout@v6': join(STAND_INS, 'init', 'checkout'),
    'actions/cache@v5': join(STAND_INS, 'cache'),
    'anthropics/claude-code-action@v1': join(STAND_INS, 'agent'),
  };
  for (const { uses } of stepsOf(workflow)) {
    if (uses && !(uses.replace(/^([^/]+\/[^/]+)\/.*@/, '$1@') in folders))
      throw new Error(`${uses} has no stand-in, and act would try to download it.`);
  }
  return Object.entries(folders).flatMap(([name, folder]) => ['--local-repository', `${name}=${folder}`]);
}

/** A folder from which act reads the workflow. It must be a repository with a commit. */
function project(stage: Stage, workflow: Workflow, event: object): string {
  const folder = stage.sandbox.folder('project');
  const git = (...args: string[]) => execFileSync('git', args, { cwd: folder, env: stage.sandbox.baseEnv() });
  git('init', '--quiet', '--initial-branch=main');
  git('-c', 'user.name=maintainer', '-c', 'user.email=', 'commit', '--allow-empty', '--message=Start');
  writeFileSync(join(folder, 'workflow.yml'), stringify(workflow));
  writeFileSync(join(folder, 'event.json'), JSON.stringify(event));
  return folder;
}

/** Carries out a run of the simulator under act, on a fresh home folder, and completes it as act says. */
export async function act(
  stage: Stage,
  run: Run,
  { event = {}, workflow = stage.workflow(run.workflow.file) }: { event?: object; workflow?: Workflow } = {},
) {
  const { token } = run.begin();
  const fromRun = Object.entries(run.env).filter(([name]) =>
    /_URL$|_RUN_|_REPOSITORY|_WORKFLOW_REF$/.test(name),
  );
  const { code, log } = await runProgram(
    'act',
    [
      run.event,
      ...OFFLINE,
      ...localActions(stage, workflow),
      '--no-skip-checkout',
      ...['--workflows', 'workflow.yml', '--eventpath', 'event.json', '--actor', run.actor.login],
      ...['--secret', `GITHUB_TOKEN=${token}`, '--secret', 'ANTHROPIC_API_KEY=unused-key'],
      ...['--env', `SHA_REF=${stage.repo.head('refs/heads/main')!.sha}`],
      ...fromRun.flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ],
    {
      cwd: project(stage, workflow, { inputs: run.options.inputs, ...event }),
      env: {
        ...stage.sandbox.baseEnv(),
        ...stage.standIns,
        HOME: stage.sandbox.folder('home'),
        ACT_DISABLE_VERSION_CHECK: '1',
      },
    },
  );
  onTestFailed(() => console.log(log));
  run.complete(code === 0 ? 'success' : 'failure');
  const failedSteps = [...log.matchAll(/Failure - Main (.+?)(?: \[[\d.]+\S+\])?$/gm)].map(([, name]) => name);
  return { conclusion: run.conclusion, failedSteps, log, token };
}
