import { HOUR, MINUTE, SECOND } from './clock.js';
import { type Headers, json, refuse, Refusal, type SimResponse } from './messages.js';
import type { Simulator } from './simulator.js';
import type { Credential } from './state/identities.js';

export type Resource = 'core' | 'graphql';

export interface Budget {
  limit: number;
  used: number;
  remaining: number;
  resetAt: number;
}

interface Usage {
  hourly: Record<Resource, { used: number; resetAt: number }>;
  /** The time at which each point was spent. */
  points: Record<Resource, number[]>;
  content: number[];
}

export function budgetHeaders(resource: Resource, { limit, used, remaining, resetAt }: Budget): Headers {
  return {
    'x-ratelimit-limit': String(limit),
    'x-ratelimit-remaining': String(remaining),
    'x-ratelimit-used': String(used),
    'x-ratelimit-reset': String(Math.ceil(resetAt / SECOND)),
    'x-ratelimit-resource': resource,
  };
}

export function secondaryLimit(retryAfter: number | undefined, status = 403): Refusal {
  const message = 'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.';
  return new Refusal(status, message, {
    headers: retryAfter === undefined ? {} : { 'retry-after': String(retryAfter) },
  });
}

/** GraphQL reports a spent budget under status 200. */
export function primaryLimit(resource: Resource, budget: Budget, quota: string, status = 403): SimResponse {
  const message = `API rate limit exceeded for ${quota}.`;
  const headers = budgetHeaders(resource, { ...budget, remaining: 0 });
  if (resource === 'graphql') return json(200, { errors: [{ type: 'RATE_LIMITED', message }] }, headers);
  return refuse(new Refusal(status, message, { headers }));
}

/** Counts what each quota spends. It refuses nothing while the limits are off. */
export class RateLimits {
  readonly #usage = new Map<string, Usage>();

  constructor(private readonly sim: Simulator) {}

  budget(credential: Credential, resource: Resource): Budget {
    const { enabled, runPerHour, personPerHour, installationPerHour } = this.sim.limits;
    const { kind } = credential;
    const limit =
      kind === 'run'
        ? runPerHour
        : kind === 'person'
          ? personPerHour
          : kind === 'anonymous'
            ? 60
            : installationPerHour;
    const { used, resetAt } = this.#hour(credential, resource);
    return { limit, used, resetAt, remaining: enabled ? Math.max(0, limit - used) : limit };
  }

  /** Returns the answer if the hourly budget is spent, and throws if a secondary limit is reached. */
  admit(credential: Credential, resource: Resource, isWrite: boolean, cost = 1): SimResponse | undefined {
    const { enabled, restPointsPerMinute, graphqlPointsPerMinute } = this.sim.limits;
    if (enabled) {
      const budget = this.budget(credential, resource);
      if (budget.remaining < cost) return primaryLimit(resource, budget, credential.quota);
      const spent = this.#of(credential).points[resource];
      const points = isWrite ? 5 : 1;
      this.#forget(spent, MINUTE);
      const allowed = resource === 'core' ? restPointsPerMinute : graphqlPointsPerMinute;
      const wait = this.#wait(spent, allowed - points + 1, MINUTE);
      if (wait) throw secondaryLimit(wait);
      for (let point = 0; point < points; point++) spent.push(this.sim.now());
    }
    this.#hour(credential, resource).used += cost;
    return undefined;
  }

  /** A 304 spends nothing of the hourly budget. */
  refund(credential: Credential): void {
    this.#hour(credential, 'core').used--;
  }

  /** Counts one write, or returns the seconds until it would be allowed. */
  admitWrite(credential: Credential, createsContent: boolean): number | undefined {
    const { enabled, everyWriteIsContent, contentPerMinute, contentPerHour } = this.sim.limits;
    if (!enabled || !(createsContent || everyWriteIsContent)) return undefined;
    const { content } = this.#of(credential);
    this.#forget(content, HOUR);
    const wait = Math.max(
      this.#wait(content, contentPerMinute, MINUTE),
      this.#wait(content, contentPerHour, HOUR),
    );
    if (wait) return wait;
    content.push(this.sim.now());
    return undefined;
  }

  /** Seconds until fewer than `count` of the times lie within the sliding window. */
  #wait(times: number[], count: number, window: number): number {
    const oldest = count < 1 ? this.sim.now() : times[times.length - count];
    return oldest === undefined ? 0 : Math.max(0, Math.ceil((oldest + window - this.sim.now()) / SECOND));
  }

  #forget(times: number[], window: number): void {
    const edge = this.sim.now() - window;
    while (times.length && times[0]! <= edge) times.shift();
  }

  #hour(credential: Credential, resource: Resource): { used: number; resetAt: number } {
    const hour = this.#of(credential).hourly[resource];
    const now = this.sim.now();
    if (now >= hour.resetAt) Object.assign(hour, { used: 0, resetAt: now + HOUR });
    return hour;
  }

  #of({ quota }: Credential): Usage {
    let usage = this.#usage.get(quota);
    if (!usage) {
      const hourly = { core: { used: 0, resetAt: 0 }, graphql: { used: 0, resetAt: 0 } };
      usage = { hourly, points: { core: [], graphql: [] }, content: [] };
      this.#usage.set(quota, usage);
    }
    return usage;
  }
}
