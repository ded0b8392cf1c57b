import type { Target } from '../../src/protocol/target.js';
import type { PullRequest } from '../simulator/state/pull-request.js';
import type { Stage } from './stage.js';
import { SLACK, type Stored } from './truth.js';

/** What has really been done for one target: its pull request, its merges, and work left on a branch. */
export class Work {
  /** A pull request has merged, or the issue has been given a skip label, at some time. */
  everDone = false;
  pull: PullRequest | undefined;
  openedAt = Infinity;
  closedAt = -Infinity;
  mergedAt = -Infinity;
  /** When a successful chain was released with commits that no pull request has picked up. */
  leftAt = Infinity;
  /** A person may have handed the issue back as late as this, and has certainly done so at `handedBackAt`. */
  mayBeHandedBackAt = -Infinity;
  handedBackAt = -Infinity;
  /** The chains that have come to nothing since then, outages aside. */
  fruitless = 0;
  /** Whether a branch has ever been pushed for it. */
  pushed = false;

  constructor(
    private readonly stage: Stage,
    readonly target: Target,
  ) {}

  handBack(certainlyAt = -Infinity): void {
    this.mayBeHandedBackAt = this.stage.sim.now();
    this.handedBackAt = Math.max(this.handedBackAt, certainlyAt);
    this.leftAt = Infinity;
  }

  /** Why the issue must not be handed out, if that was so already at `since`. */
  doneBy(since: number, record: Stored | undefined): string | undefined {
    // The pull request of a chain that asked waits for the next chain, as does the draft of one that stopped short.
    const abandoned =
      record?.ending?.question || (this.pull?.current.draft && this.pull.number === record?.draft);
    if (this.openedAt < since && !abandoned) return 'has an open pull request';
    if (this.mergedAt < since && this.mergedAt > this.mayBeHandedBackAt + SLACK) return 'is merged';
    return this.leftAt < since ? 'is unharvested' : undefined;
  }

  /** Whether nothing that was done could keep `next` away. */
  isUndone(record: Stored | undefined): boolean {
    const merged = this.mergedAt > -Infinity && this.mergedAt + SLACK >= this.handedBackAt;
    return !this.pull && !merged && !record?.unharvested && !(record?.emptySuccess && this.pushed);
  }
}
