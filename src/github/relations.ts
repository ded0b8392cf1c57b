import * as z from 'zod/mini';
import type { Ancestor, IssueRef, Related } from '../protocol/backlog/dependencies.js';
import { sameName } from '../protocol/text.js';
import { isDenied } from './failures.js';
import { each, field, numbered, type Variables } from './fields.js';
import type { Graph, Has } from './graph.js';
import { labelNames, orLacking, selectOptional } from './issue-fields.js';
import { connection, count, flag, nodesOf, type Shape, text } from './shapes.js';

const READ = { to: 'read the issues that others depend on', needs: 'issues: read' };
/** GitHub nests sub-issues eight levels deep. */
const GENERATIONS = 8;
const FAMILIES_AT_ONCE = 25;
const RELATED_AT_ONCE = 100;

const REF_FIELDS = 'number repository { nameWithOwner }';
const refNode = z.object({ number: count, repository: z.object({ nameWithOwner: text }) });
const refOf = ({ number, repository }: z.infer<typeof refNode>): IssueRef => ({
  repo: repository.nameWithOwner,
  number,
});

type Lineage = z.infer<typeof refNode> & { parent?: Lineage | null };
const lineage: Shape<Lineage> = z.lazy(() => z.extend(refNode, { parent: z.optional(z.nullable(lineage)) }));
const PARENTS = ` { ${`${REF_FIELDS} parent { `.repeat(GENERATIONS - 1)}${REF_FIELDS}${' }'.repeat(GENERATIONS)}`;

function parentsOf(node: Lineage | null | undefined): IssueRef[] {
  return node ? [refOf(node), ...parentsOf(node.parent)] : [];
}

const relatedNode = z.object({
  __typename: text,
  ...refNode.shape,
  closed: flag,
  parent: z.optional(orLacking(z.nullable(lineage))),
});
const fragments = (has: Has) => ({
  Related: `Issue { __typename ${REF_FIELDS} closed ${selectOptional(has, 'parent', PARENTS)} }`,
  Ancestor: `Issue { ${REF_FIELDS} closed body labels(first: 100) { nodes { name } }
    ${selectOptional(has, 'blockedBy', '(first: 50) { nodes { ...Related } }')} }`,
});

function relatedOf(node: z.infer<typeof relatedNode>): Related {
  return {
    ...refOf(node),
    open: !node.closed,
    isPull: node.__typename === 'PullRequest',
    parents: parentsOf(node.parent),
  };
}

const ancestorFields = z.object({
  ...refNode.shape,
  closed: flag,
  body: text,
  labels: labelNames,
  blockedBy: orLacking(connection(relatedNode)),
});
type AncestorNode = z.infer<typeof ancestorFields> & { parent?: AncestorNode | null };
const ancestorNode: Shape<AncestorNode> = z.lazy(() =>
  z.extend(ancestorFields, { parent: z.optional(z.nullable(ancestorNode)) }),
);
const childNode = z.nullable(z.object({ parent: z.nullable(ancestorNode) }));
const ANCESTORS = `${'parent { ...Ancestor '.repeat(GENERATIONS)}${'}'.repeat(GENERATIONS)}`;

export async function readAncestors(
  graph: Graph,
  numbers: number[],
): Promise<Map<number, (Ancestor & { body: string })[]>> {
  const families = await graph.forEach(numbers, {
    alias: 'issue',
    most: FAMILIES_AT_ONCE,
    select: numbered('issue', ANCESTORS, childNode),
    fragments,
    purpose: READ,
  });
  return new Map(
    families.map(([number, child]) => {
      const ancestors = [];
      for (let node = child?.parent; node; node = node.parent) {
        const labels = nodesOf(node.labels).map(({ name }) => name);
        ancestors.push({
          ...refOf(node),
          open: !node.closed,
          body: node.body,
          labels,
          blockers: nodesOf(node.blockedBy).map(relatedOf),
        });
      }
      return [number, ancestors];
    }),
  );
}

const inRepository = z.nullable(z.object({ found: z.nullable(relatedNode) }));

function selectRelated(variables: Variables, { repo, number }: IssueRef) {
  const [owner, name] = repo.split('/').map((part) => variables.of('String!', part));
  return field(
    `repository(owner: ${owner ?? ''}, name: ${name ?? ''}) { found: issueOrPullRequest(number: ${variables.of('Int!', number)}) {
      ...Related ... on PullRequest { __typename ${REF_FIELDS} closed } } }`,
    inRepository,
  );
}

/** Each answer keeps the name that it was asked by, since a repository may have been renamed. */
export function readRelated(graph: Graph, refs: IssueRef[]): Promise<Related[]> {
  return graph.sizing.inParts(refs, RELATED_AT_ONCE, async (part, canShrink) => {
    const { outside } = await graph.query({
      select: () => ({}),
      outside: (variables) => ({ related: each(part, (ref) => selectRelated(variables, ref)) }),
      fragments,
      purpose: READ,
      canShrink,
      // Another repository may be closed to this token. In this one, that is a missing permission.
      tolerate: (error) => {
        const ref = part[Number(/^related(\d+)$/.exec(String(error.path?.[0]))?.[1])];
        return (
          ref !== undefined &&
          !sameName(ref.repo, graph.repo) &&
          (error.type === 'NOT_FOUND' || isDenied(error))
        );
      },
    });
    return outside.related.flatMap(([ref, node]) =>
      node?.found ? [{ ...relatedOf(node.found), ...ref }] : [],
    );
  });
}
