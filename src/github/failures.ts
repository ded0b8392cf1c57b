import { DeniedError, RefusedError, UnclearError } from '../protocol/errors.js';
import { clip } from '../protocol/text.js';
import type { GraphError, Response } from './wire.js';

/** Why a request is made, which decides how its failures are worded and treated. */
export interface Purpose {
  /** The words that complete "Could not …" in an error. */
  to: string;
  /** The permission that the token needs for the request. */
  needs: string;
  /** Statuses other than 2xx that the caller treats as answers, not failures. */
  accept?: number[];
  /** The request is not safe to repeat, so an unclear answer goes to the caller without a retry. */
  once?: boolean;
}

export function unclear({ to }: Purpose, words: string): UnclearError {
  return new UnclearError(
    `Could not ${to} (${words}). Check the connection and GitHub's status, and try again.`,
  );
}

/** The error for an answer of the wrong shape. It is unclear, since a write may have taken effect all the same. */
export function malformed({ to }: Purpose, field: string): UnclearError {
  return new UnclearError(
    `Could not ${to} (GitHub's answer has no valid ${field}). Try again; if it persists, check the API's address and any proxy in between.`,
  );
}

/** Whether GitHub gave up on a query, as it does on one that is too heavy. It may send part of the data all the same. */
export function isGivenUp({ type, message }: GraphError): boolean {
  if (type === undefined) return /something went wrong|timeout|timed out/i.test(message);
  return ['RESOURCE_LIMITS_EXCEEDED', 'MAX_NODE_LIMIT_EXCEEDED', 'SERVICE_UNAVAILABLE'].includes(type);
}

export function isRateLimited({ type, message }: GraphError): boolean {
  return type?.startsWith('RATE_LIMIT') === true || /rate limit|submitted too quickly/i.test(message);
}

export function isDenied({ type }: GraphError): boolean {
  return type === 'FORBIDDEN' || type === 'INSUFFICIENT_SCOPES';
}

/** Gives GitHub's own message from an error answer. */
export function wordsOf({ data }: Response): string {
  const message = typeof data === 'object' && data !== null && 'message' in data ? data.message : undefined;
  return typeof message === 'string' ? clip(message, 300) : 'no message';
}

export function denial({ to, needs }: Purpose, words: string): DeniedError {
  if (/was archived/i.test(words)) {
    return new DeniedError(
      `Could not ${to}: the repository is archived, and so read-only. Unarchive it in its settings.`,
    );
  }
  return new DeniedError(
    `Could not ${to} (${words}). The token needs the permission "${needs}" on that repository.`,
  );
}

export function refusal(purpose: Purpose, response: Response): RefusedError {
  const words = `${response.status} ${wordsOf(response)}`;
  if (response.status === 403) return denial(purpose, words);
  const remedy = {
    401: 'The token is wrong or has expired; use a new one.',
    404: `Check the name, and that the token has the permission "${purpose.needs}" on that repository.`,
    409: 'If the repository is empty, push a first commit.',
  }[response.status];
  return new (response.status === 401 ? DeniedError : RefusedError)(
    `Could not ${purpose.to} (${words}).${remedy ? ` ${remedy}` : ''}`,
  );
}

/** The error for a mutation that has not had its effect. */
export function mutationFailure(purpose: Purpose, error: GraphError): Error {
  const words = clip(error.message, 300);
  if (error.type === undefined || isRateLimited(error)) return unclear(purpose, words);
  return isDenied(error) ? denial(purpose, words) : new RefusedError(`Could not ${purpose.to} (${words}).`);
}
