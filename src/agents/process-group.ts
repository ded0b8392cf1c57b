import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../protocol/time.js';

/** How long a signalled command has to end before it is killed. */
const GRACE_SECONDS = 10;
const POLL = 50;

/**
 * Waits on a pipe that closes when this process dies, however it dies, and then stops the group.
 * Without it, an agent would outlive a killed `run`, and still be at work when its claim was swept.
 */
const WATCHDOG = `read group && { read _ || { kill -TERM -$group && kill -CONT -$group && sleep ${GRACE_SECONDS} && kill -KILL -$group; }; }`;

export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

function startWatchdog() {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return watchdog.on('error', () => undefined).stdin.on('error', () => undefined);
}

/** A command and all that it starts. Windows has no process groups, so there it is the command alone. */
export class ProcessGroup {
  /** The command's exit code, once the whole group has ended. Rejects if the command could not be started. */
  readonly ended: Promise<number>;
  private readonly grouped = process.platform !== 'win32';
  private pid: number | undefined;
  private killer: NodeJS.Timeout | undefined;

  constructor(argv: string[], options: Pick<SpawnOptions, 'env' | 'stdio' | 'shell'>) {
    this.ended = this.supervise(argv, options);
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): void {
    if (this.signal(signal)) this.killer ??= setTimeout(() => this.signal('SIGKILL'), GRACE_SECONDS * SECOND);
  }

  /** Ctrl-Z reaches only this process. A command that went on alone would have nothing to renew its claim. */
  private readonly suspend = (): void => {
    this.signal('SIGSTOP');
    process.kill(process.pid, 'SIGSTOP');
    this.signal('SIGCONT');
  };

  private signal(signal: NodeJS.Signals | 0): boolean {
    const { pid } = this;
    try {
      return pid !== undefined && process.kill(this.grouped ? -pid : pid, signal);
    } catch {
      return false;
    }
  }

  private async supervise([command = '', ...args]: string[], options: SpawnOptions): Promise<number> {
    // Both guards are in place before the command starts.
    const watchdog = this.grouped ? startWatchdog() : undefined;
    if (this.grouped) process.on('SIGTSTP', this.suspend);
    try {
      const child = spawn(command, args, { ...options, detached: this.grouped });
      this.pid = child.pid;
      if (this.pid !== undefined) watchdog?.write(`${this.pid}\n`);
      const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals | null];
      // Whatever the command left running would go on working after the claim is given back.
      this.stop();
      for (let waited = 0; waited <= (GRACE_SECONDS + 1) * SECOND && this.signal(0); waited += POLL) {
        await sleep(POLL);
      }
      return signal ? exitCodeOf(signal) : (code ?? 1);
    } finally {
      clearTimeout(this.killer);
      process.off('SIGTSTP', this.suspend);
      watchdog?.end(this.pid === undefined ? '' : '\n');
    }
  }
}
