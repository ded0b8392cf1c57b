import { statusComment } from '../protocol/comment.js';
import { labelChange, relabelled, wasLabelledAfter, type LabelChange } from '../protocol/label.js';
import { freeRecord, isHeld, isVacant, labelOf, type ClaimRecord } from '../protocol/record.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { blank, restated } from '../protocol/transitions.js';
import { afterLosses } from './backoff.js';
import type { Context } from './context.js';
import { observe, type ObserveOptions } from './observe.js';
import type { Seen } from './ports.js';

/** Each lost swap is another writer's win, so this many in a row takes a crowd or an outage. */
export const MAX_SWAPS = 30;

export interface Plan<T> {
  result: T;
  write?: ClaimRecord;
  /** The write is not worth a change to the comment. */
  quiet?: boolean;
  /** Edit the comment if there is one, but create none. */
  editOnly?: boolean;
  /** Take the label off even if it was applied by hand. */
  clear?: boolean;
}

export interface TransactOptions extends ObserveOptions {
  /** A reading to start from, in place of a new one. */
  seen?: Seen;
  /** A label that the caller has already added and not yet sealed. */
  unsealed?: string;
}

export function tooContended(target: Target): Error {
  return new Error(`${nameOf(target)} kept changing under ${MAX_SWAPS} attempts to write it. Try again.`);
}

/** Swaps in a record, and gives the target as it then stands. Undefined if another writer got there first. */
export async function swap(context: Context, seen: Seen, record: ClaimRecord) {
  const { viewer } = await context.board.repository();
  const stamped = { ...record, by: viewer, comment: seen.detail.thread?.commentId };
  const won = await context.ledger.swap(seen.target, seen.entry, stamped);
  return won && { seen: { ...seen, entry: won.entry }, overtaken: won.overtaken };
}

/** Writes labels and the status comment in one request, and gives the target as it then stands. */
export async function show<S extends Seen>(
  context: Context,
  seen: S,
  change: LabelChange,
  comment: string | undefined,
): Promise<S> {
  if (!seen.issue) return seen;
  const thread = await context.board.show(seen, { ...change, comment });
  return { ...seen, issue: relabelled(seen.issue, change), detail: { ...seen.detail, thread } };
}

/**
 * For a command about to report that a target is free. A stale read of a claim is usually betrayed by its label.
 * A key has none, and a label may have been taken off, so then only a swap can prove it.
 */
export function confirmingVacancy(
  { target, entry, detail }: Seen,
  label: string,
): Pick<Plan<unknown>, 'write' | 'quiet'> {
  if (isIssue(target) && !wasLabelledAfter(entry, label, detail.trail)) return {};
  const free = freeRecord(entry);
  return {
    write:
      entry && free
        ? restated({ ...entry, record: free }, 'confirm')
        : blank(label, 'confirm', isIssue(target) ? 0 : undefined),
    quiet: true,
  };
}

function sealOf({ entry }: Seen, label: string): ClaimRecord | undefined {
  if (!entry) return blank(label, 'repair', 0);
  const { record } = entry;
  return record.state === 'unreadable' ? undefined : restated({ ...entry, record }, 'repair');
}

/**
 * Every change but a claim: read, decide, write the labels, then seal them with a swap.
 *
 * Labels have no conditional write, so one written for a record that has since moved may be wrong.
 * A writer who has touched a label therefore goes on until it wins a swap, even if it then has
 * nothing of its own to record. Whoever wins last has made the labels agree with the record.
 */
export async function transact<T>(
  context: Context,
  target: Target,
  decide: (seen: Seen) => Plan<T> | Promise<Plan<T>>,
  options: TransactOptions = {},
): Promise<{ result: T; seen: Seen }> {
  const added = new Set(options.unsealed === undefined ? [] : [options.unsealed]);
  let unsealed = options.unsealed;
  let removed = false;

  for (let attempt = 0; attempt < MAX_SWAPS; attempt++) {
    await afterLosses(context.runtime, attempt);
    let seen = (attempt === 0 ? options.seen : undefined) ?? (await observe(context, target, options));
    // This writer's own removal must not be taken for a person's.
    seen.detail.trail.ownRemoval = removed;

    // Nor its own label, which is about to come off again, for one applied by hand.
    const mistaken = isVacant(seen.entry) && unsealed !== undefined && added.has(unsealed) ? [unsealed] : [];
    const view = { ...seen, issue: seen.issue && relabelled(seen.issue, { add: [], remove: mistaken }) };

    const [decision] = await Promise.allSettled([(async () => decide(view))()]);
    const plan = decision.status === 'fulfilled' ? decision.value : undefined;
    const conclude = (last: Seen) => {
      if (decision.status === 'rejected') throw decision.reason;
      return { result: decision.value.result, seen: last };
    };
    let record = plan?.write ?? (unsealed === undefined ? undefined : sealOf(seen, unsealed));
    if (!record) return conclude(seen);

    const label = labelOf(record);
    const replaces = seen.entry?.oid;
    const change = labelChange({ view: seen, trail: seen.detail.trail, record, added, clear: plan?.clear });
    const restored = isHeld(seen.entry) && change.add.includes(label);
    const editOnly = plan?.editOnly ?? (record.state === 'free' && !record.last);
    const comment =
      editOnly && !seen.detail.thread?.commentId
        ? undefined
        : statusComment(record, { target, replaces, restored });
    const relabels = change.add.length + change.remove.length > 0;
    if (relabels) {
      unsealed = label;
      for (const name of change.add) added.add(name);
      if (change.remove.includes(label)) {
        removed = true;
        // Any label applied up to now is a leftover.
        record = { ...record, since: undefined };
      }
      seen = await show(context, seen, change, comment);
    }

    const won = await swap(context, seen, record);
    if (!won) continue;
    const silent = relabels || won.overtaken || comment === undefined || (plan?.write && plan.quiet);
    return conclude(silent ? won.seen : await show(context, won.seen, change, comment));
  }
  throw tooContended(target);
}
