/** About an hour of sweeps. More than one are needed in any case, since GitHub's lists of issues lag. */
const FULL_SWEEPS = 4;

/**
 * The repositories that are swept in full even if they have no live record. A stalled writer can add
 * its label after the record was archived, and only a full sweep finds such a label.
 */
export class WatchList {
  private readonly sweepsLeft = new Map<string, number>();

  /** Asks for the repository's next few sweeps to be full ones. */
  add(repo: string): void {
    this.sweepsLeft.set(repo.toLowerCase(), FULL_SWEEPS);
  }

  /** Whether a full sweep is still owed to the repository. If so, this counts it as given. */
  take(repo: string): boolean {
    const key = repo.toLowerCase();
    const left = this.sweepsLeft.get(key) ?? 0;
    if (left > 1) this.sweepsLeft.set(key, left - 1);
    else this.sweepsLeft.delete(key);
    return left > 0;
  }
}
