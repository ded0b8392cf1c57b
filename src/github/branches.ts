import type { components } from '@octokit/openapi-types';
import * as z from 'zod/mini';
import type { Branches, FootprintRequest } from '../claims/ports.js';
import { type BranchCommit, branchWord, namesTarget, saysItCloses } from '../protocol/chain/footprint.js';
import { messageOf } from '../protocol/errors.js';
import { isIssue } from '../protocol/target.js';
import type { Branch, Footprint, Pull } from '../protocol/view.js';
import { wordsOf } from './failures.js';
import { type Answers, each, field, group, type Variables } from './fields.js';
import { encodePath, type Graph, type Has } from './graph.js';
import {
  LINKED_PULLS,
  orLacking,
  PULL_FRAGMENT,
  pullConnection,
  pullNode,
  type PullNode,
  pullsOf,
  selectOptional,
} from './issue-fields.js';
import { connection, cursorOf, dateTime, nodesOf, ofType, PAGE_INFO, paged, text } from './shapes.js';

const READ_BRANCHES = { to: 'read branches and their pull requests', needs: 'contents: read' };
const TARGETS_AT_ONCE = 64;
const BRANCHES_AT_ONCE = 50;
const LATEST_PULLS = 100;

const head = z.object({ target: z.object({ oid: text }) });
const maybeHead = z.nullable(head);
const branchNode = z.extend(head, { name: text });
const branchPage = z.nullable(paged(branchNode));
export const branchOf = ({ name, target }: z.infer<typeof branchNode>): Branch => ({
  name,
  head: target.oid,
});

export function selectBranches(variables: Variables, containing: string, page: string) {
  const query = variables.of('String', containing);
  return field(
    `refs(refPrefix: "refs/heads/", query: ${query}, ${page}) { ${PAGE_INFO} nodes { name target { oid } } }`,
    branchPage,
  );
}

function selectHead(variables: Variables, branch: string) {
  return field(
    `ref(qualifiedName: ${variables.of('String!', `refs/heads/${branch}`)}) { target { oid } }`,
    maybeHead,
  );
}

function selectPullsFrom(variables: Variables, branch: string) {
  return field(
    `pullRequests(headRefName: ${variables.of('String', branch)}, first: 50, orderBy: { field: CREATED_AT, direction: DESC }) { nodes { ...Pull } }`,
    pullConnection,
  );
}

/** GitHub links only pull requests into the default branch. One into another leaves just a mention, which has its body. */
export const footprintFragments = (has: Has) => ({
  ...PULL_FRAGMENT,
  Worked: `Issue {
    ${selectOptional(has, 'closedByPullRequestsReferences', LINKED_PULLS)}
    mentions: timelineItems(last: 50, itemTypes: [CROSS_REFERENCED_EVENT]) { nodes { ... on CrossReferencedEvent {
      source { __typename ...Pull ... on PullRequest { body baseRefName } } } } }
    reopenings: timelineItems(last: 1, itemTypes: [REOPENED_EVENT]) { nodes { ... on ReopenedEvent { createdAt } } }
  }`,
});
const workedIssue = z.nullable(
  z.object({
    closedByPullRequestsReferences: orLacking(pullConnection),
    mentions: connection(
      z.object({ source: ofType('PullRequest', { ...pullNode.shape, body: text, baseRefName: text }) }),
    ),
    reopenings: connection(z.object({ createdAt: dateTime })),
  }),
);
const maybePull = z.nullable(pullNode);
const pullPage = paged(pullNode);

function selectOne(variables: Variables, { target, branch, pull }: FootprintRequest, width: number) {
  // The search for branches that name the target finds the claim's own too, unless that is named otherwise.
  const apart = branch !== undefined && !branch.toLowerCase().includes(branchWord(target));
  return group({
    Refs: selectBranches(variables, branchWord(target), `first: ${width}`),
    Ref: apart ? selectHead(variables, branch) : undefined,
    PullRequests: branch === undefined ? undefined : selectPullsFrom(variables, branch),
    PullRequest:
      pull === undefined
        ? undefined
        : field(`pullRequest(number: ${variables.of('Int!', pull)}) { ...Pull }`, maybePull),
    Issue: isIssue(target)
      ? field(`issue(number: ${variables.of('Int!', target)}) { ...Worked }`, workedIssue)
      : undefined,
  });
}

