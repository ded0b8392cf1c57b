import * as z from 'zod/mini';
import type { Listing, Page, Source } from '../claims/ports.js';
import { labelsMatching, sameName } from '../protocol/text.js';
import { each, field, group, type Variables } from './fields.js';
import type { Graph } from './graph.js';
import {
  briefIssueNode,
  briefIssueOf,
  isPullsDenied,
  issueFragments,
  issueNode,
  issueOf,
  labelNames,
  PULL_FRAGMENT,
} from './issue-fields.js';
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
  type Shape,
  text,
} from './shapes.js';
import { type GraphError, PAGE } from './wire.js';

const LIST = { to: 'list issues', needs: 'issues: read' };
/** Each source adds several aliases to a query, which no smaller page takes away. */
const SOURCES_AT_ONCE = 10;

/** A page of a source's issues. It is undefined if the source's milestone does not exist. */
function pageOf<T>(node: Shape<T>) {
  const page = z.object({ totalCount: count, pageInfo, nodes: nodes(node) });
  const inMilestone = z.pipe(
    z.nullable(z.object({ issues: page })),
    z.transform((milestone) => milestone?.issues),
  );
  return (
    variables: Variables,
    { labels, milestone, after }: Source,
    size: number,
    selection: string,
    filter = '',
  ) => {
    const names = variables.of('[String!]', labels?.length ? labels : undefined);
    const issues = `issues(first: ${size}, after: ${variables.of('String', after)}, states: [OPEN], labels: ${names}, ${filter}
      orderBy: { field: CREATED_AT, direction: ASC }) { totalCount ${PAGE_INFO} nodes { ${selection} } }`;
    return milestone === undefined
      ? field<z.infer<typeof page> | undefined>(issues, page)
      : field(`milestone(number: ${variables.of('Int!', milestone)}) { ${issues} }`, inMilestone);
  };
}

const fullPage = pageOf(issueNode);
const briefPage = pageOf(briefIssueNode);
const numberPage = pageOf(z.object({ number: count }));

/**
 * A source's first page has all of each issue, since the work is usually there. Later pages are usually brief, at a third
 * of the points. Beside them runs a list of the assigned issues, which is a part of the same list and so keeps ahead of it.
 */
function selectPage(variables: Variables, source: Source, most: number) {
  const { after, assigned, whole } = source;
  const size = after === undefined ? Math.min(most, source.size ?? most) : most;
  const later = after !== undefined && !whole;
  return group({
    '': later ? undefined : fullPage(variables, source, size, '...Listed'),
    Brief: later ? briefPage(variables, source, size, '...Brief') : undefined,
    Assigned: assigned?.done
      ? undefined
      : numberPage(
          variables,
          { ...source, after: assigned?.after },
          size,
          'number',
          'filterBy: { assignee: "*" },',
        ),
  });
}

function pageFrom(
  source: Source,
  answer: ReturnType<ReturnType<typeof selectPage>['read']>,
  errors: GraphError[],
): Page {
  const { '': full, Brief: brief, Assigned: taken } = answer;
  const numbers = new Set([
    ...(source.assigned?.numbers ?? []),
    ...nodesOf(taken).map(({ number }) => number),
  ]);
  const after = cursorOf(full ?? brief);
  return {
    issues: [
      ...nodesOf(full).map((node) => issueOf(node, errors)),
      ...nodesOf(brief).map((node) => ({ ...briefIssueOf(node), assigned: numbers.has(node.number) })),
    ],
    total: (full ?? brief)?.totalCount ?? 0,
    next: after
      ? { ...source, after, assigned: { numbers, after: cursorOf(taken), done: !cursorOf(taken) } }
      : undefined,
  };
}

const closedIssues = connection(z.object({ number: count, updatedAt: dateTime }));

function selectClosed(variables: Variables, labels: string[], size: number) {
  return field(
    `issues(first: ${size}, states: [CLOSED], labels: ${variables.of('[String!]', labels)}, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { number updatedAt } }`,
    closedIssues,
  );
}

function selectSpellings(variables: Variables, label: string) {
  return field(
    `labels(query: ${variables.of('String', label.replace(/\*$/, ''))}, first: 100) { nodes { name } }`,
    labelNames,
  );
}

const milestonePage = z.nullable(paged(z.object({ number: count, title: text })));

function selectMilestones(variables: Variables, title: string, page: string) {
  return field(
    `milestones(query: ${variables.of('String', title)}, ${page}) { ${PAGE_INFO} nodes { number title } }`,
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
    select: (variables, page) => ({ milestones: selectMilestones(variables, title, page) }),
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

function query(
  graph: Graph,
  sources: Source[],
  { milestone, closed, spell }: { milestone?: string; closed?: string[]; spell: string[] },
) {
  return graph.sizing.fit(PAGE, PAGE, (size, canShrink) =>
    graph.query({
      select: (variables) => ({
        page: each(sources, (source) => selectPage(variables, source, size)),
        spellings: each(spell, (label) => selectSpellings(variables, label)),
        milestones:
          milestone === undefined ? undefined : selectMilestones(variables, milestone, `first: ${size}`),
        closed: closed && selectClosed(variables, closed, size),
      }),
      fragments: (has) => ({ ...issueFragments(has), ...PULL_FRAGMENT }),
      purpose: LIST,
      tolerate: isPullsDenied,
      canShrink,
    }),
  );
}

/**
 * Reads one page from each source, usually in one request. GitHub's filter minds the case of a label and knows no patterns,
 * so that request also looks the labels up, and is made again if the repository spells any of them otherwise.
 */
export async function listIssues(
  graph: Graph,
  sources: Source[],
  { milestone, closedWith }: { milestone?: string; closedWith?: string } = {},
): Promise<Listing> {
  const given = sources.slice(0, SOURCES_AT_ONCE);
  const closed = closedWith === undefined ? undefined : [closedWith];
  const spell = [
    ...new Set([
      ...given.flatMap(({ labels = [], after }) => (after === undefined ? labels : [])),
      ...(closed ?? []),
    ]),
  ];
  const first = await query(graph, given, { milestone, closed, spell });
  const spellings = new Map(
    first.data.spellings.map(([label, found]) => [
      label,
      labelsMatching(
        [label],
        nodesOf(found).map(({ name }) => name),
      ),
    ]),
  );
  const spelt = (labels: string[]) =>
    labels.flatMap((label) => (spellings.get(label)?.length ? (spellings.get(label) ?? []) : [label]));
  const respelt = given.map((source) => ({ ...source, labels: source.labels && spelt(source.labels) }));
  const same = spelt(spell).join('\n') === spell.join('\n');
  const { data, errors } = same
    ? first
    : await query(graph, respelt, { closed: closed && spelt(closed), spell: [] });
  const rest = sources.slice(SOURCES_AT_ONCE);
  const further = rest.length > 0 ? (await listIssues(graph, rest)).pages : [];
  return {
    pages: [...data.page.map(([source, answer]) => pageFrom(source, answer, errors)), ...further],
    milestones: milestone === undefined ? [] : await titled(graph, milestone, first.data.milestones),
    closed: nodesOf(data.closed).map(({ number, updatedAt }) => ({
      number,
      updatedAt: Date.parse(updatedAt),
    })),
  };
}
