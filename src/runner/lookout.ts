import { messageOf } from '../protocol/errors.js';
import { CLOCK_SLACK } from '../protocol/lag.js';
import { SECOND } from '../protocol/time.js';
import { lookOut, nextChance, type Outlook } from './look-out.js';
import type { Setting } from './supervision.js';

/** This is longer than any lag, so what one look shows, every read shows by the next. */
const INTERVAL = 30 * SECOND;
/** A look at many claims is made less often, since conditional requests count towards GitHub's limit for a minute. */
const PER_CLAIM = 2 * SECOND;

/** Waits, for `work --watch`, until it is worth asking for work again. */
export class Lookout {
  private readonly outlook: Outlook = { signs: new Map() };
  /** The last request for work came so soon after a change that it may not have seen it. */
  private unsure = false;
  private failing = false;

  constructor(private readonly setting: Setting) {}

  /** `askedAt` is when work was last asked for, and `until` when the answer said to ask again, by GitHub's clock. */
  async wait({ askedAt, until = Infinity }: { askedAt: number; until?: number }, wake: AbortSignal) {
    const { uplink } = this.setting;
    if (this.outlook.signs.size === 0) this.unsure = await this.look(wake);
    while (!wake.aborted) {
      const held = this.outlook.entries?.filter(({ record }) => record.state !== 'free').length ?? 0;
      await uplink.clock.sleep(Math.max(INTERVAL, held * PER_CLAIM), wake);
      const { unsure } = this;
      if (wake.aborted as boolean) return;
      this.unsure = await this.look(wake);
      const due = Math.min(until, nextChance(this.outlook, askedAt - CLOCK_SLACK));
      if (unsure || this.unsure || uplink.clock.now().earliest > due) return;
    }
  }

  private async look(hurry: AbortSignal): Promise<boolean> {
    const { uplink, log } = this.setting;
    try {
      const changed = await uplink.call((context) => lookOut(context, this.outlook), { hurry });
      // A look that failed halfway may have used up the only sign of a change.
      const missed = this.failing;
      this.failing = false;
      return changed || missed;
    } catch (error) {
      if (!this.failing && !hurry.aborted) log.warn(`${messageOf(error)} The watch goes on.`);
      this.failing = true;
      return false;
    }
  }
}
