import type { Commit } from './git-objects.js';

/** A commit's history, newest first, which is followed only as far as it is read. */
export class Walk {
  readonly #found: Commit[] = [];
  /** The commits that come next on each line of descent, oldest first. */
  readonly #frontier: Commit[];

  constructor(
    private readonly commits: ReadonlyMap<string, Commit>,
    tip: Commit,
  ) {
    this.#frontier = [tip];
  }

  slice(start: number, end = Infinity): Commit[] {
    while (this.#found.length < end) {
      const commit = this.#frontier.pop();
      if (!commit) break;
      this.#found.push(commit);
      for (const sha of commit.parents) {
        const parent = this.commits.get(sha)!;
        if (!this.#frontier.includes(parent)) this.#frontier.push(parent);
      }
      if (this.#frontier.length > 1) this.#frontier.sort((a, b) => a.order - b.order);
    }
    return this.#found.slice(start, end);
  }
}
