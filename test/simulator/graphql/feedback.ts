import { timestamp } from '../clock.js';
import { Refusal } from '../messages.js';
import { authorize, hasRole, read } from '../state/access.js';
import { type CheckRun, type CommitStatus, rollupOf } from '../state/checks.js';
import type { PullRequest } from '../state/pull-request.js';
import type { Repo } from '../state/repo.js';
import type { Review, ReviewComment, ReviewThread } from '../state/review.js';
import { visible } from '../state/versioned.js';
import { inOrder } from './connection.js';
import { type Context, type Fields, plain } from './resolver.js';
import { actor } from './views.js';

type In<T> = T & { repo: Repo };
const within = <T extends object>(repo: Repo, items: readonly T[]) =>
  items.map((item) => ({ ...item, repo }));

/** Reviews and their comments lag as an issue's comments do. One that is not submitted shows only to its author. */
export function shown<T extends ReviewComment & Partial<Pick<Review, 'state'>>>(
  items: readonly T[],
  { sim, credential }: Pick<Context, 'sim' | 'credential'>,
): T[] {
  const horizon = sim.horizon('commentLists');
  return items.filter(
    ({ stamp, author, state, review }) =>
      visible(stamp, horizon) && ((state ?? review?.state) !== 'pending' || author === credential.account),
  );
}

export function rollupOn(repo: Repo, commit: string | undefined, { credential }: Context) {
  authorize(credential, repo, read('contents'));
  const all = rollupOf(repo.checks, commit);
  return all.length > 0 ? { repo, all } : null;
}

/** The fields of a pull request that tell how it is faring. */
export const feedbackFields: Fields<{ issue: PullRequest }> = {
  mergeable: ({ issue }) => issue.mergeable(),
  statusCheckRollup: ({ issue }, _, context) => rollupOn(issue.repo, issue.current.headOid, context),
  reviews: ({ issue: { repo, reviews } }, args, context) =>
    inOrder(within(repo, shown(reviews, context)), args),
  latestOpinionatedReviews: ({ issue: { repo, reviews } }, args, context) => {
    const verdicts = shown(reviews, context).filter(
      ({ state, author }) =>
        state !== 'commented' &&
        state !== 'pending' &&
        (!args.writersOnly || hasRole(repo, author.login, 'write')),
    );
    return inOrder(within(repo, [...new Map(verdicts.map((one) => [one.author, one])).values()]), args);
  },
  reviewThreads: ({ issue: { repo, reviews } }, args, context) =>
    inOrder(
      within(
        repo,
        shown(reviews, context).flatMap(({ threads }) => threads),
      ),
      args,
    ),
};

const StatusCheckRollup: Fields<{ repo: Repo; all: (CheckRun | CommitStatus)[] }> = {
  // A node that the token may not read is null, and has an error of its own.
  contexts: ({ repo, all }, args, { credential }) => {
    const page = inOrder(within(repo, all), args);
    const nodes = page.nodes.map((node) => {
      try {
        authorize(credential, repo, read(node.__typename === 'CheckRun' ? 'checks' : 'statuses'));
        return node;
      } catch (error) {
        if (error instanceof Refusal) return error;
        throw error;
      }
    });
    return { ...page, nodes, cursorOf: (node: never) => page.cursorOf(page.nodes[nodes.indexOf(node)]!) };
  },
};

const CheckRunType: Fields<In<CheckRun>> = {
  title: () => null,
  summary: ({ summary }) => summary,
  startedAt: ({ startedAt }) => timestamp(startedAt),
  name: ({ name }) => name,
  conclusion: ({ conclusion }) => conclusion?.toUpperCase(),
  detailsUrl: ({ repo, id, workflow }) =>
    `${repo.url}/${workflow ? `actions/runs/${id + 1}/job` : 'runs'}/${id}`,
  checkSuite: (run) => run,
};

const CheckSuite: Fields<In<CheckRun>> = {
  workflowRun: ({ repo, workflow, event }, _, { credential }) => {
    if (workflow === null) return null;
    authorize(credential, repo, read('actions'));
    return { event, workflow: { name: workflow } };
  },
};

const StatusContext: Fields<CommitStatus> = {
  context: ({ name }) => name,
  state: ({ state }) => state.toUpperCase(),
  targetUrl: () => null,
  description: ({ description }) => description,
};

const written: Fields<In<ReviewComment>> = {
  body: ({ body }) => body,
  author: ({ author }) => actor(author),
  authorAssociation: ({ repo, author }) => repo.associationOf(author),
  createdAt: ({ stamp }) => timestamp(stamp.at),
  lastEditedAt: ({ editedAt }) => editedAt && timestamp(editedAt),
  isMinimized: () => false,
};

const PullRequestReview: Fields<In<Review>> = {
  ...written,
  id: ({ id }) => `PRR_${id}`,
  state: ({ state }) => state.toUpperCase(),
  authorCanPushToRepository: ({ repo, author }) => hasRole(repo, author.login, 'write'),
};

const PullRequestReviewThread: Fields<In<ReviewThread>> = {
  path: ({ path }) => path,
  line: ({ line }) => line,
  isResolved: ({ resolved }) => resolved,
  comments: ({ repo, comments, code }, args, context) =>
    inOrder(
      within(
        repo,
        shown(comments, context).map((one) => ({ ...one, code })),
      ),
      args,
    ),
};

const PullRequestReviewCommentType: Fields<In<ReviewComment & { code: string }>> = {
  ...written,
  id: ({ id }) => `PRRC_${id}`,
  diffHunk: ({ code }) => code,
  pullRequestReview: ({ repo, review }) => ({ ...review, repo }),
};

export const feedbackTypes = {
  StatusCheckRollup,
  CheckRun: CheckRunType,
  CheckSuite,
  WorkflowRun: plain('event', 'workflow'),
  Workflow: plain('name'),
  StatusContext,
  PullRequestReview,
  PullRequestReviewThread,
  PullRequestReviewComment: PullRequestReviewCommentType,
};
