import { backOff } from '../claims/backoff.js';
import type { Thread } from '../claims/ports.js';
import { isStatusComment } from '../protocol/comment.js';
import { readable, type Entry } from '../protocol/record.js';
import { nodesOf, type Connection, type Graph } from './graph.js';
import type { ActorNode } from './issue-fields.js';

/** About half a minute for a comment list to catch up. */
const LOOKS = 8;
const READ = { to: "read an issue's comments", needs: 'issues: read' };

interface CommentNode {
  id: string;
  body: string;
  author: ActorNode | null;
  authorAssociation: string;
  viewerDidAuthor: boolean;
}

export interface ThreadNode {
  id: string;
  comments: Connection<CommentNode> & {
    totalCount: number;
    pageInfo: { hasPreviousPage: boolean; startCursor: string | null };
  };
}

export function threadFields(before = ''): string {
  return `id comments(last: 100${before && `, before: ${before}`}) { totalCount pageInfo { hasPreviousPage startCursor }
    nodes { id body author { __typename login } authorAssociation viewerDidAuthor } }`;
}

/** Anyone can post a comment with a marker in it. Editing an outsider's would let them speak for the claim. */
function isOurs(
  { body, author, authorAssociation, viewerDidAuthor }: CommentNode,
  entry: Entry | undefined,
): boolean {
  const insider =
    viewerDidAuthor ||
    author?.__typename === 'Bot' ||
    ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(authorAssociation) ||
    (author !== null && author.login === readable(entry)?.by);
  return insider && isStatusComment(body);
}

/** Finds the status comment in a page of comments. `body` is its text, if the page shows it. */
export function threadOf(
  { id: issueId, comments }: ThreadNode,
  entry: Entry | undefined,
): { thread: Thread; body?: string } {
  const recorded = readable(entry)?.comment;
  const all = nodesOf(comments);
  const ours = all.filter((comment) => comment.id === recorded || isOurs(comment, entry));
  const found = recorded === undefined ? ours[0] : ours.find(({ id }) => id === recorded);
  const { hasPreviousPage, startCursor } = comments.pageInfo;
  const thread = {
    issueId,
    commentId: found?.id ?? recorded,
    unconfirmed: !found && recorded !== undefined ? { otherwise: ours[0]?.id } : undefined,
    // Only a comment by a bot or the same author is surely a twin from a race, and not somebody's copy.
    duplicates: ours
      .filter(
        (other) =>
          found &&
          other !== found &&
          (other.author?.__typename === 'Bot' || other.author?.login === found.author?.login),
      )
      .map(({ id }) => id),
    listed: hasPreviousPage ? comments.totalCount : all.length,
    earlier: hasPreviousPage ? (startCursor ?? undefined) : undefined,
  };
  return { thread, body: found?.body };
}

/** Makes sure of an issue's status comment before a write, so that no second one is created. */
export class ThreadFinder {
  constructor(
    private readonly graph: Graph,
    private readonly number: number,
    private readonly entry: Entry | undefined,
  ) {}

  /** `recent` says that a comment may have been made too recently for the list to show it. */
  async locate(known: Thread, { recent }: { recent: boolean }): Promise<Thread> {
    let thread = await this.confirm(known);
    for (let look = 0; look < LOOKS; look++) {
      const { listed } = thread;
      while (!thread.commentId && thread.earlier !== undefined) thread = await this.page(thread.earlier);
      // The issue's own count is current, even while the list is not.
      if (thread.commentId || !recent || (await this.count()) <= listed) return thread;
      await backOff(this.graph.client.runtime, look);
      thread = await this.page();
    }
    throw new Error("GitHub's list of comments is lagging.");
  }

  /** A recorded ID may name a comment that was deleted, or one that is not on this issue. */
  private async confirm(thread: Thread): Promise<Thread> {
    if (!thread.unconfirmed) return thread;
    const { data } = await this.graph.client.graphql<{ node: { issue?: { id: string } } | null }>(
      'query($id: ID!) { node(id: $id) { ... on IssueComment { issue { id } } } }',
      { id: thread.commentId },
      READ,
    );
    const here = data?.node?.issue?.id === thread.issueId;
    return {
      ...thread,
      unconfirmed: undefined,
      commentId: here ? thread.commentId : thread.unconfirmed.otherwise,
    };
  }

  private async page(before?: string): Promise<Thread> {
    const { data } = await this.graph.query<{ issue: ThreadNode | null }>({
      select: (variables) =>
        `issue(number: ${variables.of('Int!', this.number)}) { ${threadFields(variables.of('String', before))} }`,
      intent: READ,
    });
    if (!data.issue) throw new Error('The issue is gone.');
    const { thread } = threadOf(data.issue, this.entry);
    return thread.unconfirmed
      ? { ...thread, unconfirmed: undefined, commentId: thread.unconfirmed.otherwise }
      : thread;
  }

  private async count(): Promise<number> {
    const { client, path } = this.graph;
    return (
      await client.rest<{ comments: number }>({ method: 'GET', path: `${path}/issues/${this.number}` }, READ)
    ).data.comments;
  }
}
