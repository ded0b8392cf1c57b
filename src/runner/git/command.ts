import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { retrying } from '../../claims/waiting.js';
import { systemRuntime } from '../../github/connect.js';
import { UsageError } from '../../protocol/errors.js';
import { clip, plain } from '../../protocol/text.js';
import { killGroup } from '../processes/process-tree.js';
import { type Environment, withoutTokens } from '../secrets.js';

export type ConfigEntry = [key: string, value: string];

export interface GitExit {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  input?: string;
  settings?: ConfigEntry[];
  env?: Environment;
  /** Give a digest in place of the output, which may be huge. */
  hashed?: boolean;
  /** Input and output have one character for each byte, since a file's name need not be UTF-8. */
  bytes?: boolean;
  /** After this long, the command is killed with all that it has started. */
  patience?: number;
}

export interface GitOptions {
  /** The environment that git inherits, less every variable that holds the token. */
  env: Environment;
  token?: string;
  /** Ends the command under way, and fails every later one. */
  signal?: AbortSignal;
}

/** Other commands in the same clone hold its locks for moments at a time. */
const LOCKED = /\.lock': File exists|shallow file has changed/;
const LOCK_TRIES = 6;
class Locked extends Error {}

/** Environment that would point git at another repository, or have it log what it sends. */
const UNWANTED =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX|TRACE.*|CURL_VERBOSE|CONFIG_PARAMETERS)$/;
const QUIET = { LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', GIT_EDITOR: 'true' };
/** A download needs the token, so git leaves Git LFS files as pointers, and they are filled in afterwards. */
const NO_DOWNLOADS = { GIT_LFS_SKIP_SMUDGE: '1' };
/** A replacement would show the gate another commit than the one that is pushed. */
const AS_STORED = { GIT_NO_REPLACE_OBJECTS: '1' };
const UNTRACED = { GIT_TRACE2: '0', GIT_TRACE2_EVENT: '0', GIT_TRACE2_PERF: '0' };

/** An agent can write hooks, which would be given the token. Housekeeping would take locks that other commands need. */
const ALWAYS: ConfigEntry[] = [
  ['core.hooksPath', '/dev/null'],
  ['core.fsmonitor', 'false'],
  ['core.logAllRefUpdates', 'true'],
  ['gc.auto', '0'],
  ['maintenance.auto', 'false'],
  ['submodule.recurse', 'false'],
];

/** Settings travel in the environment, where no other user's process and no file shows them. */
function variablesFor(settings: ConfigEntry[], { GIT_CONFIG_COUNT: count }: Environment): Environment {
  const first = Number(count) || 0;
  const variables: Environment = { GIT_CONFIG_COUNT: String(first + settings.length) };
  for (const [at, [key, value]] of settings.entries()) {
    variables[`GIT_CONFIG_KEY_${first + at}`] = key;
    variables[`GIT_CONFIG_VALUE_${first + at}`] = value;
  }
  return variables;
}

export const linesOf = (output: string | undefined) => output?.split('\n').filter(Boolean) ?? [];

/** A path that git has given in bytes, as text. */
export const shown = (path: string) => Buffer.from(path, 'latin1').toString();

/** Splits what must go on command lines into parts that fit on any system's. */
export function* batchesOf<T>(all: T[], size: number): Generator<T[]> {
  for (let at = 0; at < all.length; at += size) yield all.slice(at, at + size);
}

/** Git's own account of a failure, on one line. */
export function wordsOf({ stderr, stdout }: GitExit): string {
  const lines = (stderr.trim() || stdout)
    .split(/[\r\n]+/)
    .filter((line) => !/^hint:|^remote:\s*$/.test(line));
  return clip(plain(lines.map((line) => line.trim()).join(' ')).trim(), 400);
}

/** Runs git in one folder, with no prompt, no hook and no token. */
export class Git {
  private readonly env: Environment;

  /** `always` goes with every command, and is the only way to point git at a repository. */
  constructor(
    readonly folder: string,
    private readonly options: GitOptions,
    private readonly always: Pick<RunOptions, 'env' | 'settings'> = {},
  ) {
    const kept = Object.entries(withoutTokens(options.env, options.token)).filter(
      ([name]) => !UNWANTED.test(name),
    );
    this.env = {
      ...Object.fromEntries(kept),
      ...QUIET,
      ...NO_DOWNLOADS,
      ...AS_STORED,
      ...UNTRACED,
      ...always.env,
    };
  }

  /** The same git in another folder, with more variables and settings. */
  in(folder: string, env: Environment, settings: ConfigEntry[] = []): Git {
    const { always } = this;
    return new Git(folder, this.options, {
      env: { ...always.env, ...env },
      settings: [...(always.settings ?? []), ...settings],
    });
  }

  /** Gives the exit, whatever its code. */
  async exit(args: string[], options: RunOptions = {}): Promise<GitExit> {
    const attempt = async (failures: number) => {
      const exit = await this.once(args, options);
      if (exit.code !== 0 && failures + 1 < LOCK_TRIES && LOCKED.test(exit.stderr)) throw new Locked();
      return exit;
    };
    return retrying(systemRuntime, attempt, { tries: LOCK_TRIES, when: (error) => error instanceof Locked });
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

  /** For a command with `-z`: gives it these items, and gives its own. They are in bytes, which `shown` decodes. */
  async list(args: string[], items: string[] = []): Promise<string[]> {
    const input = items.map((item) => `${item}\0`).join('');
    return (await this.run(args, { input, bytes: true })).split('\0').filter(Boolean);
  }

  private async once(args: string[], options: RunOptions): Promise<GitExit> {
    const { input = '', settings = [], env, hashed, patience } = options;
    const encoding = options.bytes ? 'latin1' : 'utf8';
    const all = [...ALWAYS, ...(this.always.settings ?? []), ...settings];
    const child = spawn('git', args, {
      cwd: this.folder,
      env: { ...this.env, ...variablesFor(all, this.env), ...env },
      signal: this.options.signal,
      // A Ctrl-C goes to the terminal's whole group, and must not cut off the saving of work.
      detached: true,
      windowsHide: true,
    });
    const { pid } = child;
    const timer = patience && pid ? setTimeout(() => killGroup(pid), patience) : undefined;
    child.stdin.on('error', () => undefined).end(input, encoding);
    try {
      const [[code], stdout, stderr] = await Promise.all([
        once(child, 'close') as Promise<[number | null]>,
        text(
          hashed
            ? child.stdout.pipe(createHash('sha256').setEncoding('hex'))
            : child.stdout.setEncoding(encoding),
        ),
        text(child.stderr),
      ]);
      return { code, stdout, stderr };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
      throw new UsageError(
        `git could not be run in ${this.folder}. Check that the folder exists, and install git.`,
      );
    } finally {
      clearTimeout(timer);
    }
  }
}
