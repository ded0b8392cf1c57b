import * as z from 'zod/mini';
import type { PullCheck, PullFeedback } from '../protocol/chain/rework.js';
import { clip, sameName } from '../protocol/text.js';
import type { Failed } from '../protocol/view.js';
import { denial, isDenied } from './failures.js';
import { field, numbered } from './fields.js';
import type { Graph } from './graph.js';
import { REMARK_FIELDS, remarkNode, remarkOf } from './issue-fields.js';
import {
  connection,
  count,
  cursorOf,
  dateTime,
  flag,
  maybeText,
  nodesOf,
  PAGE_INFO,
  paged,
  text,
} from './shapes.js';
import type { GraphError } from './wire.js';

const READ = { to: "read pull requests' checks and reviews", needs: 'pull-requests: read' };
const PULLS_AT_ONCE = 25;
const FAILURES: unknown[] = ['FAILURE', 'TIMED_OUT', 'STARTUP_FAILURE', 'ERROR'];

const selectChecks = (page: string) => `statusCheckRollup { contexts(${page}) { ${PAGE_INFO} nodes {
  __typename
  ... on CheckRun { startedAt name conclusion detailsUrl checkSuite { workflowRun { event workflow { name } } } }
  ... on StatusContext { context state targetUrl } } } }`;
const checkNode = z.discriminatedUnion('__typename', [
  z.object({
    __typename: z.literal('CheckRun'),
    startedAt: z.nullable(dateTime),
    name: text,
    conclusion: maybeText,
    detailsUrl: maybeText,
    checkSuite: z.object({
      workflowRun: z.nullable(z.object({ event: text, workflow: z.object({ name: text }) })),
    }),
  }),
  z.object({ __typename: z.literal('StatusContext'), context: text, state: text, targetUrl: maybeText }),
]);
const rollup = { statusCheckRollup: z.nullable(z.object({ contexts: paged(checkNode) })) };
const laterChecks = z.nullable(z.object(rollup));

export const FEEDBACK_FRAGMENT = {
  Feedback: `PullRequest { number state headRefName baseRefName headRefOid isCrossRepository mergeable
    ${selectChecks('first: 100')}
    latestOpinionatedReviews(last: 50, writersOnly: true) { nodes { ${REMARK_FIELDS} state authorCanPushToRepository } } }`,
};
export const feedbackNode = z.object({
  number: count,
  state: text,
  headRefName: text,
  baseRefName: text,
  headRefOid: text,
  isCrossRepository: flag,
  mergeable: text,
  ...rollup,
  latestOpinionatedReviews: z.nullable(
    connection(z.extend(remarkNode, { state: text, authorCanPushToRepository: flag })),
  ),
});
const maybeFeedback = z.nullable(feedbackNode);

/** A token that may not read checks can still see a conflict and a review. */
export function isChecksDenied(error: GraphError): boolean {
  return isDenied(error) && error.path?.includes('statusCheckRollup') === true;
}

/** GitHub puts null in place of each check that it refuses, and does not say which kind it was. */
function refusedChecks({ path, message }: GraphError, number: number): Failed {
  const to = `read the checks of pull request #${number}`;
  if (path?.includes('workflowRun'))
    return { failed: denial({ to, needs: 'actions: read' }, message).message };
  return {
    failed: `Could not ${to} (${clip(message, 300)}). The token needs the permissions "checks: read" and "statuses: read" on that repository. A person's fine-grained token cannot be given the first, so use a classic one or an App's.`,
  };
}

function checkOf(node: z.infer<typeof checkNode>): PullCheck {
  if (node.__typename === 'StatusContext') {
    return {
      name: node.context,
      failed: FAILURES.includes(node.state),
      url: node.targetUrl ?? undefined,
    };
  }
  const run = node.checkSuite.workflowRun;
  return {
    name: node.name,
    workflow: run?.workflow.name,
    event: run?.event,
    startedAt: node.startedAt === null ? undefined : Date.parse(node.startedAt),
    failed: FAILURES.includes(node.conclusion),
    url: node.detailsUrl ?? undefined,
  };
}

