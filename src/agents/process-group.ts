import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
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
const WATCHDOG = `read _ || { kill -TERM -$1 && sleep ${GRACE_SECONDS} && kill -KILL -$1; }`;

export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** A command and all that it starts. Windows has no process groups, so there it is the command alone. */
export class ProcessGroup {
  /** The command's exit code, once the whole group has ended. Rejects if the command could not be started. */
  readonly ended: Promise<number>;
  private readonly child: ChildProcess;
  private readonly grouped = process.platform !== 'win32';
  private killer: NodeJS.Timeout | undefined;

  constructor([command = '', ...args]: string[], options: Pick<SpawnOptions, 'env' | 'stdio' | 'shell'>) {
    this.child = spawn(command, args, { ...options, detached: this.grouped });
    this.ended = this.supervise();
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): void {
    if (this.signal(signal)) this.killer ??= setTimeout(() => this.signal('SIGKILL'), GRACE_SECONDS * SECOND);
  }

  private signal(signal: NodeJS.Signals | 0): boolean {
    const { pid } = this.child;
    try {
      return pid !== undefined && process.kill(this.grouped ? -pid : pid, signal);
    } catch {
      return false;
    }
  }

  private async supervise(): Promise<number> {
    const { pid } = this.child;
    const watchdog =
      this.grouped && pid !== undefined
        ? spawn('/bin/sh', ['-c', WATCHDOG, 'sh', String(pid)], {
            detached: true,
            stdio: ['pipe', 'ignore', 'ignore'],
          })
        : undefined;
    watchdog?.on('error', () => undefined).stdin.on('error', () => undefined);
    try {
      const [code, signal] = (await once(this.child, 'exit')) as [number | null, NodeJS.Signals | null];
      // Whatever the command left running would go on working after the claim is given back.
      this.stop();
      for (let waited = 0; waited <= (GRACE_SECONDS + 1) * SECOND && this.signal(0); waited += POLL)
        await sleep(POLL);
      return signal ? exitCodeOf(signal) : (code ?? 1);
    } finally {
      clearTimeout(this.killer);
      watchdog?.stdin.end('\n');
    }
  }
}
