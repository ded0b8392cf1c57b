import { timestamp } from '../clock.js';
import { authorize, canSee, read } from '../state/access.js';
import type { IssueView } from '../state/issue.js';
import type { PullRequest } from '../state/pull-request.js';
import type { Repo } from '../state/repo.js';
import { connection } from './connection.js';
import { feedbackFields, feedbackTypes } from './feedback.js';
import { labelFilter, ordered, shared, shownLinks } from './issues.js';
import { type Args, type Context, type Fields, rejectUnsupported } from './resolver.js';
import { authorizeLinks, readableViews } from './views.js';

interface PullView extends IssueView {
  issue: PullRequest;
}

const pullState = ({ state }: IssueView) => (state.merged ? 'MERGED' : state.state.toUpperCase());

export function listPulls(repo: Repo, pulls: readonly PullRequest[], args: Args, context: Context) {
  authorize(context.credential, repo, read('pull_requests'));
  const hasLabel = labelFilter(repo, args.labels);
  const named = pulls.filter(
    ({ pull }) =>
      (!args.headRefName || pull.head === args.headRefName) &&
      (!args.baseRefName || pull.base === args.baseRefName),
  );
  const views = readableViews(named, context.sim.horizon('issueLists'), context);
  return ordered(
    views.filter((view) => (!args.states || args.states.includes(pullState(view))) && hasLabel(view)),
    args,
  );
}

function branchOf(repo: Repo, branch: string, { sim, credential }: Context) {
  if (!canSee(credential, repo)) return null;
  authorize(credential, repo, read('contents'));
  const name = `refs/heads/${branch}`;
  const sha = repo.git.ref(name, sim.horizon('refs'));
  return sha && { repo, name, sha, prefix: 'refs/heads/' };
}

const PullRequestType: Fields<PullView> = {
  ...shared,
  ...feedbackFields,
  state: pullState,
  merged: ({ state }) => state.merged,
  mergedAt: ({ state }) => (state.merged && state.closedAt !== undefined ? timestamp(state.closedAt) : null),
  isDraft: ({ state }) => state.draft,
  headRefName: ({ issue }) => issue.pull.head,
  headRefOid: ({ state }) => state.headOid,
  headRef: ({ issue }, _, context) => branchOf(issue.headRepo, issue.pull.head, context),
  headRepository: ({ issue: { headRepo } }, _, { credential }) =>
    canSee(credential, headRepo) ? headRepo : null,
  baseRefName: ({ issue }) => issue.pull.base,
  baseRef: ({ issue }, _, context) => branchOf(issue.repo, issue.pull.base, context),
  isCrossRepository: ({ issue }) => issue.pull.fork !== undefined,
  closingIssuesReferences: ({ issue: pull, horizon }, args, context) => {
    rejectUnsupported(args, ['orderBy', 'excludeUserLinked'], 'closingIssuesReferences');
    authorizeLinks(pull, 'issues', context);
    const issues = pull.linkedIssues.filter((issue) =>
      shownLinks(issue, horizon, args).some((link) => link.pull === pull),
    );
    return connection(readableViews(issues, horizon, context), args, ({ issue }) => issue.id);
  },
};

export const pullTypes = { PullRequest: PullRequestType, ...feedbackTypes };
