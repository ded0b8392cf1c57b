import { inScope, type Scope } from '../../protocol/backlog/scope.js';
import { onArrival } from '../../protocol/chain/ladder.js';
import type { Step } from '../../protocol/chain/step.js';
import { decided } from '../../protocol/facts.js';
import { awaits, type Caller, type Claimant } from '../../protocol/holding/authority.js';
import type { Reason } from '../../protocol/record/reason.js';
import { isHeld, type HeldRecord } from '../../protocol/record/record.js';
import { isIssue, type Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import { describeSettled } from '../describe-settled.js';
import type { Head, Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { heldAmong, type HeldHead } from '../read/session.js';
import { acquire, type Bid, type Claim } from './acquire.js';
import { planStep, type PlannedStep } from './apply-step.js';
import { ownChain } from './bids.js';
import { transact, type Decide } from './transact.js';

/** The chains that wait for the caller's run: one bound to it first, then any of its workflow, then an earlier attempt's. */
export async function waitingFor(context: Context, caller: Caller, heads: Head[]): Promise<HeldHead[]> {
  if (!caller.run) return [];
  const rank = ({ record }: HeldHead) => (record.state !== 'handoff' ? 2 : record.successor ? 0 : 1);
  return (await heldAmong(context, heads))
    .filter(({ record }) => awaits(record, caller))
    .sort((a, b) => rank(a) - rank(b));
}

/** Ends a chain that waits for the caller's run and must not go on. Settling would keep it for as long as that run lives. */
export async function turnAway(context: Context, target: Target, caller: Caller, seen?: Seen): Promise<void> {
  const decide: Decide<PlannedStep | undefined> = async (current, facts) => {
    const record = awaited(current, caller);
    const step = record && (await arrival(context, current, facts, record));
    const planned =
      record && step && step.kind !== 'continue'
        ? await planStep(context, current, { record, step })
        : undefined;
    return { result: planned, write: planned?.record };
  };
  const { result } = await transact(context, target, decide, { seen });
  if (result) context.log.info(describeSettled({ target, settlement: result.step }).text);
}

function awaited({ entry }: Seen, caller: Caller): HeldRecord | undefined {
  return isHeld(entry) && awaits(entry.record, caller) ? entry.record : undefined;
}

async function arrival(context: Context, view: Seen, facts: FactLoader, record: HeldRecord): Promise<Step> {
  return decided(
    view,
    await facts.decide<Step>(view, (known) => onArrival({ view, record, facts: known, now: context.now() })),
  );
}

/** Why a chain that waits for the caller's run must not go on, if it must not. */
export async function whyNotResume(
  context: Context,
  seen: Seen,
  facts: FactLoader,
  caller: Caller,
): Promise<Reason | undefined> {
  const record = awaited(seen, caller);
  const step = record && (await arrival(context, seen, facts, record));
  return step?.kind === 'continue' ? undefined : step?.reason;
}

async function takeOver(context: Context, target: Target, caller: Claimant, scope?: Scope) {
  const bid: Bid = async (seen, facts) => {
    const record = awaited(seen, caller);
    // An earlier attempt's claim that is out of scope was probably made by another job of that attempt.
    const foreign = record?.state !== 'handoff' && scope && seen.issue && !inScope(seen.issue, scope);
    const goesOn = record && !foreign && !(await whyNotResume(context, seen, facts, caller));
    return goesOn ? ownChain(context, seen, facts, { caller, state: 'working' }) : undefined;
  };
  const { claim, seen } = await acquire(context, target, bid);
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
