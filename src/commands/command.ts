import type { Context } from '../claims/context.js';
import type { Log } from '../claims/ports.js';
import type { ConnectOptions } from '../github/connect.js';
import type { WithScratchClone } from '../insight/doctor/delivery.js';
import type { Scope } from '../protocol/backlog/scope.js';
import { UsageError } from '../protocol/errors.js';
import { needsTarget, type Target } from '../protocol/target.js';
import { clip, splitList } from '../protocol/text.js';
import type { Claim } from '../protocol/view.js';
import type { GitWorkingCopy } from '../runner/git/working-copy.js';
import type { Environment } from '../runner/secrets.js';
import type { Identity } from './environment.js';
import type { OptionName, Options, Typed } from './options.js';

/** A command's arguments, parsed, and its way to GitHub. */
export interface Invocation {
  /** The target that was named. */
  target?: Target;
  /** The target of the claim that an earlier step or `run` made. */
  claimed(): Target | undefined;
  /** The repositories that `repo` lists, or none if it was left out. */
  namedRepos: string[];
  options: Options;
  sessionGiven: boolean;
  /** `run` holds the claim, so no later command needs its session. */
  supervised?: boolean;
  identity: Identity;
  env: Environment;
  log: Log;
  /** A new connection, with nothing cached. */
  connect: (options?: Partial<Pick<ConnectOptions, 'repo' | 'log' | 'runtime' | 'pacing'>>) => Context;
  /** Opens a clone of the repository, by default the one around the working directory. */
  workingCopy: (folder?: string, log?: Log) => Promise<GitWorkingCopy>;
  withScratchClone: WithScratchClone;
  token: () => string;
  /** It only pushes and opens pull requests. */
  deliveryToken?: string;
}

export interface Result {
  /** What goes to stdout. */
  lines: string[];
  json: object;
  /** Why the command did not do what was asked. It is absent if it did. */
  shortfall?: { kind: 'failed' | 'no-work' | 'held' | 'not-fresh'; message?: string };
  /** The exit code of the command that `run` ran. */
  exitCode?: number;
  /** Claims that the caller now holds. */
  claims?: Claim[];
  /** Targets that the caller is no longer at work on. */
  ended?: Target[];
  /** It is a limit or a rest that keeps the caller from work, so other work would be refused too. */
  limited?: boolean;
  /** The last chain of a `work` has ended in a pull request, a reply or a parking. */
  handedOver?: boolean;
  outputs?: Record<string, string>;
  /** Markdown for the job summary. */
  summary?: string;
}

/** The headings under which `--help` lists the commands, in its order. */
export const TASKS = {
  setUp: 'Set up:',
  work: 'Put agents to work:',
  hold: 'Hold a claim from your own script:',
  approve: 'Approve work before it starts:',
  see: 'See what is going on:',
  tend: 'Look after the backlog:',
};

/** All that the CLI, the Action and MCP need to know of a command. */
export interface Command {
  about: string;
  task: keyof typeof TASKS;
  target: 'required' | 'optional' | 'none';
  /** `repo` may be a list. */
  severalRepos?: boolean;
  options: OptionName[];
  /**
   * With no session given, it takes the one that the checkout remembers. It is `harmless` if it does no harm to a
   * claim that was not the one meant. No command that makes a claim has this, or two agents would share a session.
   */
  recalls?: 'harmless' | 'with-care';
  /** Under a supervisor, the command only leaves word, and needs no token, repository or network. */
  leaveWord?(typed: Typed, env: Environment): Result | undefined;
  perform(invocation: Invocation): Promise<Result>;
}

/** A command as it was asked for. */
export interface Call<C = Command> {
  name: string;
  command: C;
  typed: Typed;
}

/** Reads `owner/name`, or a repository's web or git address. */
export function parseRepo(text: string): string {
  const typed = text
    .trim()
    .replace(/\/+$/, '')
    .replace(/\.git$/, '');
  const [, repo] = /^(?:[a-z+]+:\/\/[^/]+\/|[^/:]+:\/?)?([\w.-]+\/[\w.-]+)$/i.exec(typed) ?? [];
  if (repo && !/(^|\/)\.\.?(\/|$)/.test(repo)) return repo;
  // A remote's address may carry a token, so only what follows the host is shown.
  throw new UsageError(
    `"${clip(typed.replace(/^.*@/s, ''), 80)}" does not name a repository. Pass --repo owner/name.`,
  );
}

/** What was typed for the repository to connect to. Of a list, that is the first. */
export function firstRepo({ severalRepos }: Command, { repo }: Typed): string | undefined {
  return (severalRepos ? splitList(repo ?? '')[0] : undefined) ?? repo;
}

export function requiredTarget(target: Target | undefined, command: string): Target {
  if (target !== undefined) return target;
  throw new UsageError(needsTarget(command));
}

export function scopeOf({ milestone, labels = [] }: Options): Scope {
  return { milestone, labels };
}
