import * as z from 'zod/mini';
import type {
  Board,
  Detail,
  Display,
  Listing,
  NoticesRequest,
  ReadRequest,
  Repository,
  Seen,
  Source,
  Thread,
} from '../claims/ports.js';
import type { Ancestor, IssueRef, Related } from '../protocol/backlog/dependencies.js';
import { branchToken } from '../protocol/chain/footprint.js';
import { DeniedError, messageOf } from '../protocol/errors.js';
import { isIssue, type Target } from '../protocol/target.js';
import type { Absence, Failed, Issue, IssueEvent, Notices } from '../protocol/view.js';
import {
  branchOf,
  footprintFragments,
  footprintsFrom,
  selectBranches,
  selectFootprints,
} from './branches.js';
import { COMMIT_FRAGMENT, type Commits, COMMITS_AT_ONCE } from './commits.js';
import { DisplayWriter, type Labels } from './display.js';
import { eventsOf, readAllEvents, readEvents, TIMELINE_FRAGMENT, timelineNode } from './events.js';
import { type Answers, each, field, type Variables } from './fields.js';
import type { Graph } from './graph.js';
import { isPullsDenied, issueFragments, issueNode, issueOf } from './issue-fields.js';
import { listIssues } from './lists.js';
import { readAncestors, readRelated } from './relations.js';
import { restPages } from './rest-pages.js';
import { connection, nodesOf, PAGE_INFO, paged, text } from './shapes.js';
import { readNotices, threadFields, threadNode, threadOf } from './thread.js';
import { PAGE } from './wire.js';

/** The list is only a short cut, so a longer one is not read to its end. */
const MAX_LISTED = 20 * PAGE;

export async function canWrite({ client, path }: Graph, login: string): Promise<boolean> {
  const { status, data } = await client.rest<{ permission: string }>(
    { method: 'GET', path: `${path}/collaborators/${encodeURIComponent(login)}/permission` },
    { to: `read the permission of ${login}`, needs: 'metadata: read', accept: [404] },
  );
  return status !== 404 && ['admin', 'maintain', 'write'].includes(data.permission);
}

async function listWriters({ client, path }: Graph): Promise<Set<string>> {
  const logins = new Set<string>();
  const pages = restPages<{ login: string; permissions?: { push: boolean } }>(
    client,
    { path: `${path}/collaborators` },
    { to: 'list collaborators', needs: 'metadata: read' },
  );
  let listed = 0;
  for await (const page of pages) {
    for (const { login, permissions } of page) if (permissions?.push) logins.add(login.toLowerCase());
    listed += page.length;
    if (listed >= MAX_LISTED) break;
  }
  return logins;
}

/** One query reads this many issues, and twice as many records. */
const ISSUES_AT_ONCE = COMMITS_AT_ONCE / 2;
const READ = { to: 'read issues', needs: 'issues: read' };

type Read = { issues: Map<number, Issue | Absence | Failed>; detail?: Detail };
type Detailed = NonNullable<ReadRequest['detailed']>;

const pullRequest = z.object({ __typename: z.literal('PullRequest') });

/** Issues and pull requests share their numbers, so a number names an issue, a pull request, or nothing. */
function issueOrPull<Fields extends z.core.$ZodShape>(fields: Fields) {
  const issue = z.object({ ...fields, __typename: z.literal('Issue') });
  return z.nullable(z.union([issue, pullRequest]));
}

const listedIssue = issueOrPull(issueNode.shape);

const LABEL_FIELDS = 'id name';
const labelNode = z.object({ id: text, name: text });
const labelPage = z.nullable(paged(labelNode));

const DETAIL_FIELDS = `...Timeline ... on Issue { labels(first: 100) { nodes { ${LABEL_FIELDS} } } ${threadFields()} }`;
const detailedIssue = issueOrPull({
  ...issueNode.shape,
  ...timelineNode.shape,
  ...threadNode.shape,
  labels: z.nullable(connection(labelNode)),
});

function selectIssue(variables: Variables, number: number, more = ''): string {
  return `issueOrPullRequest(number: ${variables.of('Int!', number)}) { __typename ...Listed ${more} }`;
}

/**
 * Selects all that a claim or a release needs. The settings, which name the label and the branch, may
 * arrive in this same answer, so it asks for every label and every branch that could be the target's.
 */
function selectDetail(variables: Variables, target: Target | undefined, width: number) {
  if (target === undefined) return {};
  const refs = selectBranches(variables, branchToken(target), `first: ${width}`);
  if (!isIssue(target)) return { refs };
  return {
    refs,
    labels: field(`labels(first: ${width}) { ${PAGE_INFO} nodes { ${LABEL_FIELDS} } }`, labelPage),
    detailed: field(selectIssue(variables, target, DETAIL_FIELDS), detailedIssue),
  };
}

export class IssueBoard implements Board {
  private footprintDenied = false;

  constructor(
    private readonly graph: Graph,
    private readonly commits: Commits,
    private readonly labels: Labels,
  ) {}

  repository(): Promise<Repository> {
    return this.graph.repository();
  }

