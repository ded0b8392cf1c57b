import { UnclearError } from '../protocol/errors.js';
import { PAGE } from './wire.js';

const SMALLEST_SHARE = 1 / 64;
/** Lists that come along in a query shrink no further than this, since what they leave out may take further requests. */
const NARROWEST = 13;
/** A failure may have been chance, so after this many answers in a row the queries grow again. */
const ANSWERS_TO_GROW = 8;

/**
 * Fits the size of queries to what the server will answer. GitHub ends a heavy query with a resource error,
 * a timeout or a 502, and publishes no limit, so such a query is halved, and later ones start smaller too.
 */
export class Sizing {
  private share = 1;
  private answers = 0;

  /** The page size for a list that comes along in a query about something else. */
  get width(): number {
    return Math.max(NARROWEST, Math.ceil(PAGE * this.share));
  }

  /**
   * Asks for as many as will fit, up to `most` at full size and never more than `wanted`. A query that
   * `canShrink` must fail at once if it is not answered, since to repeat a timeout costs further points.
   */
  async fit<R>(
    most: number,
    wanted: number,
    ask: (size: number, canShrink: boolean) => Promise<R>,
  ): Promise<R> {
    for (let size = wanted; ; size = Math.max(1, Math.floor(size / 2))) {
      size = Math.min(size, Math.ceil(most * this.share));
      const canShrink = size > 1 || this.width > NARROWEST;
      try {
        const answer = await ask(size, canShrink);
        if (++this.answers % ANSWERS_TO_GROW === 0) this.share = Math.min(1, this.share * 2);
        return answer;
      } catch (error) {
        if (!(error instanceof UnclearError) || !canShrink) throw error;
        this.share = Math.max(SMALLEST_SHARE, this.share / 2);
        this.answers = 0;
      }
    }
  }

  /** Asks about all the items, in as few parts as will fit, and gives the answers in their order. */
  async inParts<T, R>(
    items: T[],
    most: number,
    ask: (part: T[], canShrink: boolean) => Promise<R[]>,
  ): Promise<R[]> {
    const answers: R[] = [];
    for (let at = 0; at < items.length;) {
      at += await this.fit(most, items.length - at, async (size, canShrink) => {
        answers.push(...(await ask(items.slice(at, at + size), canShrink)));
        return size;
      });
    }
    return answers;
  }
}
