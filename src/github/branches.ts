import type { components } from '@octokit/openapi-types';
import type { Branches } from '../claims/ports.js';
import { messageOf } from '../protocol/errors.js';
import type { Pull, Work } from '../protocol/facts.js';
import type { BranchCommit } from '../protocol/work.js';
import { wordsOf } from './client.js';
import { cursorOf, nodesOf, type Connection, type Graph, type Paged } from './graph.js';
import { PULL_FIELDS, pullsOf, type PullNode } from './issue-fields.js';

const READ = { to: 'read branches and their pull requests', needs: 'contents: read' };

type Refs = Paged<{ name: string; associatedPullRequests: Connection<PullNode> }>;

/** GitHub never compares a branch whose diff is too large, or that shares no history. It has work, known by its head. */
function incomparable(head: string): BranchCommit[] {
  return [{ message: head, authoredAt: '', merge: false }];
}

export class RepoBranches implements Branches {
  constructor(private readonly graph: Graph) {}

  async work(branch: string, pull?: number): Promise<Work> {
    const { data } = await this.graph.query<{
      ref: { target: { oid: string } } | null;
      pullRequests: Connection<PullNode>;
      pullRequest?: PullNode | null;
    }>({
      select: (variables) =>
        `ref(qualifiedName: ${variables.of('String!', `refs/heads/${branch}`)}) { target { oid } }
        pullRequests(headRefName: ${variables.of('String', branch)}, first: 100, orderBy: { field: CREATED_AT, direction: DESC }) { nodes { ${PULL_FIELDS} } }
        ${pull === undefined ? '' : `pullRequest(number: ${variables.of('Int!', pull)}) { ${PULL_FIELDS} }`}`,
      purpose: READ,
    });
    // A pull request read by its number is current, where the list may lag.
    const listed = nodesOf(data.pullRequests).filter(({ number }) => number !== pull);
    return { head: data.ref?.target.oid, pulls: pullsOf({ nodes: [data.pullRequest ?? null, ...listed] }) };
  }

  async containing(word: string, after?: string): Promise<{ name: string; pulls: Pull[] }[]> {
    const { data } = await this.graph.query<{ refs: Refs | null }>({
      select: (variables) =>
        `refs(refPrefix: "refs/heads/", query: ${variables.of('String', word)}, first: 100, after: ${variables.of('String', after)}) {
          pageInfo { hasNextPage endCursor } nodes { name associatedPullRequests(first: 20) { nodes { ${PULL_FIELDS} } } } }`,
      purpose: READ,
    });
    const found = nodesOf(data.refs).map((ref) => ({
      name: ref.name,
      pulls: pullsOf(ref.associatedPullRequests),
    }));
    const next = cursorOf(data.refs);
    return next === undefined ? found : [...found, ...(await this.containing(word, next))];
  }

  ownCommits(head: string): Promise<BranchCommit[] | undefined> {
    return this.compare(head).catch((error: unknown) => {
      if (/diff is (taking )?too/i.test(messageOf(error))) return incomparable(head);
      throw error;
    });
  }

  private async compare(head: string): Promise<BranchCommit[] | undefined> {
    const { client, path } = this.graph;
    const { defaultHead } = await this.graph.repository();
    const response = await client.rest<components['schemas']['commit-comparison']>(
      { method: 'GET', path: `${path}/compare/${defaultHead}...${encodeURIComponent(head)}` },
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
