import { timestamp } from '../clock.js';
import { notFound, Refusal } from '../messages.js';
import { authorize, canSee, read } from '../state/access.js';
import { isOrdinaryRef } from '../state/git-objects.js';
import type { Scope } from '../state/identities.js';
import type { IssueView } from '../state/issue.js';
import type { Repo } from '../state/repo.js';
import { PRESENT } from '../state/versioned.js';
import { connection } from './connection.js';
import { findObject, type RefView } from './git.js';
import { commentView, listIssues, listLabels } from './issues.js';
import { listPulls } from './pulls.js';
import { type Context, type Fields, findNode, plain, rejectUnsupported, typed } from './resolver.js';
import { issueOrPull } from './views.js';

const MAX_NODE_IDS = 100;

function needing(scope: Scope, resolve: Fields<Repo>[string]): Fields<Repo>[string] {
  const need = read(scope);
  return (repo, args, context) => {
    authorize(context.credential, repo, need);
    return resolve(repo, args, context);
  };
}

const KINDS = { issue: 'an Issue', pull: 'a PullRequest', either: 'an issue or pull request' };

function findIssue(repo: Repo, number: number, kind: keyof typeof KINDS, { credential }: Context): IssueView {
  const view = repo.issues.get(number)?.view(PRESENT);
  const isPull = kind === 'either' ? !!view?.issue.pull : kind === 'pull';
  authorize(credential, repo, read(isPull ? 'pull_requests' : 'issues'));
  if (!view || !!view.issue.pull !== isPull || !(isPull || repo.hasIssues)) {
    throw notFound(`Could not resolve to ${KINDS[kind]} with the number of ${number}.`);
  }
  return view;
}

function findRef(repo: Repo, qualifiedName: string): RefView | undefined {
  const horizon = repo.sim.horizon('refs');
  for (const name of [qualifiedName, `refs/heads/${qualifiedName}`, `refs/tags/${qualifiedName}`]) {
    const sha = isOrdinaryRef(name) && repo.git.ref(name, horizon);
    if (sha) return { repo, name, sha, prefix: name.slice(0, name.indexOf('/', 5) + 1) };
  }
  return undefined;
}

const contains = (text: string, query: string | null | undefined) =>
  !query || text.toLowerCase().includes(query.toLowerCase());

const Repository: Fields<Repo> = {
  id: (repo) => repo.nodeId,
  name: (repo) => repo.name,
  nameWithOwner: (repo) => repo.fullName,
  url: (repo) => repo.url,
  isPrivate: (repo) => repo.private,
  isEmpty: (repo) => repo.git.isEmpty,
  isArchived: (repo) => repo.archived,
  hasIssuesEnabled: (repo) => repo.hasIssues,
  defaultBranchRef: needing('contents', (repo) => {
    const name = `refs/heads/${repo.defaultBranch}`;
    const sha = repo.git.ref(name);
    return sha && { repo, name, sha, prefix: 'refs/heads/' };
  }),
  object: needing('contents', findObject),
  pullRequestTemplates: needing('contents', ({ git, defaultBranch }) =>
    [...(git.trees.get(git.resolve(defaultBranch)?.tree ?? '') ?? [])].flatMap(([path, { content }]) =>
      /^(\.github\/|docs\/)?pull_request_template(\/[^/]+)?(\.md|\.txt)?$/i.test(path)
        ? { body: content }
        : [],
    ),
  ),
  ref: needing('contents', (repo, { qualifiedName }) => findRef(repo, qualifiedName)),
  refs: needing('contents', (repo, args) => {
    const prefix: string = args.refPrefix;
    if (!prefix.endsWith('/')) throw notFound('refPrefix must end with a /');
    const refs = repo.git
      .refs(prefix, repo.sim.horizon('refs'))
      .filter(({ name }) => isOrdinaryRef(name) && contains(name.slice(prefix.length), args.query))
      .map((ref): RefView => ({ ...ref, repo, prefix }));
    return connection(refs, args, ({ name }) => name, args.orderBy?.direction ?? args.direction);
  }),
  label: needing('issues', (repo, { name }) => repo.findLabel(name)),
  labels: needing('issues', (repo, args) =>
    listLabels(
      [...repo.labels.values()].filter(({ name }) => contains(name, args.query)),
      args,
    ),
  ),
  issue: (repo, { number }, context) => findIssue(repo, number, 'issue', context),
  pullRequest: (repo, { number }, context) => findIssue(repo, number, 'pull', context),
  issueOrPullRequest: (repo, { number }, context) => issueOrPull(findIssue(repo, number, 'either', context)),
  issues: listIssues,
  pullRequests: (repo, args, context) => listPulls(repo, repo.pulls, args, context),
  milestone: needing('issues', (repo, { number }) => repo.milestones[number - 1]),
  milestones: needing('issues', (repo, args) => {
    rejectUnsupported(args, ['orderBy'], 'Repository.milestones');
    const found = repo.milestones.filter(
      ({ title, state }) =>
        contains(title, args.query) && (!args.states || args.states.includes(state.toUpperCase())),
    );
    return connection(found, args, ({ number }) => number);
  }),
};

function nodeById(id: string, context: Context): object {
  const node = findNode(context, id);
  if (node.type === 'Repository') return node.repo;
  const isPull = node.type === 'Issue' && node.issue.pull;
  authorize(context.credential, node.repo, read(isPull ? 'pull_requests' : 'issues'));
  if (node.type === 'Issue') return issueOrPull(node.issue.view(PRESENT)!);
  return typed(node.type, node.type === 'Label' ? node.label : commentView(node.comment));
}

/** An ID that does not resolve fails alone: its place in the list is null, and has an error of its own. */
function nodesById(ids: string[], context: Context): object[] {
  if (ids.length > MAX_NODE_IDS) {
    const message = `You may not provide more than ${MAX_NODE_IDS} node ids; you provided ${ids.length}.`;
    throw new Refusal(200, message, { type: 'ARGUMENT_LIMIT' });
  }
  return ids.map((id) => {
    try {
      return nodeById(id, context);
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  });
}

const Query: Fields<unknown> = {
  viewer: (_, __, { credential }) => credential.account,
  node: (_, { id }, context) => nodeById(id, context),
  nodes: (_, { ids }, context) => nodesById(ids, context),
  rateLimit: (_, __, { sim, credential, price }) => {
    const budget = sim.rateLimits.budget(credential, 'graphql');
    return { ...budget, ...price, resetAt: timestamp(budget.resetAt) };
  },
  repository: (_, { owner, name }, { sim, credential }) => {
    const repo = sim.findRepo(`${owner}/${name}`);
    if (!repo || !canSee(credential, repo))
      throw notFound(`Could not resolve to a Repository with the name '${owner}/${name}'.`);
    return repo;
  },
};

export const repositoryTypes = {
  Query,
  Repository,
  PullRequestTemplate: plain('body'),
  RateLimit: plain('cost', 'limit', 'nodeCount', 'remaining', 'resetAt', 'used'),
};
