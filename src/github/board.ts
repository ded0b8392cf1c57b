import type {
  Board,
  Detail,
  Display,
  Listing,
  Reading,
  Repository,
  Seen,
  Source,
  Thread,
} from '../claims/ports.js';
import { branchToken } from '../protocol/branch.js';

import { messageOf } from '../protocol/errors.js';
import type { Absence, Failed, Issue, Notice, Trail } from '../protocol/facts.js';
import type { Entry } from '../protocol/record.js';
import { isIssue } from '../protocol/target.js';
import { COMMIT_FRAGMENT, COMMITS_AT_ONCE, type Commits } from './commits.js';
import { DisplayWriter } from './display.js';
import { nodesOf, type Graph, type Paged, type Variables } from './graph.js';
import {
  eventsOf,
  isPullsDenied,
  issueFragments,
  issueOf,
  type IssueNode,
  type TimelineNode,
} from './issue-fields.js';
import type { Labels } from './labels.js';
import { listIssues } from './lists.js';
import { threadFields, ThreadFinder, threadOf, type ThreadNode } from './thread.js';
import { Writers } from './writers.js';

const ISSUES_AT_ONCE = 125;
const READ = { to: 'read issues', needs: 'issues: read' };

type Close = NonNullable<Reading['close']>;
type Found<T> = ({ __typename: 'Issue' } & T) | { __typename: 'PullRequest' } | null;

type Answer = Record<`issue${number}`, Found<IssueNode>> & {
  close?: Found<IssueNode & TimelineNode & ThreadNode>;
  refs?: Paged<{ name: string; target: { oid: string } }> | null;
  labels?: Paged<{ id: string; name: string }> | null;
};

function selectIssue(variables: Variables, number: number, more = ''): string {
  return `issueOrPullRequest(number: ${variables.of('Int!', number)}) { __typename ...Listed ${more} }`;
}

/** All that a claim or a release needs, before the settings have said which label and branch that is. */
function selectClose(variables: Variables, { target }: Close): string {
  const branches = `refs(refPrefix: "refs/heads/", query: ${variables.of('String', branchToken(target))}, first: 100) {
    pageInfo { hasNextPage } nodes { name target { oid } } }`;
  if (!isIssue(target)) return branches;
  const more = `...Timeline ... on Issue { labels(first: 100) { nodes { id } } ${threadFields()} }`;
  return `${branches} labels(first: 100) { pageInfo { hasNextPage } nodes { id name } } close: ${selectIssue(variables, target, more)}`;
}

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

  async read(reading: Reading): Promise<{ issues: Map<number, Issue | Absence | Failed>; detail?: Detail }> {
    const unread = this.commits.unread(reading.oids);
    const parts = Math.ceil(
      Math.max(
        reading.issues.length / ISSUES_AT_ONCE,
        unread.length / COMMITS_AT_ONCE,
        reading.close ? 1 : 0,
      ),
    );
    const issues = new Map<number, Issue | Absence | Failed>();
    let detail: Detail | undefined;
    for (let part = 0; part < parts; part++) {
      if (parts > 1) this.graph.client.report.progress(`Reading records, part ${part + 1} of ${parts}`);
      const [numbers, oids] = [share(reading.issues, part, parts), share(unread, part, parts)];
      // In the last part, so that it is the freshest.
      const close = part === parts - 1 ? reading.close : undefined;
      const { data, errors } = await this.graph.query<Answer>({
        select: (variables) =>
          [
            ...numbers.map((number, at) => `issue${at}: ${selectIssue(variables, number)}`),
            this.commits.select(variables, oids),
            close ? selectClose(variables, close) : '',
          ].join(' '),
        fragments: (has) => ({ ...issueFragments(has), ...COMMIT_FRAGMENT }),
        purpose: READ,
        tolerate: isPullsDenied,
      });
      this.commits.absorb(data, oids);
      const keep = async (number: number, node: Found<IssueNode> | undefined) => {
        if (node?.__typename === 'Issue') issues.set(number, issueOf(node, errors));
        else
          issues.set(
            number,
            node
              ? 'pull request'
              : await this.absence(number).catch((error: unknown) => ({ failed: messageOf(error) })),
          );
      };
      for (const [at, number] of numbers.entries()) await keep(number, data[`issue${at}`]);
      if (close && isIssue(close.target)) await keep(close.target, data.close);
      if (close) detail = await this.detailOf(data, close);
    }
    return { issues, detail };
  }

  async trails(numbers: number[]): Promise<Map<number, Trail>> {
    const { data } = await this.graph.query<Record<`issue${number}`, TimelineNode | null>>({
      select: (variables) =>
        numbers
          .map((number, at) => `issue${at}: issue(number: ${variables.of('Int!', number)}) { ...Timeline }`)
          .join(' '),
      fragments: issueFragments,
      purpose: READ,
    });
    return new Map(
      numbers.map((number, at) => {
        const node = data[`issue${at}`];
        return [number, { events: node ? eventsOf(node) : [] }];
      }),
    );
  }

  notices(number: number, entry: Entry | undefined): Promise<Notice[]> {
    return new ThreadFinder(this.graph, number, entry).notices();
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

  private async detailOf({ close: node, refs, labels }: Answer, { oid }: Close): Promise<Detail> {
    const branches =
      refs && !refs.pageInfo.hasNextPage
        ? new Map(nodesOf(refs).map(({ name, target }) => [name, target.oid]))
        : undefined;
    if (node?.__typename !== 'Issue') return { branches, trail: { events: [] } };
    this.labels.learn([...nodesOf(labels), ...nodesOf(node.labels)]);
    this.labels.complete = labels?.pageInfo.hasNextPage === false;
    const thread = threadOf(node, oid === undefined ? undefined : await this.commits.one(oid));
    return { branches, thread, trail: { events: eventsOf(node) } };
  }

  /** GraphQL says only "not found". REST says why. */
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
