import { nameOf } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import { ask } from '../runner/delivery/ask.js';
import { currentBranch } from '../runner/git/look.js';
import type { Invocation, Result } from './invocation.js';
import { questionOf, STOP } from './left-question.js';

export async function performAsk(invocation: Invocation): Promise<Result> {
  const question = questionOf(invocation.options);
  const caller = invocation.identity.holder('ask');
  const { issue, changed, savedTo } = await ask(invocation.connect(), {
    target: invocation.target ?? invocation.claimed(),
    caller,
    question,
    checkoutOn: async (branch) => ((await currentBranch()) === branch ? invocation.workspace() : undefined),
  });
  if (savedTo !== undefined) invocation.log.info(`The work is on ${savedTo}.`);
  invocation.log.info(STOP);
  return {
    lines: [`asked on ${nameOf(issue)}`],
    json: { asked: true, issue, changed, branch: savedTo },
    outputs: { issue: String(issue), released: JSON.stringify(changed ? [issue] : []) },
    summary: `- asked on ${markdown(nameOf(issue))}: ${markdown(question)}`,
  };
}
