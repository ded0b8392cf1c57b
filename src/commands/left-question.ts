import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { MAX_QUESTION } from '../protocol/chain/agent-report.js';
import { KEYS_CANNOT_ASK } from '../protocol/chain/question.js';
import { messageOf, UsageError } from '../protocol/errors.js';
import type { Environment } from './environment.js';
import type { Result } from './invocation.js';
import { parseOptions, type Options, type Typed } from './options.js';

export const STOP = 'Stop now. An agent goes on once a collaborator has replied.';

export function questionOf({ question }: Options): string {
  if (question === undefined) throw new UsageError("ask needs the question, as in: --question 'Which API?'");
  return question;
}

/**
 * `ask` under a supervisor, which posts the question once the agent has stopped. It needs no token, repository
 * or network, since the agent may have none. It is undefined if there is no supervisor.
 */
export function leaveQuestion(typed: Typed, env: Environment): Result | undefined {
  const { CLAIM_ASK_FILE: file, CLAIM_ISSUE: issue } = env;
  if (!file) return undefined;
  const question = questionOf(parseOptions(typed));
  if ([typed.key, env.CLAIM_KEY].some(Boolean)) throw new UsageError(KEYS_CANNOT_ASK);
  const named = /(\d+)\/?(?:[?#].*)?$/.exec(typed.issue?.trim() ?? '')?.[1];
  if (issue && named && Number(named) !== Number(issue))
    throw new UsageError(
      `This agent works on #${issue}, so it cannot ask on #${named}. Leave the number out.`,
    );

  const earlier = existsSync(file) ? readFileSync(file, 'utf8') : '';
  if (!`\n\n${earlier}`.includes(`\n\n${question}\n\n`)) {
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
