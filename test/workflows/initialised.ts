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

interface ActOptions {
  /** The shell script that stands for the agent. */
  agent?: string;
  secrets?: Record<string, string>;
  flags?: string[];
}

/** A repository whose only content is what `init` wrote, pushed to its default branch. */
export async function initialised(...flags: string[]) {
  const here = await world();
  const { sandbox, repo } = here;
  const clone = await cloneOf(here);
  const { stdout, stderr, code } = await here.cli(['init', '--json', ...flags], {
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
      dispatchable: true,
      inputs: Object.keys(workflow.on.workflow_dispatch?.inputs ?? {}),
      jobs: Object.keys(workflow.jobs),
      permissions: { checks: 'none', statuses: 'none', ...permissionsOf(workflow) },
    });
  }

  /** Carries a queued run out under act, from the workflow's file as `init` wrote it. */
  async function act(run: Run, { agent = 'exit 1', secrets, flags: more = [] }: ActOptions = {}) {
    const { token } = run.begin();
    const bin = sandbox.folder('bin');
    writeFileSync(join(bin, 'agent'), `#!/bin/sh\nset -e\n${agent}\n`, { mode: 0o755 });
    writeFileSync(join(bin, 'event.json'), JSON.stringify({ inputs: run.options.inputs }));
    const fromRun = Object.entries(run.env).filter(([name]) =>
      /_URL$|_RUN_|_REPOSITORY|_WORKFLOW_REF$/.test(name),
    );
    const pairs = (flag: string, entries: string[][]) => entries.flatMap((pair) => [flag, pair.join('=')]);
    const { code, log } = await runProgram(
      'act',
      [
        ...[run.event, ...OFFLINE, '--no-skip-checkout', ...more],
        ...['--local-repository', `actions/checkout@v6=${join(HERE, 'checkout')}`],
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
    repo.startRun({ workflow, status: 'queued', event: 'schedule', ...options });
  return { ...here, clone, act, queue };
}
