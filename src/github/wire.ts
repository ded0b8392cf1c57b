import type { Octokit } from '@octokit/core';
import * as z from 'zod/mini';
import { SECOND, span } from '../protocol/time.js';

/** The path that stands for the GraphQL endpoint, whose real address differs between servers. */
export const GRAPHQL = '/graphql';

/** The most items that GitHub puts on a page. */
export const PAGE = 100;

export interface Request {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** The path and query below the API's address, already percent-encoded. */
  path: string;
  body?: object;
  headers?: Record<string, string>;
  redirect?: 'manual';
  /** `path` is a whole address, which is given no token. The answer's `data` is a stream of its text. */
  download?: boolean;
  /** Gives up waiting for the answer. The request may take effect all the same. */
  signal?: AbortSignal;
}

export interface Response<T = unknown> {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: T;
}

/** The headers that make a read conditional, if there is a tag from an earlier one. */
export function unlessTagged(tag: string | undefined): Request['headers'] {
  return tag === undefined ? undefined : { 'if-none-match': tag };
}

/** Sends one request, with no retry. It rejects only when no answer came. */
export type Send = (request: Request) => Promise<Response>;

/** A GraphQL object whose fields have yet to be checked. */
export const rawObject = z.record(z.string(), z.unknown());
export type RawObject = z.infer<typeof rawObject>;

const graphError = z.object({
  type: z.optional(z.string()),
  message: z.string(),
  path: z.optional(z.array(z.union([z.string(), z.number()]))),
});
export type GraphError = z.infer<typeof graphError>;

/** The body of every GraphQL answer. It holds data, errors, or partial data beside errors. */
export const graphEnvelope = z
  .object({ data: z.nullish(rawObject), errors: z._default(z.array(graphError), []) })
  .check(z.refine(({ data, errors }) => Boolean(data) || errors.length > 0, { path: ['data'] }));
export type Envelope = z.infer<typeof graphEnvelope>;

const TIMEOUT = 30 * SECOND;
const DOWNLOAD_TIMEOUT = 120 * SECOND;

/** A header that fetch rejects is quoted in its error, so a damaged token must be stopped before it gets there. */
export function checkedToken(token: string): string {
  if (/^[!-~]+$/.test(token)) return token;
  throw new Error(
    'The token has a space, a line break or another stray character in it. Pass the token alone.',
  );
}

/** Sends through an Octokit, which supplies authentication and the proxy. It must not retry or throttle by itself. */
export function sendWith({ request }: Pick<Octokit, 'request'>, graphqlUrl?: string): Send {
  const graph = graphqlUrl ?? request.endpoint.DEFAULTS.baseUrl.replace(/(\/api)\/v3$/, '$1') + GRAPHQL;
  return async ({ method, path, body, headers = {}, redirect, download, signal }) => {
    if (download) {
      // Octokit would add the token, and hold the whole answer in memory. Its `fetch` knows the proxy.
      const get = (request.endpoint.DEFAULTS.request?.fetch as typeof fetch | undefined) ?? globalThis.fetch;
      const answer = await get(path, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT) });
      return { status: answer.status, headers: {}, data: answer.body?.pipeThrough(new TextDecoderStream()) };
    }
    // `AbortSignal.any` would be shorter, but Node 20 can collect a timeout that only it refers to.
    const limit = new AbortController();
    const giveUp = () => limit.abort(signal?.reason);
    const timer = setTimeout(
      () => limit.abort(new Error(`no answer came in ${span(TIMEOUT)}`)),
      TIMEOUT,
    ).unref();
    signal?.addEventListener('abort', giveUp);
    try {
      const url = path === GRAPHQL ? graph : path;
      return await request({
        method,
        url,
        headers,
        data: body,
        request: { redirect, signal: limit.signal },
      });
    } catch (error) {
      const { response } = error as { response?: Response };
      if (!response) throw error;
      return response;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
    }
  };
}
