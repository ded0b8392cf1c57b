import { spawn, type SpawnOptions, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import process from 'node:process';
import type { Log } from '../../claims/ports.js';
import { AGENT_NAMES, PRESETS } from '../agents/registry.js';
import { TREE_SCRIPT } from './tree-script.js';

const GRACE_SECONDS = 10;
/** The agents that say what a run has cost only if SIGINT ends it. Any command may have started one. */
const INTERRUPTED = AGENT_NAMES.filter((name) => PRESETS[name].stopSignal === 'SIGINT').join('|');
const WINDOWS = process.platform === 'win32';

/** An agent at work, with all that it has started. */
export interface Agent {
  /** Its exit code, once all of it has ended. Rejects if it could not be started. */
  readonly ended: Promise<number>;
  /** Signals it, paused or not, and kills what is left of it after a grace. */
  stop(signal?: NodeJS.Signals): void;
  pause(): void;
  resume(): void;
}

export interface TreeOptions extends Pick<SpawnOptions, 'env' | 'stdio' | 'shell' | 'cwd'> {
  log: Log;
  /** How long a signalled process has to end before it is killed. */
  graceSeconds?: number;
  /** From `newMark`, for a caller that must write it down before the command starts. */
  mark?: number;
}

/** A number by which a tree's processes are known. It is far above any limit that someone would set. */
export function newMark(): number {
  return randomInt(2 ** 40, 2 ** 48 - 1);
}

/** Each tree has a variable of its own, so that a tree inside another belongs to both. */
function variableOf(mark: number): string {
  return `ISSUE_CLAIMS_TREE_${mark}`;
}

/** Whether any process still bears a mark, whoever started it. On Windows that cannot be told, and it is false. */
export function treeLives(mark: number): boolean {
  const args = [
    '-c',
    TREE_SCRIPT,
    'issue-claims',
    'find',
    '',
    '',
    '',
    variableOf(mark),
    String(mark),
    'none',
    '0',
  ];
  return !WINDOWS && spawnSync('/bin/sh', args, { stdio: 'ignore' }).status !== 1;
}

export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** A file of Linux's `/proc`, or nothing elsewhere. */
function procFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** When a process started, in ticks since boot. It is undefined if the process has ended, and outside Linux. */
export function birthOf(pid: number, { evenIfEnded = false } = {}): string | undefined {
  // The state is the first field after the name, which may itself hold spaces, and the start time is the twentieth.
  const fields = procFile(`${pid}/stat`).replace(/.*\) /s, '').split(' ');
  return fields[0] === 'Z' && !evenIfEnded ? undefined : fields[19];
}

/**
 * Starts a child with a number as its soft limit on file locks, which Linux no longer enforces. Every
 * descendant inherits it and shows it in `/proc`, even one that has cleared its environment and left its
 * session. Node cannot set a child's limits, so this process takes the limit for the moment of the start.
 */
function withLimit<T>(limit: number, start: () => T): T {
  const [, usual] = /^Max file locks +(\w+)/m.exec(procFile('self/limits')) ?? [];
  const set = (soft: number | string) =>
    spawnSync('prlimit', [`--pid=${process.pid}`, `--locks=${soft}:`], { stdio: 'ignore' }).status === 0;
  if (usual === undefined || !set(limit)) return start();
  try {
    return start();
  } finally {
    set(usual);
  }
}

/** For when no process can be started to stop a tree, as after a fork bomb. It is false, since it may miss some. */
export function killGroup(pid: number): false {
  try {
    process.kill(WINDOWS ? pid : -pid, 'SIGKILL');
  } catch {
    // The group has ended already.
  }
  return false;
}

const living = new Set<ProcessTree>();

/** Ctrl-Z reaches only this process. A command that went on alone would have nothing to watch its claim. */
function suspend(): void {
  const working = [...living].filter((tree) => !tree.paused);
  for (const tree of working) tree.pause();
  process.kill(process.pid, 'SIGSTOP');
  for (const tree of working) tree.resume();
}

/** A command and all that it starts, wherever that goes. Windows has no shell to find them, so there it uses `taskkill`. */
export class ProcessTree implements Agent {
  readonly ended: Promise<number>;
  paused = false;
  private readonly mark: number;
  /** The command's process ID and start time, until its tree has ended. */
  private root: [pid: string, born: string] | undefined;
  private readonly stopping: Promise<boolean>[] = [];

  constructor(
    argv: string[],
    private readonly options: TreeOptions,
  ) {
    this.mark = options.mark ?? newMark();
    this.ended = this.supervise(argv);
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): void {
    if (!this.root) return;
    const [pid] = this.root;
    const stopper = WINDOWS
      ? spawn('taskkill', ['/T', '/F', '/PID', pid], { stdio: 'ignore' })
      : spawn('/bin/sh', this.script('stop', signal), { detached: true, stdio: 'ignore' });
    this.stopping.push(
      once(stopper, 'exit').then(
        ([code]) => code === 0,
        () => killGroup(Number(pid)),
      ),
    );
  }

  pause(): void {
    this.freeze(true);
  }

  resume(): void {
    this.freeze(false);
  }

  private freeze(paused: boolean): void {
    this.paused = paused;
    if (this.root && !WINDOWS)
      spawnSync('/bin/sh', this.script(paused ? 'pause' : 'resume'), { stdio: 'ignore' });
  }

  private script(action: string, signal: NodeJS.Signals = 'SIGTERM'): string[] {
    const { graceSeconds = GRACE_SECONDS } = this.options;
    const marks = [variableOf(this.mark), String(this.mark), ...(this.root ?? [])];
    return [
      '-c',
      TREE_SCRIPT,
      'issue-claims',
      action,
      signal.slice('SIG'.length),
      String(graceSeconds),
      INTERRUPTED,
      ...marks,
    ];
  }

  /** Without the guard, an agent would outlive a killed supervisor, and still be at work when its claim was swept. */
  private startGuard() {
    const guard = spawn('/bin/sh', this.script('guard'), {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    return guard.on('error', () => undefined).stdin.on('error', () => undefined);
  }

  private async supervise([command = '', ...args]: string[]): Promise<number> {
    const { log, env = process.env, stdio, shell, cwd } = this.options;
    const guard = WINDOWS ? undefined : this.startGuard();
    if (!WINDOWS && living.size === 0) process.on('SIGTSTP', suspend);
    living.add(this);
    try {
      const child = withLimit(this.mark, () => {
        const started = spawn(command, args, {
          env: { ...env, [variableOf(this.mark)]: '1' },
          stdio,
          shell,
          cwd,
          detached: !WINDOWS,
        });
        if (started.pid === undefined) return started;
        this.root = [String(started.pid), birthOf(started.pid, { evenIfEnded: true }) ?? '0'];
        guard?.write(`${this.root.join(' ')}\n`);
        return started;
      });
      const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals | null];
      // Whatever the command left running would go on working after the claim is given back.
      if (WINDOWS) this.root = undefined;
      else this.stop();
      let gone = true;
      for (const stopped of this.stopping) gone = await stopped;
      if (!gone && !WINDOWS)
        log.warn('Some of what the command started could not be stopped, and may still be running.');
      return signal ? exitCodeOf(signal) : (code ?? 1);
    } finally {
      living.delete(this);
      if (living.size === 0) process.off('SIGTSTP', suspend);
      guard?.end(this.root ? '\n' : '\n\n');
      this.root = undefined;
    }
  }
}
