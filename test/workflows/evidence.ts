import { vi } from 'vitest';
import { decodeRecord } from '../../src/protocol/record/storage.js';
import type { ClaimRecord } from '../../src/protocol/record/record.js';
import type { World } from '../harness/index.js';
import { authorize } from '../simulator/state/access.js';

/** An issue's records, oldest first. */
export function recordsOf({ repo }: World, issue: number) {
  return repo
    .history(`refs/claims/issues/${issue}`)
    .map(
      ({ message, committer }) => decodeRecord(message, committer.date) as ClaimRecord & { session?: string },
    )
    .reverse();
}

/** The states that an issue's claim went through, without repeats. */
export function statesOf(world: World, issue: number): string[] {
  return recordsOf(world, issue)
    .map(({ state }) => state)
    .filter((state, at, all) => state !== all[at - 1]);
}

export function commitsOn({ repo }: World, branch: string): string[] {
  return repo
    .history(`refs/heads/${branch}`)
    .map(({ message }) => message.trim())
    .reverse()
    .slice(1);
}

/** The least `permissions:` block under which these runs would have been refused nothing. */
export function permissionsUsed(...runs: { token: string }[]): Record<string, string> {
  const used: Record<string, string> = {};
  for (const [credential, , { scope, level }] of vi.mocked(authorize).mock.calls) {
    const name = scope.replace('_', '-');
    if (
      scope !== 'metadata' &&
      used[name] !== 'write' &&
      runs.some(({ token }) => token === credential.token)
    )
      used[name] = level;
  }
  return used;
}

/** Has another workflow's run claim an issue, and gives that run. */
export async function rivalHolds({ action, repo }: World, issue: number) {
  const run = repo.startRun({ workflow: 'rival.yml' });
  const { outputs, stdout } = await action({ command: 'claim', issue }, { run });
  if (outputs.claimed !== 'true') throw new Error(`The rival did not get #${issue}:\n${stdout}`);
  return run;
}
