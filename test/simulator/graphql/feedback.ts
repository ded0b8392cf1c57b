import { timestamp } from '../clock.js';
import { Refusal } from '../messages.js';
import { authorize, hasRole, read } from '../state/access.js';
import { type CheckRun, type CommitStatus, rollupOf } from '../state/checks.js';
import type { PullRequest } from '../state/pull-request.js';
import type { Repo } from '../state/repo.js';
import { latestVerdicts, type Review, type ReviewComment, type ReviewThread } from '../state/review.js';
import { visible } from '../state/versioned.js';
import { inOrder } from './connection.js';
import { type Context, type Fields, plain } from './resolver.js';
import { actor } from './views.js';

type In<T> = T & { repo: Repo };
const within = <T extends object>(repo: Repo, items: readonly T[]) =>
  items.map((item) => ({ ...item, repo }));

/** Reviews and their comments lag as an issue's comments do. */
function shown<T extends ReviewComment>(items: readonly T[], { sim }: Context): T[] {
  const horizon = sim.horizon('commentLists');
  return items.filter(({ stamp }) => visible(stamp, horizon));
}

/** The fields of a pull request that tell how it is faring. */
export const feedbackFields: Fields<{ issue: PullRequest }> = {
  mergeable: ({ issue }) => issue.mergeable(),
  statusCheckRollup: ({ issue: { repo, checks, current } }, _, { credential }) => {
    authorize(credential, repo, read('contents'));
    const all = rollupOf(checks, current.headOid);
    return all.length > 0 ? { repo, all } : null;
  },
  latestOpinionatedReviews: ({ issue: { repo, reviews } }, args, context) => {
    const verdicts = latestVerdicts(shown(reviews, context)).filter(
      ({ author }) => !args.writersOnly || hasRole(repo, author.login, 'write'),
    );
    return inOrder(within(repo, verdicts), args);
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
  startedAt: ({ startedAt }) => timestamp(startedAt),
  name: ({ name }) => name,
  conclusion: ({ conclusion }) => conclusion?.toUpperCase(),
  detailsUrl: ({ repo, id }) => `${repo.url}/runs/${id}`,
  checkSuite: (run) => run,
};

const CheckSuite: Fields<In<CheckRun>> = {
  workflowRun: ({ repo, workflow }, _, { credential }) => {
    if (workflow === null) return null;
    authorize(credential, repo, read('actions'));
    return { event: 'pull_request', workflow: { name: workflow } };
  },
};

const StatusContext: Fields<CommitStatus> = {
  context: ({ name }) => name,
  state: ({ state }) => state.toUpperCase(),
  targetUrl: () => null,
};

const written: Fields<In<ReviewComment>> = {
  body: ({ body }) => body,
  author: ({ author }) => actor(author),
  authorAssociation: ({ repo, author }) => repo.associationOf(author),
  createdAt: ({ stamp }) => timestamp(stamp.at),
  lastEditedAt: () => null,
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
  comments: ({ repo, comments }, args, context) => inOrder(within(repo, shown(comments, context)), args),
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
  PullRequestReviewComment: { ...written, id: ({ id }: ReviewComment) => `PRRC_${id}` },
};
