/** `ask` and `finish` under a supervisor, which acts on them once the agent has stopped. They need no token, repository or network. */
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { FILE_CLOCK_SLACK, utf8 } from '../files.js';
import { MAX_QUESTION } from '../protocol/chain/agent-report.js';
import { type Account, MAX_SUMMARY } from '../protocol/chain/proposal.js';
import { KEYS_CANNOT_ASK } from '../protocol/chain/question.js';
import { messageOf, UsageError } from '../protocol/errors.js';
import { type FinishWord, leaveWord, questionAt } from '../runner/agents/scratch.js';
import type { Environment } from '../runner/secrets.js';
import type { Result } from './command.js';
import { type Options, parseOptions, type Typed } from './options.js';

export const STOP = 'Stop now. An agent goes on once a collaborator has replied.';

export function questionOf({ question }: Options): string {
  if (question === undefined) throw new UsageError("ask needs the question, as in: --question 'Which API?'");
  return question;
}

function summaryIn(path: string, writtenAfter: number): string {
  try {
    const file = statSync(path);
    if (!file.isFile() || file.size > 4 * MAX_SUMMARY) throw new Error('it is too long, or is no plain file');
    if (file.mtimeMs < writtenAfter - FILE_CLOCK_SLACK) throw new Error('it was not written in this run');
    return utf8(readFileSync(path));
  } catch (error) {
    throw new UsageError(
      `The summary-file ${path} cannot be used (${messageOf(error)}). Write the summary to it, as at most ${MAX_SUMMARY} characters of UTF-8.`,
    );
  }
}

/** What the options of `finish` say of the work. */
export function accountOf({ title, summary, 'summary-file': file }: Options, env: Environment): Account {
  if (file === undefined) return { title, summary };
  if (summary !== undefined) throw new UsageError('Give a summary or a summary-file, not both.');
  return { title, ...parseOptions({ summary: summaryIn(file, Number(env.CLAIM_AGENT_SINCE ?? 0)) }) };
}

function requireOwnIssue(typed: Typed, { CLAIM_ISSUE: issue }: Environment, verb: string): void {
  const named = /(\d+)\/?(?:[?#].*)?$/.exec(typed.issue?.trim() ?? '')?.[1];
  if (issue && named && Number(named) !== Number(issue))
    throw new UsageError(
      `This agent works on #${issue}, so it cannot ${verb} #${named}. Leave the number out.`,
    );
}

/** It is undefined if there is no supervisor. */
export function leaveQuestion(typed: Typed, env: Environment): Result | undefined {
  const { CLAIM_ASK_FILE: file } = env;
  if (!file) return undefined;
  const question = questionOf(parseOptions(typed));
  if ([typed.key, env.CLAIM_KEY].some(Boolean)) throw new UsageError(KEYS_CANNOT_ASK);
  requireOwnIssue(typed, env, 'ask on');

  const earlier = questionAt(file) ?? '';
  if (!`\n\n${earlier}\n\n`.includes(`\n\n${question}\n\n`)) {
    if (earlier.length + question.length > MAX_QUESTION)
      throw new UsageError(
        `One run's questions may have ${MAX_QUESTION} characters together. Shorten this one.`,
      );
    leaveWord(file, `${question}\n\n`);
  }
  return { lines: [`The question will be posted when you have stopped. ${STOP}`], json: { asked: true } };
}

/** It is undefined unless the supervisor is `work`. */
export function leaveFinish(typed: Typed, env: Environment): Result | undefined {
  const { CLAIM_FINISH_FILE: path } = env;
  if (!path) return undefined;
  const options = parseOptions(typed);
  requireOwnIssue(typed, env, 'finish');
  const { outcome = 'success', decision, 'summary-file': file } = options;
  const isDone = outcome === 'success' && decision === undefined;
  const word: FinishWord = { isDone, ...accountOf(options, env), file: file && resolve(file) };
  leaveWord(path, `${JSON.stringify(word)}\n`);
  return { lines: ['That is noted. Stop now: your work is saved for you.'], json: { noted: true } };
}
