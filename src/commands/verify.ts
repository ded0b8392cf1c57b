import { verify } from '../claims/operations/renew.js';
import { nameOf } from '../protocol/target.js';
import { currentBranch } from '../runner/git/command.js';
import { type Command, requiredTarget } from './command.js';
import { claimJson } from './render/claim.js';

export const verifyCommand: Command = {
  about:
    'Before a push: check that the claim is still yours, the issue is open, and no rival pull request is.',
  task: 'hold',
  target: 'required',
  options: [],
  recalls: 'harmless',
  async perform(invocation) {
    const caller = invocation.identity.holder('verify');
    const target = requiredTarget(invocation.target ?? invocation.claimed(), 'verify');
    const claim = await verify(invocation.connect(), {
      target,
      caller,
      checkedOut: await currentBranch(invocation.env),
    });
    invocation.log.info(`${nameOf(target)} is still yours.`);
    return { lines: [], json: { verified: true, ...claimJson(claim) } };
  },
};
