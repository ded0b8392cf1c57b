import * as z from 'zod/mini';
import { EVENTS_READ, type IssueEvent } from '../protocol/view.js';
import { field, numbered } from './fields.js';
import type { Graph } from './graph.js';
import { ACTOR_FIELDS, actorNode, actorOf } from './issue-fields.js';
import { connection, count, dateTime, nodesOf, PAGE_INFO, paged, text } from './shapes.js';

const READ = { to: "read issues' events", needs: 'issues: read' };
const ISSUES_AT_ONCE = 25;

const EVENT_TYPES = {
  LabeledEvent: 'labeled',
  UnlabeledEvent: 'unlabeled',
  MilestonedEvent: 'milestoned',
  RenamedTitleEvent: 'edited',
} as const;

const EVENT_FIELDS = `createdAt actor { ${ACTOR_FIELDS} }`;
const ITEM_TYPES = 'itemTypes: [LABELED_EVENT, UNLABELED_EVENT, MILESTONED_EVENT, RENAMED_TITLE_EVENT]';
const ITEMS = `nodes {
  __typename
  ... on LabeledEvent { ${EVENT_FIELDS} label { name } }
  ... on UnlabeledEvent { ${EVENT_FIELDS} label { name } }
  ... on MilestonedEvent { ${EVENT_FIELDS} }
  ... on RenamedTitleEvent { ${EVENT_FIELDS} }
}`;
const event = { createdAt: dateTime, actor: actorNode };
const item = z.discriminatedUnion('__typename', [
  z.object({
    __typename: z.enum(['LabeledEvent', 'UnlabeledEvent']),
    ...event,
    label: z.object({ name: text }),
  }),
  z.object({ __typename: z.enum(['MilestonedEvent', 'RenamedTitleEvent']), ...event }),
]);

const EDITS = `userContentEdits(first: 100) { nodes { editedAt editor { ${ACTOR_FIELDS} } } }`;
const edits = z.nullable(connection(z.object({ editedAt: dateTime, editor: actorNode })));

export const TIMELINE_FRAGMENT = {
  Timeline: `Issue { timelineItems(last: ${EVENTS_READ}, ${ITEM_TYPES}) { ${ITEMS} } ${EDITS} }`,
};
export const timelineNode = z.object({ timelineItems: connection(item), userContentEdits: edits });
const maybeTimeline = z.nullable(timelineNode);
const maybePage = z.nullable(
  z.object({ number: count, timelineItems: paged(item), userContentEdits: edits }),
);

export function eventsOf({ timelineItems, userContentEdits }: z.infer<typeof timelineNode>): IssueEvent[] {
  const timeline = nodesOf(timelineItems).map((one) => ({
    type: EVENT_TYPES[one.__typename],
    at: Date.parse(one.createdAt),
    actor: actorOf(one.actor),
    label: 'label' in one ? one.label.name : undefined,
  }));
  // The revisions of a body come newest first, and the oldest is the body as it was first written.
  const edited = nodesOf(userContentEdits)
    .slice(0, -1)
    .map(({ editedAt, editor }) => ({
      type: 'edited' as const,
      at: Date.parse(editedAt),
      actor: actorOf(editor),
    }));
  return edited.length > 0 ? [...timeline, ...edited].sort((a, b) => a.at - b.at) : timeline;
}

export async function readEvents(graph: Graph, numbers: number[]): Promise<IssueEvent[][]> {
  const found = await graph.forEach(numbers, {
    alias: 'issue',
    most: ISSUES_AT_ONCE,
    select: numbered('issue', '...Timeline', maybeTimeline),
    fragments: () => TIMELINE_FRAGMENT,
    purpose: READ,
  });
  return found.map(([, node]) => (node ? eventsOf(node) : []));
}

export async function readAllEvents(graph: Graph, number: number): Promise<IssueEvent[]> {
  const all: z.infer<typeof timelineNode> = { timelineItems: { nodes: [] }, userContentEdits: null };
  const pages = graph.pages({
    select: (variables, page) => ({
      issue: field(
        `issue(number: ${variables.of('Int!', number)}) { number timelineItems(${page}, ${ITEM_TYPES}) { ${PAGE_INFO} ${ITEMS} } ${EDITS} }`,
        maybePage,
      ),
    }),
    connection: ({ issue }) => {
      all.userContentEdits = issue?.userContentEdits ?? null;
      return issue?.timelineItems;
    },
    purpose: READ,
  });
  for await (const page of pages) all.timelineItems.nodes.push(...page);
  return eventsOf(all);
}
