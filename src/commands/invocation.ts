import { appendFile } from 'node:fs/promises';
import { createContext } from '../claims/context.js';
import { withdraw } from '../claims/operations/release.js';
import type { Log } from '../claims/ports.js';
import { connect } from '../github/connect.js';
import type { Send } from '../github/wire.js';
import { messageOf, UsageError } from '../protocol/errors.js';
import { FLAG_SETTINGS, parseSettings, resolveSettings } from '../protocol/settings.js';
import { nameOf, parseIssue, parseKey, type Target } from '../protocol/target.js';
import { keepSecret, splitList } from '../protocol/text.js';
import { GitWorkingCopy, withScratchClone } from '../runner/git/working-copy.js';
import { type Environment, formsOf, secretsIn } from '../runner/secrets.js';
import { type Invocation, parseRepo, type Result } from './command.js';
import { Identity, serverOf } from './environment.js';
import { parseOptions, type Typed } from './options.js';

function targetIn({ issue, key }: Typed, repo: string): Target | undefined {
  if (issue?.trim() && key?.trim()) throw new UsageError('Give an issue or a key, not both.');
  if (issue?.trim()) return parseIssue(issue, repo);
  return key?.trim() ? parseKey(key) : undefined;
}

export interface Surroundings {
  repo: string;
  env: Environment;
  log: Log;
  send: (token: string) => Send;
  /** It is called only once the arguments have proved right, so that their errors come before a missing token's. */
  token: () => string;
  deliveryToken?: string;
}

export function invocationOf(typed: Typed, surroundings: Surroundings): Invocation {
  const { repo, env, log, deliveryToken } = surroundings;
  keepSecret([...secretsIn(env), ...formsOf(deliveryToken ?? '')]);
  const flags = parseSettings(Object.fromEntries(FLAG_SETTINGS.map((name) => [name, typed[name]?.trim()])));
  resolveSettings(flags);
  let send: Send | undefined;
  let found: string | undefined;
  const identity = new Identity(env, typed.session);
  const token = () => {
    found ??= surroundings.token();
    keepSecret(formsOf(found));
    return found;
  };
  const remote = () => ({
    repo,
    token: token(),
    deliveryToken,
    server: serverOf(env),
    env,
    log,
    personal: !identity.run,
  });
  const sendDelivery = deliveryToken === undefined ? undefined : surroundings.send(deliveryToken);
  return {
    target: targetIn(typed, repo),
    claimed: () => targetIn({ issue: env.CLAIM_ISSUE, key: env.CLAIM_KEY }, repo),
    namedRepos: splitList(typed.repo ?? '').map(parseRepo),
    options: parseOptions(typed),
    sessionGiven: Boolean(typed.session?.trim()),
    identity,
    env,
    log,
    connect: (options) =>
      createContext(
        connect({ repo, send: (send ??= surroundings.send(token())), sendDelivery, log, ...options }),
        flags,
      ),
    token,
    deliveryToken,
    workingCopy: (folder = '.', to = log) => GitWorkingCopy.open({ ...remote(), folder, log: to }),
    withScratchClone: async (use) => withScratchClone(remote(), use),
  };
}

/**
 * Hands a result to the caller through `write`, and remembers its session for the job's later steps.
 * If that fails, nobody knows of the claims that the command has won, so they are given back.
 */
export async function answer(invocation: Invocation, result: Result, write: () => unknown): Promise<void> {
  const { claims = [] } = result;
  try {
    if (claims[0]) invocation.identity.adopt(claims[0].record.session);
    await write();
  } catch (cause) {
    const outcome = await withdraw(invocation.connect(), { claims }).then(
      (targets) =>
        targets.length > 0
          ? `The claim on ${targets.map(nameOf).join(', ')} was given back.`
          : 'The command itself has run.',
      (error: unknown) =>
        `The claim could not be given back either; issue-claims status shows it. ${messageOf(error)}`,
    );
    throw new Error(
      `The result could not be written (${messageOf(cause)}). ${outcome} Check where the output goes.`,
      { cause },
    );
  }
}

/** Adds to the job summary, if there is one. The command has happened by now, so a failure here only warns. */
export async function writeSummary(
  { env, log }: Invocation,
  name: string,
  { summary }: Result,
): Promise<void> {
  if (!env.GITHUB_STEP_SUMMARY || !summary) return;
  await appendFile(env.GITHUB_STEP_SUMMARY, `### issue-claims ${name}\n\n${summary}\n\n`).catch(
    (error: unknown) => {
      log.warn(`The job summary was not written: ${messageOf(error)}`);
    },
  );
}
