import type { components } from '@octokit/openapi-types';
import type { Branches } from '../claims/ports.js';
import type { Pull, Work } from '../protocol/facts.js';
import type { BranchCommit } from '../protocol/work.js';
import { cursorOf, nodesOf, type Connection, type Graph, type Paged } from './graph.js';
import { PULL_FIELDS, pullsOf, type PullNode } from './issue-fields.js';

const READ = { to: 'read branches and their pull requests', needs: 'contents: read' };

type Refs = Paged<{ name: string; associatedPullRequests: Connection<PullNode> }>;

export class RepoBranches implements Branches {
  constructor(private readonly graph: Graph) {}

  async work(branch: string): Promise<Work> {
    const { data } = await this.graph.query<{
      ref: { target: { oid: string } } | null;
      pullRequests: Connection<PullNode>;
    }>({
      select: (variables) =>
        `ref(qualifiedName: ${variables.of('String!', `refs/heads/${branch}`)}) { target { oid } }
        pullRequests(headRefName: ${variables.of('String', branch)}, first: 100, orderBy: { field: CREATED_AT, direction: DESC }) { nodes { ${PULL_FIELDS} } }`,
      intent: READ,
    });
    return { head: data.ref?.target.oid, pulls: pullsOf(data.pullRequests) };
  }

  async containing(word: string, after?: string): Promise<{ name: string; pulls: Pull[] }[]> {
    const { data } = await this.graph.query<{ refs: Refs | null }>({
      select: (variables) =>
        `refs(refPrefix: "refs/heads/", query: ${variables.of('String', word)}, first: 100, after: ${variables.of('String', after)}) {
          pageInfo { hasNextPage endCursor } nodes { name associatedPullRequests(first: 20) { nodes { ${PULL_FIELDS} } } } }`,
      intent: READ,
    });
    const found = nodesOf(data.refs).map((ref) => ({
      name: ref.name,
      pulls: pullsOf(ref.associatedPullRequests),
    }));
    const next = cursorOf(data.refs);
    return next === undefined ? found : [...found, ...(await this.containing(word, next))];
  }

  async ownCommits(head: string): Promise<BranchCommit[]> {
    const { client, path } = this.graph;
    const { defaultHead } = await this.graph.repository();
    const { status, data } = await client.rest<components['schemas']['commit-comparison']>(
      { method: 'GET', path: `${path}/compare/${defaultHead}...${encodeURIComponent(head)}` },
      { to: 'compare a branch', needs: 'contents: read', accept: [404] },
    );
    // The commit was force-pushed away and collected, or shares no history with the default branch.
    if (status === 404) return [];
    return data.commits.map(({ commit, parents }) => ({
      message: commit.message,
      authoredAt: commit.author?.date ?? '',
      merge: parents.length > 1,
    }));
  }
}
