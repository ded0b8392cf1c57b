import { carriedOn, chargesAfter } from '../../protocol/fleet/budget.js';
import type { Place } from '../../protocol/fleet/places.js';
import { combined, labelChange, NO_CHANGE, wasLabelledSince } from '../../protocol/holding/labels.js';
import { USUAL_REF_LAG } from '../../protocol/lag.js';
import { readable, type ClaimRecord } from '../../protocol/record/record.js';
import { poolRef, refOf, type RefUpdate } from '../../protocol/record/refs.js';
import { unchanged, withLabel } from '../../protocol/record/transitions.js';
import { isIssue, nameOf, type Target } from '../../protocol/target.js';
import type { LabelChange } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { RecordWriter, Seen, SwapResult } from '../ports.js';
import { archivedBefore } from '../read/archived.js';
import { FactLoader, type FactOptions } from '../read/fact-loader.js';
import { observe, type ObserveOptions } from '../read/observe.js';
import { backOff, poll } from '../waiting.js';
import { changesLabels, claimLabelWrite, display } from './display.js';

/** Each lost swap is another writer's win, so this many in a row takes a crowd or an outage. */
const MAX_SWAPS = 30;

/** What a transaction has decided on one reading of its target. */
export interface Plan<T> {
  result: T;
  write?: ClaimRecord;
  /** The places that the write takes. */
  places?: Place[];
  /** The write is not worth a change to the comment. */
  quiet?: boolean;
  /** Take the label off even if it was applied by hand. */
  clear?: boolean;
  /** Take the parking label off. */
  unpark?: boolean;
  /** The decision rests on reads that may lag until this time, so it is made again until then. */
  provisionalUntil?: number;
}

export type Decide<T> = (seen: Seen, facts: FactLoader) => Plan<T> | Promise<Plan<T>>;

export interface TransactOptions extends ObserveOptions, FactOptions {
  /** A reading to start from, in place of a new one. */
  seen?: Seen;
  /** Write the record alone. The caller then writes the labels that are `due`. */
  recordFirst?: boolean;
  /** Give up after one lost swap, in place of reading and deciding again. */
  once?: boolean;
  /** Labels that the caller has written already, and that this transaction must seal. */
  ownWrites?: LabelChange;
  /** Stores and swaps the record in place of the ledger, so that a branch can move with it. */
  writer?: RecordWriter;
}

export interface Transacted<T> {
  result: T;
  /** The reading that was decided on, and the target as it then stood. */
  before: Seen;
  seen: Seen;
  /** Undefined if there was nothing to write. It is `lost` only under `once`. */
  swap?: SwapResult;
  due?: LabelChange;
}

/**
 * For a command about to report that a target is free. A stale read of a claim is usually betrayed by its label.
 * A key has none, and a label may have been taken off, so then only a swap can prove it.
 */
export function provingVacancy(seen: Seen, label: string): Pick<Plan<unknown>, 'write' | 'quiet'> {
  if (isIssue(seen.target) && !wasLabelledSince(seen, label, seen.detail.events)) return {};
  return { write: unchanged(seen, label, 'confirm'), quiet: true };
}

async function swapIn(
  context: Context,
  seen: Seen,
  record: ClaimRecord,
  { places = [], ledger = context.ledger }: { places?: Place[]; ledger?: RecordWriter },
) {
  const { board } = context;
  const { target, entry: before } = seen;
  const archived = await archivedBefore(context, seen);
  const stamped = {
    ...(archived ? carriedOn(archived, record) : record),
    spent: chargesAfter(readable(before), record, context.now()),
    target: places.length > 0 ? target : undefined,
    by: (await board.repository()).viewer,
    comment: seen.detail.thread?.commentId,
  };
  const entry = await ledger.commit(stamped, before);
  const updates: RefUpdate[] = [
    { ref: refOf(target), before: before?.oid, after: entry.oid },
    ...places.map((place) => ({ ...place, after: entry.oid, pointer: true })),
  ];
  // Many workers of one pool meet an outage at once, and they must not all contend for its ref.
  const resting = record.rest && { ref: poolRef(record.rest.pool), after: entry.oid, unconditional: true };
  const swap = await ledger.swap(resting ? [...updates, resting] : updates);
  if (swap !== 'lost') context.fleet.note({ ...seen, entry });
  else if (places.length > 0) context.fleet.forget();
  return { entry, swap };
}

