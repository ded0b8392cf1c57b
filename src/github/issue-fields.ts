import type { Actor, Issue, IssueEvent, Pull } from '../protocol/facts.js';
import { sameName } from '../protocol/text.js';
import { denial, isDenied, type GraphError } from './client.js';
import { nodesOf, type Connection, type OptionalField } from './graph.js';

export interface ActorNode {
  __typename: string;
  login: string;
}

export interface PullNode {
  number: number;
  state: 'OPEN' | 'CLOSED' | 'MERGED';
  createdAt: string;
  closedAt: string | null;
  headRefName: string;
  isCrossRepository: boolean;
  repository: { nameWithOwner: string };
}

export interface IssueNode {
  number: number;
  title: string;
  state: 'OPEN' | 'CLOSED';
  stateReason: string | null;
  createdAt: string;
  repository: { nameWithOwner: string };
  author: ActorNode | null;
  authorAssociation: string;
  labels: Connection<{ name: string; id?: string }> | null;
  assignees: Connection<{ login: string }>;
  milestone: { title: string } | null;
  issueDependenciesSummary?: { blockedBy: number };
  subIssuesSummary?: { total: number; completed: number };
  closedByPullRequestsReferences?: Connection<PullNode> | null;
}

export interface TimelineNode {
  timelineItems: Connection<{
    __typename: string;
    createdAt: string;
    actor: ActorNode | null;
    label?: { name: string };
  }>;
}

export const PULL_FIELDS =
  'number state createdAt closedAt headRefName isCrossRepository repository { nameWithOwner }';
const EVENT_FIELDS = 'createdAt actor { __typename login }';

export function issueFragments(has: (field: OptionalField) => boolean): Record<string, string> {
  const optional = (field: OptionalField, rest: string) => (has(field) ? field + rest : '');
  return {
    Listed: `Issue {
      number title state stateReason createdAt repository { nameWithOwner }
      author { __typename login } authorAssociation milestone { title }
      labels(first: 100) { nodes { name } } assignees(first: 10) { nodes { login } }
      ${optional('issueDependenciesSummary', ' { blockedBy }')}
      ${optional('subIssuesSummary', ' { total completed }')}
      ${optional('closedByPullRequestsReferences', `(first: 100, includeClosedPrs: true) { nodes { ${PULL_FIELDS} } }`)}
    }`,
    Timeline: `Issue { timelineItems(last: 100, itemTypes: [LABELED_EVENT, UNLABELED_EVENT, MILESTONED_EVENT]) { nodes {
      __typename
      ... on LabeledEvent { ${EVENT_FIELDS} label { name } }
      ... on UnlabeledEvent { ${EVENT_FIELDS} label { name } }
      ... on MilestonedEvent { ${EVENT_FIELDS} }
    } } }`,
  };
}

/** A token that cannot read pull requests can still claim and release. Only rules that need them fail. */
export function isPullsDenied(error: GraphError): boolean {
  return isDenied(error) && error.path?.includes('closedByPullRequestsReferences') === true;
}

function actorOf(node: ActorNode | null): Actor | undefined {
  return node ? { login: node.login, bot: node.__typename === 'Bot' } : undefined;
}

/** Anyone can open a pull request from a fork or in another repository, so those count for nothing. */
export function pullsOf(connection: Connection<PullNode> | null | undefined, repo?: string): Pull[] {
  return nodesOf(connection)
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

export function eventsOf({ timelineItems }: TimelineNode): IssueEvent[] {
  return nodesOf(timelineItems).map(({ __typename, createdAt, actor, label }) => ({
    type:
      __typename === 'LabeledEvent'
        ? 'labeled'
        : __typename === 'UnlabeledEvent'
          ? 'unlabeled'
          : 'milestoned',
    at: Date.parse(createdAt),
    actor: actorOf(actor),
    label: label?.name,
  }));
}
