import { setTimeout as sleep } from 'node:timers/promises';
import { type ParsedRequest, parseRequest, refuse, type SimRequest } from '../messages.js';
import { secondaryLimit } from '../rate-limits.js';
import type { Simulator } from '../simulator.js';
import type { Outcome } from './faults.js';
import type { LogEntry } from './request-log.js';

const MUTATION = /(^|\})\s*(#.*\n\s*)*mutation\b/;

function entryFor({ method, path, search, graphql, body, token }: ParsedRequest): LogEntry {
  const write =
    graphql === undefined ? method !== 'GET' && !path.endsWith('/access_tokens') : MUTATION.test(graphql);
  const readable = path.replace(/%[0-7][0-9a-f]/gi, decodeURIComponent);
  return {
    method,
    path: readable,
    search,
    graphql,
    body,
    token,
    write,
    status: undefined,
    start: performance.now(),
    end: undefined,
  };
}

/** All that lies between a client and the core: latency, faults, the log and the limit on concurrency. */
export class Network {
  readonly #inFlight = new Map<string, number>();

  constructor(private readonly sim: Simulator) {}

  async exchange(raw: SimRequest): Promise<Outcome> {
    const { sim } = this;
    const request = parseRequest(raw, sim.urls.server);
    const entry = entryFor(request);
    if (sim.log.enabled) sim.log.entries.push(entry);
    const effect = sim.faults.strike(entry);
    const quota = sim.limits.enabled ? sim.identities.find(request.token)?.quota : undefined;
    const crowded = this.#count(quota, 1) > sim.limits.concurrent;
    const proceed = () => (crowded ? refuse(secondaryLimit(60)) : sim.answer(request));
    try {
      if (sim.latency) await sleep(sim.latency / 2);
      const outcome = effect ? await effect(entry, proceed) : proceed();
      if (outcome !== 'reset') outcome.headers.date ??= new Date(sim.now()).toUTCString();
      if (sim.latency) await sleep(sim.latency / 2);
      entry.status = outcome === 'reset' ? 0 : outcome.status;
      return outcome;
    } catch (error) {
      // The client would take this for an outage and carry on, so it is kept where a test finds it.
      sim.gaps.push(error instanceof Error ? (error.stack ?? error.message) : String(error));
      throw error;
    } finally {
      entry.end = performance.now();
      this.#count(quota, -1);
    }
  }

  #count(quota: string | undefined, change: number): number {
    if (quota === undefined) return 0;
    const count = (this.#inFlight.get(quota) ?? 0) + change;
    this.#inFlight.set(quota, count);
    return count;
  }
}
