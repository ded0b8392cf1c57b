import { renew } from '../claims/operations/renew.js';
import { nameOf } from '../protocol/target.js';
import type { Invocation, Result } from './invocation.js';
import { claimJson } from './render/claim.js';

export async function performRenew(invocation: Invocation): Promise<Result> {
  const caller = invocation.identity.holder('renew');
  const renewed = await renew(invocation.connect(), { target: invocation.target, caller });
  return {
    lines: renewed.map(({ target }) => `renewed ${nameOf(target)}`),
    json: { renewed: renewed.map(claimJson) },
  };
}
