import { type Limit, LimitError } from '../../protocol/fleet/limits.js';
import {
  crowding,
  exclusiveLabelsOn,
  freeSlot,
  labelClash,
  type Occupant,
} from '../../protocol/fleet/places.js';
import { describeSettled } from '../../protocol/holding/settle.js';
import { isHeld } from '../../protocol/record/record.js';
import { exclusiveRef, slotRef } from '../../protocol/record/storage.js';
import { freed } from '../../protocol/record/transitions.js';
import type { View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Offer } from './acquire.js';
import { settleViews } from './settle.js';

/** What keeps a claim of this target out, or with none, any new issue's. Other claims are read only under a limit that counts them. */
async function inWay(context: Context, view: View | undefined, takesReview: boolean) {
  const { settings } = await context.loadSettings();
  const labels = view ? exclusiveLabelsOn(view, settings) : [];
  const counts = labels.length > 0 || (settings['max-active'] ?? settings['max-review']) !== undefined;
  const occupants = counts ? await context.fleet.occupants(labels) : [];
  const others = occupants.filter(({ target }) => target !== view?.target);
  return {
    others,
    found: crowding(others, settings, { takesReview }) ?? (view && labelClash(view, others, settings)),
  };
}

/** Finds room for new claims. It settles each claim that is in the way once, since a dead holder's place is free. */
export class Room {
  private readonly checked = new Set<string>();

  constructor(
    private readonly context: Context,
    private readonly options: { dryRun?: boolean } = {},
  ) {}

  /** The limit that keeps out a claim of this target, or with none, a claim of any new issue. */
  async limit(view?: View, takesReview = view?.entry?.record.state === 'review'): Promise<Limit | undefined> {
    const { context } = this;
    const stopped = await context.fleet.limit();
    if (stopped) return stopped;
    for (;;) {
      const { found } = await inWay(context, view, takesReview);
      if (!found || !(await this.settle(found.holders))) return found?.limit;
    }
  }

  /** Settles those of these claims that it has not settled before, and says whether there were any. */
  private async settle(holders: Occupant[]): Promise<boolean> {
    const { context, checked, options } = this;
    const due = new Set(
      holders.flatMap(({ entry, unseen }) =>
        entry && !unseen && !checked.has(entry.oid) ? [entry.oid] : [],
      ),
    );
    if (due.size === 0) return false;
    for (const oid of due) checked.add(oid);
    const views = (await context.fleet.held()).filter(({ entry }) => entry && due.has(entry.oid));
    for (const settled of await settleViews(context, views, { ...options, rival: true })) {
      const { entry, settlement } = settled;
      if (settlement.kind === 'release') context.log.info(describeSettled(settled, options.dryRun).text);
      // A dry run writes nothing, but must answer as if it had.
      const foreseen = options.dryRun && settlement.kind === 'release' && isHeld(entry);
      context.fleet.note(
        foreseen
          ? { ...settled, entry: { ...entry, record: freed(entry.record, settlement, context.now()) } }
          : settled,
      );
      if (entry) checked.add(entry.oid);
    }
    return true;
  }
}

/** A new chain with the places that it takes. Throws `LimitError` if there is no room for it. */
export async function placed(
  context: Context,
  view: View,
  { write: record, startsRun }: Offer,
): Promise<Offer> {
  const { others, found } = await inWay(context, view, view.entry?.record.state === 'review');
  if (found) throw new LimitError(found.limit);
  const { settings } = await context.loadSettings();
  const { 'max-active': maxActive } = settings;
  const slot = maxActive === undefined ? undefined : freeSlot(others, maxActive, context.runtime.random());
  const refs = new Set([
    ...(slot === undefined ? [] : [slotRef(slot)]),
    ...exclusiveLabelsOn(view, settings).map(exclusiveRef),
  ]);
  const { pointers } = await context.fleet.list();
  return {
    write: { ...record, chain: { ...record.chain, slot } },
    startsRun,
    places: [...refs].map((ref) => ({ ref, before: pointers.get(ref) })),
  };
}
