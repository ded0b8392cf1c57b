import { visit } from 'graphql';
import { json, type SimResponse } from '../messages.js';
import type { QueryLimit } from '../settings.js';
import type { Prepared } from './documents.js';

/** GitHub says that a timeout costs further points, but not how many. */
export const TIMEOUT_POINTS = 10;

type Data = Record<string, unknown>;
const isData = (value: unknown): value is Data => typeof value === 'object' && value !== null;

function aliasesIn({ document }: Prepared): number {
  let count = 0;
  visit(document, { Field: ({ alias }) => void (count += alias ? 1 : 0) });
  return count;
}

/** Counts the items of the outermost lists with this name, and nothing inside them. */
function itemsIn(value: unknown, list: string, depth: number): number {
  if (!isData(value) || depth < 0) return 0;
  const items = value[list];
  if (Array.isArray(items)) return items.length;
  return Object.values(value).reduce<number>((sum, inner) => sum + itemsIn(inner, list, depth - 1), 0);
}

/** A query weighs as much as its aliases, or as the nodes that its outermost connections give, whichever is more. */
export function weightOfQuery(prepared: Prepared, data: unknown): number {
  return Math.max(aliasesIn(prepared), itemsIn(data, 'nodes', 3));
}

/** Each ref that a mutation moves counts as a node. */
export function weightOfMutation(prepared: Prepared, variables: unknown): number {
  return Math.max(aliasesIn(prepared), itemsIn(variables, 'refUpdates', 1));
}

/** A resource error comes with the data that GitHub had got to: here, all but the repository's last field. */
export function givenUp({ answer }: QueryLimit, data?: Data | null): SimResponse {
  if (answer !== 'resources') {
    return json(answer, { message: "We couldn't respond to your request in time. Sorry about that." });
  }
  const error = { type: 'RESOURCE_LIMITS_EXCEEDED', message: 'Resource limits for this query exceeded.' };
  if (!isData(data?.repository)) return json(200, { data: null, errors: [error] });
  const last = Object.keys(data.repository).at(-1)!;
  return json(200, {
    data: { ...data, repository: { ...data.repository, [last]: null } },
    errors: [{ ...error, path: ['repository', last] }],
  });
}
