import { messageOf } from '../../protocol/errors.js';
import { LimitError, stoppedBy } from '../../protocol/fleet/limits.js';
import { activeEntry, roleOf } from '../../protocol/holding/authority.js';
import { changesLabels, SAME_LABELS } from '../../protocol/holding/labels.js';
import { LAG } from '../../protocol/lag.js';
import type { Reason } from '../../protocol/record/reason.js';
import { type ClaimRecord, type HeldRecord, isHeld, readable } from '../../protocol/record/record.js';
import { blank, renewed, restated } from '../../protocol/record/transitions.js';
import { commandFor, nameOf, type Target } from '../../protocol/target.js';
import { MINUTE } from '../../protocol/time.js';
import { type Claim, claimIn, type View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { observe } from '../read/observe.js';
import { display, labelsFor, type Reading, swapIn, transact, untilWon, type Write } from './transact.js';

/** A claimant that took longer than this over its writes may have lost the claim meanwhile. */
const STALL = 2 * MINUTE;

/** The record with which the caller would hold a target. */
export interface Offer extends Write {
  write: HeldRecord;
}

/** Gives undefined if the target is not to be had. It is called again after each lost swap, so it only reads. */
export type Bid = (seen: Seen, facts: FactLoader) => Promise<Offer | undefined>;

/** There is no `claim` if the target was not to be had, or was lost again meanwhile. */
export interface Acquired {
  claim?: Claim;
  seen: Seen;
}

/** Makes the caller the holder, and bids again after each lost race. Throws `LimitError` if no run may start. */
export function acquire(
  context: Context,
  target: Target,
  bid: Bid,
  reading: Reading = {},
): Promise<Acquired> {
  return untilWon(context, target, reading, async (seen) => {
    const facts = new FactLoader(context);
    const offer = await bid(seen, facts);
    return offer ? tryOffer(context, seen, offer, facts) : { seen };
  });
}

/**
 * One try for a target, which gives undefined if it loses. Unlike any other write, this swaps the record
 * before it writes the label and the comment, since the swap picks the winner.
 */
export async function tryOffer(
  context: Context,
  before: Seen,
  offer: Offer,
  facts = new FactLoader(context),
): Promise<Acquired | undefined> {
  const { target } = before;
  const waits = context.waits();
  const { record, change } = await labelsFor(before, facts, offer);
  const { entry, swap } = await swapIn(context, before, { ...offer, write: record });
  if (swap === 'lost') return undefined;

  const self = { session: offer.write.session, chosen: true, run: offer.write.run };
  const previous = activeEntry(before, self);
  const isNew = !previous || roleOf(previous.record, self) !== 'holder';
  let seen: Seen = { ...before, entry };
  if (swap === 'won') {
    // The board looks for a comment only if it is shown a record that could have one, as this one can if it has been repaired.
    const slow = context.now() - entry.at >= LAG.refs;
    const shown = await display(context, slow ? seen : before, entry.record, change).catch((error: unknown) =>
      undoUnlabelled(context, before, seen, error),
    );
    seen = { ...shown, entry };
  }
  if (offer.startsRun && context.waits() > waits) await undoIfStopped(context, before, seen);
  if (swap === 'won' && context.now() - entry.at <= STALL)
    return { claim: { ...claimIn(seen), isNew }, seen };

  const confirm = (current: Seen) => {
    const own = activeEntry(current, self);
    const write = own && { ...renewed(own.record, 'renew'), chain: own.record.chain };
    return { result: write !== undefined, write, quiet: swap === 'won' };
  };
  const ownWrites = swap === 'won' && changesLabels(change) ? change : undefined;
  const fresh = { ...(await observe(context, target, { holder: self })), ownWrites };
  const { result: kept, seen: last } = await transact(context, target, confirm, {
    seen: fresh,
    holder: self,
  });
  return { claim: kept ? { ...claimIn(last), isNew } : undefined, seen: last };
}

/** The record that puts back what was there before a claim. */
function undone({ entry }: View, { policy, total, tally }: HeldRecord, reason: Reason): ClaimRecord {
  if (isHeld(entry)) return restated(entry, 'undo');
  // A first record may have carried on the spend of an archived one.
  const earlier = readable(entry) ?? { ...blank(policy.label, 'undo'), total, tally };
  // A free record is dated now, so that a label whose answer was lost counts as a leftover.
  return { ...earlier, event: 'undo', reason, note: undefined, since: undefined, rest: undefined };
}

/** A rate limit has held the claim's writes up. If a limit has come into force meanwhile, this undoes the claim and throws. */
async function undoIfStopped(context: Context, before: Seen, seen: Seen): Promise<void> {
  const { oid, record, target } = claimIn(seen);
  // The limits were checked before the wait. To throw for a failed read would leave a claim that nobody knows of.
  const limit = await context.fleet.limit(record.policy).catch(() => undefined);
  if (!limit) return;
  const putBack = ({ entry }: Seen) => {
    const write = entry?.oid === oid ? undone(before, record, stoppedBy(limit)) : undefined;
    return { result: write !== undefined, write };
  };
  if ((await transact(context, target, putBack, { seen })).result) throw new LimitError(limit);
}

/** Undoes a claim that could not be labelled, and throws an error that says so. */
async function undoUnlabelled(context: Context, before: Seen, won: Seen, cause: unknown): Promise<never> {
  const { target, record } = claimIn(won);
  const write = undone(before, record, { cause: 'unlabelled' });
  const putBack = async () => {
    if ((await swapIn(context, won, { write })).swap === 'lost')
      throw new Error('Another writer changed the record first.');
    const seen = await observe(context, target).catch(() => undefined);
    if (seen?.detail.thread?.commentId)
      await display(context, seen, readable(seen.entry) ?? write, SAME_LABELS);
  };
  const outcome = await putBack().then(
    () => 'so the claim was undone',
    () => `and the claim could not be undone (run: ${commandFor('release', target, '--force')})`,
  );
  const { label } = record.policy;
  throw new Error(`${nameOf(target)} could not be labelled ${label}, ${outcome}. ${messageOf(cause)}`, {
    cause,
  });
}
