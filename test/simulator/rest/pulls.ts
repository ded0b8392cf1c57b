import { timestamp } from '../clock.js';
import { shown } from '../graphql/feedback.js';
import { forbidden, invalid, notFound } from '../messages.js';
import { hasRole, read, write } from '../state/access.js';
import type { PullRequest } from '../state/pull-request.js';
import { type Answer, paginate, type RepoCall, repoRoute, requireString } from './route.js';
import { type Shape, userShape } from './shapes.js';

function pullShape({
  number,
  nodeId,
  current,
  pull,
  author,
  createdAt,
  url,
  reviews,
}: PullRequest): Shape<'pull-request'> {
  return {
    number,
    node_id: nodeId,
    html_url: url,
    state: current.state,
    draft: current.draft,
    title: current.title,
    body: current.body || null,
    user: userShape(author),
    created_at: timestamp(createdAt),
    head: { ref: pull.head, sha: current.headOid },
    base: { ref: pull.base },
    review_comments: reviews
      .flatMap(({ state, threads }) => (state === 'pending' ? [] : threads))
      .flatMap(({ comments }) => comments).length,
  };
}

const failed = (error: object) => invalid('Validation Failed', [{ resource: 'PullRequest', ...error }]);

function checkText({ title, body }: { title: string; body: string }): void {
  if (!title.trim() || title.length > 256) throw failed({ field: 'title', code: 'invalid' });
  if (body.length > 65_536)
    throw failed({
      field: 'body',
      code: 'custom',
      message: 'body is too long (maximum is 65536 characters)',
    });
}

function createPull({ repo, body, credential }: RepoCall): Answer {
  const [title, base] = [requireString(body, 'title'), requireString(body, 'base')];
  const head = requireString(body, 'head').replace(`${repo.owner}:`, '');
  const [from, to] = [head, base].map((branch) => repo.git.ref(`refs/heads/${branch}`));
  if (!to || !from) throw failed({ field: to ? 'head' : 'base', code: 'invalid' });
  const custom = (message: string) => failed({ code: 'custom', message });
  const comparison = repo.git.compare(to, from);
  if (!comparison) throw custom(`The ${head} branch has no history in common with ${base}`);
  if (comparison.ahead.length === 0) throw custom(`No commits between ${base} and ${head}`);
  if (repo.pullsFrom(head).some(({ state, pull }) => state === 'open' && pull.base === base))
    throw custom(`A pull request already exists for ${repo.owner}:${head}.`);
  // GitHub does not say which it checks first, and in this order only a valid request finds the setting out.
  if (credential.kind === 'run' && !repo.actionsMayOpenPulls)
    throw forbidden('GitHub Actions is not permitted to create or approve pull requests.');
  if (body.draft === true && !repo.hasDrafts)
    throw invalid('Draft pull requests are not supported in this repository.');
  const text = typeof body.body === 'string' ? body.body : '';
  checkText({ title, body: text });
  const author = credential.account.login;
  return [
    201,
    pullShape(repo.openPull({ head, base, title, body: text, author, draft: body.draft === true })),
  ];
}

function pullOf({ repo, params }: RepoCall): PullRequest {
  const pull = repo.pulls.find(({ number }) => number === Number(params[0]));
  if (!pull) throw notFound();
  return pull;
}

export const pullRoutes = [
  repoRoute('GET /pulls', read('pull_requests'), (call) => {
    const horizon = call.sim.horizon('issueLists');
    // GitHub ignores a `head` that names no owner.
    const [, head] = call.query.get('head')?.split(':') ?? [];
    const open = (head === undefined ? call.repo.pulls : call.repo.pullsFrom(head)).filter(
      (pull) => pull.view(horizon)?.state.state === 'open',
    );
    return [200, paginate(call, open.reverse()).map(pullShape)];
  }),
  repoRoute('POST /pulls', write('pull_requests', 'read'), createPull, { createsContent: true }),
  repoRoute('GET /pulls/{number}', read('pull_requests'), (call) => [200, pullShape(pullOf(call))]),
  repoRoute('GET /pulls/{number}/reviews', read('pull_requests'), (call) => [
    200,
    paginate(call, shown(pullOf(call).reviews, call)).map(({ id, state, body }) => ({
      id,
      body,
      state: state.toUpperCase(),
    })),
  ]),
  repoRoute('POST /pulls/{number}/requested_reviewers', write('pull_requests'), (call) => {
    const pull = pullOf(call);
    const logins = call.body.reviewers as string[];
    if (logins.includes(pull.author.login))
      throw invalid('Review cannot be requested from pull request author.');
    if (!logins.every((login) => hasRole(call.repo, login, 'read')))
      throw invalid('Reviews may only be requested from collaborators.');
    for (const login of logins) pull.requestedReviewers.add(login);
    return [201, pullShape(pull)];
  }),
  repoRoute('PATCH /pulls/{number}', write('pull_requests'), (call) => {
    const pull = pullOf(call);
    const title = call.body.title === undefined ? pull.current.title : requireString(call.body, 'title');
    const text = { title, body: requireString(call.body, 'body') };
    checkText(text);
    pull.edit(text, call.credential);
    return [200, pullShape(pull)];
  }),
  repoRoute('GET /actions/permissions/workflow', read('metadata'), ({ repo, credential }) => {
    if (credential.kind !== 'person') throw forbidden('Resource not accessible by integration');
    if (!hasRole(repo, credential.account.login, 'admin'))
      throw forbidden('Must have admin rights to Repository.');
    const settings: Shape<'actions-get-default-workflow-permissions'> = {
      default_workflow_permissions: 'read',
      can_approve_pull_request_reviews: repo.actionsMayOpenPulls,
    };
    return [200, settings];
  }),
];
