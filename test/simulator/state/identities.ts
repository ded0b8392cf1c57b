import { verify } from 'node:crypto';
import { HOUR } from '../clock.js';
import { Refusal } from '../messages.js';
import type { Simulator } from '../simulator.js';
import type { Repo } from './repo.js';

export interface Account {
  id: number;
  /** As REST shows it: a bot's ends in `[bot]`. */
  login: string;
  type: 'User' | 'Bot';
}

/** Who made a change. There is no token when a test made it directly. */
export interface Actor {
  account: Account;
  token?: string;
}

/** A login, where one ending in `[bot]` is a bot's. */
export type By = string | Actor;

export type Scope = 'contents' | 'issues' | 'pull_requests' | 'actions' | 'checks' | 'statuses' | 'metadata';
export type Permissions = Partial<Record<Scope, 'none' | 'read' | 'write'>>;

export interface Credential extends Actor {
  kind: 'person' | 'run' | 'installation' | 'app' | 'anonymous';
  permissions: Permissions;
  /** Credentials with the same name share their rate limits. */
  quota: string;
  /** Undefined where the account's own roles decide. */
  repos?: ReadonlySet<Repo>;
  app?: App;
  expired?: () => boolean;
}

export const MAINTAINER = 'maintainer';
export const ACTIONS_BOT = 'github-actions[bot]';
/** The one bot whose REST login has no `[bot]`. */
export const COPILOT = 'Copilot';

/** Permissions that a test leaves out are granted, so that it names only what it takes away. */
export function grant(permissions: Permissions = {}): Permissions {
  const all = { contents: 'write', issues: 'write', pull_requests: 'write', actions: 'write' } as const;
  return { ...all, checks: 'read', statuses: 'read', ...permissions, metadata: 'read' };
}

export interface AppOptions {
  slug?: string;
  permissions?: Permissions;
  /** PEM. Without it a JWT's signature is not checked. */
  publicKey?: string;
  webhookSecret?: string;
  /** The webhook events subscribed to; all by default. */
  events?: readonly string[];
  /** For an App in a process of its own, whose token cache cannot see the clock jump. */
  tokensSurviveJumps?: boolean;
}

export interface Installation {
  id: number;
  app: App;
  owner: string;
  repos: Set<Repo>;
  suspended: boolean;
}

export class App {
  readonly id: number;
  readonly slug: string;
  readonly account: Account;
  readonly webhookSecret: string;
  readonly installations: Installation[] = [];
  permissions: Permissions;
  #generation = 0;

  constructor(
    private readonly sim: Simulator,
    readonly options: AppOptions,
  ) {
    this.id = sim.nextId();
    this.slug = options.slug ?? 'issue-claims';
    this.account = sim.identities.account(`${this.slug}[bot]`);
    this.webhookSecret = options.webhookSecret ?? 'simulated-webhook-secret';
    this.permissions = grant(options.permissions);
  }

  /** Repositories of one owner share an installation. */
  install(repo: Repo): Installation {
    let installation = this.installations.find(({ owner }) => owner === repo.owner);
    if (!installation) {
      installation = {
        id: this.sim.nextId(),
        app: this,
        owner: repo.owner,
        repos: new Set(),
        suspended: false,
      };
      this.installations.push(installation);
    }
    installation.repos.add(repo);
    repo.installations.add(installation);
    return installation;
  }

  /** An installation token, good for an hour. */
  token(installation: Installation, permissions = this.permissions, repos = installation.repos): string {
    const { clock } = this.sim;
    const now = () => clock.now() - (this.options.tokensSurviveJumps ? clock.jumped : 0);
    const expiry = now() + HOUR;
    const generation = this.#generation;
    return this.sim.identities.issue('ghs', {
      kind: 'installation',
      account: this.account,
      permissions,
      quota: `installation ID ${installation.id}`,
      repos,
      expired: () => now() >= expiry || generation !== this.#generation,
    });
  }

  expireTokens(): void {
    this.#generation++;
  }
}

const ANONYMOUS: Credential = {
  kind: 'anonymous',
  account: { id: 0, login: '', type: 'User' },
  permissions: {},
  quota: 'anonymous',
};

export class Identities {
  readonly accounts = new Map<string, Account>();
  readonly apps: App[] = [];
  readonly #credentials = new Map<string, Credential>();

  constructor(private readonly sim: Simulator) {}

  account(login: string): Account {
    let account = this.accounts.get(login.toLowerCase());
    if (!account) {
      account = {
        id: this.sim.nextId(),
        login,
        type: login.endsWith('[bot]') || login === COPILOT ? 'Bot' : 'User',
      };
      this.accounts.set(login.toLowerCase(), account);
    }
    return account;
  }

  actor(by: By = MAINTAINER): Actor {
    return typeof by === 'string' ? { account: this.account(by) } : by;
  }

  issue(prefix: string, credential: Credential): string {
    const token = `${prefix}_simulated${this.sim.nextId()}`;
    credential.token = token;
    this.#credentials.set(token, credential);
    return token;
  }

  revoke(token: string): void {
    this.#credentials.delete(token);
  }

  /** Undefined for a token that GitHub would refuse. */
  find(token: string | undefined): Credential | undefined {
    if (token === undefined) return ANONYMOUS;
    const credential = this.#credentials.get(token) ?? this.#fromJwt(token);
    return credential?.expired?.() ? undefined : credential;
  }

  authenticate(token: string | undefined): Credential {
    const credential = this.find(token);
    if (!credential) throw new Refusal(401, 'Bad credentials');
    return credential;
  }

  /** A JWT is dated by its maker's clock, which does not jump, so only its length of life is checked. */
  #fromJwt(token: string): Credential | undefined {
    const [header, payload, signature] = token.split('.');
    if (!payload || signature === undefined) return undefined;
    let claims: { iss?: unknown; iat?: unknown; exp?: unknown } | null;
    try {
      claims = JSON.parse(Buffer.from(payload, 'base64url').toString());
    } catch {
      return undefined;
    }
    const app = this.apps.find(({ id }) => id === Number(claims?.iss));
    if (!app || !(Number(claims?.exp) - Number(claims?.iat) <= 660)) return undefined;
    const { publicKey } = app.options;
    const signed = Buffer.from(`${header}.${payload}`);
    if (publicKey && !verify('sha256', signed, publicKey, Buffer.from(signature, 'base64url')))
      return undefined;
    return { kind: 'app', account: app.account, token, permissions: {}, quota: `app ID ${app.id}`, app };
  }
}
