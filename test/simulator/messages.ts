export type Headers = Record<string, string>;

export interface SimRequest {
  method: string;
  /** Absolute, or a path with its query. */
  url: string;
  headers?: Headers;
  /** JSON text, or the value itself. */
  body?: string | object;
}

export interface SimResponse {
  status: number;
  headers: Headers;
  /** JSON text, or empty. */
  body: string;
}

/** A request taken apart, with the Enterprise prefix moved from the path to `base`. */
export interface ParsedRequest {
  method: string;
  base: string;
  /** Still percent-encoded. */
  path: string;
  search: string;
  headers: Headers;
  token: string | undefined;
  /** Undefined when the body is not a JSON object. */
  body: Record<string, unknown> | undefined;
  graphql: string | undefined;
}

/** An answer that GitHub would give. `type` is how GraphQL names it; without one the error is untyped. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly detail: { type?: string; headers?: Headers; errors?: object[]; url?: string } = {},
  ) {
    // Refusals are routine, and a stack trace would cost more than the rest of the request.
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = limit;
  }
}

/** Something that GitHub has and the simulator lacks. It must never pass for one of GitHub's answers. */
export class Gap extends Error {
  constructor(what: string) {
    super(`The simulator does not implement ${what}.`);
  }
}

export const notFound = (message = 'Not Found') => new Refusal(404, message, { type: 'NOT_FOUND' });
export const invalid = (message: string, errors?: object[]) =>
  new Refusal(422, message, { type: 'UNPROCESSABLE', errors });
export const forbidden = (message: string, headers?: Headers) =>
  new Refusal(403, message, { type: 'FORBIDDEN', headers });

export function json(status: number, body: unknown, headers: Headers = {}): SimResponse {
  if (body === undefined) return { status, headers, body: '' };
  headers['content-type'] = 'application/json; charset=utf-8';
  return { status, headers, body: JSON.stringify(body) };
}

export function refuse({ status, message, detail }: Refusal): SimResponse {
  const { errors, url, headers } = detail;
  const body = {
    message,
    errors,
    url,
    documentation_url: 'https://docs.github.com/rest',
    status: `${status}`,
  };
  return json(status, body, { ...headers });
}

const URL_PARTS = /^(https?:\/\/[^/]+)?(\/api\/v3|\/api(?=\/graphql))?([^?]*)\??(.*)$/s;

export function parseRequest(request: SimRequest, defaultOrigin: string): ParsedRequest {
  const [, origin = defaultOrigin, prefix = '', path = '', search = ''] = URL_PARTS.exec(request.url) ?? [];
  const headers: Headers = {};
  for (const [name, value] of Object.entries(request.headers ?? {})) headers[name.toLowerCase()] = value;
  const method = request.method.toUpperCase();
  const body = parseBody(request.body);
  // Enterprise Server has no /api/v3/graphql, which is where a client that only appends would go.
  const isGraphql = method === 'POST' && path === '/graphql' && prefix !== '/api/v3';
  const graphql = isGraphql ? (typeof body?.query === 'string' ? body.query : '') : undefined;
  const token = headers.authorization?.replace(/^(token|bearer)\s*/i, '');
  return { method, base: origin + prefix, path, search, headers, token, body, graphql };
}

function parseBody(body: SimRequest['body']): Record<string, unknown> | undefined {
  if (!body) return {};
  try {
    const value: unknown = typeof body === 'string' ? JSON.parse(body) : body;
    return typeof value === 'object' && value ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