/** The latest pull requests are the only way to one whose branch is in a fork or was deleted, and that mentions nothing. */
function selectLatest(page: string) {
  return field(
    `pullRequests(${page}, orderBy: { field: UPDATED_AT, direction: DESC }) { ${PAGE_INFO} nodes { ...Pull } }`,
    pullPage,
  );
}

/** Reads on if the query had to make do with a short page, so that a query's size changes no answer. */
async function latestFrom(graph: Graph, first: z.infer<typeof pullPage> | undefined): Promise<PullNode[]> {
  const found = nodesOf(first);
  const after = cursorOf(first);
  if (after === undefined || (first?.nodes.length ?? 0) >= LATEST_PULLS) return found;
  const pages = graph.pages({
    select: (_, page) => ({ pullRequests: selectLatest(page) }),
    connection: ({ pullRequests }) => pullRequests,
    fragments: () => PULL_FRAGMENT,
    after,
    purpose: READ_BRANCHES,
  });
  for await (const page of pages) if (found.push(...page) >= LATEST_PULLS) break;
  return found;
}

/** Fields that read the footprints of these targets as part of any query. Hand the answer to `footprintsFrom`. */
export function selectFootprints(variables: Variables, requests: FootprintRequest[], width: number) {
  return {
    work: each(requests, (request) => selectOne(variables, request, width)),
    latestPullRequests: requests.length > 0 ? selectLatest(`first: ${width}`) : undefined,
  };
}

async function branchesFrom(
  graph: Graph,
  request: FootprintRequest,
  first: z.infer<typeof branchPage>,
): Promise<Branch[]> {
  const found = nodesOf(first);
  const after = cursorOf(first);
  if (after !== undefined) {
    const pages = graph.pages({
      select: (variables, page) => ({ refs: selectBranches(variables, branchWord(request.target), page) }),
      connection: ({ refs }) => refs,
      after,
      purpose: READ_BRANCHES,
    });
    for await (const page of pages) found.push(...page);
  }
  return found.map(branchOf);
}

/** Puts the answer together. It takes a further request only for a target that has a branch beside the claim's own. */
export async function footprintsFrom(
  graph: Graph,
  { work, latestPullRequests }: Answers<ReturnType<typeof selectFootprints>>,
): Promise<Footprint[]> {
  const { name: repo, defaultBranch } = await graph.repository();
  const latest = pullsOf(await latestFrom(graph, latestPullRequests), repo);
  const found = [];
  for (const [request, answer] of work) {
    const { target, branch } = request;
    const { Refs: refs, Ref: ref, PullRequests: own, PullRequest: byItself, Issue: issue } = answer;
    const branches = await branchesFrom(graph, request, refs);
    if (ref && branch !== undefined) branches.push({ name: branch, head: ref.target.oid });
    const linked = issue?.closedByPullRequestsReferences;
    const mentions = nodesOf(issue?.mentions).flatMap(({ source }) => {
      if (!source) return [];
      const unlinkable = linked === undefined || source.baseRefName !== defaultBranch;
      return pullsOf(
        [source],
        repo,
        unlinkable && isIssue(target) && saysItCloses(source.body, repo, target),
      );
    });
    // Those that are read by number or through the issue are current, where lists may lag, so they come first.
    const pulls = [
      ...pullsOf(nodesOf(linked), repo, true),
      ...mentions,
      ...pullsOf(byItself ? [byItself] : [], repo),
      ...pullsOf(nodesOf(own), repo),
    ];
    const others = branches
      .map(({ name }) => name)
      .filter((name) => name !== branch && namesTarget(name, target, ''));
    const reopened = nodesOf(issue?.reopenings)[0]?.createdAt;
    found.push({
      branches,
      pulls,
      others,
      reopenedAt: reopened === undefined ? undefined : Date.parse(reopened),
    });
  }

  const fromOthers = await graph.forEach([...new Set(found.flatMap(({ others }) => others))], {
    alias: 'pullRequests',
    most: BRANCHES_AT_ONCE,
    select: selectPullsFrom,
    fragments: () => PULL_FRAGMENT,
    purpose: READ_BRANCHES,
  });
  const from = new Map(fromOthers.map(([name, pulls]) => [name, pulls]));
  return found.map(({ branches, pulls, others, reopenedAt }) => {
    const byNumber = new Map<number, Pull>();
    const all = [...pulls, ...others.flatMap((name) => pullsOf(nodesOf(from.get(name)), repo)), ...latest];
    for (const pull of all) if (!byNumber.has(pull.number)) byNumber.set(pull.number, pull);
    return { branches, pulls: [...byNumber.values()], reopenedAt };
  });
}

