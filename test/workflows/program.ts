import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import type { Env } from '../harness/index.js';

/** Runs a program to its end without blocking the simulator. If the test ends first, so does the program. */
export async function runProgram(command: string, args: string[], options: { cwd: string; env: Env }) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  onTestFinished(() => void child.kill());
  let log = '';
  for (const pipe of [child.stdout, child.stderr])
    pipe.setEncoding('utf8').on('data', (text) => (log += text));
  const [code] = await once(child, 'close');
  return { code: code as number | null, log };
}
