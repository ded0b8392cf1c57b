import { Refusal } from '../messages.js';
import { type Args, type Fields, plain } from './resolver.js';

type Key = string | number;

export interface Page<T = unknown> {
  nodes: T[];
  totalCount: number;
  hasPreviousPage: boolean;
  hasNextPage: boolean;
  cursorOf: (node: T) => string;
}

function decode(cursor: string): Key {
  const text = Buffer.from(cursor, 'base64').toString();
  if (text.startsWith('number:')) return Number(text.slice(7));
  if (text.startsWith('string:')) return text.slice(7);
  throw invalidCursor(cursor);
}

export function invalidCursor(cursor: string): Refusal {
  return new Refusal(400, `\`${cursor}\` does not appear to be a valid cursor.`, {
    type: 'INVALID_CURSOR_ARGUMENTS',
  });
}

/** Sorts `items` in place. A cursor holds a sort key, so it stays good when its own item leaves the list. */
export function connection<T>(
  items: T[],
  args: Args,
  keyOf: (item: T) => Key,
  direction: string = 'ASC',
): Page<T> {
  const sign = direction === 'DESC' ? -1 : 1;
  const compare = (a: Key, b: Key) => (a < b ? -sign : a > b ? sign : 0);
  items.sort((a, b) => compare(keyOf(a), keyOf(b)));
  const firstFrom = (cursor: string, least: number) => {
    const key = decode(cursor);
    const index = items.findIndex((item) => compare(keyOf(item), key) >= least);
    return index < 0 ? items.length : index;
  };
  let start = args.after ? firstFrom(args.after, 1) : 0;
  let end = args.before ? firstFrom(args.before, 0) : items.length;
  if (args.first) end = Math.min(end, start + args.first);
  if (args.last) start = Math.max(start, end - args.last);
  return {
    nodes: items.slice(start, end),
    totalCount: items.length,
    hasPreviousPage: start > 0,
    hasNextPage: end < items.length,
    cursorOf: (node) => Buffer.from(`${typeof keyOf(node)}:${keyOf(node)}`).toString('base64'),
  };
}

/** Pages a list that only grows at its end, in the order that it has. */
export function inOrder<T>(items: readonly T[], args: Args): Page<T> {
  const positions = new Map(items.map((item, index) => [item, index]));
  return connection([...items], args, (item) => positions.get(item)!);
}

const Connection: Fields<Page> = {
  nodes: (page) => page.nodes,
  edges: (page) => page.nodes.map((node) => ({ node, cursor: page.cursorOf(node) })),
  totalCount: (page) => page.totalCount,
  pageInfo: (page) => page,
};

const PageInfo: Fields<Page> = {
  hasNextPage: (page) => page.hasNextPage,
  hasPreviousPage: (page) => page.hasPreviousPage,
  startCursor: ({ nodes, cursorOf }) => (nodes.length ? cursorOf(nodes[0]) : null),
  endCursor: ({ nodes, cursorOf }) => (nodes.length ? cursorOf(nodes.at(-1)) : null),
};

const PAGED = [
  'Assignee',
  'ComparisonCommit',
  'Issue',
  'IssueComment',
  'IssueTimelineItems',
  'PullRequest',
  'PullRequestReview',
  'PullRequestReviewComment',
  'PullRequestReviewThread',
  'StatusCheckRollupContext',
  'Label',
  'Milestone',
  'Ref',
  'User',
  'UserContentEdit',
  'Commit',
  'CommitHistory',
];

export const connectionTypes = {
  PageInfo,
  ...Object.fromEntries(PAGED.map((type) => [`${type}Connection`, Connection])),
  ...Object.fromEntries(PAGED.map((type) => [`${type}Edge`, plain('node', 'cursor')])),
};
