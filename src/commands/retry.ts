import { retry } from '../claims/operations/retry.js';
import { nameOf } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import { type Command, requiredTarget } from './command.js';
import { targetJson } from './render/claim.js';

export const retryCommand: Command = {
  about: 'Hand back an issue that is parked, merged, unharvested or cooling down, and reset its counts.',
  task: 'tend',
  target: 'required',
  options: ['reason'],
  async perform(invocation) {
    const target = requiredTarget(invocation.target, 'retry');
    const { exclusions } = await retry(invocation.connect(), { target, note: invocation.options.reason });
    const name = nameOf(target);
    for (const { why } of exclusions) invocation.log.warn(`next still passes over ${name}: ${why}.`);
    return {
      lines: [`retried ${name}`],
      json: {
        ...targetJson(target),
        retried: true,
        reasons: exclusions.map(({ code, why }) => ({ code, why })),
      },
      summary: `- retried ${markdown(name)}`,
    };
  },
};
