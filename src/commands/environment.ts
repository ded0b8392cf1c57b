import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../protocol/errors.js';
import type { Caller, Trigger } from '../protocol/holding/authority.js';
import type { Run, Workflow } from '../protocol/record/record.js';
import { supervisedProof } from '../runner/lease/terms.js';
import type { Environment } from '../runner/secrets.js';

const EXAMPLES = {
  GITHUB_API_URL: 'https://ghe.example.com/api/v3',
  GITHUB_GRAPHQL_URL: 'https://ghe.example.com/api/graphql',
  GITHUB_SERVER_URL: 'https://ghe.example.com',
};

/** The address in a variable, if it is set. One with a password in it would reach errors and public records, so it is refused unquoted. */
export function checkedAddress(env: Environment, name: keyof typeof EXAMPLES): string | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  if (text.includes('@')) {
    throw new UsageError(
      `${name} must not hold a user name or a password. Take them out, and give the token by itself.`,
    );
  }
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new UsageError(`${name} must be an address such as ${EXAMPLES[name]}.`);
}

/** The API's address, with no slash at its end. */
export function apiOf(env: Environment): string {
  return new URL(checkedAddress(env, 'GITHUB_API_URL') ?? 'https://api.github.com').href.replace(/\/+$/, '');
}

/** Where git finds the server. It follows from the API's address, so that a stray `GITHUB_SERVER_URL` gets no token. */
export function serverOf(env: Environment): string {
  const api = new URL(apiOf(env));
  // An Enterprise Server has its API under a path, and its own name may start with "api.".
  if (api.pathname === '/') api.hostname = api.hostname.replace(/^api\./, '');
  const named = new URL(checkedAddress(env, 'GITHUB_SERVER_URL') ?? api);
  return named.hostname === api.hostname && named.protocol === api.protocol ? named.origin : api.origin;
}

const MAX_SESSION = 200;

/** From `owner/name/.github/workflows/agent.yml@refs/heads/main`. A pull request's ref cannot be dispatched. */
function workflowOf(workflowRef = ''): Workflow | undefined {
  const [, repo, file, ref = ''] =
    /^([^/]+\/[^/]+)\/\.github\/workflows\/([^/]+?\.ya?ml)@(.*)$/i.exec(workflowRef) ?? [];
  return repo && file ? { repo, file, ref: /^refs\/(?:heads|tags)\/(.+)$/.exec(ref)?.[1] } : undefined;
}

function runIn(env: Environment): Run | undefined {
  const { GITHUB_REPOSITORY: repo } = env;
  const [id, attempt] = [Number(env.GITHUB_RUN_ID), Number(env.GITHUB_RUN_ATTEMPT)];
  if (!repo || !Number.isSafeInteger(id) || id < 1) return undefined;
  const url = `${checkedAddress(env, 'GITHUB_SERVER_URL') ?? 'https://github.com'}/${repo}/actions/runs/${id}`;
  return {
    repo,
    id,
    attempt: Number.isSafeInteger(attempt) && attempt > 0 ? attempt : 1,
    url,
    workflow: workflowOf(env.GITHUB_WORKFLOW_REF),
  };
}

const payloadShape = z.partial(
  z.object({
    action: z.string(),
    issue: z.object({ number: z.int(), updated_at: z.optional(z.string()) }),
    label: z.object({ name: z.string() }),
    sender: z.object({ login: z.string() }),
  }),
);

/** The event on an issue that started this run, if one did. Anyone can cause such an event in a public repository. */
function triggerIn(env: Environment): Trigger | undefined {
  const { GITHUB_EVENT_NAME: name = '', GITHUB_EVENT_PATH: path = '', GITHUB_ACTOR: actor = '' } = env;
  if (!['issues', 'issue_comment'].includes(name)) return undefined;
  const { action, issue, label, sender } = payloadShape.parse(
    existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {},
  );
  const login = sender?.login ?? actor;
  return {
    by: { login, bot: login.endsWith('[bot]') },
    issue: issue?.number,
    at: Date.parse(issue?.updated_at ?? '') || undefined,
    label: action === 'labeled' ? label?.name : undefined,
  };
}

export function freshSession(): string {
  return randomBytes(8).toString('hex');
}

/** Who is calling: the session that was given or defaulted, and the Actions run around it. */
export class Identity {
  readonly run: Run | undefined;
  private readonly given: string | undefined;
  /** The job's default session. RUNNER_TEMP is shared by one job's steps, and not by matrix legs. */
  private readonly file: string | undefined;

  constructor(
    private readonly env: Environment,
    flag: string | undefined,
  ) {
    this.run = runIn(env);
    this.given = [flag, env.CLAIM_SESSION].map((text) => text?.trim()).find(Boolean);
    if (this.given && (this.given.length > MAX_SESSION || /\p{Cc}/u.test(this.given))) {
      throw new UsageError(`A session must be one line of at most ${MAX_SESSION} characters.`);
    }
    const { run } = this;
    this.file =
      run && env.RUNNER_TEMP
        ? join(env.RUNNER_TEMP, 'issue-claims', `session-${run.id}-${run.attempt}`)
        : undefined;
  }

  /** The caller, with a session only if one was given or this job has one already. */
  existing(): Caller {
    const stored = this.file && existsSync(this.file) ? readFileSync(this.file, 'utf8') : undefined;
    const event = this.env.GITHUB_EVENT_NAME;
    return {
      session: this.given ?? stored,
      chosen: this.given !== undefined && this.given !== stored,
      run: this.run,
      dispatched: this.run && (!event || event === 'workflow_dispatch'),
    };
  }

  /** The caller, with a new session if it has none. `throwaway` says that only this process knows it. */
  claimant(): Caller & { session: string; throwaway: boolean } {
    const askedBefore = this.file !== undefined && existsSync(this.file);
    if (!askedBefore) this.store(freshSession(), { replace: false });
    const caller = this.existing();
    return {
      ...caller,
      askedBefore,
      trigger: triggerIn(this.env),
      session: caller.session ?? freshSession(),
      throwaway: caller.session === undefined,
    };
  }

  /** The caller of a command that is about a claim already made. */
  holder(command: string): Caller & { session: string } {
    const caller = this.claimant();
    if (!caller.throwaway) return caller;
    throw new UsageError(
      `${command} needs the claim's session. Pass --session or set CLAIM_SESSION; issue-claims status shows it. A checkout remembers only the claims that were made in it, until they end.`,
    );
  }

  /** Makes a resumed chain's session the default of this job's later steps. */
  adopt(session: string): void {
    const caller = this.existing();
    if (!caller.chosen && caller.session !== session) this.store(session, { replace: true });
  }

  /** It writes by link or rename, so that a process running beside this one never reads half a file. */
  private store(session: string, { replace }: { replace: boolean }): void {
    if (!this.file) return;
    const draft = `${this.file}.${freshSession()}`;
    mkdirSync(dirname(draft), { recursive: true });
    writeFileSync(draft, session);
    try {
      (replace ? renameSync : linkSync)(draft, this.file);
    } catch (error) {
      if (!existsSync(this.file)) throw error;
    } finally {
      rmSync(draft, { force: true });
    }
  }
}

/** A caller whose claims say that a supervisor holds them, and so renews them rarely. */
export class SupervisorIdentity extends Identity {
  override claimant() {
    return { ...super.claimant(), proofFor: supervisedProof };
  }
}
