import { renew, verify } from '../claims/operations/renew.js';
import { nameOf } from '../protocol/target.js';
import { currentBranch } from '../runner/git/clone.js';
import { type Command, requiredTarget } from './command.js';
import { claimJson } from './render/claim.js';

export const renewCommand: Command = {
  about: "Show that the holder is alive. With no target, renew all the session's claims.",
  task: 'hold',
  target: 'optional',
  options: [],
  recalls: 'harmless',
  async perform(invocation) {
    const caller = invocation.identity.holder('renew');
    const renewed = await renew(invocation.connect(), { target: invocation.target, caller });
    return {
      lines: renewed.map(({ target }) => `renewed ${nameOf(target)}`),
      json: { renewed: renewed.map(claimJson) },
    };
  },
};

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
