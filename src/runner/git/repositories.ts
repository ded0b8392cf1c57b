import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** These bounds keep the search quick even in a home folder. */
const DEPTH = 3;
const MOST_FOLDERS = 5000;
const MOST_REPOSITORIES = 50;
const SKIPPED = new Set(['.git', 'node_modules']);

/**
 * The folder itself, which may lie inside a repository, and the repositories and worktrees below it,
 * nearest first. `whole` is false if there were too many to look at. Links are not followed.
 */
export async function repositoriesIn(top: string): Promise<{ found: string[]; whole: boolean }> {
  const found = [top];
  const folders = [{ path: top, depth: 0 }];
  for (const [visited, { path, depth }] of folders.entries()) {
    if (visited === MOST_FOLDERS || found.length > MOST_REPOSITORIES) return { found, whole: false };
    const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
    if (depth > 0 && entries.some(({ name }) => name === '.git')) found.push(path);
    for (const entry of depth < DEPTH ? entries : []) {
      if (entry.isDirectory() && !SKIPPED.has(entry.name))
        folders.push({ path: join(path, entry.name), depth: depth + 1 });
    }
  }
  return { found, whole: true };
}