function readFootprints(graph: Graph, requests: FootprintRequest[]): Promise<Footprint[]> {
  return graph.sizing.inParts(requests, TARGETS_AT_ONCE, async (part, canShrink) => {
    const { data } = await graph.query({
      select: (variables) => selectFootprints(variables, part, graph.sizing.width),
      fragments: footprintFragments,
      purpose: READ_BRANCHES,
      canShrink,
    });
    return footprintsFrom(graph, data);
  });
}

/** Enough of a repository's latest pushes to look past those to its default branch. */
const PUSHES_READ = 30;

/**
 * GitHub never compares a branch whose diff is too large, or that shares no history with its base.
 * Such a branch does hold work, so it counts as one commit that changes whenever its head does.
 */
function incomparable(head: string): BranchCommit[] {
  return [{ message: head, authoredAt: '', merge: false }];
}

export class RepoBranches implements Branches {
  constructor(private readonly graph: Graph) {}

  footprints(requests: FootprintRequest[]): Promise<Footprint[]> {
    return readFootprints(this.graph, requests);
  }

  async head(branch: string): Promise<string | undefined> {
    const { data } = await this.graph.query({
      select: (variables) => ({ ref: selectHead(variables, branch) }),
      purpose: READ_BRANCHES,
    });
    return data.ref?.target.oid;
  }

  ownCommits(head: string, base?: string): Promise<BranchCommit[] | undefined> {
    return this.compare(head, base).catch((error: unknown) => {
      if (/diff is (taking )?too/i.test(messageOf(error))) return incomparable(head);
      throw error;
    });
  }

  /** A commit's own dates come from the pusher's clock, so the repository's activity is read. An older server has none. */
  async lastPush(branch?: string): Promise<number | undefined> {
    const { client, path } = this.graph;
    const { defaultBranch } = await this.graph.repository();
    const only = branch === undefined ? '' : `&ref=${encodeURIComponent(`refs/heads/${branch}`)}`;
    const { status, data } = await client.rest<components['schemas']['activity'][]>(
      { method: 'GET', path: `${path}/activity?per_page=${PUSHES_READ}${only}` },
      { to: "read the repository's latest pushes", needs: 'contents: read', accept: [404] },
    );
    const pushes = status === 404 ? [] : data;
    const last = pushes.find(
      ({ ref, activity_type: type }) => type !== 'branch_deletion' && ref !== `refs/heads/${defaultBranch}`,
    );
    return last && Date.parse(last.timestamp);
  }

  private async compare(head: string, base: string | undefined): Promise<BranchCommit[] | undefined> {
    const { client, path } = this.graph;
    const from = base === undefined ? (await this.graph.repository()).defaultHead : encodePath(base);
    const response = await client.rest<components['schemas']['commit-comparison']>(
      { method: 'GET', path: `${path}/compare/${from}...${encodeURIComponent(head)}` },
      { to: 'compare a branch', needs: 'contents: read', accept: [404] },
    );
    if (response.status === 404)
      return /no common ancestor/i.test(wordsOf(response)) ? incomparable(head) : undefined;
    return response.data.commits.map(({ commit, parents }) => ({
      message: commit.message,
      authoredAt: commit.author?.date ?? '',
      merge: parents.length > 1,
    }));
  }
}
