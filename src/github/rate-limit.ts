import { MINUTE, SECOND } from '../protocol/time.js';
import type { GraphAnswer, GraphError, Response } from './client.js';

export function isRateLimited({ type, message }: GraphError): boolean {
  return type?.startsWith('RATE_LIMIT') === true || /rate limit|submitted too quickly/i.test(message);
}

function isLimited({ status, headers, data }: Response): boolean {
  const body = (typeof data === 'object' && data !== null ? data : {}) as Partial<GraphAnswer<object>> & {
    message?: string;
  };
  if (status === 200) {
    // If part of a mutation went through, repeating the whole would do that part twice.
    return (
      body.errors?.some(isRateLimited) === true &&
      Object.values(body.data ?? {}).every((part) => part === null)
    );
  }
  const marked = headers['retry-after'] !== undefined || String(headers['x-ratelimit-remaining']) === '0';
  return status === 429 || (status === 403 && (marked || isRateLimited({ message: body.message ?? '' })));
}

/**
 * How long GitHub asks to be left alone, or undefined if the answer is not a rate limit.
 * https://docs.github.com/rest/using-the-rest-api/best-practices-for-using-the-rest-api
 */
export function rateLimitWait(
  response: Response,
  { now, waited }: { now: number; waited: number },
): number | undefined {
  if (!isLimited(response)) return undefined;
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
