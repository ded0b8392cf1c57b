import { verify } from '../claims/operations/verify.js';
import { currentBranch } from '../git/current-branch.js';
import { nameOf } from '../protocol/target.js';
import { required, type Command } from './invocation.js';
import { claimJson } from './render/claim.js';

export const verifyCommand: Command = {
  about:
    'Before a push: check that the claim is still yours, the issue is open, and no rival pull request is.',
  target: 'required',
  options: [],
  async perform(invocation) {
    const caller = invocation.identity.holder('verify');
    const target = required(invocation.target ?? invocation.claimed(), 'verify');
    const claim = await verify(invocation.connect(), { target, caller, checkedOut: await currentBranch() });
    invocation.log.info(`${nameOf(target)} is still yours.`);
    return { lines: [], json: { verified: true, ...claimJson(claim) } };
  },
};
