import { rivalPull } from '../../protocol/chain/footprint.js';
import { HeldError } from '../../protocol/errors.js';
import { activeEntry, type Claimant, requirePresent } from '../../protocol/holding/authority.js';
import type { HeldRecord } from '../../protocol/record/record.js';
import { renewed } from '../../protocol/record/transitions.js';
import { commandFor, nameOf, type Target } from '../../protocol/target.js';
import { type Claim, claimIn, isClosed } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { boundRun, forEachTarget, requireAtWork } from '../session.js';
import { type Decide, transact } from '../write/transact.js';

interface Heartbeat {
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
async function heartbeat(context: Context, { target, caller, event, check }: Heartbeat): Promise<Claim> {
  const decide: Decide<undefined> = async (seen, facts) => {
    const record = await renewal(context, seen, facts, { caller, event });
    await check?.(seen, record, facts);
    return { result: undefined, write: record, quiet: true };
  };
  return claimIn((await transact(context, target, decide, { holder: caller })).seen);
}

export interface RenewInput {
  /** With none, every claim that the session is at work on is renewed. */
  target?: Target;
  caller: Claimant;
}

/** Shows that the holder is alive. Throws `HeldError` if a claim is no longer the caller's. */
export async function renew(context: Context, { target, caller }: RenewInput): Promise<Claim[]> {
  const targets =
    target === undefined ? (await requireAtWork(context, caller)).map((head) => head.target) : [target];
  return forEachTarget(context, targets, 'renewed', (each) =>
    heartbeat(context, { target: each, caller, event: 'renew' }),
  );
}

export interface VerifyInput {
  target: Target;
  caller: Claimant;
  /** The branch that is checked out where the agent works. */
  checkedOut?: string;
}

/** Throws `HeldError` unless the claim is still the caller's, its issue is open, and no rival pull request is open or has merged. */
export function verify(context: Context, { target, caller, checkedOut }: VerifyInput): Promise<Claim> {
  const stop = (why: string) =>
    new HeldError(
      `${nameOf(target)} ${why}. Do not push; give it back with: ${commandFor('release', target)}`,
    );
  const check: Heartbeat['check'] = async (seen, record, facts) => {
    if (isClosed(seen)) throw stop(`is ${seen.absence ?? 'closed'}`);
    const { viewer: login } = await context.board.repository();
    const rival = rivalPull(record, await facts.footprint(seen), { login, checkedOut });
    if (rival)
      throw stop(
        `has a rival: ${rival.state} pull request #${rival.number}, from ${rival.branch}, is not this chain's`,
      );
  };
  return heartbeat(context, { target, caller, event: 'verify', check });
}
