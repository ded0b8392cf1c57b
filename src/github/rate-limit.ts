import { MINUTE, SECOND } from '../protocol/time.js';
import { isRateLimited, wordsOf } from './failures.js';
import { type Envelope, GRAPHQL, type Request, type Response } from './wire.js';

/** A rate limit that was not waited out. */
export class RateLimitError extends Error {
  constructor(
    message: string,
    /** How much longer it lasts. */
    readonly wait: number,
  ) {
    super(message);
  }
}

function isLimited(response: Response, envelope: Envelope | undefined): boolean {
  if (envelope) {
    // If part of a mutation went through, repeating the whole would do that part twice.
    const { data, errors } = envelope;
    return errors.some(isRateLimited) && Object.values(data ?? {}).every((part) => part === null);
  }
  const { status, headers } = response;
  const marked = headers['retry-after'] !== undefined || String(headers['x-ratelimit-remaining']) === '0';
  return status === 429 || (status === 403 && (marked || isRateLimited({ message: wordsOf(response) })));
}

/**
 * How long GitHub asks to be left alone, or undefined if the answer is not a rate limit.
 * https://docs.github.com/rest/using-the-rest-api/best-practices-for-using-the-rest-api
 */
export function rateLimitWait(
  response: Response,
  { envelope, now, waited }: { envelope?: Envelope; now: number; waited: number },
): number | undefined {
  if (!isLimited(response, envelope)) return undefined;
  const { headers } = response;
  const retryAfter = Number(headers['retry-after']) * SECOND;
  const untilReset =
    String(headers['x-ratelimit-remaining']) === '0'
      ? Number(headers['x-ratelimit-reset']) * SECOND - now
      : NaN;
  const asked = [retryAfter, untilReset].find(Number.isFinite) ?? MINUTE + waited;
  // A short wait that keeps proving too short grows, so that the number of requests stays small.
  return Math.max(asked, SECOND, Math.min(waited / 2, MINUTE));
}

/** This share of each hourly limit is kept for what cannot wait. */
const RESERVE = 0.2;
/** Half of the 80 writes a minute that GitHub allows if it counts them as content. */
const SPARE_WRITES_A_MINUTE = 40;
/** Once a limit lifts, what cannot wait has GitHub to itself for this long. */
const HEAD_START = MINUTE;

/** REST and GraphQL have separate limits. The limit on content stops writes through both, and no reads. */
type Lane = 'rest' | 'graphql' | 'writes';

function apiOf({ path }: Request): Lane {
  return path === GRAPHQL ? 'graphql' : 'rest';
}

function isWrite({ method, path, body }: Request): boolean {
  if (path !== GRAPHQL) return method !== 'GET';
  return body !== undefined && 'query' in body && String(body.query).startsWith('mutation');
}

/**
 * What one process knows of one token's rate limits. Connections that share it do not each run into a limit
 * that one of them has met. GitHub's headers count every user of the token, so it also sees other processes.
 */
export class RateBudget {
  private readonly closedUntil = new Map<Lane, number>();
  private readonly lowUntil = new Map<Lane, number>();
  private writes: number[] = [];

  /** `now` may count from any moment, but must never go back. */
  constructor(private readonly now: () => number) {}

  /** How long GitHub has asked not to be sent a request like this one. */
  waitFor(request: Request): number {
    const lanes: Lane[] = isWrite(request) ? [apiOf(request), 'writes'] : [apiOf(request)];
    return this.timeUntil(lanes.map((lane) => this.closedUntil.get(lane)));
  }

  /**
   * How long work that can wait should wait, such as an early renewal or a new claim.
   * Ask before an operation begins, since one that stops halfway costs more than it saves.
   */
  waitForSpare(): number {
    const busiest = this.writes.at(-SPARE_WRITES_A_MINUTE);
    return this.timeUntil([
      ...[...this.closedUntil.values()].map((time) => time + HEAD_START),
      ...this.lowUntil.values(),
      busiest === undefined ? undefined : busiest + MINUTE,
    ]);
  }

  /** Learns from an answer. `wait` is how long it asks for, if it is a rate limit. */
  note(request: Request, { headers }: Response, wait: number | undefined): void {
    const now = this.now();
    const api = apiOf(request);
    const header = (name: string) => Number(headers[`x-ratelimit-${name}`]);
    const resetAt = now + header('reset') * SECOND - Date.parse(String(headers.date));
    if (resetAt > now && header('remaining') < header('limit') * RESERVE) this.lowUntil.set(api, resetAt);
    else if (header('remaining') > 0) this.lowUntil.delete(api);

    if (wait !== undefined) {
      // GitHub does not say which secondary limit was met. If it stops reads too, the next read will show that.
      this.closedUntil.set(isWrite(request) && header('remaining') !== 0 ? 'writes' : api, now + wait);
    } else if (isWrite(request)) {
      this.writes = [...this.writes.slice(1 - SPARE_WRITES_A_MINUTE), now];
    }
  }

  private timeUntil(times: (number | undefined)[]): number {
    const now = this.now();
    return Math.max(now, ...times.map((time) => time ?? now)) - now;
  }
}
