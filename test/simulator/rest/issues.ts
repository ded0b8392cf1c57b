import { Gap, invalid, notFound, Refusal } from '../messages.js';
import { allows, canSee, read, write } from '../state/access.js';
import { checkCommentChange, checkNewComment } from '../state/comment.js';
import { type Issue, type IssueView, sortKey, viewAll } from '../state/issue.js';
import { PRESENT, visible } from '../state/versioned.js';
import { type Answer, paginate, type RepoCall, repoRoute, requireString } from './route.js';
import { commentShape, issueShape, labelShape } from './shapes.js';

function issueOf({ repo, params, credential, request }: RepoCall): Issue {
  const issue = repo.issues.get(Number(params[0]));
  if (!issue) throw notFound();
  if (!repo.hasIssues && !issue.pull) throw new Refusal(410, 'Issues are disabled for this repo');
  const { gone } = issue.current;
  if (!gone) return issue;
  if (gone === 'deleted') throw new Refusal(410, 'This issue was deleted');
  if (!canSee(credential, gone.repo)) throw notFound();
  const url =
    request.base +
    request.path.replace(
      /^\/repos\/[^/]+\/[^/]+\/issues\/\d+/,
      `/repos/${gone.repo.fullName}/issues/${gone.number}`,
    );
  throw new Refusal(301, 'Moved Permanently', { url, headers: { location: url } });
}

/** REST's filters take a value, `*` for any, or `none`. */
function passes(filter: string | null, values: string[]): boolean {
  if (filter === null) return true;
  return filter === 'none' ? !values.length : filter === '*' ? values.length > 0 : values.includes(filter);
}

function listIssues(call: RepoCall): Answer {
  const { query, repo, sim } = call;
  const sort = query.get('sort') ?? 'created';
  if (sort !== 'created' && sort !== 'updated') throw new Gap(`sorting issues by ${sort}`);
  const wanted = query.get('state') ?? 'open';
  const labels = (query.get('labels') ?? '')
    .toLowerCase()
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
  const [milestone, assignee, creator] = [
    query.get('milestone'),
    query.get('assignee'),
    query.get('creator'),
  ];
  const since = Date.parse(query.get('since') ?? '') || 0;
  const matches = ({ issue, state }: IssueView) =>
    (repo.hasIssues || issue.pull) &&
    (wanted === 'all' || state.state === wanted) &&
    state.updatedAt >= since &&
    labels.every((name) => state.labels.some(({ key }) => key === name)) &&
    passes(milestone, state.milestone ? [String(state.milestone.number)] : []) &&
    passes(
      assignee,
      state.assignees.map(({ login }) => login),
    ) &&
    passes(creator, [issue.author.login]);
  const views = viewAll(repo.issues.values(), sim.horizon('issueLists')).filter(matches);
  views.sort((a, b) => sortKey(a, sort) - sortKey(b, sort));
  if (query.get('direction') !== 'asc') views.reverse();
  return [200, paginate(call, views).map(issueShape)];
}

const labelError = (code: string) =>
  invalid('Validation Failed', [{ resource: 'Label', code, field: 'name' }]);
const isLabelName = (name: string) => !!name.trim() && name.length <= 50;

function addLabels(call: RepoCall): Answer {
  const issue = issueOf(call);
  const given = Array.isArray(call.body) ? call.body : call.body.labels;
  if (!Array.isArray(given) || !given.length) throw invalid('Invalid request.\n\n"labels" wasn\'t supplied.');
  const names = given.map((label) => (typeof label === 'string' ? label : requireString(label, 'name')));
  const creatable = (name: string) => isLabelName(name) && !call.sim.variant.refusesUndefinedLabels;
  if (!names.every((name) => call.repo.findLabel(name) ?? creatable(name))) throw labelError('invalid');
  for (const name of names) issue.label(name, call.credential);
  return [200, issue.current.labels.map(labelShape)];
}

function createLabel({ repo, body }: RepoCall): Answer {
  const name = requireString(body, 'name');
  const { color = 'ededed', description = null } = body as { color?: string; description?: string };
  if (!isLabelName(name) || !/^[0-9a-f]{6}$/i.test(color) || (description?.length ?? 0) > 100)
    throw labelError('invalid');
  if (repo.findLabel(name)) throw labelError('already_exists');
  return [201, labelShape(repo.addLabel(name, color, description))];
}

function createComment(call: RepoCall): Answer {
  const issue = issueOf(call);
  const body = requireString(call.body, 'body');
  checkNewComment(call.credential, issue, body);
  return [201, commentShape(issue.comment(body, call.credential))];
}

function createIssue({ repo, body, credential }: RepoCall): Answer {
  if (!repo.hasIssues) throw new Refusal(410, 'Issues are disabled for this repo');
  // GitHub drops the labels in silence if the author may not push.
  const labels = allows(credential, repo, write('issues')) ? (body.labels as string[] | undefined) : [];
  const title = requireString(body, 'title');
  const issue = repo.addIssue({
    title,
    body: body.body as string | undefined,
    author: credential.account.login,
    labels,
  });
  return [201, issueShape(issue.view(PRESENT)!)];
}

