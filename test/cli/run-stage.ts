import { spawnSync } from 'node:child_process';
import { onTestFinished } from 'vitest';
import type { Running, StepOptions } from '../harness/index.js';
import { world } from '../harness/world.js';

/** A command with a child of its own. It prints both process IDs, and waits. */
export const LINGERS = 'sleep 100 & echo "pids $$ $!"; wait';

/** The same, with children that leave its process group and its session. */
export const ESCAPES =
  'timeout 100 sleep 100 & a=$!; setsid sleep 100 & sleep 0.2; echo "pids $$ $a $!"; wait';

/** A world with two issues, in which `run` starts a shell script. */
export async function runStage() {
  const stage = await world();
  const [issue] = stage.repo.addIssues(2);
  const run = (flags: string[], script: string, options?: StepOptions) =>
    stage.cli(['run', ...flags, '--', 'sh', '-c', script], options);
  return { ...stage, issue, run };
}

/** The state as `ps` gives it, or nothing if there is no such process. */
export function stateOf(pid: number): string {
  const { stdout, error } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  if (error) throw error;
  return stdout.trim();
}

/** A zombie has ended, even if nothing has reaped it yet. */
export function isAlive(pid: number): boolean {
  return /^[^Z]/.test(stateOf(pid));
}

/** The processes that the command announced. Any that a failing test leaves behind are ended with it. */
export async function pidsOf(running: Running): Promise<number[]> {
  const announcement = /pids ([\d ]+)\n/;
  await running.waitFor(announcement);
  const { stdout, stderr } = running.handle.output;
  const pids = announcement
    .exec(stdout + stderr)[1]
    .split(' ')
    .map(Number);
  onTestFinished(() => pids.filter(isAlive).forEach((pid) => process.kill(pid, 'SIGKILL')));
  return pids;
}
