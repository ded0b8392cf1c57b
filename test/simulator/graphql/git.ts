import { timestamp } from '../clock.js';
import { Gap, invalid, notFound } from '../messages.js';
import { type Commit, objectId } from '../state/git-objects.js';
import type { Comparison } from '../state/git.js';
import type { Repo } from '../state/repo.js';
import { inOrder, invalidCursor, type Page } from './connection.js';
import { rollupOn } from './feedback.js';
import { listPulls } from './pulls.js';
import { type Args, type Fields, rejectUnsupported } from './resolver.js';

const BLOB_TEXT_LIMIT = 512_000;

interface CommitView {
  __typename: 'Commit';
  repo: Repo;
  commit: Commit;
}

export interface RefView {
  repo: Repo;
  /** The full name, of which `prefix` is not shown. */
  name: string;
  prefix: string;
  sha: string;
}

const commitView = (repo: Repo, commit: Commit): CommitView => ({ __typename: 'Commit', repo, commit });

export function checkOid(oid: unknown): void {
  if (typeof oid !== 'string' || !/^[0-9a-f]{40}$/.test(oid))
    throw invalid(`Could not coerce value ${JSON.stringify(oid)} to GitObjectID`);
}

export function findObject(repo: Repo, { oid, expression }: Args): object | null {
  const { git } = repo;
  if (oid !== undefined && oid !== null) checkOid(oid);
  const [, revision = '', path] = /^([^:]*)(?::(.*))?$/s.exec(oid ?? expression ?? '') ?? [];
  const commit = git.resolve(revision);
  if (!commit && git.trees.has(revision)) return { __typename: 'Tree', oid: revision };
  if (!commit || (repo.sim.variant.hidesCustomRefCommits && !git.onBranchOrTag(commit.sha))) return null;
  if (path === undefined) return commitView(repo, commit);
  const files = git.trees.get(commit.tree)!;
  const file = files.get(path);
  if (file) return { __typename: 'Blob', content: file.content };
  if (!path || [...files.keys()].some((name) => name.startsWith(`${path}/`)))
    throw new Gap('reading a folder through GraphQL');
  return null;
}

const Blob: Fields<{ content: string }> = {
  oid: ({ content }) => objectId('blob', content),
  byteSize: ({ content }) => Buffer.byteLength(content),
  isBinary: ({ content }) => content.includes('\0'),
  isTruncated: ({ content }) => content.length > BLOB_TEXT_LIMIT,
  text: ({ content }) => (content.includes('\0') ? null : content.slice(0, BLOB_TEXT_LIMIT)),
};

/** As on GitHub, a cursor is the tip's ID and an offset, so paging goes on from that tip if the ref moves. */
function history({ repo, commit }: CommitView, args: Args): Page<CommitView> {
  rejectUnsupported(args, ['path', 'author', 'since', 'until', 'last', 'before'], 'Commit.history');
  const [, sha = '', offset] = /^(\w{40}) (\d+)$/.exec(args.after ?? '') ?? [];
  const tip = args.after ? repo.git.commits.get(sha) : commit;
  if (!tip) throw invalidCursor(args.after);
  const walk = repo.git.walk(tip);
  const start = offset ? Number(offset) + 1 : 0;
  const found = walk.slice(start, start + args.first + 1);
  const nodes = found.slice(0, args.first).map((ancestor) => commitView(repo, ancestor));
  return {
    nodes,
    get totalCount() {
      return walk.slice(0).length;
    },
    hasPreviousPage: start > 0,
    hasNextPage: found.length > nodes.length,
    cursorOf: (node) => `${tip.sha} ${start + nodes.indexOf(node)}`,
  };
}

const CommitType: Fields<CommitView> = {
  oid: ({ commit }) => commit.sha,
  message: ({ commit }) => commit.message,
  committedDate: ({ commit }) => timestamp(commit.committer.date),
  authoredDate: ({ commit }) => timestamp(commit.author.date),
  tree: ({ commit }) => ({ oid: commit.tree }),
  parents: ({ repo, commit }, args) =>
    inOrder(
      commit.parents.map((sha) => commitView(repo, repo.git.commits.get(sha)!)),
      args,
    ),
  history,
  statusCheckRollup: ({ repo, commit }, _, context) => rollupOn(repo, commit.sha, context),
};

const Ref: Fields<RefView> = {
  name: ({ name, prefix }) => name.slice(prefix.length),
  prefix: ({ prefix }) => prefix,
  target: ({ repo, sha }) => commitView(repo, repo.git.commits.get(sha)!),
  associatedPullRequests: ({ repo, name }, args, context) => {
    const pulls = name.startsWith('refs/heads/') ? repo.pullsFrom(name.slice('refs/heads/'.length)) : [];
    return listPulls(repo, pulls, args, context);
  },
  compare: ({ repo, sha }, { headRef }): ComparisonView | undefined => {
    const head = repo.git.resolve(headRef.replace(`${repo.owner}:`, ''));
    if (!head) throw notFound(`Could not resolve head ref '${headRef}'.`);
    const comparison = repo.git.compare(sha, head.sha);
    return comparison && { ...comparison, repo, base: repo.git.commits.get(sha)!, head };
  },
};

interface ComparisonView extends Comparison {
  repo: Repo;
  base: Commit;
  head: Commit;
}

const ComparisonType: Fields<ComparisonView> = {
  aheadBy: ({ ahead }) => ahead.length,
  behindBy: ({ behindBy }) => behindBy,
  status: ({ status }) => status.toUpperCase(),
  baseTarget: ({ repo, base }) => commitView(repo, base),
  headTarget: ({ repo, head }) => commitView(repo, head),
  commits: ({ repo, ahead }, args) =>
    inOrder(
      ahead.map((commit) => commitView(repo, commit)),
      args,
    ),
};

const Tree: Fields<{ oid: string }> = { oid: ({ oid }) => oid };

export const gitTypes = { Blob, Commit: CommitType, Comparison: ComparisonType, Ref, Tree };