/** Reads and decides. A decision that throws is kept for later, since labels already written must be sealed first. */
async function deliberate<T>(context: Context, target: Target, decide: Decide<T>, options: TransactOptions) {
  let given = options.seen;
  const read = async () => {
    const seen = { ...(given ?? (await observe(context, target, options))), ownWrites: options.ownWrites };
    given = undefined;
    const facts = new FactLoader(context, options);
    try {
      return { seen, facts, plan: await decide(seen, facts) };
    } catch (error) {
      return { seen, facts, error };
    }
  };
  return poll(context, read, ({ plan }) => plan?.provisionalUntil, USUAL_REF_LAG);
}

/**
 * The one way in which a record changes: read, decide, swap, and begin again if the swap is lost.
 *
 * Labels have no conditional write, so one written for a record that has since moved may be wrong.
 * They are therefore written before the swap, which seals them, and a writer who has touched a label goes on
 * until it wins a swap, even if it then has nothing of its own to record. Whoever wins last has made
 * the labels agree with the record.
 */
export async function transact<T>(
  context: Context,
  target: Target,
  decide: Decide<T>,
  options: TransactOptions = {},
): Promise<Transacted<T>> {
  let { ownWrites } = options;
  for (let losses = 0; losses < MAX_SWAPS; losses++) {
    // A lost swap is mostly a race and not an outage, so the pauses start late and grow slowly.
    if (losses > 1) await backOff(context.runtime, Math.floor(losses / 3));
    const reading = { ...options, ownWrites, ...(losses > 0 && { seen: undefined, known: undefined }) };
    const { seen: before, facts, plan, error } = await deliberate(context, target, decide, reading);
    const conclude = (seen: Seen, how?: Pick<Transacted<T>, 'swap' | 'due'>): Transacted<T> => {
      if (!plan) throw error;
      return { result: plan.result, before, seen: { ...seen, ownWrites: undefined }, ...how };
    };

    const seals = ownWrites !== undefined && before.entry?.record.state !== 'unreadable';
    const { label } = (await context.loadSettings()).settings;
    let record = plan?.write ?? (seals ? unchanged(before, label, 'repair') : undefined);
    if (!record) return conclude(before);

    const found = await facts.label(before);
    const state = found.kind === 'unknown' ? undefined : found;
    if (state?.kind === 'held') record = withLabel(record, state.name);
    const change = labelChange({ view: before, state, record, clear: plan?.clear, unpark: plan?.unpark });
    const relabels = changesLabels(change) && !options.recordFirst;
    let seen: Seen = before;
    if (relabels) {
      ownWrites = combined(ownWrites ?? NO_CHANGE, change);
      // The release is dated anew, so that any label applied up to now counts as a leftover.
      if (claimLabelWrite(change) === 'unlabeled') record = { ...record, since: undefined };
      seen = await display(context, before, record, change);
    }

    // A write that only seals labels may be a former holder's, so no branch may move with it.
    const { entry, swap } = await swapIn(context, seen, record, {
      places: plan?.places,
      ledger: plan?.write && options.writer,
    });
    if (swap === 'lost' && options.once) return conclude(seen, { swap });
    if (swap === 'lost') continue;
    seen = { ...seen, entry };
    if (options.recordFirst) return conclude(seen, { swap, due: change });
    const silent = relabels || swap === 'overtaken' || (plan?.write && plan.quiet);
    return conclude(silent ? seen : await display(context, seen, record, NO_CHANGE), { swap });
  }
  throw new Error(`${nameOf(target)} kept changing under ${MAX_SWAPS} attempts to write it. Try again.`);
}
