import { SECOND } from '../clock.js';
import { type Headers, json, refuse, type SimResponse } from '../messages.js';
import { primaryLimit, secondaryLimit } from '../rate-limits.js';
import type { Simulator } from '../simulator.js';
import type { LogEntry } from './request-log.js';

/** Which requests a fault strikes. All that is given must fit; a string fits as a substring. */
export interface Match {
  method?: string;
  path?: string | RegExp;
  graphql?: string | RegExp;
  token?: string;
  write?: boolean;
  where?: (request: LogEntry) => boolean;
  /** Starts at the nth request that fits, counted from 1 and from now. */
  nth?: number;
  /** Once by default. */
  times?: number | 'forever';
}

export interface Fault {
  readonly hits: number;
  remove(): void;
}

export interface Hold extends Fault {
  /** Settles when the first request is being held. */
  readonly arrived: Promise<LogEntry>;
  /** Lets held requests go on, even if their sender has died. */
  release(): void;
  /** Resets their connections. One held before its effect never has it. */
  drop(): void;
}

export type Outcome = SimResponse | 'reset';

/** Stands between a request and the core. Calling `proceed` makes the request take effect. */
type Effect = (request: LogEntry, proceed: () => SimResponse) => Outcome | Promise<Outcome>;

interface Rule extends Fault {
  match: Match;
  effect: Effect;
  seen: number;
  hits: number;
}

/** With `after`, the request takes effect before the fault strikes. */
interface Timing {
  after?: boolean;
}

export interface RateLimitFault {
  /** `graphql` is a spent GraphQL budget. So is `primary`, when it strikes a GraphQL request. */
  kind?: 'secondary' | 'primary' | 'graphql';
  status?: 403 | 429;
  /** Until the reset, or in `retry-after`. Null leaves that header out of a secondary limit. */
  seconds?: number | null;
}

function fits(pattern: string | RegExp | undefined, text: string | undefined): boolean {
  if (pattern === undefined) return true;
  return (
    text !== undefined && (typeof pattern === 'string' ? text.includes(pattern) : text.search(pattern) >= 0)
  );
}

function matches({ method, path, graphql, token, write, where }: Match, request: LogEntry): boolean {
  return (
    (method === undefined || method.toUpperCase() === request.method) &&
    (token === undefined || token === request.token) &&
    (write === undefined || write === request.write) &&
    fits(path, request.path) &&
    fits(graphql, request.graphql) &&
    (where?.(request) ?? true)
  );
}

export class Faults {
  readonly #rules = new Set<Rule>();
  readonly #holds = new Set<Hold>();

  constructor(private readonly sim: Simulator) {}

  fail(
    match: Match,
    {
      status = 502,
      after,
      body,
      headers,
    }: Timing & { status?: number; body?: object; headers?: Headers } = {},
  ): Fault {
    return this.add(match, (_, proceed) => {
      if (after) proceed();
      return json(status, body ?? { message: status >= 500 ? 'Server Error' : 'Refused' }, { ...headers });
    });
  }

  reset(match: Match, { after }: Timing = {}): Fault {
    return this.add(match, (_, proceed) => {
      if (after) proceed();
      return 'reset';
    });
  }

  rateLimit(match: Match, { kind = 'secondary', status = 403, seconds = 1 }: RateLimitFault = {}): Fault {
    return this.add(kind === 'graphql' ? { graphql: '', ...match } : match, ({ graphql }) => {
      if (kind === 'secondary') return refuse(secondaryLimit(seconds ?? undefined, status));
      const budget = {
        limit: 1000,
        used: 1000,
        remaining: 0,
        resetAt: this.sim.now() + (seconds ?? 0) * SECOND,
      };
      return primaryLimit(graphql === undefined ? 'core' : 'graphql', budget, 'this token', status);
    });
  }

  hold(match: Match, { after }: Timing = {}): Hold {
    let arrive!: (request: LogEntry) => void;
    let open!: (goesOn: boolean) => void;
    const arrived = new Promise<LogEntry>((resolve) => (arrive = resolve));
    const gate = new Promise<boolean>((resolve) => (open = resolve));
    const rule = this.add(match, async (request, proceed) => {
      const early = after ? proceed() : undefined;
      arrive(request);
      return (await gate) ? (early ?? proceed()) : 'reset';
    });
    const end = (goesOn: boolean) => {
      rule.remove();
      this.#holds.delete(hold);
      open(goesOn);
    };
    const hold: Hold = {
      arrived,
      get hits() {
        return rule.hits;
      },
      remove: () => end(true),
      release: () => end(true),
      drop: () => end(false),
    };
    this.#holds.add(hold);
    return hold;
  }

  /** A fault of the test's own making. */
  add(match: Match, effect: Effect): Fault {
    const rule: Rule = { match, effect, seen: 0, hits: 0, remove: () => void this.#rules.delete(rule) };
    this.#rules.add(rule);
    return rule;
  }

  /** Removes every fault, and drops what is being held. */
  clear(): void {
    for (const hold of this.#holds) hold.drop();
    this.#rules.clear();
  }

  /** Every rule counts the request, and the oldest that is due strikes. */
  strike(request: LogEntry): Effect | undefined {
    let due: Rule | undefined;
    for (const rule of this.#rules) {
      if (matches(rule.match, request) && ++rule.seen >= (rule.match.nth ?? 1)) due ??= rule;
    }
    if (due && ++due.hits === (due.match.times ?? 1)) due.remove();
    return due?.effect;
  }
}
