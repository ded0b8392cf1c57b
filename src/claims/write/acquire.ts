import { messageOf } from '../../protocol/errors.js';
import type { Place } from '../../protocol/fleet/places.js';
import { activeEntry, roleOf } from '../../protocol/holding/authority.js';
import { NO_CHANGE } from '../../protocol/holding/labels.js';
import { LAG } from '../../protocol/lag.js';
import {
  isHeld,
  readable,
  type ClaimRecord,
  type Entry,
  type HeldRecord,
} from '../../protocol/record/record.js';
import { blank, renewed, restated } from '../../protocol/record/transitions.js';
import { commandFor, nameOf, type Target } from '../../protocol/target.js';
import { MINUTE } from '../../protocol/time.js';
import type { View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { observe } from '../read/observe.js';
import { changesLabels, display } from './display.js';
import { transact, type Transacted, type TransactOptions } from './transact.js';

/** A claimant that took longer than this over its writes may have lost the claim meanwhile. */
const STALL = 2 * MINUTE;

/** A held record as it was written, with the commit and the date that GitHub gave it. */
export interface Claim extends Entry<HeldRecord> {
  target: Target;
  /** This command gave the claim to the caller, who therefore knows of it only from this command's answer. */
  isNew?: boolean;
}

/** The claim of a target whose record has just been written or read as held. */
export function claimIn({ target, entry }: View): Claim {
  if (!isHeld(entry)) throw new Error(`${nameOf(target)} is not held.`);
  return { ...entry, target };
}

/** The record with which the caller would hold a target, and the places that it takes. */
export interface Offer {
  write: HeldRecord;
  places?: Place[];
}

/** Gives undefined if the target is not to be had. */
export type Bid = (seen: Seen, facts: FactLoader) => Promise<Offer | undefined>;

/**
 * Makes the caller the holder. The record is written first, since its swap picks the winner, and then the
 * label and the comment. There is no `claim` if the target was not to be had, or was lost again meanwhile.
 */
export async function acquire(
  context: Context,
  target: Target,
  bid: Bid,
  options: Pick<TransactOptions, 'seen' | 'once' | 'holder' | 'known'> = {},
): Promise<{ claim?: Claim; seen: Seen }> {
  const decide = async (seen: Seen, facts: FactLoader) => ({
    result: undefined,
    ...(await bid(seen, facts)),
  });
  const won = await transact(context, target, decide, { ...options, recordFirst: true });
  const { before, swap, due } = won;
  const { entry } = won.seen;
  if (!due || !isHeld(entry)) return { seen: won.seen };

  const { record } = entry;
  const self = { session: record.session, chosen: true, run: record.run };
  const previous = activeEntry(before, self);
  const isNew = !previous || roleOf(previous.record, self) !== 'holder';
  if (swap === 'won') {
    // The board looks for a comment only if it is shown a record that could have one, as this one can if it has been repaired.
    const slow = context.now() - entry.at >= LAG.refs;
    const shown = await display(context, slow ? won.seen : before, record, due).catch((error: unknown) =>
      undo(context, won, error),
    );
    if (context.now() - entry.at <= STALL)
      return { claim: { ...entry, target, isNew }, seen: { ...shown, entry } };
  }

  const confirm = (seen: Seen) => {
    const own = activeEntry(seen, self);
    const write = own && { ...renewed(own.record, 'renew'), chain: own.record.chain };
    return { result: write !== undefined, write, quiet: swap === 'won' };
  };
  const ownWrites = swap === 'won' && changesLabels(due) ? due : undefined;
  const { result: kept, seen } = await transact(context, target, confirm, { ownWrites, holder: self });
  return { claim: kept ? { ...claimIn(seen), isNew } : undefined, seen };
}

/** Puts back what was there before a claim that could not be labelled, and throws an error that says so. */
async function undo(context: Context, won: Transacted<undefined>, cause: unknown): Promise<never> {
  const { target, entry } = won.before;
  const label = won.due?.add[0] ?? (await context.loadSettings()).settings.label;
  const putBack = async () => {
    const written = readable(won.seen.entry);
    // A free record is dated now, so that a label whose answer was lost counts as a leftover.
    const write: ClaimRecord = isHeld(entry)
      ? restated(entry, 'undo')
      : {
          // A first record may have carried on the spend of an archived one.
          ...(readable(entry) ?? {
            ...blank(label, 'undo'),
            ...(written && { total: written.total, tally: written.tally }),
          }),
          event: 'undo',
          reason: { cause: 'unlabelled' },
          note: undefined,
          since: undefined,
          rest: undefined,
        };
    const options = { seen: won.seen, recordFirst: true, once: true };
    const { swap } = await transact(context, target, () => ({ result: undefined, write }), options);
    if (swap === 'lost') throw new Error('Another writer changed the record first.');
    const seen = await observe(context, target).catch(() => undefined);
    if (seen?.detail.thread?.commentId)
      await display(context, seen, readable(seen.entry) ?? write, NO_CHANGE);
  };
  const outcome = await putBack().then(
    () => 'so the claim was undone',
    () => `and the claim could not be undone (run: ${commandFor('release', target, '--force')})`,
  );
  throw new Error(`${nameOf(target)} could not be labelled ${label}, ${outcome}. ${messageOf(cause)}`, {
    cause,
  });
}
