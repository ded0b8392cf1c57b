import { nameOf } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import { ask } from '../runner/delivery/ask.js';
import { currentBranch } from '../runner/git/clone.js';
import type { Command } from './command.js';
import { leaveQuestion, questionOf, STOP } from './leaving-word.js';

export const askCommand: Command = {
  about:
    "Post a question on the issue, park it uncounted, and release it. A collaborator's reply hands it back.",
  task: 'hold',
  target: 'optional',
  options: ['question'],
  recalls: 'with-care',
  leaveWord: leaveQuestion,
  async perform(invocation) {
    const question = questionOf(invocation.options);
    const caller = invocation.identity.holder('ask');
    const { issue, changed, savedTo } = await ask(invocation.connect(), {
      target: invocation.target ?? invocation.claimed(),
      caller,
      question,
      checkoutOn: async (branch) =>
        (await currentBranch(invocation.env)) === branch ? invocation.workingCopy() : undefined,
    });
    if (savedTo !== undefined) invocation.log.info(`The work is on ${savedTo}.`);
    invocation.log.info(STOP);
    return {
      lines: [`asked on ${nameOf(issue)}`],
      json: { asked: true, issue, changed, branch: savedTo },
      ended: [issue],
      outputs: { issue: String(issue), released: JSON.stringify(changed ? [issue] : []) },
      summary: `- asked on ${markdown(nameOf(issue))}: ${markdown(question)}`,
    };
  },
};
