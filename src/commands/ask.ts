import { appendFileSync } from 'node:fs';
import { MAX_QUESTION } from '../protocol/chain/agent-report.js';
import { KEYS_CANNOT_ASK } from '../protocol/chain/question.js';
import { messageOf, UsageError } from '../protocol/errors.js';
import { nameOf } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import { questionAt } from '../runner/agents/scratch.js';
import { ask } from '../runner/delivery/ask.js';
import { currentBranch } from '../runner/git/clone.js';
import type { Environment } from '../runner/secrets.js';
import type { Command, Result } from './command.js';
import { type Options, parseOptions, type Typed } from './options.js';

const STOP = 'Stop now. An agent goes on once a collaborator has replied.';

function questionOf({ question }: Options): string {
  if (question === undefined) throw new UsageError("ask needs the question, as in: --question 'Which API?'");
  return question;
}

/**
 * `ask` under a supervisor, which posts the question once the agent has stopped. It needs no token, repository
 * or network, since the agent may have none. It is undefined if there is no supervisor.
 */
function leaveQuestion(typed: Typed, env: Environment): Result | undefined {
  const { CLAIM_ASK_FILE: file, CLAIM_ISSUE: issue } = env;
  if (!file) return undefined;
  const question = questionOf(parseOptions(typed));
  if ([typed.key, env.CLAIM_KEY].some(Boolean)) throw new UsageError(KEYS_CANNOT_ASK);
  const named = /(\d+)\/?(?:[?#].*)?$/.exec(typed.issue?.trim() ?? '')?.[1];
  if (issue && named && Number(named) !== Number(issue))
    throw new UsageError(
      `This agent works on #${issue}, so it cannot ask on #${named}. Leave the number out.`,
    );

  const earlier = questionAt(file) ?? '';
  if (!`\n\n${earlier}\n\n`.includes(`\n\n${question}\n\n`)) {
    if (earlier.length + question.length > MAX_QUESTION)
      throw new UsageError(
        `One run's questions may have ${MAX_QUESTION} characters together. Shorten this one.`,
      );
    try {
      appendFileSync(file, `${question}\n\n`);
    } catch (cause) {
      throw new Error(`The question could not be saved (${messageOf(cause)}). Check CLAIM_ASK_FILE.`, {
        cause,
      });
    }
  }
  return { lines: [`The question will be posted when you have stopped. ${STOP}`], json: { asked: true } };
}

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
