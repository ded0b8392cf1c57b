import * as z from 'zod/mini';
import { malformed, type Purpose } from './failures.js';

export type Shape<T> = z.ZodMiniType<T>;

/** Where in which answer a value stands, for the error that names it. */
export interface AnswerPath {
  purpose: Purpose;
  path: PropertyKey[];
}

/** Checks a part of a GraphQL answer. A value of the wrong shape throws an error that names the field. */
export function parse<T>(shape: Shape<T>, value: unknown, { purpose, path }: AnswerPath): T {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  const field = [...path, ...pathOf(result.error.issues[0])].join('.');
  throw malformed(purpose, field ? `field "${field}"` : 'body');
}

/** Every union here lists its usual case first, so that case's complaint is the one worth reporting. */
function pathOf(issue: z.core.$ZodIssue | undefined): PropertyKey[] {
  if (!issue) return [];
  return issue.code === 'invalid_union' ? [...issue.path, ...pathOf(issue.errors[0]?.[0])] : issue.path;
}

/** Shapes hold no state, so these are shared instead of being built again for each field at start-up. */
export const text = z.string();
export const maybeText = z.nullable(text);
export const count = z.number();
export const flag = z.boolean();
export const dateTime = text.check(z.refine((value) => !Number.isNaN(Date.parse(value))));

/** The shape of `__typename ... on Type { fields }`. An object of any other type reads as null. */
export function ofType<Fields extends z.core.$ZodShape>(type: string, fields: Fields) {
  const other = z.object({ __typename: text.check(z.refine((name) => name !== type, { abort: true })) });
  return z.union([
    z.object({ __typename: z.literal(type), ...fields }),
    z.pipe(
      other,
      z.transform(() => null),
    ),
    z.null(),
  ]);
}

/** The nodes of a connection. GitHub puts null in place of a node that the token may not see. */
export function nodes<T>(node: Shape<T>) {
  return z.array(z.nullable(node));
}

export function connection<T>(node: Shape<T>) {
  return z.object({ nodes: nodes(node) });
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
export const pageInfo = z
  .object({ hasNextPage: flag, endCursor: maybeText })
  .check(
    z.refine(({ hasNextPage, endCursor }) => !hasNextPage || Boolean(endCursor), { path: ['endCursor'] }),
  );

/** The shape of a connection that also selects `PAGE_INFO`. */
export function paged<T>(node: Shape<T>) {
  return z.object({ pageInfo, nodes: nodes(node) });
}

export type Nodes<T> = z.infer<ReturnType<typeof connection<T>>>;
export type Paged<T> = z.infer<ReturnType<typeof paged<T>>>;

/** Gives the cursor at which the next page starts, if there is one. */
export function cursorOf(page: Paged<unknown> | null | undefined): string | undefined {
  return page?.pageInfo.hasNextPage ? (page.pageInfo.endCursor ?? undefined) : undefined;
}

export function nodesOf<T>(list: Nodes<T> | null | undefined): T[] {
  return list?.nodes.filter((node) => node !== null) ?? [];
}
