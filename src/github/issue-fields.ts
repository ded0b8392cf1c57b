import * as z from 'zod/mini';
import { isDraft } from '../protocol/chain/proposal.js';
import type { Remark } from '../protocol/chain/requests.js';
import { sameName } from '../protocol/text.js';
import type { Actor, Issue, Pull } from '../protocol/view.js';
import { denial, isDenied } from './failures.js';
import type { Has, OptionalField } from './graph.js';
import { connection, count, dateTime, flag, maybeText, nodesOf, type Shape, text } from './shapes.js';
import type { GraphError } from './wire.js';

export const ACTOR_FIELDS = '__typename login';
/** An actor is null if the account has been deleted. */
export const actorNode = z.nullable(z.object({ __typename: text, login: text }));

export function actorOf(node: z.infer<typeof actorNode>): Actor | undefined {
  return node ? { login: node.login, bot: node.__typename === 'Bot' } : undefined;
}

/** Who wrote an issue or a comment. */
function writerOf(node: { author: z.infer<typeof actorNode>; authorAssociation: string }): Issue['author'] {
  const { author, authorAssociation: association } = node;
  const actor = actorOf(author);
  return actor && { ...actor, owner: association === 'OWNER', insider: isInsider(association) };
}

/** Whether an author's association with the repository is more than a stranger's. */
export function isInsider(association: string): boolean {
  return ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(association);
}

/** Comments, reviews and the comments of reviews all have these fields. */
export const REMARK_FIELDS = `id body createdAt lastEditedAt isMinimized author { ${ACTOR_FIELDS} } authorAssociation`;
export const remarkNode = z.object({
  id: text,
  body: text,
  createdAt: dateTime,
  lastEditedAt: z.nullable(dateTime),
  isMinimized: flag,
  author: actorNode,
  authorAssociation: text,
});

export function remarkOf(node: z.infer<typeof remarkNode>): Remark {
  const { id, body, lastEditedAt } = node;
  const editedAt = lastEditedAt ? Date.parse(lastEditedAt) : undefined;
  return {
    id,
    body,
    author: writerOf(node),
    at: Date.parse(node.createdAt),
    editedAt,
    hidden: node.isMinimized,
  };
}

export const PULL_FRAGMENT = {
  Pull: `PullRequest { number state title isDraft createdAt closedAt headRefName headRefOid isCrossRepository
    author { ${ACTOR_FIELDS} } repository { nameWithOwner } }`,
};
export const pullNode = z.object({
  number: count,
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  title: text,
  isDraft: flag,
  createdAt: dateTime,
  closedAt: z.nullable(dateTime),
  headRefName: text,
  headRefOid: text,
  isCrossRepository: flag,
  author: actorNode,
  repository: z.object({ nameWithOwner: text }),
});
export type PullNode = z.infer<typeof pullNode>;
export const pullConnection = connection(pullNode);

/** A pull request into another repository can close an issue here, but anyone can open one, so it is left out. */
export function pullsOf(nodes: PullNode[], repo: string, closes?: boolean): Pull[] {
  return nodes
    .filter(({ repository }) => sameName(repository.nameWithOwner, repo))
    .map((node) => ({
      number: node.number,
      state: ({ OPEN: 'open', CLOSED: 'closed', MERGED: 'merged' } as const)[node.state],
      draft: isDraft(node.isDraft, node.title),
      branch: node.headRefName,
      head: node.headRefOid,
      fork: node.isCrossRepository,
      author: actorOf(node.author),
      closes,
      createdAt: Date.parse(node.createdAt),
      closedAt: node.closedAt ? Date.parse(node.closedAt) : undefined,
      mergedAt: node.state === 'MERGED' && node.closedAt ? Date.parse(node.closedAt) : undefined,
    }));
}

/**
 * In place of a field that the server lacks, the query asks for `__typename` under that field's name.
 * So a field that is simply missing from an answer is an error, and never reads as "no blockers".
 */
