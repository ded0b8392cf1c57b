import { claim } from '../claims/operations/claim.js';
import type { ActiveState } from '../protocol/record/transitions.js';
import { prepareCheckout } from './checkout.js';
import type { Invocation, Result } from './invocation.js';
import { limitJson } from './render/fleet.js';
import { noWork, taken } from './render/taken.js';

async function take(invocation: Invocation, state: ActiveState, verb: string): Promise<Result> {
  const { target, identity } = invocation;
  const checkOut = await prepareCheckout(invocation);
  const context = invocation.connect();
  const result = await claim(context, { target, caller: identity.claimant(), state });
  if (result.kind === 'claimed') await checkOut(context, result.claim);
  if (result.kind === 'claimed') return taken(invocation, verb, [result.claim]);
  if (result.kind === 'no-work') return noWork('No target was given, and no chain is waiting for this run.');
  const shortfall = { kind: 'held', message: result.why } as const;
  return { lines: [], json: { error: shortfall, limit: result.limit && limitJson(result.limit) }, shortfall };
}

export function performClaim(invocation: Invocation): Promise<Result> {
  return take(invocation, 'working', 'claimed');
}

export function performReserve(invocation: Invocation): Promise<Result> {
  return take(invocation, 'reserved', 'reserved');
}