  async read(request: ReadRequest): Promise<Read> {
    const read: Read = { issues: new Map() };
    const unread = this.commits.unread(request.oids);
    const total = Math.max(request.issues.length, Math.ceil(unread.length / 2), request.detailed ? 1 : 0);
    for (let at = 0; at < total;) {
      if (total > ISSUES_AT_ONCE) this.graph.client.log.progress(`Reading records, ${at} of ${total}`);
      at += await this.graph.sizing.fit(ISSUES_AT_ONCE, total - at, async (size, canShrink) => {
        const issues = request.issues.slice(at, at + size);
        const oids = unread.slice(2 * at, 2 * (at + size));
        // The target that is read in detail goes in the last request, so that it is as fresh as possible.
        const detailed = at + size === total ? request.detailed : undefined;
        await this.readInto(read, { issues, oids, detailed }, canShrink).catch((error: unknown) => {
          // A token that may not read pull requests can still resume a chain, so the read is made again without
          // the footprint. That is done only once, or `next` would go on to try every issue in vain.
          if (!(error instanceof DeniedError) || !detailed?.footprint || this.footprintDenied) throw error;
          this.footprintDenied = true;
          return this.readInto(
            read,
            { issues, oids, detailed: { ...detailed, footprint: undefined } },
            canShrink,
          );
        });
        return size;
      });
    }
    return read;
  }

  events(numbers: number[]): Promise<IssueEvent[][]> {
    return readEvents(this.graph, numbers);
  }

  allEvents(number: number): Promise<IssueEvent[]> {
    return readAllEvents(this.graph, number);
  }

  ancestors(numbers: number[]): Promise<Map<number, (Ancestor & { body: string })[]>> {
    return readAncestors(this.graph, numbers);
  }

  related(refs: IssueRef[]): Promise<Related[]> {
    return readRelated(this.graph, refs);
  }

  notices(request: NoticesRequest): Promise<Notices> {
    return readNotices(this.graph, request);
  }

  list(sources: Source[], also?: { milestone?: string; closedWith?: string }): Promise<Listing> {
    return listIssues(this.graph, sources, also);
  }

  canWrite(login: string): Promise<boolean> {
    return canWrite(this.graph, login);
  }

  writers(): Promise<Set<string>> {
    return listWriters(this.graph);
  }

  async show(seen: Seen, display: Display): Promise<Thread | undefined> {
    const { thread } = seen.detail;
    return (
      seen.issue &&
      thread &&
      new DisplayWriter(this.graph, seen.issue.number, seen, thread).write(this.labels, display)
    );
  }

  private async readInto(
    read: Read,
    { issues, oids, detailed }: ReadRequest,
    canShrink: boolean,
  ): Promise<void> {
    const { width } = this.graph.sizing;
    const { data, errors } = await this.graph.query({
      select: (variables) => ({
        issue: each(issues, (number) => field(selectIssue(variables, number), listedIssue)),
        commit: this.commits.select(variables, oids),
        ...selectDetail(variables, detailed?.target, width),
        ...selectFootprints(variables, detailed?.footprint ? [detailed.footprint] : [], width),
      }),
      fragments: (has) => ({
        ...issueFragments(has),
        ...footprintFragments(has),
        ...TIMELINE_FRAGMENT,
        ...COMMIT_FRAGMENT,
      }),
      purpose: READ,
      tolerate: isPullsDenied,
      canShrink,
    });
    this.commits.absorb(data.commit);
    const keep = async (number: number, node: z.infer<typeof listedIssue> | undefined) => {
      const absent = () => this.absence(number).catch((error: unknown) => ({ failed: messageOf(error) }));
      read.issues.set(
        number,
        node?.__typename === 'Issue' ? issueOf(node, errors) : node ? 'pull request' : await absent(),
      );
    };
    for (const [number, node] of data.issue) await keep(number, node);
    if (!detailed) return;
    if (isIssue(detailed.target)) await keep(detailed.target, data.detailed);
    const [footprint] = await footprintsFrom(this.graph, data);
    read.detail = { ...(await this.detailOf(data, detailed)), footprint };
  }

  private async detailOf(
    { detailed: node, refs, labels }: Answers<ReturnType<typeof selectDetail>>,
    { target, oid }: Detailed,
  ): Promise<Detail> {
    const branches =
      refs && !refs.pageInfo.hasNextPage
        ? { all: nodesOf(refs).map(branchOf), covers: (name: string) => name.includes(branchToken(target)) }
        : undefined;
    if (node?.__typename !== 'Issue') return { branches, events: [] };
    this.labels.learn([...nodesOf(labels), ...nodesOf(node.labels)]);
    this.labels.complete = labels?.pageInfo.hasNextPage === false;
    const thread = threadOf(
      node,
      oid === undefined ? undefined : await this.commits.one(oid),
      this.graph.client.now(),
    );
    return { branches, thread, events: eventsOf(node) };
  }

  /** Asks REST why an issue is absent, since GraphQL says "not found" for a deleted, transferred or unknown one alike. */
  private async absence(number: number): Promise<Absence> {
    const { client, path } = this.graph;
    const { status } = await client.rest(
      { method: 'GET', path: `${path}/issues/${number}`, redirect: 'manual' },
      { ...READ, accept: [301, 404, 410] },
    );
    if (status === 200) throw new Error(`GitHub both shows and denies #${number}. Try again.`);
    if (status !== 404) return status === 301 ? 'transferred' : 'deleted';
    // 404 is also what a token without access gets, and that must not read as a vanished issue.
    await client.rest({ method: 'GET', path: `${path}/issues?per_page=1` }, READ);
    return 'missing';
  }
}