async function checksOf(graph: Graph, { number, statusCheckRollup }: z.infer<typeof feedbackNode>) {
  const found = nodesOf(statusCheckRollup?.contexts);
  const after = cursorOf(statusCheckRollup?.contexts);
  if (after === undefined) return found.map(checkOf);
  let refused: GraphError | undefined;
  const pages = graph.pages({
    select: (variables, page) => ({
      pullRequest: field(
        `pullRequest(number: ${variables.of('Int!', number)}) { ${selectChecks(page)} }`,
        laterChecks,
      ),
    }),
    connection: ({ pullRequest }) => pullRequest?.statusCheckRollup?.contexts,
    tolerate: (error) => isChecksDenied(error) && Boolean((refused = error)),
    after,
    purpose: READ,
  });
  for await (const page of pages) found.push(...page);
  return refused ? refusedChecks(refused, number) : found.map(checkOf);
}

/** `errors` are those that the query met within this pull request. */
export async function feedbackOf(
  graph: Graph,
  node: z.infer<typeof feedbackNode>,
  errors: GraphError[],
): Promise<PullFeedback> {
  const refused = errors.find(isChecksDenied);
  return {
    number: node.number,
    open: node.state === 'OPEN',
    branch: node.headRefName,
    base: node.baseRefName,
    head: node.headRefOid,
    fork: node.isCrossRepository,
    conflicts: node.mergeable === 'UNKNOWN' ? undefined : node.mergeable === 'CONFLICTING',
    checks: refused ? refusedChecks(refused, node.number) : await checksOf(graph, node),
    verdicts: nodesOf(node.latestOpinionatedReviews).map((review) => ({
      ...remarkOf(review),
      requestsChanges: review.state === 'CHANGES_REQUESTED',
      authorWrites: review.authorCanPushToRepository,
    })),
  };
}

export async function readFeedback(graph: Graph, numbers: number[]): Promise<PullFeedback[]> {
  const answers = await graph.forEach(numbers, {
    alias: 'pullRequest',
    most: PULLS_AT_ONCE,
    select: numbered('pullRequest', '...Feedback', maybeFeedback),
    fragments: () => FEEDBACK_FRAGMENT,
    tolerate: isChecksDenied,
    purpose: READ,
  });
  const found: PullFeedback[] = [];
  for (const [, node, errors] of answers) if (node) found.push(await feedbackOf(graph, node, errors));
  return found;
}

/** Asks REST, which refuses plainly. GraphQL refuses only the checks that there are. */
export async function tryChecks(graph: Graph): Promise<void> {
  const { defaultHead } = await graph.repository();
  for (const [list, kind] of Object.entries({ 'check-runs': 'checks', statuses: 'statuses' })) {
    await graph.client.rest(
      { method: 'GET', path: `${graph.path}/commits/${defaultHead}/${list}?per_page=1` },
      { to: `read ${kind}`, needs: `${kind}: read` },
    );
  }
}

const closing = z.nullable(
  z.object({
    issues: z.nullable(
      connection(z.object({ number: count, repository: z.object({ nameWithOwner: text }) })),
    ),
  }),
);

export async function readClosed(graph: Graph, pull: number): Promise<number[]> {
  const { data } = await graph.query({
    select: (variables) => ({
      pullRequest: field(
        `pullRequest(number: ${variables.of('Int!', pull)}) {
          issues: closingIssuesReferences(first: 10) { nodes { number repository { nameWithOwner } } } }`,
        closing,
      ),
    }),
    purpose: { ...READ, to: 'read a pull request' },
  });
  const { name } = await graph.repository();
  return nodesOf(data.pullRequest?.issues).flatMap(({ number, repository }) =>
    sameName(repository.nameWithOwner, name) ? [number] : [],
  );
}
