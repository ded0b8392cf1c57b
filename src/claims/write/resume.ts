import { inScope, type Scope } from '../../protocol/backlog/scope.js';
import { onArrival } from '../../protocol/chain/ladder.js';
import type { Step } from '../../protocol/chain/step.js';
import type { Facts } from '../../protocol/facts.js';
import { unlessLimited } from '../../protocol/fleet/limits.js';
import { awaits, type Caller, type Claimant } from '../../protocol/holding/authority.js';
import { describeSettled } from '../../protocol/holding/settle.js';
import { type HeldRecord, isHeld } from '../../protocol/record/record.js';
import { isIssue, type Target } from '../../protocol/target.js';
import { type Claim, claimIn, required } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Head, Seen } from '../ports.js';
import { heldAmong, type HeldHead } from '../session.js';
import { acquire, type Bid } from './acquire.js';
import { ownChain } from './bids.js';
import { planStep } from './execute.js';
import { type Decide, transact } from './transact.js';

/** The chains that wait for the caller's run: one bound to it first, then any of its workflow, then an earlier attempt's. */
export async function waitingFor(context: Context, caller: Caller, heads: Head[]): Promise<HeldHead[]> {
  if (!caller.run) return [];
  const rank = ({ record }: HeldHead) => (record.state !== 'handoff' ? 2 : record.successor ? 0 : 1);
  return (await heldAmong(context, heads))
    .filter(({ record }) => awaits(record, caller))
    .sort((a, b) => rank(a) - rank(b));
}

function awaited({ entry }: Seen, caller: Caller): HeldRecord | undefined {
  return isHeld(entry) && awaits(entry.record, caller) ? entry.record : undefined;
}

/** How a chain ends that waits for the caller's run and must not go on. It is undefined for any other. */
export async function stopOnArrival(
  context: Context,
  view: Seen,
  facts: Facts,
  caller: Caller,
): Promise<Step | undefined> {
  const record = awaited(view, caller);
  const step = record && (await required(view, onArrival({ view, record, facts, now: context.now() })));
  return step?.kind === 'continue' ? undefined : step;
}

/** Ends such a chain. Settling would keep it for as long as the caller's run lives. */
export async function turnAway(context: Context, target: Target, caller: Caller, seen?: Seen): Promise<void> {
  const decide: Decide<Step | undefined> = async (current, facts) => {
    const step = await stopOnArrival(context, current, facts, caller);
    if (!step) return { result: undefined };
    return planStep(context, current, { record: claimIn(current).record, step, noWake: true });
  };
  const { result } = await transact(context, target, decide, { seen });
  if (result) context.log.info(describeSettled({ target, settlement: result }).text);
}

async function takeOver(context: Context, target: Target, caller: Claimant, scope?: Scope) {
  const bid: Bid = async (seen, facts) => {
    const record = awaited(seen, caller);
    // An earlier attempt's claim that is out of scope was probably made by another job of that attempt.
    const foreign = record?.state !== 'handoff' && scope && seen.issue && !inScope(seen.issue, scope);
    const goesOn = record && !foreign && !(await stopOnArrival(context, seen, facts, caller));
    return goesOn ? ownChain(context, seen, facts, { caller, state: 'working' }) : undefined;
  };
  const { claim, seen } = (await unlessLimited(acquire(context, target, bid))) ?? {};
  if (!claim) await turnAway(context, target, caller, seen);
  return claim;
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
