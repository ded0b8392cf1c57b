import type { Exit } from '../harness/index.js';
import type { Issue } from '../simulator/index.js';

/** The record as the simulator stores it, read without any of the product's code. */
export function recordOf({ repo, number }: Issue): {
  state?: string;
  session?: string;
  run?: { id: number };
} {
  const message = repo.head(`refs/claims/issues/${number}`)?.message;
  return message ? JSON.parse(message.slice(message.indexOf('{'))) : {};
}

export async function succeeding<Result extends Exit>(running: Promise<Result>): Promise<Result> {
  const result = await running;
  if (result.code !== 0) throw new Error(`A step failed:\n${result.stdout}${result.stderr}`);
  return result;
}
