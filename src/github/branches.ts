import type { components } from '@octokit/openapi-types';
import type { Branches, FootprintRequest } from '../claims/ports.js';
import type { BranchCommit } from '../protocol/chain/pulls.js';
import { messageOf } from '../protocol/errors.js';
import type { Footprint } from '../protocol/view.js';
import { wordsOf } from './failures.js';
import { encodePath, type Graph } from './graph.js';
import { READ_BRANCHES, readFootprints, selectHead } from './footprints.js';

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
