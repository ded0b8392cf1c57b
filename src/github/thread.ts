import * as z from 'zod/mini';
import { backOff } from '../claims/backoff.js';
import type { Thread } from '../claims/ports.js';
import { isStatusComment, releaseIn } from '../protocol/comment.js';
import type { Notice } from '../protocol/facts.js';
import { readable, type Entry } from '../protocol/record.js';
import { clip } from '../protocol/text.js';
import { field } from './fields.js';
import type { Graph } from './graph.js';
import { ACTOR_FIELDS, actorNode } from './issue-fields.js';
import { count, dateTime, flag, maybeText, nodes, nodesOf, ofType, text } from './shapes.js';

/** How often a lagging list of comments is read again. The pauses add up to about half a minute. */
const LOOKS = 8;
const LAGGING = "GitHub's list of comments is lagging. Try again in a minute.";
/** The most status comments that are read afresh. An issue has only one, unless writers raced. */
const NOTICES = 5;
const READ = { to: "read an issue's comments", needs: 'issues: read' };

const COMMENT_FIELDS = `id body author { ${ACTOR_FIELDS} } authorAssociation viewerDidAuthor`;
const commentNode = z.object({
  id: text,
  body: text,
  author: actorNode,
  authorAssociation: text,
  viewerDidAuthor: flag,
});
type CommentNode = z.infer<typeof commentNode>;

export function threadFields(before = ''): string {
  return `id comments(last: 100${before && `, before: ${before}`}) {
    totalCount pageInfo { hasPreviousPage startCursor } nodes { ${COMMENT_FIELDS} } }`;
}
export const threadNode = z.object({
  id: text,
  comments: z.object({
    totalCount: count,
    pageInfo: z
      .object({ hasPreviousPage: flag, startCursor: maybeText })
      .check(
        z.refine((page) => !page.hasPreviousPage || Boolean(page.startCursor), { path: ['startCursor'] }),
      ),
    nodes: nodes(commentNode),
  }),
});
type ThreadNode = z.infer<typeof threadNode>;
const maybeThread = z.nullable(threadNode);

const CURRENT_FIELDS = '__typename ... on IssueComment { issue { id } body updatedAt }';
const currentNode = ofType('IssueComment', {
  issue: z.object({ id: text }),
  body: text,
  updatedAt: dateTime,
});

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

/** Finds the status comment in a page of comments. */
export function threadOf({ id: issueId, comments }: ThreadNode, entry: Entry | undefined): Thread {
  const recorded = readable(entry)?.comment;
  const all = nodesOf(comments);
  const ours = all.filter((comment) => comment.id === recorded || isOurs(comment, entry));
  const found = recorded === undefined ? ours[0] : ours.find(({ id }) => id === recorded);
  const { hasPreviousPage, startCursor } = comments.pageInfo;
  return {
    issueId,
    commentId: found?.id ?? recorded,
    unconfirmed: !found && recorded !== undefined ? { otherwise: ours[0]?.id } : undefined,
    // Only a comment by a bot or the same author is surely a duplicate from a race. Another may be a person's copy.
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
    throw new Error(LAGGING);
  }

  /** Waits for the list to show every comment, and then reads the status comments one by one, as they are now. */
  async notices(): Promise<Notice[]> {
    const { client } = this.graph;
    const total = await this.count();
    let page = await this.comments();
    for (let look = 0; threadOf(page, undefined).listed < total; look++) {
      if (look === LOOKS) throw new Error(LAGGING);
      await backOff(client.runtime, look);
      page = await this.comments();
    }
    const marked = nodesOf(page.comments).filter((comment) => isOurs(comment, this.entry));
    const ids = new Set([readable(this.entry)?.comment, ...marked.slice(-NOTICES).map(({ id }) => id)]);
    const notices: Notice[] = [];
    for (const id of ids) {
      const comment = await this.current(id, page.id);
      if (comment) notices.push({ at: Date.parse(comment.updatedAt), releaseOf: releaseIn(comment.body) });
    }
    return notices;
  }

  /** Reads a comment by its ID. Gives undefined if the comment was deleted or is not on this issue, as a recorded one may be. */
  private async current(id: string | undefined, issueId: string) {
    if (id === undefined) return undefined;
    const { data, errors } = await this.graph.run('query', {
      select: (variables) => ({
        node: field(`node(id: ${variables.of('ID!', id)}) { ${CURRENT_FIELDS} }`, currentNode),
      }),
      purpose: READ,
    });
    const failure = errors.find(({ type }) => type !== 'NOT_FOUND');
    if (failure) throw new Error(`Could not ${READ.to} (${clip(failure.message, 300)}).`);
    return data?.node?.issue.id === issueId ? data.node : undefined;
  }

  private async confirm(thread: Thread): Promise<Thread> {
    if (!thread.unconfirmed) return thread;
    const here = await this.current(thread.commentId, thread.issueId);
    return {
      ...thread,
      unconfirmed: undefined,
      commentId: here ? thread.commentId : thread.unconfirmed.otherwise,
    };
  }

  private async comments(before?: string): Promise<ThreadNode> {
    const { data } = await this.graph.query({
      select: (variables) => ({
        issue: field(
          `issue(number: ${variables.of('Int!', this.number)}) { ${threadFields(variables.of('String', before))} }`,
          maybeThread,
        ),
      }),
      purpose: READ,
    });
    if (!data.issue) throw new Error('The issue is gone.');
    return data.issue;
  }

  private async page(before?: string): Promise<Thread> {
    const thread = threadOf(await this.comments(before), this.entry);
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
