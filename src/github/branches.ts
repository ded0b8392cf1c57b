import type { components } from '@octokit/openapi-types';
import * as z from 'zod/mini';
import type { Branches } from '../claims/ports.js';
import { messageOf } from '../protocol/errors.js';
import type { Pull, Work } from '../protocol/facts.js';
import type { BranchCommit } from '../protocol/progress.js';
import { wordsOf } from './failures.js';
import { field } from './fields.js';
import type { Graph } from './graph.js';
import { PULL_FIELDS, pullConnection, pullNode, pullsOf } from './issue-fields.js';
import { nodesOf, PAGE_INFO, paged, text } from './shapes.js';

const READ = { to: 'read branches and their pull requests', needs: 'contents: read' };

const maybeHead = z.nullable(z.object({ target: z.object({ oid: text }) }));
const maybePull = z.nullable(pullNode);

const BRANCH_FIELDS = `name associatedPullRequests(first: 20) { nodes { ${PULL_FIELDS} } }`;
const branchPage = z.nullable(paged(z.object({ name: text, associatedPullRequests: pullConnection })));

/**
 * GitHub never compares a branch whose diff is too large, or that shares no history with the default branch.
 * Such a branch does hold work, so it counts as one commit that changes whenever its head does.
 */
function incomparable(head: string): BranchCommit[] {
  return [{ message: head, authoredAt: '', merge: false }];
}

export class RepoBranches implements Branches {
  constructor(private readonly graph: Graph) {}

  async work(branch: string, pull?: number): Promise<Work> {
    const { data } = await this.graph.query({
      select: (variables) => ({
        ref: field(
          `ref(qualifiedName: ${variables.of('String!', `refs/heads/${branch}`)}) { target { oid } }`,
          maybeHead,
        ),
        pullRequests: field(
          `pullRequests(headRefName: ${variables.of('String', branch)}, first: 100, orderBy: { field: CREATED_AT, direction: DESC }) { nodes { ${PULL_FIELDS} } }`,
          pullConnection,
        ),
        pullRequest:
          pull === undefined
            ? undefined
            : field(`pullRequest(number: ${variables.of('Int!', pull)}) { ${PULL_FIELDS} }`, maybePull),
      }),
      purpose: READ,
    });
    // A pull request read by its number is current, where the list may lag.
    const listed = nodesOf(data.pullRequests).filter(({ number }) => number !== pull);
    return { head: data.ref?.target.oid, pulls: pullsOf({ nodes: [data.pullRequest ?? null, ...listed] }) };
  }

  async containing(word: string): Promise<{ name: string; pulls: Pull[] }[]> {
    const pages = this.graph.pages({
      select: (variables, after) => ({
        refs: field(
          `refs(refPrefix: "refs/heads/", query: ${variables.of('String', word)}, first: 100, after: ${after}) {
            ${PAGE_INFO} nodes { ${BRANCH_FIELDS} } }`,
          branchPage,
        ),
      }),
      connection: ({ refs }) => refs,
      purpose: READ,
    });
    const found = [];
    for await (const page of pages) found.push(...page);
    return found.map(({ name, associatedPullRequests }) => ({
      name,
      pulls: pullsOf(associatedPullRequests),
    }));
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
