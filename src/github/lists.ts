import type { Listing, Source } from '../claims/ports.js';
import { sameName } from '../protocol/text.js';
import { nodesOf, type Connection, type Graph, type Variables } from './graph.js';
import { isPullsDenied, issueFragments, issueOf, type IssueNode } from './issue-fields.js';

type IssuePage = Connection<IssueNode> & {
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
};

type Answer = Record<`page${number}`, IssuePage | { issues: IssuePage } | null> & {
  milestones?: Connection<{ number: number; title: string }> | null;
  closed?: Connection<{ number: number }>;
};

function selectPage(variables: Variables, { labels, milestone, after }: Source): string {
  const filter = variables.of('[String!]', labels?.length ? labels : undefined);
  const issues = `issues(first: 100, after: ${variables.of('String', after)}, states: [OPEN], labels: ${filter}, orderBy: { field: CREATED_AT, direction: ASC }) {
    totalCount pageInfo { hasNextPage endCursor } nodes { ...Listed } }`;
  return milestone === undefined
    ? issues
    : `milestone(number: ${variables.of('Int!', milestone)}) { ${issues} }`;
}

/** One page from each source, in one request. */
export async function listIssues(
  graph: Graph,
  sources: Source[],
  { milestone, closedWith }: { milestone?: string; closedWith?: string } = {},
): Promise<Listing> {
  const { data, errors } = await graph.query<Answer>({
    select: (variables) =>
      [
        ...sources.map((source, at) => `page${at}: ${selectPage(variables, source)}`),
        milestone === undefined
          ? ''
          : `milestones(first: 100, query: ${variables.of('String', milestone)}) { nodes { number title } }`,
        closedWith === undefined
          ? ''
          : `closed: issues(first: 100, states: [CLOSED], labels: ${variables.of('[String!]', [closedWith])}, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { number } }`,
      ].join(' '),
    fragments: issueFragments,
    intent: { to: 'list issues', needs: 'issues: read' },
    tolerate: isPullsDenied,
  });
  const pages = sources.map((source, at) => {
    const answer = data[`page${at}`];
    const page = answer && 'issues' in answer ? answer.issues : answer;
    const after = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : undefined;
    return {
      issues: nodesOf(page).map((node) => issueOf(node, errors)),
      total: page?.totalCount ?? 0,
      next: after ? { ...source, after } : undefined,
    };
  });
  return {
    pages,
    milestones: nodesOf(data.milestones)
      .filter(({ title }) => sameName(title.trim(), milestone ?? ''))
      .map(({ number }) => number),
    closed: nodesOf(data.closed).map(({ number }) => number),
  };
}
