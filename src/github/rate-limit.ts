import { MINUTE, SECOND } from '../protocol/time.js';
import { wordsOf } from './failures.js';
import type { Envelope, GraphError, Response } from './wire.js';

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

export function isRateLimited({ type, message }: GraphError): boolean {
  return type?.startsWith('RATE_LIMIT') === true || /rate limit|submitted too quickly/i.test(message);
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
