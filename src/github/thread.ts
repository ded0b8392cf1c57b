import * as z from 'zod/mini';
import type { NoticesRequest, Thread } from '../claims/ports.js';
import { poll } from '../claims/waiting.js';
import type { Remark } from '../protocol/chain/requests.js';
import { NOTICE_SPAN } from '../protocol/holding/labels.js';
import { shownBy } from '../protocol/lag.js';
import { type Entry, readable } from '../protocol/record/record.js';
import { noticeIn, statusComments, twinsOf } from '../protocol/record/status-comment.js';
import { clip } from '../protocol/text.js';
import { isLoginOf, type LabelNotice, type Notices } from '../protocol/view.js';
import { each, field, ofEither } from './fields.js';
import type { Graph } from './graph.js';
import { ACTOR_FIELDS, actorNode, actorOf, isInsider } from './issue-fields.js';
import {
  connection,
  count,
  dateTime,
  flag,
  maybeText,
  nodes,
  nodesOf,
  ofType,
  type Shape,
  text,
} from './shapes.js';

const READ = { to: "read an issue's comments", needs: 'issues: read' };

const COMMENT_FIELDS = `id body updatedAt author { ${ACTOR_FIELDS} } authorAssociation viewerDidAuthor`;
const commentNode = z.object({
  id: text,
  body: text,
  updatedAt: dateTime,
  author: actorNode,
  authorAssociation: text,
  viewerDidAuthor: flag,
});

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

/** The fields that `ThreadFinder.byId` adds to any that it is asked for. */
export const onIssue = { issue: z.object({ id: text }) };
const existing = ofType('IssueComment', onIssue);

/** Finds the status comment in a page of comments. */
export function threadOf(
  { id: issueId, comments }: ThreadNode,
  entry: Entry | undefined,
  readAt: number,
): Thread {
  const recorded = readable(entry)?.comment;
  const all = nodesOf(comments).map((node) => ({
    ...node,
    author: actorOf(node.author),
    byInsider: node.viewerDidAuthor || isInsider(node.authorAssociation),
  }));
  const ours = statusComments(all, entry);
  const found = recorded === undefined ? ours[0] : ours.find(({ id }) => id === recorded);
  const { hasPreviousPage, startCursor } = comments.pageInfo;
  return {
    issueId,
    commentId: found?.id ?? recorded,
    unconfirmed: !found && recorded !== undefined ? { otherwise: ours[0]?.id } : undefined,
    duplicates: found ? twinsOf(found, ours).map(({ id }) => id) : [],
    listed: hasPreviousPage ? comments.totalCount : all.length,
    earlier: hasPreviousPage ? (startCursor ?? undefined) : undefined,
    shown: ours.map(({ id, updatedAt }) => ({ id, writtenAt: Date.parse(updatedAt) })),
    readAt,
  };
}

/** Finds an issue's status comments, although GitHub's list of comments lags and is paged. */
export class ThreadFinder {
  constructor(
    private readonly graph: Graph,
    private readonly number: number,
    private readonly entry: Entry | undefined,
  ) {}

  /**
   * Makes sure of the status comment before a write, so that no second one is created.
   * `recent` says that one may have been made too recently for the list to show it.
   */
  async locate(known: Thread, { recent }: { recent: boolean }): Promise<Thread> {
    const thread = await this.searchBack(await this.confirm(known));
    if (thread.commentId || !recent) return thread;
    return this.searchBack(await this.confirm(await this.caughtUp(known)));
  }

  /** The last page of comments, read again until it shows as many as the issue has. */
  caughtUp(known?: Thread): Promise<Thread> {
    return this.upToDate(async (isFirst) => (isFirst && known) || this.page());
  }

  /** The comment of this login with this body, if there is one. The next read may lag again, so this one must tell. */
  async posted(login: string, body: string): Promise<{ issueId: string; found?: Pick<Remark, 'id' | 'at'> }> {
    const { issueId, comments } = await this.upToDate(async () => {
      const node = await this.comments();
      return { ...threadOf(node, undefined, 0), comments: nodesOf(node.comments) };
    });
    const same = comments.find(
      (comment) => isLoginOf(actorOf(comment.author), login) && comment.body.trim() === body.trim(),
    );
    return { issueId, found: same && { id: same.id, at: Date.parse(same.updatedAt) } };
  }

  /** Reads earlier pages until one has a status comment, or none is left. */
  async searchBack(from: Thread): Promise<Thread> {
    let thread = from;
    while (!thread.commentId && thread.earlier !== undefined) {
      const page = await this.page(thread.earlier);
      thread = { ...page, unconfirmed: undefined, commentId: page.shown[0]?.id };
    }
    return thread;
  }

