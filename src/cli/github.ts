import { execFileSync } from 'node:child_process';
import { Octokit } from '@octokit/core';
import { parseRepo } from '../commands/command.js';
import { apiOf, checkedAddress, serverOf } from '../commands/environment.js';
import { checkedToken, type Send, sendWith } from '../github/wire.js';
import { UsageError } from '../protocol/errors.js';
import type { Environment } from '../runner/secrets.js';

export function outputOf(command: string, ...args: string[]): string | undefined {
  try {
    return execFileSync(command, args, {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: 10_000,
    }).trim();
  } catch {
    return undefined;
  }
}

function firstSet(...values: (string | undefined)[]): string | undefined {
  return values.map((value) => value?.trim()).find(Boolean);
}

/** The host that `gh` and git know the server by. */
function hostOf(env: Environment): string {
  return new URL(serverOf(env)).host;
}

export function findRepo(flag: string | undefined, env: Environment): string {
  const named = firstSet(flag, env.GITHUB_REPOSITORY);
  if (named) return parseRepo(named);
  const remotes = outputOf('git', 'remote')?.split('\n').filter(Boolean) ?? [];
  const remote = remotes.includes('origin') ? 'origin' : remotes.length === 1 ? remotes[0] : undefined;
  const url = remote && outputOf('git', 'remote', 'get-url', '--', remote);
  // The same name on github.com would be another repository, and the token another server's. An SSH host may be an alias.
  const host =
    url && /^https?:/i.test(url) && URL.canParse(url) ? new URL(url).host.replace(/^www\./, '') : undefined;
  if (host && host !== hostOf(env) && !firstSet(env.GITHUB_API_URL)) {
    throw new UsageError(
      `The git remote is on ${host}, not github.com. Set GITHUB_API_URL to that server's API, or pass --repo for a repository on github.com.`,
    );
  }
  if (url) return parseRepo(url);
  throw new UsageError(
    'No repository is named. Pass --repo owner/name, set GITHUB_REPOSITORY, or run in a clone with an origin.',
  );
}

export function findToken(env: Environment): string {
  // `gh` is asked for this server's token, so that no other server's is sent here.
  const token =
    firstSet(env.GITHUB_TOKEN, env.GH_TOKEN) ??
    firstSet(outputOf('gh', 'auth', 'token', '--hostname', hostOf(env)));
  if (!token) throw new Error('No token was found. Set GITHUB_TOKEN or GH_TOKEN, or run: gh auth login');
  return checkedToken(token);
}

export function sendToGitHub(env: Environment, token: string): Send {
  const options = {
    auth: token,
    baseUrl: apiOf(env),
    userAgent: 'issue-claims',
  };
  return sendWith(new Octokit(options), checkedAddress(env, 'GITHUB_GRAPHQL_URL'));
}
