import { backOff } from '../claims/backoff.js';
import type { Report, Runtime } from '../claims/ports.js';
import { DeniedError, messageOf, RefusedError } from '../protocol/errors.js';
import { clip } from '../protocol/text.js';
import { MINUTE, span, timestamp } from '../protocol/time.js';
import { rateLimitWait } from './rate-limit.js';

/** Tries of a request that is safe to repeat: about four seconds' worth. */
export const TRIES = 5;
/** The longest that one request waits on rate limits, in all. */
const MAX_WAIT = 5 * MINUTE;

export const GRAPHQL = '/graphql';

export interface Request {
  method: 'GET' | 'POST' | 'DELETE';
  /** Already percent-encoded. */
  path: string;
  body?: object;
  headers?: Record<string, string>;
  redirect?: 'manual';
}

export interface Response<T = unknown> {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: T;
}

/** One exchange, with no retry. It rejects only when no answer came. */
export type Send = (request: Request) => Promise<Response>;

export interface Purpose {
  /** What the request is for, as in "Could not …". */
  to: string;
  /** The permission that it takes. */
  needs: string;
  /** Statuses beside 2xx that are answers, not failures. */
  accept?: number[];
  /** Repeating it is not safe, so an unclear answer goes to the caller. */
  once?: boolean;
}

export interface GraphError {
  type?: string;
  message: string;
  path?: (string | number)[];
}

export interface GraphAnswer<T> {
  data?: T | null;
  errors: GraphError[];
}

/** No answer, or one that leaves open whether the request took effect. */
export class UnclearError extends Error {}

export function isDenied({ type }: GraphError): boolean {
  return type === 'FORBIDDEN' || type === 'INSUFFICIENT_SCOPES';
}

/** GitHub's own words from an error answer. */
export function wordsOf({ data }: Response): string {
  const message = typeof data === 'object' && data !== null && 'message' in data ? data.message : undefined;
  return typeof message === 'string' ? clip(message, 300) : 'no message';
}

export function denial({ to, needs }: Purpose, words: string): DeniedError {
  return new DeniedError(
    `Could not ${to} (${words}). The token needs the permission "${needs}" on that repository.`,
  );
}

function refusal(purpose: Purpose, response: Response): RefusedError {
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

/** The retry and rate-limit policy of every request, and GitHub's clock. */
export class Client {
  private date: number | undefined;
  /** A limit too long to wait out fails later requests too, without asking GitHub again. */
  private readonly exhausted = new Map<boolean, Error>();

  constructor(
    private readonly send: Send,
    readonly runtime: Runtime,
    readonly report: Report,
  ) {}

  now(): number {
    if (this.date === undefined)
      throw new Error("GitHub's answers carry no Date header. Check any proxy in between.");
    return this.date;
  }

  async rest<T>(request: Request, purpose: Purpose): Promise<Response<T>> {
    for (let attempt = 1; ; attempt++) {
      try {
        const response = await this.exchange(request, purpose);
        if (response.status < 300 || purpose.accept?.includes(response.status))
          return response as Response<T>;
        throw refusal(purpose, response);
      } catch (error) {
        if (!(error instanceof UnclearError) || purpose.once || attempt === TRIES) throw error;
        await backOff(this.runtime, attempt - 1);
      }
    }
  }

  /** Errors come back beside the data, since only the caller knows which of them are answers. */
  async graphql<T>(query: string, variables: object, purpose: Purpose): Promise<GraphAnswer<T>> {
    const request = { method: 'POST', path: GRAPHQL, body: { query, variables } } as const;
    const { data, errors = [] } = (await this.rest<Partial<GraphAnswer<T>>>(request, purpose)).data;
    return { data, errors };
  }

  private async exchange(request: Request, purpose: Purpose): Promise<Response> {
    const graph = request.path === GRAPHQL;
    const unclear = (words: string) =>
      new UnclearError(
        `Could not ${purpose.to} (${words}). Check the connection and GitHub's status, and try again.`,
      );
    for (let waited = 0; ;) {
      const exhausted = this.exhausted.get(graph);
      if (exhausted) throw exhausted;
      const response = await this.send(request).catch((error: unknown) => {
        throw unclear(messageOf(error));
      });
      const { status, headers, data } = response;
      this.date = Date.parse(String(headers.date)) || this.date;

      const wait = rateLimitWait(response, { now: this.date ?? 0, waited });
      if (wait === undefined) {
        if (status >= 500) throw unclear(`${status} ${wordsOf(response)}`);
        if (status < 300 && status !== 204 && typeof data !== 'object')
          throw unclear('the answer was cut off or is not JSON');
        const failure = graph && !purpose.once && status === 200 ? internalFailure(data) : undefined;
        if (failure) throw unclear(failure);
        return response;
      }
      if (waited + wait > MAX_WAIT) {
        const reset = timestamp((this.date ?? 0) + wait);
        const error = new Error(
          `Could not ${purpose.to}: GitHub's rate limit is used up until ${reset}. Try again then.`,
        );
        this.exhausted.set(graph, error);
        throw error;
      }
      this.report.info(`Waiting ${span(wait)} for GitHub's rate limit.`);
      await this.runtime.sleep(wait + this.runtime.random() * Math.min(wait / 10, 2000));
      waited += wait;
    }
  }
}

/** GraphQL reports its own crashes and timeouts under HTTP 200. */
function internalFailure(answer: unknown): string | undefined {
  const { errors = [] } = answer as Partial<GraphAnswer<unknown>>;
  const failure = errors.find(({ type, message }) =>
    type === undefined ? /something went wrong|timeout/i.test(message) : type === 'SERVICE_UNAVAILABLE',
  );
  return failure && clip(failure.message, 300);
}
