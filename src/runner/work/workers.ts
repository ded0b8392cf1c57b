import { once } from 'node:events';
import { messageOf } from '../../protocol/errors.js';
import type { Target } from '../../protocol/target.js';
import { HOUR, MINUTE, SECOND, span } from '../../protocol/time.js';
import type { Claim } from '../../protocol/view.js';
import type { Supervisor } from '../lease/gateway.js';
import { BacklogWatch } from './backlog-watch.js';

/** After wasted chains on this many targets in a row, the fault lies here, and would spoil the whole backlog. */
const MOST_WASTED = 3;

/** What came of asking for work. */
export type WorkOffer =
  | { claim: Claim }
  /** `until` is when there may be work although nothing has changed, by GitHub's clock. */
  | { claim?: undefined; why: string; until?: number };

export interface WorkerOptions {
  workers: number;
  /** The most chains to begin. */
  chains: number;
  watch: boolean;
  ask(): Promise<WorkOffer>;
  /**
   * Sees a chain to its end. It is `wasted` if the agent did nothing, or its work could not be delivered.
   * It throws if the next chain would probably fail in the same way.
   */
  work(claim: Claim): Promise<{ wasted: boolean }>;
}

/** Keeps a number of chains under way. One loop claims for them all, so that they never race each other. */
export class Workers {
  private readonly busy = new Set<Promise<void>>();
  private readonly wastedOn = new Set<Target>();
  private readonly backlog: BacklogWatch;
  private begun = 0;
  /** Why no more is claimed for now. */
  private fault: Error | undefined;
  private faults = 0;
  /** It is aborted by a signal, and by the end of a chain. */
  private news = new AbortController();
  private said: string | undefined;

  constructor(
    private readonly supervisor: Supervisor,
    private readonly options: WorkerOptions,
  ) {
    this.backlog = new BacklogWatch(supervisor);
  }

  /** Works until nothing is left. However it ends, every chain has ended first. It gives what stopped it, if that was a failure. */
  async run(): Promise<Error | undefined> {
    const { interruption } = this.supervisor;
    const stopListening = interruption.listen(() => this.news.abort());
    try {
      while (!interruption.ever.aborted && this.begun < this.options.chains && (await this.step()));
    } finally {
      await Promise.all(this.busy);
      stopListening();
    }
    return this.fault;
  }

  /** Begins a chain, or waits for a reason to try again. It is false if there will be none. */
  private async step(): Promise<boolean> {
    const { gateway, interruption, log } = this.supervisor;
    const { signal: news } = (this.news = new AbortController());
    const awaitNews = async () => news.aborted || Boolean(await once(news, 'abort'));
    if (this.fault) return this.options.watch && this.sitOut(this.fault);
    if (this.busy.size >= this.options.workers) return awaitNews();
    const spare = gateway.budget.waitForSpare();
    if (spare > 0) {
      if (spare > 5 * SECOND)
        log.info(`The next claim waits ${span(spare)}, to keep within GitHub's rate limits.`);
      await gateway.clock.sleep(spare, interruption.ever);
      return true;
    }

    const before = gateway.clock.now().earliest;
    let offer: WorkOffer;
    try {
      offer = await this.options.ask();
    } catch (error) {
      // A first request that fails shows a wrong token or setting, which no wait will mend.
      if (this.begun === 0 && this.said === undefined) throw error;
      if (!this.options.watch && this.busy.size > 0) {
        log.warn(`${messageOf(error)} Work is asked for again when a chain ends.`);
        return awaitNews();
      }
      this.fail(error);
      return true;
    }
    if (offer.claim) {
      this.begin(offer.claim);
      return true;
    }
    if (!this.options.watch) return (this.busy.size > 0 || news.aborted) && awaitNews();
    if (offer.why !== this.said) log.info(`${offer.why} Watching for a change.`);
    this.said = offer.why;
    if (this.busy.size === 0 && this.wastedOn.size === 0 && !news.aborted) this.faults = 0;
    // Before GitHub's first answer, the time is not known.
    const askedAt = Number.isFinite(before) ? before : gateway.clock.now().earliest - MINUTE;
    await this.backlog.wait({ askedAt, until: offer.until }, news);
    return true;
  }

  private begin(claim: Claim): void {
    this.begun++;
    this.said = '';
    const chain = this.options
      .work(claim)
      .then(({ wasted }) => this.count(claim.target, wasted))
      .catch((error: unknown) => this.fail(error))
      .finally(() => {
        this.busy.delete(chain);
        this.news.abort();
      });
    this.busy.add(chain);
  }

  private count(target: Target, wasted: boolean): void {
    if (!wasted) {
      this.wastedOn.clear();
      this.faults = 0;
    } else if (this.wastedOn.add(target).size >= MOST_WASTED) {
      throw new Error(
        `On ${MOST_WASTED} issues in a row, the agent did nothing or its work could not be delivered. Its logs and the messages above show why.`,
      );
    }
  }

  private fail(error: unknown): void {
    this.fault ??= error instanceof Error ? error : new Error(messageOf(error));
  }

  /** A watch outlives a fault, and tries again after twice as long each time. */
  private async sitOut(fault: Error): Promise<true> {
    const { gateway, interruption, log } = this.supervisor;
    const pause = Math.min(HOUR, MINUTE * 2 ** this.faults++);
    log.warn(`${fault.message} Nothing more is claimed for ${span(pause)}.`);
    await gateway.clock.sleep(pause, interruption.ever);
    this.fault = undefined;
    return true;
  }
}
