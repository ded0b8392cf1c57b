import type { Octokit } from '@octokit/core';
import { composePaginateRest } from '@octokit/plugin-paginate-rest';
import type { Client } from './client.js';
import { malformed, type Purpose } from './failures.js';
import { PAGE } from './wire.js';

/** The plugin needs absolute addresses. This host is never contacted, since `Send` is given only a path. */
const PLACEHOLDER = 'https://github.invalid';

/** GitHub sends a list either bare, or in an object beside its count. The plugin would take an empty body for an empty list. */
function isList(data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return false;
  return Array.isArray(data) || ('total_count' in data && Object.values(data).some(Array.isArray));
}

/**
 * Gives the items of a REST list, page by page. A caller that stops early requests no further page.
 *
 * Octokit's plugin follows the `Link` headers and unwraps the lists, and `client` sends each request.
 * Only the query of a link is used, so no link can take the token to another host or path.
 */
export async function* restPages<T>(
  client: Client,
  { path, query }: { path: string; query?: Record<string, string> },
  purpose: Purpose,
): AsyncGenerator<T[]> {
  const visited = new Set<string>();
  const request = async ({ url }: { url: string }) => {
    const search = new URL(url, PLACEHOLDER).searchParams.toString();
    if (visited.has(search)) throw malformed(purpose, 'Link header: it leads back to an earlier page');
    visited.add(search);
    const response = await client.rest({ method: 'GET', path: `${path}?${search}` }, purpose);
    if (!isList(response.data)) throw malformed(purpose, 'list');
    return { ...response, url: `${PLACEHOLDER}${path}?${search}` };
  };
  // The plugin uses nothing of an Octokit but `request` and `request.endpoint`.
  const octokit = {
    request: Object.assign(request, { endpoint: (options: object) => options }),
  } as unknown as Octokit;
  const url = `${path}?${String(new URLSearchParams({ ...query, per_page: String(PAGE) }))}`;
  for await (const { data } of composePaginateRest.iterator<T>(octokit, { method: 'GET', url })) yield data;
}
