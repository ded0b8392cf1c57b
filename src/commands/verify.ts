import { verify } from '../claims/operations/verify.js';
import { nameOf } from '../protocol/target.js';
import { currentBranch } from '../runner/git/look.js';
import { required, type Invocation, type Result } from './invocation.js';
import { claimJson } from './render/claim.js';

export async function performVerify(invocation: Invocation): Promise<Result> {
  const caller = invocation.identity.holder('verify');
  const target = required(invocation.target ?? invocation.claimed(), 'verify');
  const claim = await verify(invocation.connect(), { target, caller, checkedOut: await currentBranch() });
  invocation.log.info(`${nameOf(target)} is still yours.`);
  return { lines: [], json: { verified: true, ...claimJson(claim) } };
}
