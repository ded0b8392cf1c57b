import * as z from 'zod/mini';
import type { PullFeedback, PullReview, ReviewThread } from '../protocol/chain/requests.js';
import { sameName } from '../protocol/text.js';
import { checkOf, isChecksDenied, refusedChecks, rollup, selectChecks } from './checks.js';
import { field, numbered } from './fields.js';
import type { Graph } from './graph.js';
import { ACTOR_FIELDS, actorNode, REMARK_FIELDS, remarkNode, remarkOf } from './issue-fields.js';
import { connection, count, cursorOf, flag, nodesOf, PAGE_INFO, type Paged, paged, text } from './shapes.js';
import type { GraphError } from './wire.js';

const READ = { to: "read pull requests' checks and reviews", needs: 'pull-requests: read' };
const PULLS_AT_ONCE = 25;

const STATES: Partial<Record<string, PullReview['state']>> = {
  COMMENTED: 'commented',
  CHANGES_REQUESTED: 'changes',
  APPROVED: 'approved',
  DISMISSED: 'dismissed',
};

/** A pull request's lists, each for a page of it. With `details` they have what only a brief needs. */
const LISTS = {
  checks: selectChecks,
  comments: (page: string) => `comments(${page}) { ${PAGE_INFO} nodes { ${REMARK_FIELDS} } }`,
  reviews: (page: string) => `reviews(${page}) { ${PAGE_INFO} nodes { ${REMARK_FIELDS} state } }`,
  threads: (page: string, details?: boolean) =>
    `reviewThreads(${page}) { ${PAGE_INFO} nodes { path line isResolved
      comments(first: 100) { nodes { ${REMARK_FIELDS} ${details ? 'diffHunk' : ''} pullRequestReview { id state } } } } }`,
};
const onLine = z.extend(remarkNode, {
  diffHunk: z.optional(text),
  pullRequestReview: z.nullable(z.object({ id: text, state: text })),
});
const threadNode = z.object({
  path: text,
  line: z.nullable(count),
  isResolved: flag,
  comments: connection(onLine),
});
const lists = z.object({
  ...rollup,
  comments: paged(remarkNode),
  reviews: z.nullable(paged(z.extend(remarkNode, { state: text }))),
  reviewThreads: paged(threadNode),
});
const oneList = z.nullable(z.partial(lists));

/** GitHub charges for each thread that a query could give, so the first page of those is small. */
export const feedbackFragment = (details = false) => ({
  Feedback: `PullRequest { number state author { ${ACTOR_FIELDS} } headRefName baseRefName headRefOid isCrossRepository mergeable
    ${LISTS.checks('first: 100', details)} ${LISTS.comments('first: 100')} ${LISTS.reviews('first: 100')}
    ${LISTS.threads('first: 15', details)} }`,
});
export const feedbackNode = z.extend(lists, {
  number: count,
  state: text,
  author: actorNode,
  headRefName: text,
  baseRefName: text,
  headRefOid: text,
  isCrossRepository: flag,
  mergeable: text,
});

/** A person's token is also shown the review that they have not submitted yet. */
function threadOf({ path, line, isResolved, comments }: z.infer<typeof threadNode>): ReviewThread {
  const said = nodesOf(comments).filter(({ pullRequestReview: review }) => review?.state !== 'PENDING');
  const { diffHunk: code, pullRequestReview: review } = said[0] ?? {};
  return {
    path,
    line: line ?? undefined,
    code,
    resolved: isResolved,
    review: review?.id,
    remarks: said.map(remarkOf),
  };
}

/** Reads the rest of each list, so that no flood of comments buries a request. `errors` are those that the query met within this pull request. */
export async function feedbackOf(
  graph: Graph,
  node: z.infer<typeof feedbackNode>,
  errors: GraphError[],
  details = false,
): Promise<PullFeedback> {
  let refused = errors.find(isChecksDenied);
  const all = async <T>(
    name: keyof typeof LISTS,
    pick: (from: Partial<typeof node>) => Paged<T> | null | undefined,
  ) => {
    const [found, after] = [nodesOf(pick(node)), cursorOf(pick(node))];
    if (after === undefined) return found;
    const pages = graph.pages({
      select: (variables, page) => ({
        pullRequest: numbered('pullRequest', LISTS[name](page, details), oneList)(variables, node.number),
      }),
      connection: ({ pullRequest }) => pick(pullRequest ?? {}),
      tolerate: (error) => isChecksDenied(error) && Boolean((refused = error)),
      after,
      purpose: READ,
    });
    for await (const page of pages) found.push(...page);
    return found;
  };
  const checks = refused ? [] : await all('checks', ({ statusCheckRollup }) => statusCheckRollup?.contexts);
  return {
    number: node.number,
    open: node.state === 'OPEN',
    author: node.author?.login,
    branch: node.headRefName,
    base: node.baseRefName,
    head: node.headRefOid,
    fork: node.isCrossRepository,
    conflicts: node.mergeable === 'UNKNOWN' ? undefined : node.mergeable === 'CONFLICTING',
    checks: refused ? refusedChecks(refused, `pull request #${node.number}`) : checks.map(checkOf),
    comments: (await all('comments', ({ comments }) => comments)).map(remarkOf),
    reviews: (await all('reviews', ({ reviews }) => reviews)).flatMap((review) => {
      const state = STATES[review.state];
      return state ? [{ ...remarkOf(review), state }] : [];
    }),
    threads: (await all('threads', ({ reviewThreads }) => reviewThreads)).map(threadOf),
  };
}

export async function readFeedback(graph: Graph, numbers: number[]): Promise<PullFeedback[]> {
  const answers = await graph.forEach(numbers, {
    alias: 'pullRequest',
    most: PULLS_AT_ONCE,
    select: numbered('pullRequest', '...Feedback', z.nullable(feedbackNode)),
    fragments: () => feedbackFragment(),
    tolerate: isChecksDenied,
    purpose: READ,
  });
  const found: PullFeedback[] = [];
  for (const [, node, errors] of answers) if (node) found.push(await feedbackOf(graph, node, errors));
  return found;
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
