import { Clock, type Duration, SECOND } from './clock.js';
import { answerGraphql } from './graphql/execute.js';
import {
  Gap,
  json,
  type ParsedRequest,
  parseRequest,
  Refusal,
  refuse,
  type SimRequest,
  type SimResponse,
} from './messages.js';
import { budgetHeaders, RateLimits } from './rate-limits.js';
import { answerLogStore } from './rest/checks.js';
import { answerRest } from './rest/router.js';
import {
  DOT_COM,
  ENTERPRISE_SERVER,
  HARSH_LAG,
  type Lag,
  type Limits,
  LIMITS_OFF,
  NO_LAG,
  type SimulatorOptions,
  type Variant,
} from './settings.js';
import type { Comment } from './state/comment.js';
import type { Commit } from './state/git-objects.js';
import {
  App,
  type AppOptions,
  type Credential,
  grant,
  Identities,
  MAINTAINER,
  type Permissions,
} from './state/identities.js';
import type { Issue } from './state/issue.js';
import { type Label, Repo, type RepoOptions } from './state/repo.js';
import { PRESENT, type Stamp } from './state/versioned.js';
import { Faults } from './wire/faults.js';
import { fetchFrom } from './wire/fetch.js';
import { Network } from './wire/network.js';
import { Outbox } from './wire/outbox.js';
import { RequestLog } from './wire/request-log.js';
import { listen, type Listener } from './wire/server.js';

interface Change {
  repo: Repo;
  login: string;
  /** Undefined when the test made the change directly. */
  token: string | undefined;
}

export interface RefChange extends Change {
  ref: string;
  before: string | undefined;
  after: string | undefined;
  commit: Commit | undefined;
}

export interface LabelChange extends Change {
  issue: Issue;
  label: string;
  added: boolean;
}

/** What a GraphQL node ID stands for. */
export type GlobalNode = { repo: Repo } & (
  | { type: 'Repository' }
  | { type: 'Issue'; issue: Issue }
  | { type: 'IssueComment'; comment: Comment }
  | { type: 'Label'; label: Label }
);

const DEFAULT_START = Date.UTC(2026, 11, 1, 9);
/** Run and comment IDs on GitHub are past 32 bits, which breaks a client that takes them for an Int. */
const FIRST_ID = 20_000_000_000;

const urlsOf = (server: string) => ({ server, api: server, graphql: `${server}/graphql` });

export class Simulator {
  readonly clock: Clock;
  /** These four may be changed at any time. */
  readonly lag: Lag;
  readonly variant: Variant;
  readonly limits: Limits;
  latency: number;

  readonly identities = new Identities(this);
  readonly rateLimits = new RateLimits(this);
  readonly faults = new Faults(this);
  readonly log = new RequestLog();
  readonly network = new Network(this);
  readonly webhooks = new Outbox(this);
  readonly fetch = fetchFrom(this.network);

  readonly repos = new Map<string, Repo>();
  readonly nodes = new Map<string, GlobalNode>();
  readonly refObservers = new Set<(change: RefChange) => void>();
  readonly labelObservers = new Set<(change: LabelChange) => void>();
  /** Requests that the simulator could not answer, and crashes on the wire. A test should find none. */
  readonly gaps: string[] = [];
  urls = urlsOf('http://127.0.0.1');

  #lastId = FIRST_ID;
  #writes = 0;
  #caughtUpTo = 0;
  #chance: number;
  #listener: Listener | undefined;

  constructor({
    seed = 1,
    start = DEFAULT_START,
    lag,
    variant,
    limits = false,
    latency = 0,
  }: SimulatorOptions = {}) {
    this.clock = new Clock(start);
    this.lag = { ...NO_LAG, ...(lag === 'harsh' ? HARSH_LAG : lag) };
    this.variant = { ...DOT_COM, ...(variant === 'enterprise' ? ENTERPRISE_SERVER : variant) };
    this.limits = { ...LIMITS_OFF, enabled: limits !== false, ...(typeof limits === 'object' && limits) };
    this.latency = latency;
    this.#chance = seed;
  }

