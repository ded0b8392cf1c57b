import * as z from 'zod/mini';
import type { Remark } from '../protocol/chain/feedback.js';
import type { Actor, Issue } from '../protocol/view.js';
import { dateTime, flag, text } from './shapes.js';

export const ACTOR_FIELDS = '__typename login';
/** An actor is null if the account has been deleted. */
export const actorNode = z.nullable(z.object({ __typename: text, login: text }));

export function actorOf(node: z.infer<typeof actorNode>): Actor | undefined {
  return node ? { login: node.login, bot: node.__typename === 'Bot' } : undefined;
}

/** Who wrote an issue or a comment. */
export function writerOf(node: {
  author: z.infer<typeof actorNode>;
  authorAssociation: string;
}): Issue['author'] {
  const { author, authorAssociation: association } = node;
  const actor = actorOf(author);
  return actor && { ...actor, owner: association === 'OWNER', insider: isInsider(association) };
}

/** Whether an author's association with the repository is more than a stranger's. */
export function isInsider(association: string): boolean {
  return ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(association);
}

/** Comments, reviews and the comments of reviews all have these fields. */
export const REMARK_FIELDS = `id body createdAt isMinimized author { ${ACTOR_FIELDS} } authorAssociation`;
export const remarkNode = z.object({
  id: text,
  body: text,
  createdAt: dateTime,
  isMinimized: flag,
  author: actorNode,
  authorAssociation: text,
});

export function remarkOf(node: z.infer<typeof remarkNode>): Remark {
  const { id, body } = node;
  return { id, body, author: writerOf(node), at: Date.parse(node.createdAt), hidden: node.isMinimized };
}
