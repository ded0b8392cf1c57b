import type { Git } from './git.js';

/** How long GitHub takes to try a merge, in milliseconds. */
const MERGE_TIME = 3000;

/** Unlike git, this takes any two different changes to one file for a conflict. */
export function conflicts(git: Git, base: string, head: string): boolean {
  const common = git.compare(base, head)?.mergeBase.sha;
  if (!common) return true;
  const filesOf = (sha: string) => git.trees.get(git.commits.get(sha)!.tree)!;
  const sides = [common, base, head].map(filesOf);
  return sides
    .flatMap((files) => [...files.keys()])
    .some((path) => new Set(sides.map((files) => files.get(path)?.content)).size === 3);
}

/** GitHub tries a merge only once somebody asks, and forgets the result whenever the base or the head moves. */
export class Mergeability {
  readonly #askedAt = new Map<string, number>();

  read(git: Git, base: string, head: string, now: number): 'MERGEABLE' | 'CONFLICTING' | 'UNKNOWN' {
    const askedAt = this.#askedAt.get(base + head) ?? now;
    this.#askedAt.set(base + head, askedAt);
    if (now < askedAt + MERGE_TIME) return 'UNKNOWN';
    return conflicts(git, base, head) ? 'CONFLICTING' : 'MERGEABLE';
  }
}
