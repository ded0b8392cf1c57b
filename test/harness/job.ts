import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Run } from '../simulator/index.js';
import { type Env, type Exit, type Running, type Sandbox, withHandle } from './processes.js';

export interface StepResult extends Exit {
  outputs: Record<string, string>;
  /** What this step exported to later ones. */
  env: Record<string, string>;
  /** What this step put on `PATH`. */
  path: string[];
  summary: string;
}

export interface JobOptions {
  /** The job's key in the workflow, which matrix legs share. */
  name?: string;
  token?: string;
  env?: Env;
}

const FILES = ['GITHUB_OUTPUT', 'GITHUB_ENV', 'GITHUB_PATH', 'GITHUB_STEP_SUMMARY', 'GITHUB_STATE'] as const;

/** Reads the runner's format: `name=value`, or `name<<DELIMITER` and lines up to the delimiter. */
export function parseCommandFile(text: string): Record<string, string> {
  const values: Record<string, string> = {};
  const lines = text.split(/\r?\n/);
  for (let index = 0; index < lines.length; index++) {
    if (!lines[index]) continue;
    const [, name, operator, rest = ''] = /^(.+?)(=|<<)(.*)$/.exec(lines[index]!) ?? [];
    const end = operator === '<<' ? lines.indexOf(rest, index + 1) : index;
    if (!name || end < 0) throw new Error(`The runner would refuse the line "${lines[index]}".`);
    values[name] = operator === '=' ? rest : lines.slice(index + 1, end).join('\n');
    index = end;
  }
  return values;
}

/** One job of one attempt. Its steps share a token, a workspace, `RUNNER_TEMP` and what they export. */
export class Job {
  readonly token: string;
  readonly temp: string;
  readonly workspace: string;
  readonly env: Env;
  /** Folders added to `PATH`, the latest first. */
  readonly path: string[] = [];

  constructor(
    private readonly sandbox: Sandbox,
    readonly run: Run,
    { name, token = run.token, env }: JobOptions = {},
  ) {
    this.token = token;
    this.temp = sandbox.folder('runner-temp');
    this.workspace = sandbox.folder('workspace');
    this.env = {
      ...run.env,
      RUNNER_TEMP: this.temp,
      GITHUB_WORKSPACE: this.workspace,
      ...(name && { GITHUB_JOB: name }),
      ...env,
    };
  }

  /** Runs Node with these arguments as a step. */
  step(
    args: readonly string[],
    { env, cwd = this.workspace, input }: { env?: Env; cwd?: string; input?: string } = {},
  ): Running<StepResult> {
    const folder = this.sandbox.folder('step');
    const files = Object.fromEntries(FILES.map((name) => [name, join(folder, name)]));
    for (const file of Object.values(files)) writeFileSync(file, '');
    const read = (name: (typeof FILES)[number]) => readFileSync(join(folder, name), 'utf8');

    const PATH = [...this.path, this.sandbox.baseEnv().PATH].join(delimiter);
    const running = this.sandbox.start(args, { cwd, input, env: { PATH, ...this.env, ...files, ...env } });
    const result = running.then((exit): StepResult => {
      const exported = parseCommandFile(read('GITHUB_ENV'));
      const path = read('GITHUB_PATH').split(/\r?\n/).filter(Boolean);
      Object.assign(this.env, exported);
      this.path.unshift(...path.toReversed());
      return {
        ...exit,
        outputs: parseCommandFile(read('GITHUB_OUTPUT')),
        env: exported,
        path,
        summary: read('GITHUB_STEP_SUMMARY'),
      };
    });
    return withHandle(result, running.handle);
  }
}
