import * as z from 'zod/mini';
import type { NoticesRequest } from '../claims/ports.js';
import { NOTICE_SPAN } from '../protocol/holding/authorship.js';
import { shownBy } from '../protocol/lag.js';
import { noticeIn } from '../protocol/record/status-comment.js';
import type { LabelNotice, Notices } from '../protocol/view.js';
import { ACTOR_FIELDS, actorNode, actorOf } from './actor.js';
import type { Graph } from './graph.js';
import { connection, dateTime, maybeText, nodesOf, ofType, text } from './shapes.js';
import { onIssue, ThreadFinder } from './thread.js';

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
