import * as z from 'zod/mini';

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
