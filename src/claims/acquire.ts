import { statusComment } from '../protocol/comment.js';
import { messageOf, RefusedError } from '../protocol/errors.js';
import { isHeld, readable, type HeldRecord, type Run } from '../protocol/record.js';
import type { Caller } from '../protocol/standing.js';
import { commandFor, nameOf, type Target } from '../protocol/target.js';
import { MINUTE } from '../protocol/time.js';
import { amended, begun, blank, policyFor, renewed, restated, retaken } from '../protocol/transitions.js';
import { validSettings, type Context } from './context.js';
import { branchHead, observe } from './observe.js';
import type { Seen } from './ports.js';
import { activeEntry } from './refusal.js';
import { show, swap, transact } from './transact.js';

/** A claimant that took longer than this over its writes may have lost the claim meanwhile. */
const STALL = 2 * MINUTE;

export interface Claim {
  target: Target;
  record: HeldRecord;
}

export type Claimant = Caller & { session: string };
export type Intent = 'reserved' | 'working';

/** Starts a new chain. Undefined if another writer got there first. */
export async function begin(
  context: Context,
  seen: Seen,
  caller: Claimant,
  state: Intent,
): Promise<Claim | undefined> {
  const policy = policyFor(seen, await validSettings(context));
  const head = await branchHead(context, seen, policy.branch);
  const { session, run } = caller;
  return acquire(context, seen, begun(seen, { state, session, run, policy, head, now: context.now() }));
}

/** Takes a chain again, or takes it over, under the policy that it already has. */
export async function retake(
  context: Context,
  seen: Seen,
  {
    record,
    caller,
    state,
    run,
  }: { record: HeldRecord; caller: Claimant; state: Intent; run: Run | undefined },
): Promise<Claim | undefined> {
  const policy = amended(record.policy, context.flags, seen.target);
  const head = await branchHead(context, seen, policy.branch);
  const session = record.state === 'handoff' && !caller.chosen ? record.session : caller.session;
  return acquire(context, seen, retaken(record, { state, session, run, policy, head, now: context.now() }));
}

/** The record first, since its swap picks the winner. Then the label and the comment. */
async function acquire(context: Context, before: Seen, record: HeldRecord): Promise<Claim | undefined> {
  const { target } = before;
  const { label } = record.policy;
  const won = await swap(context, before, record);
  if (!won) return undefined;
  const { entry } = won.seen;

  if (!won.overtaken) {
    // The board judges from the earlier record whether a comment should exist already.
    await show(context, before, { add: [label], remove: [] }, statusComment(record, { target })).catch(
      async (error: unknown) => {
        const outcome = await undo(context, {
          before,
          after: won.seen,
          label,
          refused: error instanceof RefusedError,
        }).then(
          () => 'so the claim was undone',
          () => `and the claim could not be undone (run: ${commandFor('release', target, '--force')})`,
        );
        throw new Error(`${nameOf(target)} could not be labelled ${label}, ${outcome}. ${messageOf(error)}`, {
          cause: error,
        });
      },
    );
    if (context.now() - entry.at <= STALL) return { target, record };
  }

  const self = { session: record.session, chosen: true, run: record.run };
  const confirm = (seen: Seen) => {
    const own = activeEntry(seen, self);
    const write = own && renewed(own.record, 'renew');
    return { result: write && { target, record: write }, write, quiet: !won.overtaken };
  };
  const unsealed = won.overtaken || !before.issue ? undefined : label;
  return (await transact(context, target, confirm, { unsealed, holder: self })).result;
}

interface Undo {
  before: Seen;
  after: Seen & { entry: { oid: string } };
  label: string;
  /** The label is known not to have been applied. */
  refused: boolean;
}

/** Puts back what was there before a claim that could not be labelled. */
async function undo(context: Context, { before, after, label, refused }: Undo): Promise<void> {
  const { target, entry } = before;
  const reason = 'the label could not be applied';
  // A free record is dated now, so that a label whose answer was lost counts as a leftover.
  const record = isHeld(entry)
    ? restated(entry, 'undo')
    : {
        ...(readable(entry) ?? blank(label, 'undo')),
        event: 'undo',
        reason,
        note: undefined,
        since: undefined,
      };
  const drop = () =>
    context.ledger.drop([{ target, oid: after.entry.oid }]).then(
      () => true,
      () => false,
    );
  const undone = (!entry && refused && (await drop())) || (await swap(context, after, record));
  if (!undone) throw new Error('Another writer changed the record first.');

  const seen = await observe(context, target).catch(() => undefined);
  if (seen?.detail.thread?.commentId) {
    await show(
      context,
      seen,
      { add: [], remove: [] },
      statusComment(readable(seen.entry) ?? record, { target }),
    );
  }
}
