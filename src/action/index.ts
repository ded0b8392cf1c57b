import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { addPath, info, setFailed, warning } from '@actions/core';
import type { Log } from '../claims/ports.js';
import { type Call, firstRepo, parseRepo } from '../commands/command.js';
import { checkedAddress } from '../commands/environment.js';
import { answer, invocationOf, writeSummary } from '../commands/invocation.js';
import { checkedToken, type Send, sendWith } from '../github/wire.js';
import { actionIn, BUNDLES, cliIn, copyBundles } from '../programs.js';
import { messageOf } from '../protocol/errors.js';
import { nameOf } from '../protocol/target.js';
import { plain } from '../protocol/text.js';
import { installCli } from '../runner/agents/scratch.js';
import type { Environment } from '../runner/secrets.js';
import { readInputs } from './inputs.js';
import { publish } from './outputs.js';

/** A local copy of the Action lies in the job's checkout, where a branch or an agent could change it. It is then copied out. */
function safeBundles(temp: string, { GITHUB_WORKSPACE: checkout }: Environment): string {
  if (!checkout || !existsSync(checkout) || !BUNDLES.startsWith(realpathSync(checkout) + sep)) return BUNDLES;
  const copy = join(temp, 'issue-claims', 'dist');
  copyBundles(copy);
  return copy;
}

/** Puts `issue-claims` on PATH for later steps. It runs on the runner's own Node, so the job needs none. */
function putCliOnPath(temp: string, bundles: string): void {
  const cli = cliIn(bundles);
  const bin = join(temp, 'issue-claims', 'bin');
  installCli(bin, cli);
  if (process.platform === 'win32')
    writeFileSync(join(bin, 'issue-claims.cmd'), `@"${cli.join('" "')}" %*\r\n`);
  addPath(bin);
}

const log: Log = {
  info: (message) => info(plain(message)),
  warn: (message) => warning(plain(message)),
  progress: () => undefined,
};

function tokenIn(input: string | undefined): string {
  if (!input) {
    throw new Error(
      'The input token is empty. Leave it out to use GITHUB_TOKEN, or check the secret that it names.',
    );
  }
  return checkedToken(input);
}

function sendToGitHub(token: string): Send {
  // The toolkit parses this address as it loads, so it is loaded only once the address has been checked.
  checkedAddress(process.env, 'GITHUB_API_URL');
  const graphqlUrl = checkedAddress(process.env, 'GITHUB_GRAPHQL_URL');
  const loading = import('@actions/github').then(({ getOctokit }) =>
    sendWith(getOctokit(token, { userAgent: 'issue-claims' }), graphqlUrl),
  );
  return async (request) => (await loading)(request);
}

/** Performs a command on the repository, and reports its result to the runner. */
async function perform({ name, command, typed }: Call): Promise<void> {
  const { env } = process;
  const token = () => tokenIn(typed.token);
  const given = typed['delivery-token'];
  const deliveryToken = given ? checkedToken(given) : undefined;
  const repo = parseRepo([firstRepo(command, typed), env.GITHUB_REPOSITORY].find(Boolean) ?? '');
  const invocation = invocationOf(typed, { repo, env, log, send: sendToGitHub, token, deliveryToken });
  const result = await command.perform(invocation);
  await answer(invocation, result, () => publish(result));
  const claimed =
    name === 'next' ? result.claims?.map(({ target }) => `claimed ${nameOf(target)}`) : undefined;
  for (const line of claimed ?? result.lines) log.info(line);
  await writeSummary(invocation, name, result);
  // No work, or a target held by another, is an ordinary answer, and the step stays green.
  const { shortfall } = result;
  if (shortfall?.kind === 'failed') setFailed(plain(shortfall.message ?? ''));
  else if (shortfall?.message) log.info(shortfall.message);
}

async function main(): Promise<void> {
  const { RUNNER_TEMP } = process.env;
  const bundles = RUNNER_TEMP ? safeBundles(RUNNER_TEMP, process.env) : BUNDLES;
  const call = readInputs();
  // This switches branches, and loads parts of itself afterwards.
  const switches = call.name === 'work' || Boolean(call.typed.checkout);
  if (switches && bundles !== BUNDLES) {
    await import(pathToFileURL(actionIn(bundles)).href);
    return;
  }
  if (RUNNER_TEMP) putCliOnPath(RUNNER_TEMP, bundles);
  await perform(call);
}

await main().catch((error: unknown) => {
  setFailed(plain(messageOf(error)));
  try {
    publish({});
  } catch {
    // The step has failed already, perhaps because its outputs cannot be written.
  }
});
