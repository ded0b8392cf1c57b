import { createContext } from '../claims/context.js';
import type { Log } from '../claims/ports.js';
import { connect } from '../github/connect.js';
import type { Send } from '../github/wire.js';
import { UsageError } from '../protocol/errors.js';
import { FLAG_SETTINGS, parseSettings, resolveSettings } from '../protocol/settings.js';
import { parseIssue, parseKey, type Target } from '../protocol/target.js';
import { splitList } from '../protocol/text.js';
import { openWorkspace, withScratchClone } from '../runner/git/workspace.js';
import type { Environment } from '../runner/secrets.js';
import { type Invocation, parseRepo } from './command.js';
import { serverOf } from './environment.js';
import { Identity } from './identity.js';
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
  /** It is called only once the arguments have proved right, so that their errors come before a missing token's. */
  send: () => Send;
  token: () => string;
}

export function invocationOf(typed: Typed, surroundings: Surroundings): Invocation {
  const { repo, env, log } = surroundings;
  const flags = parseSettings(Object.fromEntries(FLAG_SETTINGS.map((name) => [name, typed[name]?.trim()])));
  resolveSettings(flags);
  let send: Send | undefined;
  let found: string | undefined;
  const token = () => (found ??= surroundings.token());
  const remote = () => ({ repo, token: token(), server: serverOf(env), env, log });
  return {
    target: targetIn(typed, repo),
    claimed: () => targetIn({ issue: env.CLAIM_ISSUE, key: env.CLAIM_KEY }, repo),
    namedRepos: splitList(typed.repo ?? '').map(parseRepo),
    options: parseOptions(typed),
    sessionGiven: Boolean(typed.session?.trim()),
    identity: new Identity(env, typed.session),
    env,
    log,
    connect: (options) =>
      createContext(connect({ repo, send: (send ??= surroundings.send()), log, ...options }), flags),
    token,
    workspace: (folder = '.', options) => openWorkspace({ ...remote(), folder, ...options }),
    withScratchClone: async (use) => withScratchClone(remote(), use),
  };
}
