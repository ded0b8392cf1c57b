import type { Claimant } from '../../protocol/holding/authority.js';
import type { Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import { requireAtWork } from '../read/session.js';
import type { Claim } from '../write/acquire.js';
import { forEachTarget } from '../write/each-target.js';
import { heartbeat } from '../write/heartbeat.js';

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
