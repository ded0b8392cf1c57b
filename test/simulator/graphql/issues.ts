import { timestamp } from '../clock.js';
import { Gap } from '../messages.js';
import { authorize, read } from '../state/access.js';
import type { Comment, CommentState } from '../state/comment.js';
import { countOpen, type Issue, type IssueView, type Link, sortKey, viewAll } from '../state/issue.js';
import type { Label, Milestone, Repo } from '../state/repo.js';
import { editHistory, type Revision } from '../state/revisions.js';
import { PRESENT, type Stamp, visible } from '../state/versioned.js';
import { connection, inOrder } from './connection.js';
import { type Args, type Context, type Fields, plain, rejectUnsupported } from './resolver.js';
import { timelineItems } from './timeline.js';
import { actor, authorizeLinks, readableViews } from './views.js';

export function ordered(views: IssueView[], args: Args) {
  const { field = 'CREATED_AT', direction } = args.orderBy ?? {};
  if (field === 'COMMENTS') throw new Gap('ordering issues by comments');
  const by = field === 'UPDATED_AT' ? 'updated' : 'created';
  return connection(views, args, (view) => sortKey(view, by), direction);
}

/** Unlike REST's, this filter passes an issue that has any one of the labels, and minds their case. */
export function labelFilter({ sim }: Repo, names: string[] | null | undefined): (view: IssueView) => boolean {
  if (!names) return () => true;
  if (!sim.variant.labelFilterIgnoresCase)
    return ({ state }) => state.labels.some(({ name }) => names.includes(name));
  const keys = names.map((name) => name.toLowerCase());
  return ({ state }) => state.labels.some(({ key }) => keys.includes(key));
}

/** A filter takes a value, `*` for any, or an explicit null for none. */
function passes(filter: string | null | undefined, values: string[]): boolean {
  return filter === null ? !values.length : filter === '*' ? values.length > 0 : values.includes(filter!);
}

export function listIssues(
  repo: Repo,
  args: Args,
  { sim, credential }: Context,
  within?: (view: IssueView) => boolean,
) {
  authorize(credential, repo, read('issues'));
  const filter: Args = args.filterBy ?? {};
  rejectUnsupported(
    filter,
    ['mentioned', 'milestone', 'type', 'issueFieldValues', 'viewerSubscribed'],
    'IssueFilters',
  );
  const states: string[] | undefined = (filter.states ?? args.states)?.map((state: string) =>
    state.toLowerCase(),
  );
  const hasLabel = labelFilter(repo, filter.labels ?? args.labels);
  const since = filter.since ? Date.parse(filter.since) : -Infinity;
  const { assignee, milestoneNumber, createdBy } = filter;
  const matches = (view: IssueView) => {
    const { issue, state } = view;
    if (issue.pull || (states && !states.includes(state.state)) || state.updatedAt < since) return false;
    if (
      assignee !== undefined &&
      !passes(
        assignee,
        state.assignees.map(({ login }) => login),
      )
    )
      return false;
    if (
      milestoneNumber !== undefined &&
      !passes(milestoneNumber, state.milestone ? [`${state.milestone.number}`] : [])
    )
      return false;
    return (!createdBy || issue.author.login === createdBy) && hasLabel(view) && (!within || within(view));
  };
  return ordered(
    viewAll(repo.hasIssues ? repo.issues.values() : [], sim.horizon('issueLists')).filter(matches),
    args,
  );
}

/** The fields of a body that can be edited. */
const editable: Fields<{ state: { revision: Revision } }> = {
  body: ({ state }) => state.revision.body,
  editor: ({ state: { revision } }) => revision.previous && actor(revision.by),
  lastEditedAt: ({ state: { revision } }) => revision.previous && timestamp(revision.at),
  userContentEdits: ({ state }, args, { sim }) =>
    connection(
      sim.variant.forgetsEdits ? [] : editHistory(state.revision),
      args,
      ({ position }) => position,
      'DESC',
    ),
};

const UserContentEdit: Fields<Revision> = {
  editedAt: ({ at }) => timestamp(at),
  editor: ({ by }) => actor(by),
  // Despite its name, this field holds the whole body.
  diff: ({ body }) => body,
  deletedAt: () => null,
};

export const shared: Fields<IssueView> = {
  id: ({ issue }) => issue.nodeId,
  number: ({ issue }) => issue.number,
  url: ({ issue }) => issue.url,
  repository: ({ issue }) => issue.repo,
  createdAt: ({ issue }) => timestamp(issue.createdAt),
  author: ({ issue }) => actor(issue.author),
  authorAssociation: ({ issue }) => issue.repo.associationOf(issue.author, !!issue.pull),
  title: ({ state }) => state.title,
  ...editable,
  locked: ({ state }) => state.locked,
  closed: ({ state }) => state.state === 'closed',
  closedAt: ({ state }) => (state.closedAt === undefined ? null : timestamp(state.closedAt)),
  updatedAt: ({ state }) => timestamp(state.updatedAt),
  milestone: ({ state }) => state.milestone,
  labels: ({ state }, args) => listLabels([...state.labels], args),
  // This is a list of users, so a bot such as Copilot shows only in `assignedActors`.
  assignees: ({ state }, args) =>
    inOrder(
      state.assignees.filter(({ type }) => type === 'User'),
      args,
    ),
  assignedActors: ({ state }, args) => inOrder(state.assignees.map(actor), args),
  comments: ({ issue, horizon }, args, { sim }) => {
    const own = sim.horizon('commentLists');
    const comments = issue.commentsAsOf(own.at < horizon.at ? own : horizon);
    const byUpdate = ({ comment, state }: CommentView) => `${timestamp(state.revision.at)}${comment.id}`;
    return connection(
      comments,
      args,
      args.orderBy ? byUpdate : ({ comment }) => comment.id,
      args.orderBy?.direction,
    );
  },
};

