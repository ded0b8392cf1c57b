import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { MergeOptions, PullRequest, Repo } from '../simulator/index.js';
import type { Sandbox } from './processes.js';

export interface CloneOptions {
  /** One commit of one branch, as actions/checkout makes it. */
  shallow?: boolean;
  /** A token to leave in the clone's config, as actions/checkout does. By default it has no credentials. */
  storedToken?: string;
  /** An empty folder, such as a job's workspace. */
  folder?: string;
}

const header = (token: string) => `AUTHORIZATION: basic ${btoa(`x-access-token:${token}`)}`;

/** A real clone of a simulated repository, with no identity. Its own commands act as the maintainer, and store nothing. */
export class Clone {
  readonly #token: string;

  constructor(
    private readonly sandbox: Sandbox,
    readonly repo: Repo,
    readonly folder: string,
  ) {
    this.#token = repo.sim.personToken();
  }

  /** Runs git, and gives its output. It is never synchronous, since the simulator answers from this process. */
  async git(...args: string[]): Promise<string> {
    const key = `http.${this.repo.sim.urls.server}/.extraheader`;
    const settings = [
      'user.name=Agent',
      'user.email=agent@example.com',
      `${key}=`,
      `${key}=${header(this.#token)}`,
    ];
    const env = { ...this.sandbox.baseEnv(), GIT_TERMINAL_PROMPT: '0' };
    const all = [...settings.flatMap((setting) => ['-c', setting]), ...args];
    return (await promisify(execFile)('git', all, { cwd: this.folder, env })).stdout.trim();
  }

  write(files: Record<string, string | Buffer>): void {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), content);
    }
  }

  read(path: string): string {
    return readFileSync(join(this.folder, path), 'utf8');
  }

  /** Writes the files and commits them. It gives the new commit. */
  async commit(
    files: Record<string, string | Buffer>,
    message = `Write ${Object.keys(files)}`,
  ): Promise<string> {
    this.write(files);
    await this.git('add', '--', ...Object.keys(files));
    await this.git('commit', '--quiet', '--message', message);
    return this.head();
  }

  head(): Promise<string> {
    return this.git('rev-parse', 'HEAD');
  }
}

/** Clones a repository of a listening simulator. */
export async function cloneOf(
  { sandbox, repo }: { sandbox: Sandbox; repo: Repo },
  { shallow, storedToken, folder = sandbox.folder('clone') }: CloneOptions = {},
): Promise<Clone> {
  const clone = new Clone(sandbox, repo, folder);
  await clone.git('clone', '--quiet', '--template=', ...(shallow ? ['--depth=1'] : []), repo.url, '.');
  if (storedToken)
    await clone.git('config', `http.${repo.sim.urls.server}/.extraheader`, header(storedToken));
  return clone;
}

/** The text of each file on a branch, by path. It is empty if there is no such branch. */
export function filesOn(repo: Repo, branch: string): Record<string, string> {
  const files = repo.git.trees.get(repo.head(`refs/heads/${branch}`)?.tree ?? '') ?? [];
  return Object.fromEntries([...files].map(([path, { content }]) => [path, content]));
}

/** Merges the open pull request from a branch. */
export function mergeBranch(repo: Repo, branch: string, options?: MergeOptions): PullRequest {
  const pull = repo.pullsFrom(branch).find(({ state }) => state === 'open');
  if (!pull) throw new Error(`No pull request from ${branch} is open.`);
  pull.merge(options);
  return pull;
}
