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
import { branchToken } from '../protocol/branch.js';
import { messageOf } from '../protocol/errors.js';
import type { Absence, Failed, Issue, IssueEvent, Notices } from '../protocol/facts.js';
import { isIssue, type Target } from '../protocol/target.js';
import { COMMIT_FRAGMENT, COMMITS_AT_ONCE, type Commits } from './commits.js';
import { DisplayWriter } from './display.js';
import { each, field, type Answers, type Variables } from './fields.js';
import type { Graph } from './graph.js';
import { eventsOf, isPullsDenied, issueFragments, issueNode, issueOf, timelineNode } from './issue-fields.js';
import type { Labels } from './labels.js';
import { listIssues } from './lists.js';
import { readNotices } from './notices.js';
import { connection, nodesOf, PAGE_INFO, paged, text } from './shapes.js';
import { threadFields, threadNode, threadOf } from './thread.js';
import { Writers } from './writers.js';

const ISSUES_AT_ONCE = 125;
const READ = { to: 'read issues', needs: 'issues: read' };

type Detailed = NonNullable<ReadRequest['detailed']>;

const pullRequest = z.object({ __typename: z.literal('PullRequest') });

/** Issues and pull requests share their numbers, so a number names an issue, a pull request, or nothing. */
function issueOrPull<Fields extends z.core.$ZodShape>(fields: Fields) {
  const issue = z.object({ ...fields, __typename: z.literal('Issue') });
  return z.nullable(z.union([issue, pullRequest]));
}

const listedIssue = issueOrPull(issueNode.shape);
const maybeTimeline = z.nullable(timelineNode);

const LABEL_FIELDS = 'id name';
const labelNode = z.object({ id: text, name: text });
const labelPage = z.nullable(paged(labelNode));

const BRANCH_FIELDS = 'name target { oid }';
const branchPage = z.nullable(paged(z.object({ name: text, target: z.object({ oid: text }) })));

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
function selectDetail(variables: Variables, target: Target | undefined) {
  if (target === undefined) return {};
  const refs = field(
    `refs(refPrefix: "refs/heads/", query: ${variables.of('String', branchToken(target))}, first: 100) {
      ${PAGE_INFO} nodes { ${BRANCH_FIELDS} } }`,
    branchPage,
  );
  if (!isIssue(target)) return { refs };
  return {
    refs,
    labels: field(`labels(first: 100) { ${PAGE_INFO} nodes { ${LABEL_FIELDS} } }`, labelPage),
    detailed: field(selectIssue(variables, target, DETAIL_FIELDS), detailedIssue),
  };
}

/** Splits the items into `parts` runs of about equal length, and gives one of them. */
function share<T>(items: T[], part: number, parts: number): T[] {
  const size = Math.ceil(items.length / parts);
  return items.slice(part * size, (part + 1) * size);
}

export class IssueBoard implements Board {
  private readonly writers: Writers;

  constructor(
    private readonly graph: Graph,
    private readonly commits: Commits,
    private readonly labels: Labels,
  ) {
    this.writers = new Writers(graph);
  }

  repository(): Promise<Repository> {
    return this.graph.repository();
  }

  async read(
    request: ReadRequest,
  ): Promise<{ issues: Map<number, Issue | Absence | Failed>; detail?: Detail }> {
    const unread = this.commits.unread(request.oids);
    const parts = Math.ceil(
      Math.max(
        request.issues.length / ISSUES_AT_ONCE,
        unread.length / COMMITS_AT_ONCE,
        request.detailed ? 1 : 0,
      ),
    );
    const issues = new Map<number, Issue | Absence | Failed>();
    let detail: Detail | undefined;
    for (let part = 0; part < parts; part++) {
      if (parts > 1) this.graph.client.log.progress(`Reading records, part ${part + 1} of ${parts}`);
      const [numbers, oids] = [share(request.issues, part, parts), share(unread, part, parts)];
      // The target that is read in detail goes in the last request, so that it is as fresh as possible.
      const detailed = part === parts - 1 ? request.detailed : undefined;
      const { data, errors } = await this.graph.query({
        select: (variables) => ({
          issue: each(numbers, (number) => field(selectIssue(variables, number), listedIssue)),
          commit: this.commits.select(variables, oids),
          ...selectDetail(variables, detailed?.target),
        }),
        fragments: (has) => ({ ...issueFragments(has), ...COMMIT_FRAGMENT }),
        purpose: READ,
        tolerate: isPullsDenied,
      });
      this.commits.absorb(data.commit);
      const keep = async (number: number, node: z.infer<typeof listedIssue> | undefined) => {
        if (node?.__typename === 'Issue') issues.set(number, issueOf(node, errors));
        else
          issues.set(
            number,
            node
              ? 'pull request'
              : await this.absence(number).catch((error: unknown) => ({ failed: messageOf(error) })),
          );
      };
      for (const [number, node] of data.issue) await keep(number, node);
      if (detailed && isIssue(detailed.target)) await keep(detailed.target, data.detailed);
      if (detailed) detail = await this.detailOf(data, detailed);
    }
    return { issues, detail };
  }

  async events(numbers: number[]): Promise<Map<number, IssueEvent[]>> {
    const { data } = await this.graph.query({
      select: (variables) => ({
        issue: each(numbers, (number) =>
          field(`issue(number: ${variables.of('Int!', number)}) { ...Timeline }`, maybeTimeline),
        ),
      }),
      fragments: issueFragments,
      purpose: READ,
    });
    return new Map(data.issue.map(([number, node]) => [number, node ? eventsOf(node) : []]));
  }

  notices(request: NoticesRequest): Promise<Notices> {
    return readNotices(this.graph, request);
  }

  list(sources: Source[], also?: { milestone?: string; closedWith?: string }): Promise<Listing> {
    return listIssues(this.graph, sources, also);
  }

  canWrite(login: string): Promise<boolean> {
    return this.writers.has(login);
  }

  async show(seen: Seen, display: Display): Promise<Thread | undefined> {
    const { thread } = seen.detail;
    return (
      seen.issue &&
      thread &&
      new DisplayWriter(this.graph, seen.issue.number, seen, thread).write(this.labels, display)
    );
  }

  private async detailOf(
    { detailed: node, refs, labels }: Answers<ReturnType<typeof selectDetail>>,
    { oid }: Detailed,
  ): Promise<Detail> {
    const branches =
      refs && !refs.pageInfo.hasNextPage
        ? new Map(nodesOf(refs).map(({ name, target }) => [name, target.oid]))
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
