import { messageOf } from '../protocol/errors.js';
import { MINUTE, span } from '../protocol/time.js';
import type { AppLog } from './log.js';
import type { Pace } from './pace.js';

/** Sweeps share an installation's queue with deliveries, so they take only half of its places. */
const SWEEPS_AT_ONCE = 8;
/** A sweep that would have to wait longer than this stops, and leaves the rest to the next. */
const LONGEST_WAIT = 5 * MINUTE;

/** What a rotation needs of its installation. */
export interface Sweepable {
  readonly pace: Pace;
  readonly log: AppLog;
  repositories(): Promise<string[]>;
  /** It must not reject. */
  sweep(repo: string): Promise<void>;
}

export interface RoundOptions {
  signal: AbortSignal;
  sleep: (ms: number) => Promise<void>;
}

/** Takes one installation's repositories in turn. Each round starts with those that have waited longest, so it resumes where the last stopped. */
export class Rotation {
  /** The repositories in the order of their next turn. */
  private order = new Set<string>();
  /** Repositories that were under way when the budget ran low, and have kept their place once for that. */
  private readonly interrupted = new Set<string>();
  /** The sweeps under way. One that outlasts its round is skipped in the next, so that it delays no other. */
  private readonly running = new Map<string, Promise<void>>();
  private starting = false;

  constructor(private readonly installation: Sweepable) {}

  /** Sweeps each repository once, as far as the budget goes. While the last round still has some to start, this leaves it to go on. */
  async round(options: RoundOptions): Promise<void> {
    if (this.starting) return;
    const { log } = this.installation;
    this.starting = true;
    try {
      const { sweeps, listed, outcome } = await this.startAll(options).finally(() => (this.starting = false));
      await Promise.all(sweeps);
      const line = `swept ${sweeps.length} of ${listed} repositories`;
      if (outcome) log.warn(`${line}. ${outcome}`);
      else log.info(line);
    } catch (error) {
      log.error(`nothing is swept this time. ${messageOf(error)}`);
    }
  }

  private async startAll({ signal, sleep }: RoundOptions) {
    const { pace } = this.installation;
    const listed = new Set(await this.installation.repositories());
    this.order = new Set([...this.order, ...listed].filter((repo) => listed.has(repo)));
    const sweeps: Promise<void>[] = [];
    const ended = (outcome?: string) => ({ sweeps, listed: listed.size, outcome });
    for (const repo of [...this.order].filter((one) => !this.running.has(one))) {
      while (this.running.size >= SWEEPS_AT_ONCE) await Promise.race(this.running.values());
      while (pace.wait > 0 && !this.isSpent()) await pace.waitOut(sleep);
      if (signal.aborted) return ended('The App is stopping.');
      if (this.isSpent())
        return ended(
          `Too little of the rate limit is left for ${span(pace.wait)}; a later sweep goes on from there.`,
        );
      const sweep = this.installation.sweep(repo).then(() => this.finish(repo));
      this.running.set(repo, sweep);
      sweeps.push(sweep);
    }
    return ended();
  }

  private isSpent(): boolean {
    return this.installation.pace.wait > LONGEST_WAIT;
  }

  private finish(repo: string): void {
    this.running.delete(repo);
    // A sweep that the budget may have cut short is repeated first. That happens only once in a row,
    // or a few repositories that need a whole budget would keep all the others from their turn.
    if (!this.interrupted.delete(repo) && this.isSpent()) this.interrupted.add(repo);
    else if (this.order.delete(repo)) this.order.add(repo);
  }
}
