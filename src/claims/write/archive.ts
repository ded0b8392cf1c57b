import { archiving, isArchivable } from '../../protocol/archive.js';
import { messageOf, RefusedError } from '../../protocol/errors.js';
import { SECOND } from '../../protocol/time.js';
import type { Context } from '../context.js';
import type { Settled } from './settle.js';

/** Each record takes three ref updates, and GitHub states no limit on the number in one request. */
const RECORDS_AT_ONCE = 25;
/** GitHub asks for this pause between writes in bulk. It also leaves the agents some of each minute's writes. */
const PAUSE = SECOND;

/** Moves spent records to the archive, for one sweep. It only warns if it fails, since a record that stays live is harmless. */
export class Archiver {
  /** It is halved after a swap that got no clear answer, which may have been too heavy. At zero, the archiver has given up. */
  private size = RECORDS_AT_ONCE;
  private swaps = 0;

  constructor(private readonly context: Context) {}

  async archive(settled: Settled[]): Promise<void> {
    const { ledger, runtime } = this.context;
    const spent = settled.flatMap((view) =>
      view.settlement.kind !== 'unknown' && isArchivable(view, this.context.now())
        ? [archiving(view.target, view.entry)]
        : [],
    );
    while (spent.length > 0 && this.size > 0) {
      const part = spent.slice(0, this.size);
      if (this.swaps++ > 0) await runtime.sleep(PAUSE);
      try {
        if ((await ledger.swap(part.flat())) === 'lost') this.warn('One of them changed meanwhile.');
        spent.splice(0, part.length);
      } catch (error) {
        this.size = error instanceof RefusedError ? 0 : Math.floor(part.length / 2);
        if (this.size === 0) this.warn(messageOf(error));
      }
    }
  }

  private warn(cause: string): void {
    this.context.log.warn(`Some spent records were not archived; the next sweep tries again. ${cause}`);
  }
}