  /** Reads comments as they are now. It leaves out any that was deleted or is not on this issue, as a recorded one may be. */
  async byId<T extends { issue: { id: string } }>(
    ids: string[],
    { issueId }: Thread,
    selection: string,
    shape: Shape<T | null>,
  ): Promise<T[]> {
    const { data, errors } = await this.graph.run('query', {
      select: (variables) => ({
        node: each(ids, (id) =>
          field(
            `node(id: ${variables.of('ID!', id)}) { __typename ... on IssueComment { issue { id } ${selection} } }`,
            shape,
          ),
        ),
      }),
      purpose: READ,
    });
    const failure = errors.find(({ type }) => type !== 'NOT_FOUND');
    if (failure) throw new Error(`Could not ${READ.to} (${clip(failure.message, 300)}).`);
    return data?.node.flatMap(([, node]) => (node?.issue.id === issueId ? [node] : [])) ?? [];
  }

  async page(before?: string): Promise<Thread> {
    return threadOf(await this.comments(before), this.entry, this.graph.client.now());
  }

  private async upToDate<T extends Thread>(page: (isFirst: boolean) => Promise<T>): Promise<T> {
    let reads = 0;
    const read = async () => {
      // The issue's own count is current, even while the list is not.
      const total = await this.count();
      const thread = await page(reads++ === 0);
      return { thread, lags: thread.listed < total };
    };
    const last = await poll(this.graph.client, read, ({ lags }, began) =>
      lags ? shownBy('comments', began) : undefined,
    );
    if (last.lags) throw new Error("GitHub's list of comments is lagging. Try again in a minute.");
    return last.thread;
  }

  private async confirm(thread: Thread): Promise<Thread> {
    const { unconfirmed, commentId } = thread;
    if (!unconfirmed || commentId === undefined) return thread;
    const here = (await this.byId([commentId], thread, '', existing)).length > 0;
    return { ...thread, unconfirmed: undefined, commentId: here ? commentId : unconfirmed.otherwise };
  }

  private async comments(before?: string): Promise<ThreadNode> {
    const { data } = await this.graph.query({
      select: (variables) => ({
        issue: ofEither(threadFields(variables.of('String', before)), maybeThread)(variables, this.number),
      }),
      purpose: READ,
    });
    if (!data.issue) throw new Error('The issue is gone.');
    return data.issue;
  }

  private async count(): Promise<number> {
    const { client, path } = this.graph;
    return (
      await client.rest<{ comments: number }>({ method: 'GET', path: `${path}/issues/${this.number}` }, READ)
    ).data.comments;
  }
}

/** The most status comments that are read. An issue has only one, unless writers raced. */
const MAX_COMMENTS = 5;

/** GitHub keeps the last 100 revisions of a comment, newest first, and `diff` is the whole body of each. */
const REVISIONS = `body updatedAt author { ${ACTOR_FIELDS} } editor { ${ACTOR_FIELDS} }
  userContentEdits(first: 100) { nodes { editedAt diff editor { ${ACTOR_FIELDS} } } }`;
const revisedComment = ofType('IssueComment', {
  ...onIssue,
  body: text,
  updatedAt: dateTime,
  author: actorNode,
  editor: actorNode,
  userContentEdits: z.nullable(
    connection(z.object({ editedAt: dateTime, diff: maybeText, editor: actorNode })),
  ),
});

/** A later write replaces the comment's body, so the notices are read from all its revisions, oldest first. */
function noticesOf(comment: NonNullable<z.infer<typeof revisedComment>>): LabelNotice[] {
  const { body, updatedAt, author, editor, userContentEdits } = comment;
  const earlier = nodesOf(userContentEdits).filter(({ diff }) => diff !== body);
  return [{ editedAt: updatedAt, diff: body, editor: editor ?? author }, ...earlier]
    .reverse()
    .flatMap((revision) => {
      const notice = noticeIn(revision.diff ?? '');
      return notice
        ? [{ ...notice, at: Date.parse(revision.editedAt), actor: actorOf(revision.editor) }]
        : [];
    });
}

/** Reads what the status comments say about a label write. It costs no request if a list at hand rules a notice out. */
export async function readNotices(
  graph: Graph,
  { number, entry, at, thread: known }: NoticesRequest,
): Promise<Notices> {
  const finder = new ThreadFinder(graph, number, entry);
  const first = known ?? (await finder.page());
  const current = first.readAt > shownBy('comments', at + NOTICE_SPAN.after);
  const thread = await finder.searchBack(current ? first : await finder.caughtUp(first));
  const candidates = thread.shown.filter(({ writtenAt }) => !current || writtenAt >= at - NOTICE_SPAN.before);
  const ids = candidates.slice(-MAX_COMMENTS).map(({ id }) => id);
  if (thread.unconfirmed && thread.commentId !== undefined) ids.push(thread.commentId);
  const comments = ids.length > 0 ? await finder.byId(ids, thread, REVISIONS, revisedComment) : [];
  return { hasComment: thread.shown.length + comments.length > 0, notices: comments.flatMap(noticesOf) };
}
