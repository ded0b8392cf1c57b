import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFailed } from 'vitest';
import { parse } from 'yaml';
import { cloneOf } from '../harness/clone.js';
import { world } from '../harness/world.js';
import type { Run } from '../simulator/index.js';
import { OFFLINE } from './act.js';
import { runProgram } from './program.js';
import { STAND_INS } from './stage.js';
import { permissionsOf } from './workflow-file.js';

const HERE = join(STAND_INS, 'init');

const TOOLCHAINS = ['actions/setup-node@v6', 'astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d'];

interface ActOptions {
  /** The shell script that stands for the agent. */
  agent?: string;
  secrets?: Record<string, string>;
  flags?: string[];
  /** More of the event's payload. */
  event?: object;
}

/** A repository that has these files and what `init` wrote, pushed to its default branch. `cli` may be an earlier release's. */
export async function initialised(flags: string[] = [], { files = {}, cli = (here) => here.cli } = {}) {
  const here = await world();
  const { sandbox, repo } = here;
  const clone = await cloneOf(here);
  clone.write(files);
  const { stdout, stderr, code } = await cli(here)(['init', '--json', ...flags], {
    cwd: clone.folder,
    token: null,
  });
  expect(code, stderr).toBe(0);
  await clone.git('add', '--all');
  await clone.git('commit', '--quiet', '--message', 'Adopt issue-claims');
  await clone.git('push', '--quiet');
  here.sim.catchUp();

  for (const { path } of JSON.parse(stdout).files) {
    const [, file] = /^\.github\/workflows\/(.+)/.exec(path) ?? [];
    if (!file) continue;
    const workflow = parse(readFileSync(join(clone.folder, path), 'utf8'));
    repo.addWorkflow(file, {
      name: workflow.name,
      dispatchable: 'workflow_dispatch' in workflow.on,
      inputs: Object.keys(workflow.on.workflow_dispatch?.inputs ?? {}),
      jobs: Object.keys(workflow.jobs),
      permissions: { checks: 'none', statuses: 'none', ...permissionsOf(workflow) },
    });
  }

  /** Carries a queued run out under act, from the workflow's file as `init` wrote it. */
  async function act(run: Run, { agent = 'exit 1', secrets, flags: more = [], event }: ActOptions = {}) {
    const { token } = run.begin();
    const bin = sandbox.folder('bin');
    writeFileSync(join(bin, 'agent'), `#!/bin/sh\nset -e\n${agent}\n`, { mode: 0o755 });
    writeFileSync(
      join(bin, 'event.json'),
      JSON.stringify({
        inputs: run.options.inputs,
        repository: { default_branch: repo.defaultBranch },
        ...event,
      }),
    );
    const fromRun = Object.entries(run.env).filter(([name]) =>
      /_URL$|_RUN_|_REPOSITORY|_WORKFLOW_REF$/.test(name),
    );
    const pairs = (flag: string, entries: string[][]) => entries.flatMap((pair) => [flag, pair.join('=')]);
    const { code, log } = await runProgram(
      'act',
      [
        ...[run.event, ...OFFLINE, '--no-skip-checkout', ...more],
        ...['--local-repository', `actions/checkout@v6=${join(HERE, 'checkout')}`],
        ...TOOLCHAINS.flatMap((name) => ['--local-repository', `${name}=${join(HERE, 'toolchain')}`]),
        ...['--workflows', `.github/workflows/${run.workflow.file}`, '--eventpath', join(bin, 'event.json')],
        ...pairs('--secret', Object.entries({ GITHUB_TOKEN: token, ...secrets })),
        ...pairs('--env', fromRun),
      ],
      {
        cwd: clone.folder,
        env: {
          ...sandbox.baseEnv(),
          PATH: [bin, join(HERE, 'bin'), process.env.PATH].join(delimiter),
          HOME: sandbox.folder('home'),
          STAND_IN_AGENT: join(bin, 'agent'),
          STAND_IN_BIN: bin,
          ACT_DISABLE_VERSION_CHECK: '1',
        },
      },
    );
    onTestFailed(() => console.log(log));
    run.complete(code === 0 ? 'success' : 'failure');
    return { conclusion: run.conclusion, log, token };
  }

  const queue = (workflow: string, options = {}) =>
    repo.startRun({
      workflow,
      status: 'queued',
      event: workflow.startsWith('agent') ? 'workflow_dispatch' : 'schedule',
      ...options,
    });
  return { ...here, clone, act, queue };
}
