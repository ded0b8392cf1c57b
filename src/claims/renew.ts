import { HeldError } from '../protocol/errors.js';
import { isClosed, isKnown, type View } from '../protocol/facts.js';
import type { HeldRecord } from '../protocol/record.js';
import { isActive, isMeant } from '../protocol/standing.js';
import { commandFor, nameOf, type Target } from '../protocol/target.js';
import { renewed } from '../protocol/transitions.js';
import type { Claim, Claimant } from './acquire.js';
import { runFor } from './binding.js';
import type { Context } from './context.js';
import { holdings } from './holdings.js';
import { requirePresent } from './observe.js';
import type { Seen } from './ports.js';
import { activeEntry, refusal } from './refusal.js';
import { transact } from './transact.js';

function requireUnrivalled(view: View, { policy, chain }: HeldRecord): void {
  const stop = `Do not push; give it back with: ${commandFor('release', view.target)}`;
  if (isClosed(view)) throw new HeldError(`${nameOf(view.target)} is ${view.absence ?? 'closed'}. ${stop}`);
  const pulls = view.issue?.pulls ?? [];
  if (!isKnown(pulls)) throw new Error(pulls.failed);
  const rival = pulls.find(
    (pull) => pull.state === 'open' && pull.branch !== policy.branch && pull.number !== chain.pull,
  );
  if (rival) {
    throw new HeldError(
      `${nameOf(view.target)} has a rival: open pull request #${rival.number} closes it from ${rival.branch}, not from the claim's branch ${policy.branch}. ${stop}`,
    );
  }
}

/** A heartbeat. `verify` is one too, since only a swap proves that a claim is still the caller's. */
export async function renew(
  context: Context,
  target: Target,
  caller: Claimant,
  event: 'renew' | 'verify' = 'renew',
): Promise<Claim> {
  const beat = async (seen: Seen) => {
    if (!seen.entry) requirePresent(context, seen);
    const own = activeEntry(seen, caller);
    if (!own) throw await refusal(context, seen, caller);
    if (event === 'verify') requireUnrivalled(seen, own.record);
    const run = own.record.state === 'working' ? await runFor(context, seen, own, caller) : own.record.run;
    const record = { ...renewed(own.record, event), run };
    return { result: { target, record }, write: record, quiet: true };
  };
  return (await transact(context, target, beat, { holder: caller })).result;
}

/** The targets that a session is at work on. Throws `HeldError` if there is none. */
export async function renewable(context: Context, caller: Claimant): Promise<Target[]> {
  const claims = (await holdings(context, caller.session)).filter(
    ({ record }) => isActive(record) && isMeant(record, caller),
  );
  if (claims.length > 0) return claims.map(({ target }) => target);
  throw new HeldError(
    `Session ${caller.session} holds nothing in ${context.repo}. Check the session, or claim again.`,
  );
}