export function selectOptional(has: Has, field: OptionalField, rest: string): string {
  return has(field) ? field + rest : `${field}: __typename`;
}
const lacking = z.pipe(
  z.literal('Issue'),
  z.transform(() => undefined),
);
export const orLacking = <T>(shape: Shape<T>) => z.union([shape, lacking]);

export const labelNames = z.nullable(connection(z.object({ name: text })));
export const LINKED_PULLS = '(first: 100, includeClosedPrs: true) { nodes { ...Pull } }';

/** GitHub charges for each connection of each issue, and this has only one. */
const briefFragment = (has: Has) => `Issue {
  number title body state stateReason createdAt repository { nameWithOwner }
  author { ${ACTOR_FIELDS} } authorAssociation milestone { title } labels(first: 100) { nodes { name } }
  ${selectOptional(has, 'issueDependenciesSummary', ' { blockedBy }')}
  ${selectOptional(has, 'subIssuesSummary', ' { total }')}
  ${selectOptional(has, 'parent', ' { number }')}
}`;
export const briefIssueNode = z.object({
  number: count,
  title: text,
  body: text,
  state: z.enum(['OPEN', 'CLOSED']),
  stateReason: maybeText,
  createdAt: dateTime,
  repository: z.object({ nameWithOwner: text }),
  author: actorNode,
  authorAssociation: text,
  milestone: z.nullable(z.object({ title: text })),
  labels: labelNames,
  issueDependenciesSummary: orLacking(z.object({ blockedBy: count })),
  subIssuesSummary: orLacking(z.object({ total: count })),
  parent: orLacking(z.nullable(z.object({ number: count }))),
});

/** `assignees` leaves bots out, so it serves only where the server has nothing better. */
const listedFragment = (has: Has) => `Issue {
  ...Brief
  assigned: ${has('assignedActors') ? 'assignedActors' : 'assignees'}(first: 10) { nodes { __typename ... on Actor { login } } }
  ${selectOptional(has, 'closedByPullRequestsReferences', LINKED_PULLS)}
}`;
export const issueNode = z.object({
  ...briefIssueNode.shape,
  assigned: connection(actorNode),
  closedByPullRequestsReferences: orLacking(z.nullable(pullConnection)),
});

/** `...Brief` selects a `briefIssueNode`, and `...Listed` an `issueNode`. */
export function issueFragments(has: Has): Record<string, string> {
  return { Brief: briefFragment(has), Listed: listedFragment(has) };
}

/** A token that cannot read pull requests can still claim and release. Only rules that need them fail. */
export function isPullsDenied(error: GraphError): boolean {
  return isDenied(error) && error.path?.includes('closedByPullRequestsReferences') === true;
}

export function briefIssueOf(node: z.infer<typeof briefIssueNode>): Issue {
  return {
    number: node.number,
    title: node.title,
    body: node.body,
    open: node.state === 'OPEN',
    reopened: node.stateReason === 'REOPENED',
    createdAt: Date.parse(node.createdAt),
    labels: nodesOf(node.labels).map(({ name }) => name),
    author: writerOf(node),
    milestone: node.milestone?.title,
    openBlockers: node.issueDependenciesSummary?.blockedBy ?? 0,
    subIssues: node.subIssuesSummary?.total ?? 0,
    hasParent: Boolean(node.parent),
  };
}

export function issueOf(node: z.infer<typeof issueNode>, errors: GraphError[]): Issue {
  const { closedByPullRequestsReferences: linked } = node;
  const denied = errors.find(isPullsDenied);
  const hidden = denied && (linked === null || linked?.nodes.includes(null));
  return {
    ...briefIssueOf(node),
    assignees: nodesOf(node.assigned).flatMap((actor) => actorOf(actor) ?? []),
    pulls: hidden
      ? { failed: denial({ to: 'read pull requests', needs: 'pull-requests: read' }, denied.message).message }
      : pullsOf(nodesOf(linked), node.repository.nameWithOwner, true),
  };
}
