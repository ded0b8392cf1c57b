import { info, setFailed, warning } from '@actions/core';
import type { Report } from '../claims/ports.js';
import { invocationOf, parseRepo } from '../commands/invocation.js';
import { writeSummary } from '../commands/summary.js';
import type { Send } from '../github/client.js';
import { checkedToken, sendWhenLoaded } from '../github/octokit.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import { nameOf } from '../protocol/target.js';
import { plain } from '../protocol/text.js';
import { readInputs } from './inputs.js';
import { publish } from './outputs.js';
import { putCliOnPath } from './path.js';

/** For these, a target held by another is a lost race, and the step stays green. */
const RACES = ['claim', 'reserve'];

const report: Report = {
  info: (message) => info(plain(message)),
  warn: (message) => warning(plain(message)),
  progress: () => undefined,
};

function sendToGitHub(input: string | undefined): Send {
  if (!input) {
    throw new Error(
      'The input token is empty. Leave it out to use GITHUB_TOKEN, or check the secret that it names.',
    );
  }
  const token = checkedToken(input);
  const loading = import(/* webpackMode: 'eager' */ '@actions/github').then(({ getOctokit }) =>
    getOctokit(token, { userAgent: 'issue-claims' }),
  );
  return sendWhenLoaded(loading, process.env.GITHUB_GRAPHQL_URL);
}

async function main(): Promise<void> {
  const { env } = process;
  if (env.RUNNER_TEMP) putCliOnPath(env.RUNNER_TEMP);
  const { name, command, typed } = readInputs();
  const send = () => sendToGitHub(typed.token);
  const repo = parseRepo([typed.repo, env.GITHUB_REPOSITORY].find(Boolean) ?? '');
  const invocation = invocationOf(typed, { repo, env, report, send });
  try {
    const result = await command.perform(invocation);
    publish(result);
    const claimed =
      name === 'next' ? result.claims?.map(({ target }) => `claimed ${nameOf(target)}`) : undefined;
    for (const line of claimed ?? result.lines) report.info(line);
    await writeSummary(invocation, name, result);
    const { shortfall } = result;
    if (shortfall?.kind === 'failed') setFailed(plain(shortfall.message ?? ''));
    else if (shortfall?.message) report.info(shortfall.message);
  } catch (error) {
    if (!(error instanceof HeldError && RACES.includes(name))) throw error;
    publish({});
    report.info(error.message);
  }
}

await main().catch((error: unknown) => {
  publish({});
  setFailed(plain(messageOf(error)));
});
