import { renew, renewable } from '../claims/renew.js';
import { nameOf } from '../protocol/target.js';
import { claimJson } from './claim-view.js';
import { forEachTarget } from './each.js';
import { required, type Command } from './invocation.js';

export const renewCommand: Command = {
  about: "Show that the holder is alive. With no target, renew all the session's claims.",
  target: 'optional',
  options: [],
  async perform(invocation) {
    const caller = invocation.identity.holder('renew');
    const context = invocation.connect();
    const targets = invocation.target === undefined ? await renewable(context, caller) : [invocation.target];
    const renewed = await forEachTarget(targets, invocation.report, 'renewed', (target) =>
      renew(context, target, caller),
    );
    return {
      lines: targets.map((target) => `renewed ${nameOf(target)}`),
      json: { renewed: renewed.map(claimJson) },
    };
  },
};

export const verifyCommand: Command = {
  about:
    'Before a push: check that the claim is still yours, the issue is open, and no rival pull request is.',
  target: 'required',
  options: [],
  async perform(invocation) {
    const caller = invocation.identity.holder('verify');
    const target = required(invocation.target ?? invocation.claimed(), 'verify');
    const claim = await renew(invocation.connect(), target, caller, 'verify');
    invocation.report.info(`${nameOf(target)} is still yours.`);
    return { lines: [], json: { verified: true, ...claimJson(claim) } };
  },
};
