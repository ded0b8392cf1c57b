import type { Octokit } from '@octokit/core';
import { SECOND, span } from '../protocol/time.js';
import { GRAPHQL, type Response, type Send } from './wire.js';

const TIMEOUT = 30 * SECOND;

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
  return async ({ method, path, body, headers = {}, redirect, signal }) => {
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
