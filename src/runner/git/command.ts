import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../../protocol/errors.js';
import { clip, plain } from '../../protocol/text.js';

export type Variables = Partial<Record<string, string>>;
export type Setting = [key: string, value: string];

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  input?: string;
  settings?: Setting[];
  env?: Variables;
}

/** Other workers' commands in the same clone hold its locks for moments at a time. */
const LOCKED = /\.lock': File exists|shallow file has changed/;
const LOCK_TRIES = 12;

/** Variables that would point git at another repository, or have it log what it sends. */
const UNWANTED =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|TRACE.*|CURL_VERBOSE|CONFIG_PARAMETERS)$/;
const QUIET = { LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', GIT_EDITOR: 'true' };
/** A download needs the token, so git leaves Git LFS files as pointers, and they are filled in afterwards. */
const NO_DOWNLOADS = { GIT_LFS_SKIP_SMUDGE: '1' };
const UNTRACED = { GIT_TRACE2: '0', GIT_TRACE2_EVENT: '0', GIT_TRACE2_PERF: '0' };

/** An agent can write hooks, which would be given the token. Housekeeping would take locks that other workers need. */
const ALWAYS: Setting[] = [
  ['core.hooksPath', '/dev/null'],
  ['core.fsmonitor', 'false'],
  ['core.logAllRefUpdates', 'true'],
  ['gc.auto', '0'],
  ['maintenance.auto', 'false'],
  ['submodule.recurse', 'false'],
];

/** Settings travel in the environment, where no other user's process and no file shows them. */
function variablesFor(settings: Setting[], { GIT_CONFIG_COUNT: count }: Variables): Variables {
  const first = Number(count) || 0;
  const variables: Variables = { GIT_CONFIG_COUNT: String(first + settings.length) };
  for (const [at, [key, value]] of settings.entries()) {
    variables[`GIT_CONFIG_KEY_${first + at}`] = key;
    variables[`GIT_CONFIG_VALUE_${first + at}`] = value;
  }
  return variables;
}

/** Git's own account of a failure, on one line. */
export function wordsOf({ stderr, stdout }: Exit): string {
  const lines = (stderr.trim() || stdout)
    .split(/[\r\n]+/)
    .filter((line) => !/^hint:|^remote:\s*$/.test(line));
  return clip(plain(lines.map((line) => line.trim()).join(' ')).trim(), 400);
}

/** Runs git in one folder, with no prompt, no hook and no token. */
export class Git {
  readonly settings = [...ALWAYS];
  private readonly env: Variables;

  constructor(
    readonly folder: string,
    private readonly options: { env: Variables; token: string; signal?: AbortSignal },
  ) {
    // A numbered setting cannot be left out, since git insists on all that it is told to expect.
    const kept = Object.entries(options.env).filter(
      ([name, value]) =>
        !UNWANTED.test(name) && (name.startsWith('GIT_CONFIG_') || !value?.includes(options.token)),
    );
    this.env = { ...Object.fromEntries(kept), ...QUIET, ...NO_DOWNLOADS, ...UNTRACED };
  }

  /** Gives the exit, whatever its code. */
  async exit(args: string[], options: RunOptions = {}): Promise<Exit> {
    for (let tries = 1; ; tries++) {
      const exit = await this.once(args, options);
      if (exit.code === 0 || tries === LOCK_TRIES || !LOCKED.test(exit.stderr)) return exit;
      await sleep(tries * 100 * Math.random());
    }
  }

  /** Gives the output, or throws with git's words. */
  async run(args: string[], options?: RunOptions): Promise<string> {
    const exit = await this.exit(args, options);
    if (exit.code === 0) return exit.stdout.trimEnd();
    throw new Error(`git ${args[0] ?? ''} failed in ${this.folder} (${wordsOf(exit)}).`);
  }

  /** Gives the output of a command that answers no by failing. */
  async ask(...args: string[]): Promise<string | undefined> {
    const { code, stdout } = await this.exit(args);
    return code === 0 ? stdout.trimEnd() : undefined;
  }

  private async once(args: string[], { input, settings = [], env }: RunOptions): Promise<Exit> {
    const child = spawn('git', args, {
      cwd: this.folder,
      env: { ...this.env, ...variablesFor([...this.settings, ...settings], this.env), ...env },
      signal: this.options.signal,
      // A Ctrl-C goes to the terminal's whole group, and must not cut off the saving of work.
      detached: true,
      windowsHide: true,
    });
    child.stdin.on('error', () => undefined).end(input);
    try {
      const [[code], stdout, stderr] = await Promise.all([
        once(child, 'close') as Promise<[number | null]>,
        text(child.stdout),
        text(child.stderr),
      ]);
      return { code, stdout, stderr };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
      throw new UsageError(
        `git could not be run in ${this.folder}. Check that the folder exists, and install git.`,
      );
    }
  }
}
