import type { Reply } from '../../protocol/chain/reply.js';
import { carriedOn, chargesAfter } from '../../protocol/fleet/limits.js';
import type { Place } from '../../protocol/fleet/places.js';
import type { Caller } from '../../protocol/holding/authority.js';
import {
  changesLabels,
  claimLabelWrite,
  combined,
  labelChange,
  SAME_LABELS,
  relabelled,
  wasLabelledSince,
} from '../../protocol/holding/labels.js';
import { USUAL_REF_LAG } from '../../protocol/lag.js';
import {
  type ClaimRecord,
  type Entry,
  type HandoffRecord,
  isHeld,
  readable,
} from '../../protocol/record/record.js';
import { poolRef, refOf, type RefUpdate } from '../../protocol/record/storage.js';
import { statusComment } from '../../protocol/record/status-comment.js';
import { unchanged, withLabel } from '../../protocol/record/transitions.js';
import { isIssue, nameOf, type Target } from '../../protocol/target.js';
import type { LabelChange, View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { RecordWriter, Seen, SwapResult } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { spentBefore } from '../read/earlier-spend.js';
import { observe } from '../read/observe.js';
import { backOff, poll } from '../waiting.js';

/** Each lost swap is another writer's win, so this many in a row takes a crowd or an outage. */
const MAX_SWAPS = 30;

/** A record to swap in. */
export interface Write {
  write: ClaimRecord;
  /** The places that it takes. */
  places?: Place[];
  /** It lets an agent start, which a pause or a spent budget forbids. */
  startsRun?: boolean;
  /** Take the parking label off. */
  unpark?: boolean;
}

/** A decision on one reading of a target, with its effects as data. The executor performs them. */
export interface Plan<T> extends Partial<Write> {
  result: T;
  /** The write is not worth a change to the comment. */
  quiet?: boolean;
  /** Take the label off even if it was applied by hand. */
  clear?: boolean;
  /** The decision rests on reads that may lag until this time, so it is made again until then. */
  provisionalUntil?: number;
  /** Once the record is written, post this on its pull request. */
  reply?: Reply;
  /** Once the record is written, wake this workflow. */
  wake?: string;
  /** Once the record is written, dispatch the successor that this handoff waits for. */
  handoff?: HandoffRecord;
}

/** It is called again after each lost swap, so it only reads. */
export type Decide<T> = (seen: Seen, facts: FactLoader) => Plan<T> | Promise<Plan<T>>;

export interface Reading {
  /** A reading to start from, in place of a new one. */
  seen?: Seen;
  /** A caller that believes it holds the target. A record that says otherwise may be a stale read. */
  holder?: Caller;
}

/** A plan whose record has been written, and the target as it then stood. */
export type Transacted<T> = Plan<T> & { seen: Seen };

/**
 * For a command about to report that a target is free. A stale read of a claim is usually betrayed by its label.
 * A key has none, and a label may have been taken off, so then only a swap can prove it.
 */
export function provingVacancy(seen: Seen, label: string): Pick<Plan<unknown>, 'write' | 'quiet'> {
  if (isIssue(seen.target) && !wasLabelledSince(seen, label, seen.detail.events)) return {};
  return { write: unchanged(seen, label, 'confirm'), quiet: true };
}

/** Gives `attempt` one reading after another, for as long as it loses its swap and gives undefined. */
export async function untilWon<T>(
  context: Context,
  target: Target,
  { seen, holder }: Reading,
  attempt: (seen: Seen) => Promise<T | undefined>,
): Promise<T> {
  for (let losses = 0; losses < MAX_SWAPS; losses++) {
    // A lost swap is mostly a race and not an outage, so the pauses start late and grow slowly.
    if (losses > 1) await backOff(context.runtime, Math.floor(losses / 3));
    const won = await attempt(
      (losses === 0 ? seen : undefined) ?? (await observe(context, target, { holder })),
    );
    if (won) return won;
  }
  throw new Error(`${nameOf(target)} kept changing under ${MAX_SWAPS} attempts to write it. Try again.`);
}

/** Replaces the record that was read, together with its places, and writes nothing else. */
export async function swapIn(
  context: Context,
  seen: Seen,
  { write: record, places = [], startsRun }: Write,
  writer: RecordWriter = context.ledger,
): Promise<{ entry: Entry<ClaimRecord>; swap: SwapResult }> {
  const { board, fleet } = context;
  const { target, entry: before } = seen;
  const earlier = await spentBefore(context, seen);
  const stamped = {
    ...(earlier ? carriedOn(earlier, record) : record),
    lastChainOnly: undefined,
    spent: chargesAfter(readable(before), record, context.now()),
    target: places.length > 0 ? target : undefined,
    by: (await board.repository()).viewer,
    comment: seen.detail.thread?.commentId,
  };
  const entry = await writer.commit(stamped, before);
  // A rate limit may have held the writer up since it decided. If not, this costs no request.
  if (startsRun && isHeld(entry) && (await fleet.limit(entry.record.policy))) return { entry, swap: 'lost' };
  const updates: RefUpdate[] = [
    { ref: refOf(target), before: before?.oid, after: entry.oid },
    ...places.map((place) => ({ ...place, after: entry.oid, pointer: true })),
  ];
  // Many workers of one pool meet an outage at once, and they must not all contend for its ref.
  const resting = record.rest && { ref: poolRef(record.rest.pool), after: entry.oid, unconditional: true };
  const swap = await writer.swap(resting ? [...updates, resting] : updates);
  if (swap !== 'lost') fleet.note({ ...seen, entry });
  else if (places.length > 0) fleet.forget();
  return { entry, swap };
}

/** The labels that must change with a record, and the record with its label under the name that GitHub has for it. */
export async function labelsFor(
  view: View,
  facts: FactLoader,
  { write, clear, unpark }: Write & Pick<Plan<unknown>, 'clear'>,
): Promise<{ record: ClaimRecord; change: LabelChange }> {
  const found = await facts.label(view);
  const state = found.kind === 'unknown' ? undefined : found;
  const record = state?.kind === 'held' ? withLabel(write, state.name) : write;
  return { record, change: labelChange({ view, state, record, clear, unpark }) };
}

/**
 * Shows a record on its issue: the labels and the status comment, in one request. A label is never
 * written without the comment, because that is how a later reader knows that the write was ours.
 */
export async function display(
  context: Context,
  seen: Seen,
  record: ClaimRecord,
  change: LabelChange,
): Promise<Seen> {
  const { target, entry, issue, detail } = seen;
  // A record that never had a holder is not worth a comment of its own.
  const worthShowing =
    record.state !== 'free' || record.ending ? true : detail.thread?.commentId !== undefined;
  if (!issue || !(worthShowing || changesLabels(change))) return seen;
  const type = claimLabelWrite(change);
  const comment = () =>
    statusComment(record, {
      target,
      restored: isHeld(entry) && entry.record !== record && type === 'labeled',
      notice: type && { type, replaces: entry?.oid, nonce: context.runtime.nonce() },
    });
  // A second comment may be the only proof that a late label is ours, so it stays until that label is taken off.
  const keepsTwins = record.state === 'free' && type === undefined;
  const thread = await context.board.show(seen, { ...change, comment, keepsTwins });
  return { ...seen, issue: relabelled(issue, change), detail: { ...detail, thread } };
}

/** Decides until the decision is final. An error is kept for later, since labels already written must be sealed first. */
function deliberate<T>(context: Context, first: Seen, decide: Decide<T>, holder: Caller | undefined) {
  const { target, ownWrites } = first;
  let given: Seen | undefined = first;
  const read = async () => {
    const seen = given ?? { ...(await observe(context, target, { holder })), ownWrites };
    given = undefined;
    const facts = new FactLoader(context);
    try {
      const plan = await decide(seen, facts);
      if ((plan.provisionalUntil ?? 0) > context.now())
        context.log.progress('Waiting for GitHub to show a last push or pull request');
      return { seen, facts, plan };
    } catch (error) {
      return { seen, facts, error };
    }
  };
  return poll(context, read, ({ plan }) => plan?.provisionalUntil, USUAL_REF_LAG);
}

/**
 * Changes a record: read, decide, write the labels, swap, write the comment, and begin again if the swap is lost.
 * `writer` stores and swaps the record in place of the ledger, so that a branch can move with it.
 *
 * Labels have no conditional write, so one written for a record that has since moved may be wrong.
 * They are therefore written before the swap, which seals them, and a writer who has touched a label goes on
 * until it wins a swap, even if it then has nothing of its own to record. Whoever wins last has made
 * the labels agree with the record.
 */
export function transact<T>(
  context: Context,
  target: Target,
  decide: Decide<T>,
  options: Reading & { writer?: RecordWriter } = {},
): Promise<Transacted<T>> {
  let ownWrites = options.seen?.ownWrites;
  return untilWon(context, target, options, async (reading) => {
    const { facts, plan, error, ...read } = await deliberate(
      context,
      { ...reading, ownWrites },
      decide,
      options.holder,
    );
    let seen: Seen = read.seen;
    const conclude = () => {
      if (!plan) throw error;
      return { ...plan, seen: { ...seen, ownWrites: undefined } };
    };

    const seals = ownWrites !== undefined && seen.entry?.record.state !== 'unreadable';
    const { label } = (await context.loadSettings()).settings;
    const write = plan?.write ?? (seals ? unchanged(seen, label, 'repair') : undefined);
    if (!write) return conclude();

    const { record: labelled, change } = await labelsFor(seen, facts, { ...plan, write });
    // A release is dated anew, so that any label applied up to now counts as a leftover.
    const record = claimLabelWrite(change) === 'unlabeled' ? { ...labelled, since: undefined } : labelled;
    const relabels = changesLabels(change);
    if (relabels) {
      ownWrites = combined(ownWrites ?? SAME_LABELS, change);
      seen = await display(context, seen, record, change);
    }

    // A write that only seals labels may be a former holder's, so no branch may move with it.
    const { entry, swap } = await swapIn(
      context,
      seen,
      { ...plan, write: record },
      plan?.write && options.writer,
    );
    if (swap === 'lost') return undefined;
    seen = { ...seen, entry };
    const silent = relabels || swap === 'overtaken' || (plan?.write && plan.quiet);
    if (!silent) seen = await display(context, seen, record, SAME_LABELS);
    return conclude();
  });
}
