import { DAY, HOUR, MINUTE, SECOND } from '../../src/protocol/time.js';
import type { Run } from '../simulator/index.js';
import type { Operation, Stage } from './stage.js';

/** The promises' own figures, restated here so that a change to the product's cannot move the goal. */
export const WINDOW = 2 * HOUR;
const PROOF_OF_LIFE = 15 * MINUTE;
/** GitHub's times are whole seconds, from servers that differ by a second. */
export const SLACK = 3 * SECOND;

/** The longest that any read lags. */
export const LAG = 21 * SECOND;

/** The fields of a record that the checks read. They parse the commit themselves. */
export interface Stored {
  state: 'free' | 'reserved' | 'working' | 'handoff' | 'review';
  event: string;
  session?: string;
  run?: { id: number; attempt: number };
  successor?: { id: number };
  since?: number;
  tally: {
    failures: number;
    falseStarts: number;
    wakes: number;
    parked?: boolean;
    coolUntil?: number;
    served?: string[];
  };
  total: { usd?: number; assumedUsd?: number };
  overBudget?: number;
  chain?: { pull?: number; draft?: number; rework?: { cause: string; keys: string[]; head?: string } };
  pull?: number;
  ending?: { count: string; cause: string; outcome?: string; question?: { text: string; comment?: string } };
  asked?: object;
  rest?: { pool: string; until: number };
  unharvested?: object;
  emptySuccess?: boolean;
  merged?: object;
  draft?: number;
}

/** What has really happened to one target, whatever any process has read. */
export class Truth {
  record: Stored | undefined;
  /** The date of the record's commit, and when the ref, the labels or the issue last changed. */
  committedAt = 0;
  movedAt = 0;
  touchedAt = 0;
  /** When the holder last wrote. */
  heardAt = 0;
  /** When its branch was last pushed. */
  pushedAt = 0;
  /** The last moment at which each was so. Infinity while it still is. */
  closedAt = -Infinity;
  noPullAt = Infinity;
  /** When a person last meant the label to come off. */
  revokedAt = -Infinity;
  /** When each session last lost the claim by force. */
  readonly forcedAt = new Map<string, number>();

  constructor(private readonly stage: Stage) {}

  get held(): boolean {
    return this.record !== undefined && this.record.state !== 'free';
  }

  /** Whether an operation is the holder's own. */
  isHolder({ process }: Operation): boolean {
    const { record } = this;
    if (!record || process.session !== record.session || record.state === 'handoff') return false;
    return process.run === undefined || process.run.id === record.run?.id;
  }

  /** Whether the promises let this operation take the claim from its holder, on anything true since it began. */
  mayEnd(operation: Operation): boolean {
    const { record } = this;
    if (!record || !this.held || this.isHolder(operation) || operation.kind === 'force') return true;
    const { startedAt } = operation;
    // A holder with no run also shows its life by a push, once that can be seen.
    const pushed = !record.run && record.state === 'working' && this.pushedAt + LAG < startedAt;
    const quiet = this.stage.sim.now() - Math.max(this.heardAt, pushed ? this.pushedAt : 0) + SLACK;
    const bound = record.successor ?? record.run;
    const run = bound && this.stage.repo.runs.get(bound.id);
    const ended =
      run !== undefined && this.hasEnded(run, record.successor ? 1 : (record.run?.attempt ?? 1), startedAt);
    const deleted = run?.history.current.deleted === true;

    const alive = run ? !ended && !deleted : quiet <= PROOF_OF_LIFE;
    const unwanted =
      this.closedAt >= startedAt || this.revokedAt + SLACK > this.heardAt || operation.kind === 'release';
    if (unwanted && !alive) return true;
    if (record.state === 'review') return this.noPullAt >= startedAt;
    if (record.state === 'handoff' && !record.successor) return quiet > WINDOW;
    if (!run || (deleted && !ended)) return quiet > WINDOW;
    const approving =
      record.state === 'reserved' && run.attempts.every(({ conclusion }) => conclusion === 'success');
    return ended && (!approving || quiet > WINDOW);
  }

  private hasEnded(run: Run, fromAttempt: number, since: number): boolean {
    const now = this.stage.sim.now();
    const completed = run.attempts.some(
      ({ attempt, status }) =>
        attempt >= fromAttempt &&
        status === 'completed' &&
        (run.attempts[attempt]?.startedAt ?? now) >= since,
    );
    const zombie =
      run.jobs.length > 0 && run.jobs.every(({ completedAt = now }) => now - completedAt + SLACK > WINDOW);
    return completed || zombie || now - run.createdAt > 35 * DAY;
  }
}
