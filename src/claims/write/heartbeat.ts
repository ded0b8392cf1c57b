import { activeEntry, type Claimant } from '../../protocol/holding/authority.js';
import { requirePresent } from '../../protocol/holding/refusal.js';
import type { HeldRecord } from '../../protocol/record/record.js';
import { renewed } from '../../protocol/record/transitions.js';
import type { Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { claimIn, type Claim } from './acquire.js';
import { boundRun } from './bids.js';
import { transact, type Decide } from './transact.js';

export interface Heartbeat {
  target: Target;
  caller: Claimant;
  event: 'renew' | 'verify';
  /** Throws if the claim is the caller's, but must not go on. */
  check?: (seen: Seen, record: HeldRecord, facts: FactLoader) => Promise<void>;
}

/** The record that shows the caller to be alive. Throws `HeldError` if the claim is not the caller's. */
export async function renewal(
  context: Context,
  seen: Seen,
  facts: FactLoader,
  { caller, event }: Pick<Heartbeat, 'caller' | 'event'>,
): Promise<HeldRecord> {
  if (!seen.entry) requirePresent(seen, context.repo);
  const entry = activeEntry(seen, caller);
  if (!entry) throw await facts.refusal(seen, caller);
  const working = entry.record.state === 'working';
  const run = working ? await boundRun(context, { ...seen, entry }, facts, caller) : entry.record.run;
  return { ...renewed(entry.record, event), run };
}

/** Writes the caller's claim again. Only a swap proves that a claim is still the caller's, since any read may be stale. */
export async function heartbeat(
  context: Context,
  { target, caller, event, check }: Heartbeat,
): Promise<Claim> {
  const decide: Decide<undefined> = async (seen, facts) => {
    const record = await renewal(context, seen, facts, { caller, event });
    await check?.(seen, record, facts);
    return { result: undefined, write: record, quiet: true };
  };
  return claimIn((await transact(context, target, decide, { holder: caller })).seen);
}
