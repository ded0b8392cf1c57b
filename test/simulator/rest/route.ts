import { type Headers, invalid, type ParsedRequest } from '../messages.js';
import type { Simulator } from '../simulator.js';
import type { Need } from '../state/access.js';
import type { Credential } from '../state/identities.js';
import type { Repo } from '../state/repo.js';

export interface Call {
  sim: Simulator;
  request: ParsedRequest;
  credential: Credential;
  /** The decoded path parameters, in order. */
  params: string[];
  query: URLSearchParams;
  body: Record<string, unknown>;
  /** Headers for the answer. */
  headers: Headers;
}

export interface RepoCall extends Call {
  repo: Repo;
}

export type Answer = [status: number, body?: unknown];

export interface Route<C> {
  method: string;
  pattern: RegExp;
  answer: (call: C) => Answer;
}

export interface RepoRoute extends Route<RepoCall> {
  need: Need;
  createsContent: boolean;
}

/** In a template, `{name}` is one path segment and `{name*}` is the rest of the path. */
export function route<C = Call>(template: string, answer: (call: C) => Answer): Route<C> {
  const [method = '', path = ''] = template.split(' ');
  const source = path.replace(/\{\w+\*\}/g, '(.*)').replace(/\{\w+\}/g, '([^/]+)');
  return { method, pattern: new RegExp(`^${source}$`), answer };
}

/** The template's path follows `/repos/{owner}/{repo}`. */
export function repoRoute(
  template: string,
  need: Need,
  answer: (call: RepoCall) => Answer,
  { createsContent = false } = {},
): RepoRoute {
  return { ...route(template, answer), need, createsContent };
}

export function requireString(body: Record<string, unknown>, name: string): string {
  const value = body[name];
  if (typeof value !== 'string') throw invalid(`Invalid request.\n\n"${name}" wasn't supplied.`);
  return value;
}

const positive = (text: string | null) => Math.max(0, Math.floor(Number(text))) || undefined;

export const pageSize = (query: URLSearchParams) => Math.min(100, positive(query.get('per_page')) ?? 30);

/** Cuts out the page asked for, and sets the `Link` header. */
export function paginate<T>({ query, request, headers }: Call, items: readonly T[]): T[] {
  const size = pageSize(query);
  const page = positive(query.get('page')) ?? 1;
  const last = Math.max(1, Math.ceil(items.length / size));
  const links = Object.entries({
    ...(page > 1 && { prev: page - 1, first: 1 }),
    ...(page < last && { next: page + 1, last }),
  }).map(([relation, target]) => {
    const search = new URLSearchParams(query);
    search.set('page', String(target));
    return `<${request.base}${request.path}?${search}>; rel="${relation}"`;
  });
  if (links.length) headers.link = links.join(', ');
  return items.slice((page - 1) * size, page * size);
}
