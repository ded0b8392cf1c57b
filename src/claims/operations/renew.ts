import { type Claimant } from '../../protocol/authority.js';
import { HeldError } from '../../protocol/errors.js';
import type { Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import { claimsAtWork } from '../read/session.js';
import type { Claim } from '../write/acquire.js';
import { forEachTarget } from '../write/each-target.js';
import { heartbeat } from '../write/heartbeat.js';

export interface RenewInput {
  /** With none, every claim that the session is at work on is renewed. */
  target?: Target;
  caller: Claimant;
}

async function activeTargets(context: Context, caller: Claimant): Promise<Target[]> {
  const { active: claims } = await claimsAtWork(context, caller);
  if (claims.length > 0) return claims.map(({ target }) => target);
  throw new HeldError(
    `Session ${caller.session} holds nothing in ${context.repo}. Check the session, or claim again.`,
  );
}

/** Shows that the holder is alive. Throws `HeldError` if a claim is no longer the caller's. */
export async function renew(context: Context, { target, caller }: RenewInput): Promise<Claim[]> {
  const targets = target === undefined ? await activeTargets(context, caller) : [target];
  return forEachTarget(context, targets, 'renewed', (each) =>
    heartbeat(context, { target: each, caller, event: 'renew' }),
  );
}
