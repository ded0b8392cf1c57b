import { isClosed } from '../protocol/facts.js';
import { isHeld, type HeldRecord } from '../protocol/record.js';
import { inScope, type Scope } from '../protocol/selection.js';
import { standingOf, type Caller } from '../protocol/standing.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { freed } from '../protocol/transitions.js';
import { retake, type Claim, type Claimant } from './acquire.js';
import type { Context } from './context.js';
import { heldAmong } from './holdings.js';
import { observe } from './observe.js';
import type { Head, Seen } from './ports.js';
import { MAX_SWAPS, tooContended, transact } from './transact.js';

/** Whether a chain could be waiting for this caller anywhere, which is worth reading every record for. */
export function mayInherit({ run, dispatched }: Caller): boolean {
  return run !== undefined && (dispatched === true || run.attempt > 1);
}

function awaits(record: HeldRecord, caller: Caller): boolean {
  return record.state !== 'reserved' && standingOf(record, caller) === 'heir';
}

/** The chains that wait for the caller's run: one bound to it first, then any of its workflow, then an earlier attempt's. */
export async function waitingFor(context: Context, caller: Caller, heads: Head[]): Promise<Claim[]> {
  if (!caller.run) return [];
  const rank = ({ record }: Claim) => (record.state !== 'handoff' ? 2 : record.successor ? 0 : 1);
  return (await heldAmong(context, heads, (record) => awaits(record, caller))).sort(
    (a, b) => rank(a) - rank(b),
  );
}

async function takeOver(
  context: Context,
  target: Target,
  caller: Claimant,
  scope?: Scope,
): Promise<Claim | undefined> {
  const waiting = ({ entry }: Seen) =>
    isHeld(entry) && awaits(entry.record, caller) ? entry.record : undefined;
  for (let attempt = 0; attempt < MAX_SWAPS; attempt++) {
    const seen = await observe(context, target);
    const record = waiting(seen);
    if (!record) return undefined;
    if (isClosed(seen)) {
      const end = {
        kind: 'release',
        why: 'the issue was closed before the next run began',
        count: 'done',
      } as const;
      const giveBack = (current: Seen) => {
        const still = waiting(current);
        return { result: undefined, write: still && freed(still, end, context.now()) };
      };
      await transact(context, target, giveBack, { seen });
      context.report.info(`${nameOf(target)} is released: ${end.why}.`);
      return undefined;
    }
    // Another job of this attempt, with another scope, may be the one that held it.
    if (record.state !== 'handoff' && scope && seen.issue && !inScope(seen.issue, scope)) return undefined;
    const claim = await retake(context, seen, { record, caller, state: 'working', run: caller.run });
    if (claim) return claim;
  }
  throw tooContended(target);
}

/** Takes over up to `count` chains that wait for the caller's run. With a scope, only issues are taken. */
export async function inherit(
  context: Context,
  caller: Claimant,
  { heads, count, scope }: { heads: Head[]; count: number; scope?: Scope },
): Promise<Claim[]> {
  const claims: Claim[] = [];
  let resumed: string | undefined;
  for (const { target, record } of await waitingFor(context, caller, heads)) {
    // Each handoff has a run of its own coming, so a run takes only one.
    if ((scope && !isIssue(target)) || (record.state === 'handoff' && resumed !== undefined)) continue;
    const claim = await takeOver(context, target, { ...caller, session: resumed ?? caller.session }, scope);
    if (!claim) continue;
    if (record.state === 'handoff') resumed = claim.record.session;
    if (claims.push(claim) === count) break;
  }
  return claims;
}
