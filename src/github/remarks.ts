import * as z from 'zod/mini';
import type { Remark } from '../protocol/chain/feedback.js';
import { ACTOR_FIELDS, actorNode, writerOf } from './actor.js';
import { dateTime, flag, text } from './shapes.js';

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
