import { nameOf } from '../protocol/target.js';
import { code, markdown } from '../protocol/text.js';
import { push } from '../runner/delivery/push.js';
import type { Command } from './command.js';
import { targetJson } from './render/claim.js';

export const pushCommand: Command = {
  about:
    "Push `HEAD` to the claim's branch, in one transaction with the claim, so that a former holder cannot.",
  task: 'hold',
  target: 'optional',
  options: [],
  recalls: 'with-care',
  async perform(invocation) {
    const caller = invocation.identity.holder('push');
    const copy = await invocation.workingCopy();
    const named = invocation.target ?? invocation.claimed();
    const { target, branch, before, after } = await push(invocation.connect(), {
      target: named,
      caller,
      copy,
    });
    const pushed = before !== after;
    const name = nameOf(target);
    return {
      lines: [pushed ? `pushed ${name} to ${branch}` : `nothing to push for ${name}`],
      json: { ...targetJson(target), branch, head: after ?? null, pushed },
      outputs: { branch },
      summary: pushed ? `- pushed ${markdown(name)} to ${code(branch)}` : undefined,
    };
  },
};
