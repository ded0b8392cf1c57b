import * as z from 'zod/mini';
import type { Actor, Issue, IssueEvent, Pull } from '../protocol/facts.js';
import { sameName } from '../protocol/text.js';
import { denial, isDenied } from './failures.js';
import type { Has, OptionalField } from './graph.js';
import {
  connection,
  count,
  dateTime,
  flag,
  maybeText,
  nodesOf,
  text,
  type Connection,
  type Shape,
} from './shapes.js';
import type { GraphError } from './wire.js';

const named = z.object({ name: text });
const repository = z.object({ nameWithOwner: text });

export const ACTOR_FIELDS = '__typename login';
/** An actor is null if the account has been deleted. */
export const actorNode = z.nullable(z.object({ __typename: text, login: text }));

export const PULL_FIELDS =
  'number state createdAt closedAt headRefName isCrossRepository repository { nameWithOwner }';
export const pullNode = z.object({
  number: count,
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  createdAt: dateTime,
  closedAt: z.nullable(dateTime),
  headRefName: text,
  isCrossRepository: flag,
  repository,
});
export type PullNode = z.infer<typeof pullNode>;
export const pullConnection = connection(pullNode);

/**
 * In place of a field that the server lacks, the query asks for `__typename` under that field's name.
 * So a field that is simply missing from an answer is an error, and never reads as "no blockers".
 */
function selectOptional(has: Has, field: OptionalField, rest: string): string {
  return has(field) ? field + rest : `${field}: __typename`;
}
const lacking = z.pipe(
  z.literal('Issue'),
  z.transform(() => undefined),
);
const orLacking = <T>(shape: Shape<T>) => z.union([shape, lacking]);

const listedFragment = (has: Has) => `Issue {
  number title state stateReason createdAt repository { nameWithOwner }
  author { ${ACTOR_FIELDS} } authorAssociation milestone { title }
  labels(first: 100) { nodes { name } } assignees(first: 10) { nodes { login } }
  ${selectOptional(has, 'issueDependenciesSummary', ' { blockedBy }')}
  ${selectOptional(has, 'subIssuesSummary', ' { total completed }')}
  ${selectOptional(has, 'closedByPullRequestsReferences', `(first: 100, includeClosedPrs: true) { nodes { ${PULL_FIELDS} } }`)}
}`;
export const issueNode = z.object({
  number: count,
  title: text,
  state: z.enum(['OPEN', 'CLOSED']),
  stateReason: maybeText,
  createdAt: dateTime,
  repository,
  author: actorNode,
  authorAssociation: text,
  milestone: z.nullable(z.object({ title: text })),
  labels: z.nullable(connection(named)),
  assignees: connection(z.object({ login: text })),
  issueDependenciesSummary: orLacking(z.object({ blockedBy: count })),
  subIssuesSummary: orLacking(z.object({ total: count, completed: count })),
  closedByPullRequestsReferences: orLacking(z.nullable(pullConnection)),
});
export type IssueNode = z.infer<typeof issueNode>;

const EVENT_FIELDS = `createdAt actor { ${ACTOR_FIELDS} }`;
const event = { createdAt: dateTime, actor: actorNode };

const TIMELINE_FRAGMENT = `Issue { timelineItems(last: 100, itemTypes: [LABELED_EVENT, UNLABELED_EVENT, MILESTONED_EVENT]) { nodes {
  __typename
  ... on LabeledEvent { ${EVENT_FIELDS} label { name } }
  ... on UnlabeledEvent { ${EVENT_FIELDS} label { name } }
  ... on MilestonedEvent { ${EVENT_FIELDS} }
} } }`;
export const timelineNode = z.object({
  timelineItems: connection(
    z.discriminatedUnion('__typename', [
      z.object({ __typename: z.enum(['LabeledEvent', 'UnlabeledEvent']), ...event, label: named }),
      z.object({ __typename: z.literal('MilestonedEvent'), ...event }),
    ]),
  ),
});
export type TimelineNode = z.infer<typeof timelineNode>;

/** `...Listed` selects an `issueNode`, and `...Timeline` a `timelineNode`. */
export function issueFragments(has: Has): Record<string, string> {
  return { Listed: listedFragment(has), Timeline: TIMELINE_FRAGMENT };
}

/** A token that cannot read pull requests can still claim and release. Only rules that need them fail. */
export function isPullsDenied(error: GraphError): boolean {
  return isDenied(error) && error.path?.includes('closedByPullRequestsReferences') === true;
}

export function actorOf(node: z.infer<typeof actorNode>): Actor | undefined {
  return node ? { login: node.login, bot: node.__typename === 'Bot' } : undefined;
}

/** Anyone can open a pull request from a fork or in another repository, so those count for nothing. */
export function pullsOf(pulls: Connection<PullNode> | null | undefined, repo?: string): Pull[] {
  return nodesOf(pulls)
    .filter(
      (pull) =>
        !pull.isCrossRepository && (repo === undefined || sameName(pull.repository.nameWithOwner, repo)),
    )
    .map(({ number, state, headRefName, createdAt, closedAt }) => ({
      number,
      state: ({ OPEN: 'open', CLOSED: 'closed', MERGED: 'merged' } as const)[state],
      branch: headRefName,
      mergedAt: state === 'MERGED' && closedAt ? Date.parse(closedAt) : undefined,
      createdAt: Date.parse(createdAt),
    }));
}

export function issueOf(node: IssueNode, errors: GraphError[]): Issue {
  const { closedByPullRequestsReferences: closing, subIssuesSummary: subIssues } = node;
  const author = actorOf(node.author);
  const denied = errors.find(isPullsDenied);
  const hidden = denied && (closing === null || closing?.nodes.includes(null));
  return {
    number: node.number,
    title: node.title,
    open: node.state === 'OPEN',
    reopened: node.stateReason === 'REOPENED',
    createdAt: Date.parse(node.createdAt),
    labels: nodesOf(node.labels).map(({ name }) => name),
    author: author && { ...author, owner: node.authorAssociation === 'OWNER' },
    assignees: nodesOf(node.assignees).map(({ login }) => ({ login, bot: login.endsWith('[bot]') })),
    milestone: node.milestone?.title,
    openBlockers: node.issueDependenciesSummary?.blockedBy ?? 0,
    openSubIssues: subIssues ? subIssues.total - subIssues.completed : 0,
    pulls: hidden
      ? { failed: denial({ to: 'read pull requests', needs: 'pull-requests: read' }, denied.message).message }
      : pullsOf(closing, node.repository.nameWithOwner),
  };
}

const EVENT_TYPES = {
  LabeledEvent: 'labeled',
  UnlabeledEvent: 'unlabeled',
  MilestonedEvent: 'milestoned',
} as const;

export function eventsOf({ timelineItems }: TimelineNode): IssueEvent[] {
  return nodesOf(timelineItems).map((item) => ({
    type: EVENT_TYPES[item.__typename],
    at: Date.parse(item.createdAt),
    actor: actorOf(item.actor),
    label: 'label' in item ? item.label.name : undefined,
  }));
}
