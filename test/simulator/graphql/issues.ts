import { timestamp } from '../clock.js';
import { Gap } from '../messages.js';
import { authorize, read } from '../state/access.js';
import type { Comment, CommentState } from '../state/comment.js';
import type { Account } from '../state/identities.js';
import { countOpen, type Issue, type IssueEvent, type IssueView, sortKey, viewAll } from '../state/issue.js';
import type { Label, Milestone, Repo } from '../state/repo.js';
import { editHistory, type Revision } from '../state/revisions.js';
import { PRESENT, visible } from '../state/versioned.js';
import { connection, inOrder } from './connection.js';
import { type Args, type Context, type Fields, plain, rejectUnsupported, typed } from './resolver.js';

const EVENT_TYPES = {
  labeled: 'LabeledEvent',
  unlabeled: 'UnlabeledEvent',
  milestoned: 'MilestonedEvent',
  demilestoned: 'DemilestonedEvent',
  closed: 'ClosedEvent',
  reopened: 'ReopenedEvent',
};

/** As an author or actor, a bot loses the `[bot]` that REST and `viewer` show. */
const actor = ({ type, login }: Account) => ({ __typename: type, login: login.replace(/\[bot\]$/, '') });

export const issueOrPull = (view: IssueView) => typed(view.issue.pull ? 'PullRequest' : 'Issue', view);

function ordered(views: IssueView[], args: Args) {
  const { field = 'CREATED_AT', direction } = args.orderBy ?? {};
  if (field === 'COMMENTS') throw new Gap('ordering issues by comments');
  const by = field === 'UPDATED_AT' ? 'updated' : 'created';
  return connection(views, args, (view) => sortKey(view, by), direction);
}

/** Unlike REST's, this filter passes an issue that has any one of the labels. */
function labelFilter(names: string[] | null | undefined): (view: IssueView) => boolean {
  if (!names) return () => true;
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
  const hasLabel = labelFilter(filter.labels ?? args.labels);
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

const pullState = ({ state }: IssueView) => (state.merged ? 'MERGED' : state.state.toUpperCase());

export function listPulls(repo: Repo, pulls: Issue[], args: Args, { sim, credential }: Context) {
  authorize(credential, repo, read('pull_requests'));
  const hasLabel = labelFilter(args.labels);
  const matches = (view: IssueView) =>
    (!args.states || args.states.includes(pullState(view))) &&
    (!args.headRefName || view.issue.pull!.head === args.headRefName) &&
    (!args.baseRefName || view.issue.pull!.base === args.baseRefName) &&
    hasLabel(view);
  return ordered(viewAll(pulls, sim.horizon('issueLists')).filter(matches), args);
}

/** The fields of a body that can be edited. */
const editable: Fields<{ state: { revision: Revision } }> = {
  body: ({ state }) => state.revision.body,
  editor: ({ state: { revision } }) => revision.previous && actor(revision.by),
  lastEditedAt: ({ state: { revision } }) => revision.previous && timestamp(revision.at),
  userContentEdits: ({ state }, args) =>
    connection(editHistory(state.revision), args, ({ position }) => position, 'DESC'),
};

const UserContentEdit: Fields<Revision> = {
  editedAt: ({ at }) => timestamp(at),
  editor: ({ by }) => actor(by),
  // Despite its name, this field holds the whole body.
  diff: ({ body }) => body,
  deletedAt: () => null,
};

const shared: Fields<IssueView> = {
  id: ({ issue }) => issue.nodeId,
  number: ({ issue }) => issue.number,
  url: ({ issue }) => issue.url,
  repository: ({ issue }) => issue.repo,
  createdAt: ({ issue }) => timestamp(issue.createdAt),
  author: ({ issue }) => actor(issue.author),
  authorAssociation: ({ issue }) => issue.repo.associationOf(issue.author),
  title: ({ state }) => state.title,
  body: ({ state }) => state.body,
  locked: ({ state }) => state.locked,
  closed: ({ state }) => state.state === 'closed',
  closedAt: ({ state }) => (state.closedAt === undefined ? null : timestamp(state.closedAt)),
  updatedAt: ({ state }) => timestamp(state.updatedAt),
  milestone: ({ state }) => state.milestone,
  labels: ({ state }, args) => listLabels([...state.labels], args),
  assignees: ({ state }, args) => inOrder(state.assignees, args),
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

const IssueType: Fields<IssueView> = {
  ...shared,
  state: ({ state }) => state.state.toUpperCase(),
  stateReason: ({ state }) => state.stateReason?.toUpperCase(),
  blockedBy: ({ state, horizon }, args) => inOrder(viewAll(state.blockedBy, horizon).reverse(), args),
  subIssues: ({ state, horizon }, args) => inOrder(viewAll(state.subIssues, horizon), args),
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
  closedByPullRequestsReferences: ({ issue, horizon }, args, { credential }) => {
    authorize(credential, issue.repo, read('pull_requests'));
    rejectUnsupported(args, ['userLinkedOnly', 'orderByState'], 'closedByPullRequestsReferences');
    const pulls = viewAll(issue.closers, horizon).filter(
      ({ state }) => args.includeClosedPrs || state.state === 'open',
    );
    return connection(pulls, args, (view) => view.issue.id);
  },
  timelineItems: ({ issue, horizon }, args) => {
    rejectUnsupported(args, ['skip'], 'timelineItems');
    const wanted: string[] | undefined = args.itemTypes?.map((type: string) =>
      type.replace(/_EVENT$/, '').toLowerCase(),
    );
    if (!wanted?.every((type) => type in EVENT_TYPES))
      throw new Gap(`timeline items of the types ${args.itemTypes ?? 'all'}`);
    const since = args.since ? Date.parse(args.since) : -Infinity;
    const events = issue.events.filter(
      ({ type, stamp }) => wanted.includes(type) && stamp.at >= since && visible(stamp, horizon),
    );
    return connection(
      events.map((event) => typed(EVENT_TYPES[event.type], event)),
      args,
      ({ stamp }) => stamp.sequence,
    );
  },
};

const PullRequest: Fields<IssueView> = {
  ...shared,
  state: pullState,
  merged: ({ state }) => state.merged,
  isDraft: ({ issue }) => issue.pull!.draft,
  headRefName: ({ issue }) => issue.pull!.head,
  baseRefName: ({ issue }) => issue.pull!.base,
  isCrossRepository: ({ issue }) => issue.pull!.fork !== undefined,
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
  viewerDidAuthor: ({ comment }, _, { credential }) => comment.author === credential.account,
  createdAt: ({ comment }) => timestamp(comment.createdAt),
  updatedAt: ({ state }) => timestamp(state.revision.at),
};

const Event: Fields<IssueEvent> = {
  createdAt: ({ stamp }) => timestamp(stamp.at),
  actor: (event) => actor(event.actor),
  label: ({ label }) => label,
  milestoneTitle: ({ milestone }) => milestone?.title,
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
  PullRequest,
  IssueComment,
  UserContentEdit,
  Label: LabelType,
  Milestone: MilestoneType,
  User: plain('login'),
  Bot: plain('login'),
  IssueDependenciesSummary: plain('blockedBy', 'totalBlockedBy', 'blocking', 'totalBlocking'),
  SubIssuesSummary: plain('total', 'completed', 'percentCompleted'),
  ...Object.fromEntries(Object.values(EVENT_TYPES).map((type) => [type, Event])),
};
