import { awaits, type Caller, type Claimant } from '../../protocol/authority.js';
import { isClosed } from '../../protocol/facts.js';
import { closure } from '../../protocol/pulls.js';
import { describeReason } from '../../protocol/reason.js';
import { isHeld } from '../../protocol/record.js';
import { inScope, type Scope } from '../../protocol/scope.js';
import { release } from '../../protocol/step.js';
import { isIssue, nameOf, type Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import type { Head, Seen } from '../ports.js';
import { heldAmong, type HeldHead } from '../read/session.js';
import { acquire, type Bid, type Claim } from './acquire.js';
import { planStep } from './apply-step.js';
import { ownChain } from './bids.js';
import { transact } from './transact.js';

/** The chains that wait for the caller's run: one bound to it first, then any of its workflow, then an earlier attempt's. */
export async function waitingFor(context: Context, caller: Caller, heads: Head[]): Promise<HeldHead[]> {
  if (!caller.run) return [];
  const rank = ({ record }: HeldHead) => (record.state !== 'handoff' ? 2 : record.successor ? 0 : 1);
  return (await heldAmong(context, heads))
    .filter(({ record }) => awaits(record, caller))
    .sort((a, b) => rank(a) - rank(b));
}

async function takeOver(context: Context, target: Target, caller: Claimant, scope?: Scope) {
  const waiting = ({ entry }: Seen) =>
    isHeld(entry) && awaits(entry.record, caller) ? entry.record : undefined;
  const bid: Bid = async (seen, facts) => {
    const record = waiting(seen);
    // An earlier attempt's claim that is out of scope was probably made by another job of that attempt.
    const foreign = record?.state !== 'handoff' && scope && seen.issue && !inScope(seen.issue, scope);
    return record && !foreign && !isClosed(seen)
      ? ownChain(context, seen, facts, { caller, state: 'working' })
      : undefined;
  };
  const { claim, seen } = await acquire(context, target, bid);
  if (claim) return claim;

  // Settling would keep the claim of a closed issue while this run lives, though this run will not work on it.
  const giveBack = async (current: Seen) => {
    const record = waiting(current);
    const reason = record && closure(current, record);
    const planned = reason && (await planStep(context, current, { record, step: release(reason, 'done') }));
    return { result: reason, write: planned?.record };
  };
  const { result: reason } = await transact(context, target, giveBack, { seen });
  if (reason) context.log.info(`${nameOf(target)} is released: ${describeReason(reason)}.`);
  return undefined;
}

/** Takes over the chains that wait for the caller's run, one at a time as they are asked for. With a scope, it takes only issues. */
export async function* resume(
  context: Context,
  caller: Claimant,
  { heads, scope }: { heads: Head[]; scope?: Scope },
): AsyncGenerator<Claim, undefined> {
  let resumed: { session: string; group?: string } | undefined;
  for (const { target, record } of await waitingFor(context, caller, heads)) {
    // Each handoff has a run of its own coming, so a run takes only one, or one group that was handed off together.
    const anothers =
      record.state === 'handoff' && resumed && (record.group === undefined || record.group !== resumed.group);
    if ((scope && !isIssue(target)) || anothers) continue;
    const claim = await takeOver(
      context,
      target,
      { ...caller, session: resumed?.session ?? caller.session },
      scope,
    );
    if (!claim) continue;
    if (record.state === 'handoff') resumed = { session: claim.record.session, group: record.group };
    yield claim;
  }
}
