import { messageOf, RefusedError } from '../../protocol/errors.js';
import type { Settled } from '../../protocol/holding/settle.js';
import { type Entry, readable } from '../../protocol/record/record.js';
import { archiving, isArchivable, isPlaceRef, type RefUpdate } from '../../protocol/record/storage.js';
import type { Target } from '../../protocol/target.js';
import { SECOND } from '../../protocol/time.js';
import type { Context } from '../context.js';
import { hasPassed } from '../read/fleet.js';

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
    const views = settled
      .filter((view) => view.settlement.kind !== 'unknown')
      .filter((view) => isArchivable(view, this.context.now()));
    await this.dropPlaces(new Map(views.map(({ target, entry }) => [target, entry]))).catch(
      (error: unknown) => this.warn(messageOf(error)),
    );
    const spent = views.map(({ target, entry }) => archiving(target, entry));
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

  /** Deletes the places that spent records last took. It would take a request to prove each of them free afterwards. */
  private async dropPlaces(spent: Map<Target, Entry>): Promise<void> {
    const { context } = this;
    if (spent.size === 0) return;
    const places = [...(await context.fleet.list()).pointers].filter(([ref]) => isPlaceRef(ref));
    const takings = await context.ledger.entries(places.map(([, oid]) => oid));
    const updates: RefUpdate[] = [];
    for (const [ref, before] of places) {
      const taking = takings.get(before);
      const last = spent.get(readable(taking)?.target ?? '');
      if (taking && last && (await hasPassed(context, last, taking)))
        updates.push({ ref, before, pointer: true });
    }
    for (let at = 0; at < updates.length; at += RECORDS_AT_ONCE)
      await context.ledger.swap(updates.slice(at, at + RECORDS_AT_ONCE));
  }

  private warn(cause: string): void {
    this.context.log.warn(`Some spent records were not archived; the next sweep tries again. ${cause}`);
  }
}