export function listLabels(labels: Label[], args: Args) {
  return connection(
    labels,
    args,
    args.orderBy?.field === 'NAME' ? ({ key }) => key : ({ id }) => id,
    args.orderBy?.direction,
  );
}

/** The links to an issue that a read shows. They have a lag of their own, on top of the read's. */
export function shownLinks({ closers, repo }: Issue, horizon: Stamp, { userLinkedOnly }: Args): Link[] {
  if (!closers.length) return closers;
  const linkHorizon = repo.sim.horizon('pullLinks');
  return closers.filter(
    ({ stamp, manual }) =>
      (manual || !userLinkedOnly) && visible(stamp, horizon) && visible(stamp, linkHorizon),
  );
}

const IssueType: Fields<IssueView> = {
  ...shared,
  state: ({ state }) => state.state.toUpperCase(),
  stateReason: ({ state }) => state.stateReason?.toUpperCase(),
  blockedBy: ({ state, horizon }, args, context) =>
    inOrder(readableViews(state.blockedBy, horizon, context).reverse(), args),
  subIssues: ({ state, horizon }, args, context) =>
    inOrder(readableViews(state.subIssues, horizon, context), args),
  parent: ({ state: { parent }, horizon }, _, context) =>
    parent && readableViews([parent], horizon, context)[0],
  issueDependenciesSummary: ({ issue, state, horizon }) => {
    const [blockers, blocked] = [countOpen(state.blockedBy, horizon), countOpen(issue.blocking, horizon)];
    return {
      blockedBy: blockers.open,
      totalBlockedBy: blockers.total,
      blocking: blocked.open,
      totalBlocking: blocked.total,
    };
  },
  subIssuesSummary: ({ state, horizon }) => {
    const { open, total } = countOpen(state.subIssues, horizon);
    return {
      total,
      completed: total - open,
      percentCompleted: total && Math.floor((100 * (total - open)) / total),
    };
  },
  closedByPullRequestsReferences: ({ issue, horizon }, args, context) => {
    authorizeLinks(issue, 'pull_requests', context);
    rejectUnsupported(args, ['excludeUserLinked', 'orderByState'], 'closedByPullRequestsReferences');
    const linked = shownLinks(issue, horizon, args).map(({ pull }) => pull);
    // Whatever the schema says, merged pull requests are listed even without `includeClosedPrs`.
    const pulls = readableViews(linked, horizon, context).filter(
      ({ state }) => args.includeClosedPrs || state.state === 'open' || state.merged,
    );
    return connection(pulls, args, (view) => view.issue.id);
  },
  timelineItems,
};

interface CommentView {
  comment: Comment;
  state: CommentState;
}

export const commentView = (comment: Comment): CommentView => ({ comment, state: comment.history.current });

const IssueComment: Fields<CommentView> = {
  id: ({ comment }) => comment.nodeId,
  fullDatabaseId: ({ comment }) => String(comment.id),
  issue: ({ comment }) => comment.issue.view(PRESENT),
  url: ({ comment }) => `${comment.issue.url}#issuecomment-${comment.id}`,
  ...editable,
  author: ({ comment }) => actor(comment.author),
  authorAssociation: ({ comment }) => comment.issue.repo.associationOf(comment.author),
  isMinimized: ({ comment }) => comment.hidden,
  viewerDidAuthor: ({ comment }, _, { credential }) => comment.author === credential.account,
  createdAt: ({ comment }) => timestamp(comment.createdAt),
  updatedAt: ({ state }) => timestamp(state.revision.at),
};

const LabelType: Fields<Label> = {
  id: ({ nodeId }) => nodeId,
  name: ({ name }) => name,
  color: ({ color }) => color,
  description: ({ description }) => description,
};

const MilestoneType: Fields<Milestone> = {
  number: ({ number }) => number,
  title: ({ title }) => title,
  state: ({ state }) => state.toUpperCase(),
  issues: (milestone, args, context) =>
    listIssues(milestone.repo, args, context, ({ state }) => state.milestone === milestone),
};

export const issueTypes = {
  Issue: IssueType,
  IssueComment,
  UserContentEdit,
  Label: LabelType,
  Milestone: MilestoneType,
  User: plain('login'),
  Bot: plain('login'),
  IssueDependenciesSummary: plain('blockedBy', 'totalBlockedBy', 'blocking', 'totalBlocking'),
  SubIssuesSummary: plain('total', 'completed', 'percentCompleted'),
};
