import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, vi } from 'vitest';
import type { World } from '../harness/index.js';

/** The last commit whose bundles write records of version 1. */
const VERSION_1 = 'e6e664d';
/** The same for version 2. */
export const VERSION_2 = 'a4d0aa6';
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

function fromHistory(...args: string[]): string {
  try {
    return execFileSync('git', args, { cwd: ROOT, stdio: 'pipe', encoding: 'utf8' });
  } catch (cause) {
    throw new Error(
      `The upgrade tests need the files of the commits ${VERSION_1} and ${VERSION_2}, which git could not read. In a shallow clone, run "git fetch --unshallow"; in a workflow, give actions/checkout "fetch-depth: 0".`,
      { cause },
    );
  }
}

export const releasedFile = (path: string, commit = VERSION_1) => fromHistory('show', `${commit}:${path}`);

function extract(commit: string, folder: string): void {
  const archive = join(folder, 'dist.tar');
  fromHistory('archive', '--output', archive, commit, 'dist', 'action.yml', 'LICENSE');
  execFileSync('tar', ['-xf', archive, '-C', folder]);
}

/** Extracts the old bundles for the calling file. The function that it gives runs them in a world. */
export function oldBundles(commit = VERSION_1): (world: World) => Pick<World, 'cli' | 'action'> {
  let folder: string;
  beforeAll(() => extract(commit, (folder = mkdtempSync(join(tmpdir(), 'old-bundles-')))));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  // A world picks its bundle at the moment at which it starts a process.
  const old =
    (start) =>
    (...args) => {
      vi.stubEnv('ISSUE_CLAIMS_DIST', join(folder, 'dist'));
      try {
        return start(...args);
      } finally {
        vi.unstubAllEnvs();
      }
    };
  return ({ cli, action }) => ({ cli: old(cli), action: old(action) });
}
