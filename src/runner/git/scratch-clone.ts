import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Workspace } from '../delivery/workspace.js';
import { Git } from './command.js';
import { openWorkspace, type WorkspaceOptions } from './workspace.js';

/** Lends an empty clone in a temporary folder. It fetches commits without their history. */
export async function withScratchClone<T>(
  options: Omit<WorkspaceOptions, 'folder'>,
  use: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'issue-claims-'));
  try {
    const git = new Git(folder, options);
    await git.run(['init', '--quiet', '--template=']);
    await git.run(['config', 'remote.origin.url', `${options.server}/${options.repo}`]);
    return await use(await openWorkspace({ ...options, folder, tipsOnly: true }));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
