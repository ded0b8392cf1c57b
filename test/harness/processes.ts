import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

/** An undefined value takes a variable away. */
export type Env = Record<string, string | undefined>;

export interface Exit {
  /** Null if a signal ended it. */
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
  /** Real time from start to exit. */
  milliseconds: number;
}

export interface Handle {
  readonly pid: number;
  readonly running: boolean;
  /** What it has printed so far. */
  readonly output: { stdout: string; stderr: string };
  kill(signal?: NodeJS.Signals): void;
  /** Waits until stdout or stderr shows the text, and fails if the process ends first. */
  waitFor(text: string | RegExp, timeout?: number): Promise<void>;
}

/** Await it for the result, or keep it to signal the process. */
export type Running<Result = Exit> = Promise<Result> & { handle: Handle } & Pick<
    Handle,
    'pid' | 'kill' | 'waitFor'
  >;

export function withHandle<Result>(result: Promise<Result>, handle: Handle): Running<Result> {
  return Object.assign(result, { handle, pid: handle.pid, kill: handle.kill, waitFor: handle.waitFor });
}

export function bundlePath(name: 'action' | 'app' | 'cli'): string {
  const dist = process.env.ISSUE_CLAIMS_DIST ?? fileURLToPath(new URL('../../dist', import.meta.url));
  const path = resolve(dist, name, 'index.js');
  if (!existsSync(path)) throw new Error(`${path} is missing: run "npm run bundle".`);
  return path;
}

/** Polls, in real time, until the check gives something truthy. */
export async function until<T>(
  check: () => T | Promise<T>,
  what = String(check),
  timeout = 30_000,
): Promise<NonNullable<T>> {
  const deadline = performance.now() + timeout;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`Gave up after ${timeout} ms of waiting for ${what}`);
    await sleep(10);
  }
}

/** How long output may trail an exit. A surviving grandchild can hold the pipes open for ever. */
const DRAIN = 1000;

/** Starts Node processes that inherit nothing, and cleans up after them. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'issue-claims-')));
  readonly home = this.folder('home');
  readonly cwd = this.folder('work');
  readonly #children = new Map<ChildProcess, Promise<Exit>>();

  /** A new, empty folder. */
  folder(name = 'folder'): string {
    return mkdtempSync(join(this.root, `${name}-`));
  }

  start(
    args: readonly string[],
    { env, cwd = this.cwd, input }: { env?: Env; cwd?: string; input?: string } = {},
  ): Running {
    const began = performance.now();
    const child = spawn(process.execPath, args, { cwd, env: { ...this.baseEnv(), ...env } });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (output.stdout += chunk));
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => (output.stderr += chunk));
    // A process may exit without reading its input.
    child.stdin.on('error', () => undefined).end(input);

    const exit = new Promise<Exit>((done, fail) => {
      child.once('error', fail);
      child.once('exit', (code, signal) => {
        const milliseconds = performance.now() - began;
        const timer = setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), DRAIN);
        child.once('close', () => {
          clearTimeout(timer);
          done({ code, signal, ...output, milliseconds });
        });
      });
    }).finally(() => this.#children.delete(child));
    this.#children.set(child, exit);

    const isRunning = () => this.#children.has(child);
    return withHandle(exit, {
      pid: child.pid ?? NaN,
      output,
      get running() {
        return isRunning();
      },
      kill: (signal = 'SIGTERM') => void child.kill(signal),
      async waitFor(text, timeout) {
        const shows = (printed: string) =>
          typeof text === 'string' ? printed.includes(text) : printed.search(text) >= 0;
        const found = () => shows(output.stdout) || shows(output.stderr);
        await until(() => found() || !isRunning(), `the output ${text}`, timeout);
        if (!found())
          throw new Error(`The process ended without printing ${text}:\n${output.stdout}${output.stderr}`);
      },
    });
  }

  baseEnv(): Record<string, string> {
    return {
      PATH: [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
      HOME: this.home,
      TMPDIR: this.root,
      // Keeps git from finding a repository, and so a real remote, above the scratch folder.
      GIT_CEILING_DIRECTORIES: this.root,
      GIT_CONFIG_NOSYSTEM: '1',
    };
  }

  async close(): Promise<void> {
    for (const child of this.#children.keys()) child.kill('SIGKILL');
    await Promise.allSettled(this.#children.values());
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
