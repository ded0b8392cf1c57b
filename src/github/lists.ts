import * as z from 'zod/mini';
import type { Listing, Source } from '../claims/ports.js';
import { sameName } from '../protocol/text.js';
import { each, field, type Field, type Variables } from './fields.js';
import type { Graph } from './graph.js';
import { isPullsDenied, issueFragments, issueNode, issueOf } from './issue-fields.js';
import {
  connection,
  count,
  cursorOf,
  dateTime,
  nodes,
  nodesOf,
  PAGE_INFO,
  paged,
  pageInfo,
  text,
} from './shapes.js';

const LIST = { to: 'list issues', needs: 'issues: read' };

const ISSUE_PAGE_FIELDS = `totalCount ${PAGE_INFO} nodes { ...Listed }`;
const issuePage = z.object({ totalCount: count, pageInfo, nodes: nodes(issueNode) });
const milestoneIssues = z.pipe(
  z.nullable(z.object({ issues: issuePage })),
  z.transform((milestone) => milestone?.issues),
);

/** The answer is undefined if the source's milestone does not exist. */
function selectPage(
  variables: Variables,
  { labels, milestone, after }: Source,
): Field<z.infer<typeof issuePage> | undefined> {
  const filter = variables.of('[String!]', labels?.length ? labels : undefined);
  const issues = `issues(first: 100, after: ${variables.of('String', after)}, states: [OPEN], labels: ${filter}, orderBy: { field: CREATED_AT, direction: ASC }) {
    ${ISSUE_PAGE_FIELDS} }`;
  return milestone === undefined
    ? field(issues, issuePage)
    : field(`milestone(number: ${variables.of('Int!', milestone)}) { ${issues} }`, milestoneIssues);
}

const closedIssues = connection(z.object({ number: count, updatedAt: dateTime }));

function selectClosed(variables: Variables, label: string) {
  return field(
    `issues(first: 100, states: [CLOSED], labels: ${variables.of('[String!]', [label])}, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { number updatedAt } }`,
    closedIssues,
  );
}

const milestonePage = z.nullable(paged(z.object({ number: count, title: text })));

function selectMilestones(variables: Variables, title: string, after = 'null') {
  return field(
    `milestones(first: 100, query: ${variables.of('String', title)}, after: ${after}) { ${PAGE_INFO} nodes { number title } }`,
    milestonePage,
  );
}

/**
 * Gives the numbers of the milestones with this title, from the first page that has any.
 * GitHub matches any title that contains the query, so the one asked for may be pages away.
 */
async function titled(
  graph: Graph,
  title: string,
  first: z.infer<typeof milestonePage> | undefined,
): Promise<number[]> {
  const matching = (milestones: { number: number; title: string }[]) =>
    milestones.filter((milestone) => sameName(milestone.title.trim(), title)).map(({ number }) => number);
  let found = matching(nodesOf(first));
  const after = cursorOf(first);
  if (found.length > 0 || after === undefined) return found;
  const pages = graph.pages({
    select: (variables, cursor) => ({ milestones: selectMilestones(variables, title, cursor) }),
    connection: ({ milestones }) => milestones,
    after,
    purpose: LIST,
  });
  for await (const page of pages) {
    found = matching(page);
    if (found.length > 0) break;
  }
  return found;
}

/** Reads one page from each source, in one request. */
export async function listIssues(
  graph: Graph,
  sources: Source[],
  { milestone, closedWith }: { milestone?: string; closedWith?: string } = {},
): Promise<Listing> {
  const { data, errors } = await graph.query({
    select: (variables) => ({
      page: each(sources, (source) => selectPage(variables, source)),
      milestones: milestone === undefined ? undefined : selectMilestones(variables, milestone),
      closed: closedWith === undefined ? undefined : selectClosed(variables, closedWith),
    }),
    fragments: issueFragments,
    purpose: LIST,
    tolerate: isPullsDenied,
  });
  const pages = data.page.map(([source, page]) => {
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
    closed: nodesOf(data.closed).map(({ number, updatedAt }) => ({
      number,
      updatedAt: Date.parse(updatedAt),
    })),
  };
}
