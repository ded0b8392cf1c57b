import { renew } from '../claims/operations/renew.js';
import { nameOf } from '../protocol/target.js';
import type { Command } from './command.js';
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
