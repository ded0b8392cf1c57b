import { activeEntry, type Claimant } from '../../protocol/authority.js';
import type { HeldRecord } from '../../protocol/record.js';
import { requirePresent } from '../../protocol/refusal.js';
import type { Target } from '../../protocol/target.js';
import { renewed } from '../../protocol/transitions.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import type { Claim } from './acquire.js';
import { boundRun } from './bids.js';
import { transact, type Decide } from './transact.js';

export interface Heartbeat {
  target: Target;
  caller: Claimant;
  event: 'renew' | 'verify';
  /** Throws if the claim is the caller's, but must not go on. */
  check?: (seen: Seen, record: HeldRecord, facts: FactLoader) => Promise<void>;
}

/** Writes the caller's claim again. Only a swap proves that a claim is still the caller's, since any read may be stale. */
export async function heartbeat(
  context: Context,
  { target, caller, event, check }: Heartbeat,
): Promise<Claim> {
  const decide: Decide<Claim> = async (seen, facts) => {
    if (!seen.entry) requirePresent(seen, context.repo);
    const entry = activeEntry(seen, caller);
    if (!entry) throw await facts.refusal(seen, caller);
    await check?.(seen, entry.record, facts);
    const working = entry.record.state === 'working';
    const run = working ? await boundRun(context, { ...seen, entry }, facts, caller) : entry.record.run;
    const record = { ...renewed(entry.record, event), run };
    return { result: { target, record }, write: record, quiet: true };
  };
  return (await transact(context, target, decide, { holder: caller })).result;
}