  now(): number {
    return this.clock.now();
  }

  advance(duration: Duration): void {
    this.clock.advance(duration);
  }

  /** Lets lagging reads see everything written so far, such as a test's set-up. */
  catchUp(): void {
    this.#caughtUpTo = this.#writes;
  }

  createRepo(fullName = 'acme/backlog', options: RepoOptions = {}): Repo {
    if (this.findRepo(fullName)) throw new Error(`${fullName} already exists.`);
    const repo = new Repo(this, fullName, options);
    this.repos.set(fullName.toLowerCase(), repo);
    return repo;
  }

  findRepo(fullName: string): Repo | undefined {
    return this.repos.get(fullName.toLowerCase());
  }

  createApp(options: AppOptions = {}): App {
    const app = new App(this, options);
    this.identities.apps.push(app);
    return app;
  }

  /** It can do what both its permissions and the person's role allow. */
  personToken(login = MAINTAINER, permissions?: Permissions): string {
    const account = this.identities.account(login);
    const quota = `user ID ${account.id}`;
    return this.identities.issue('ghp', { kind: 'person', account, permissions: grant(permissions), quota });
  }

  onRefChange(observer: (change: RefChange) => void): () => void {
    this.refObservers.add(observer);
    return () => this.refObservers.delete(observer);
  }

  onLabelChange(observer: (change: LabelChange) => void): () => void {
    this.labelObservers.add(observer);
    return () => this.labelObservers.delete(observer);
  }

  /** The core: no faults, latency or log. What an observer throws comes out of here. */
  handle(request: SimRequest): SimResponse {
    return this.answer(parseRequest(request, this.urls.server));
  }

  answer(request: ParsedRequest): SimResponse {
    const stored = answerLogStore(this, request);
    if (stored) return stored;
    let credential: Credential | undefined;
    let response: SimResponse;
    try {
      credential = this.identities.authenticate(request.token);
      if (!request.body) throw new Refusal(400, 'Problems parsing JSON');
      response =
        request.graphql === undefined
          ? answerRest(this, request, credential)
          : answerGraphql(this, request, credential);
    } catch (error) {
      if (error instanceof Gap) {
        this.gaps.push(error.message);
        response = json(501, { message: error.message });
      } else if (error instanceof Refusal) response = refuse(error);
      else throw error;
    }
    if (credential && !response.headers['x-ratelimit-limit']) {
      const resource = request.graphql === undefined ? 'core' : 'graphql';
      Object.assign(response.headers, budgetHeaders(resource, this.rateLimits.budget(credential, resource)));
    }
    const { enterpriseVersion } = this.variant;
    if (enterpriseVersion) response.headers['x-github-enterprise-version'] = enterpriseVersion;
    response.headers.date = new Date(this.now()).toUTCString();
    return response;
  }

  /** Serves on loopback and returns the origin. Real time then counts too, unless the clock stays manual. */
  async listen({ port = 0, manualClock = false } = {}): Promise<string> {
    if (this.#listener) throw new Error('The simulator is already listening.');
    this.#listener = await listen(this, port);
    this.urls = urlsOf(this.#listener.origin);
    if (!manualClock) this.clock.flow();
    return this.#listener.origin;
  }

  async close(): Promise<void> {
    this.webhooks.auto = false;
    this.faults.clear();
    await this.#listener?.close();
    this.#listener = undefined;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  stamp(): Stamp {
    return { at: this.now(), sequence: ++this.#writes };
  }

  horizon(kind: Exclude<keyof Lag, 'jitter'>): Stamp {
    if (!this.lag[kind]) return PRESENT;
    const behind = this.lag[kind] * SECOND * (this.lag.jitter ? this.random() : 1);
    return { at: this.now() - behind, sequence: this.#caughtUpTo };
  }

  /** Seeded and in [0, 1): a Weyl sequence through MurmurHash3's finalizer. */
  random(): number {
    let bits = (this.#chance = (this.#chance + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
}
