import type { Listing, Source } from '../claims/ports.js';
import { sameName } from '../protocol/text.js';
import { cursorOf, nodesOf, type Connection, type Graph, type Paged, type Variables } from './graph.js';
import { isPullsDenied, issueFragments, issueOf, type IssueNode } from './issue-fields.js';

const LIST = { to: 'list issues', needs: 'issues: read' };

type IssuePage = Paged<IssueNode> & { totalCount: number };
type Milestones = Paged<{ number: number; title: string }> | null;

type Answer = Record<`page${number}`, IssuePage | { issues: IssuePage } | null> & {
  milestones?: Milestones;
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

function selectMilestones(variables: Variables, title: string, after?: string): string {
  return `milestones(first: 100, query: ${variables.of('String', title)}, after: ${variables.of('String', after)}) {
    pageInfo { hasNextPage endCursor } nodes { number title } }`;
}

/** GitHub matches any title that contains the query, so the one asked for may be pages away. */
async function titled(graph: Graph, title: string, page: Milestones | undefined): Promise<number[]> {
  const found = nodesOf(page).filter((milestone) => sameName(milestone.title.trim(), title));
  const after = cursorOf(page);
  if (found.length > 0 || after === undefined) return found.map(({ number }) => number);
  const { data } = await graph.query<Answer>({
    select: (variables) => selectMilestones(variables, title, after),
    purpose: LIST,
  });
  return titled(graph, title, data.milestones);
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
        milestone === undefined ? '' : selectMilestones(variables, milestone),
        closedWith === undefined
          ? ''
          : `closed: issues(first: 100, states: [CLOSED], labels: ${variables.of('[String!]', [closedWith])}, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { number } }`,
      ].join(' '),
    fragments: issueFragments,
    purpose: LIST,
    tolerate: isPullsDenied,
  });
  const pages = sources.map((source, at) => {
    const answer = data[`page${at}`];
    const page = answer && 'issues' in answer ? answer.issues : answer;
    const after = cursorOf(page);
    return {
      issues: nodesOf(page).map((node) => issueOf(node, errors)),
      total: page?.totalCount ?? 0,
      next: after ? { ...source, after } : undefined,
    };
  });
  return {
    pages,
    milestones: milestone === undefined ? [] : await titled(graph, milestone, data.milestones),
    closed: nodesOf(data.closed).map(({ number }) => number),
  };
}