function updateIssue(call: RepoCall): Answer {
  const issue = issueOf(call);
  const { state, state_reason: reason, labels, ...rest } = call.body;
  if (state !== 'closed' || Object.keys(rest).length)
    throw new Gap('changing an issue other than to close it');
  issue.close(call.credential, reason === 'not_planned' ? reason : 'completed');
  if (Array.isArray(labels)) {
    for (const name of issue.labels) if (!labels.includes(name)) issue.unlabel(name, call.credential);
    for (const name of labels) issue.label(name, call.credential);
  }
  return [200, issueShape(issue.view(PRESENT)!)];
}

function commentOf({ sim, repo, params }: RepoCall) {
  const node = sim.nodes.get(`IC_${params[0]}`);
  if (node?.type !== 'IssueComment' || node.repo !== repo) throw notFound();
  return node.comment;
}

/** The whole repository's comments, of which only the order by their last change is simulated. */
function listComments(call: RepoCall): Answer {
  const { repo, sim, query } = call;
  if (query.get('sort') !== 'updated' || query.get('direction') !== 'desc')
    throw new Gap('this order of comments');
  const horizon = sim.horizon('commentLists');
  const all = [...repo.issues.values()].flatMap((issue) => issue.commentsAsOf(horizon));
  all.sort((a, b) => b.state.revision.at - a.state.revision.at || b.comment.id - a.comment.id);
  return [200, paginate(call, all).map(({ comment, state }) => commentShape(comment, state))];
}

/** Newest first. Each has its whole issue in it, so any change to that changes the answer. */
function listEvents(call: RepoCall): Answer {
  const horizon = call.sim.horizon('issueLists');
  const all = viewAll(call.repo.issues.values(), horizon).flatMap((view) =>
    view.issue.events.flatMap(({ type, stamp }) =>
      type !== 'cross_referenced' && visible(stamp, horizon)
        ? [{ id: stamp.sequence, event: type, view }]
        : [],
    ),
  );
  all.sort((a, b) => b.id - a.id);
  return [200, paginate(call, all).map(({ view, ...event }) => ({ ...event, issue: issueShape(view) }))];
}

export const issueRoutes = [
  repoRoute('GET /issues/comments', read('issues'), listComments),
  repoRoute('GET /issues/events', read('issues'), listEvents),
  repoRoute('GET /issues', read('issues'), listIssues),
  repoRoute('POST /issues', write('issues', 'read'), createIssue, { createsContent: true }),
  repoRoute('PATCH /issues/{number}', write('issues', 'triage'), updateIssue),
  repoRoute('GET /issues/comments/{id}', read('issues'), (call) => [200, commentShape(commentOf(call))]),
  repoRoute('PATCH /issues/comments/{id}', write('issues', 'read'), (call) => {
    const comment = commentOf(call);
    const body = requireString(call.body, 'body');
    checkCommentChange(call.credential, comment, body);
    comment.edit(body, call.credential);
    return [200, commentShape(comment)];
  }),
  repoRoute('DELETE /issues/comments/{id}', write('issues', 'read'), (call) => {
    const comment = commentOf(call);
    checkCommentChange(call.credential, comment);
    comment.delete();
    return [204];
  }),
  repoRoute('GET /issues/{number}', read('issues'), (call) => [
    200,
    issueShape(issueOf(call).view(PRESENT)!),
  ]),
  repoRoute('GET /issues/{number}/labels', read('issues'), (call) => [
    200,
    paginate(call, issueOf(call).current.labels).map(labelShape),
  ]),
  repoRoute('POST /issues/{number}/labels', write('issues', 'triage'), addLabels),
  repoRoute('DELETE /issues/{number}/labels/{name}', write('issues', 'triage'), (call) => {
    const issue = issueOf(call);
    if (!issue.hasLabel(call.params[1]!)) throw notFound('Label does not exist');
    issue.unlabel(call.params[1]!, call.credential);
    return [200, issue.current.labels.map(labelShape)];
  }),
  repoRoute('GET /issues/{number}/comments', read('issues'), (call) => {
    const since = Date.parse(call.query.get('since') ?? '') || 0;
    const comments = issueOf(call)
      .commentsAsOf(call.sim.horizon('commentLists'))
      .filter(({ state }) => state.revision.at >= since);
    return [200, paginate(call, comments).map(({ comment, state }) => commentShape(comment, state))];
  }),
  repoRoute('POST /issues/{number}/comments', write('issues', 'read'), createComment, {
    createsContent: true,
  }),
  repoRoute('GET /labels', read('issues'), (call) => [
    200,
    paginate(call, [...call.repo.labels.values()]).map(labelShape),
  ]),
  repoRoute('GET /labels/{name}', read('issues'), ({ repo, params }) => {
    const label = repo.findLabel(params[0]!);
    if (!label) throw notFound();
    return [200, labelShape(label)];
  }),
  repoRoute('DELETE /labels/{name}', write('issues'), ({ repo, params: [name = ''] }) => {
    if (!repo.findLabel(name)) throw notFound();
    repo.deleteLabel(name);
    return [204];
  }),
  repoRoute('POST /labels', write('issues'), createLabel, { createsContent: true }),
];
