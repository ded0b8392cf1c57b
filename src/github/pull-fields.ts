import * as z from 'zod/mini';
import { sameName } from '../protocol/text.js';
import type { Pull } from '../protocol/view.js';
import { ACTOR_FIELDS, actorNode, actorOf } from './actor.js';
import { connection, count, dateTime, flag, text } from './shapes.js';

export const PULL_FRAGMENT = {
  Pull: `PullRequest { number state isDraft createdAt closedAt headRefName headRefOid isCrossRepository
    author { ${ACTOR_FIELDS} } repository { nameWithOwner } }`,
};
export const pullNode = z.object({
  number: count,
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  isDraft: flag,
  createdAt: dateTime,
  closedAt: z.nullable(dateTime),
  headRefName: text,
  headRefOid: text,
  isCrossRepository: flag,
  author: actorNode,
  repository: z.object({ nameWithOwner: text }),
});
export type PullNode = z.infer<typeof pullNode>;
export const pullConnection = connection(pullNode);

/** A pull request into another repository can close an issue here, but anyone can open one, so it is left out. */
export function pullsOf(nodes: PullNode[], repo: string, closes?: boolean): Pull[] {
  return nodes
    .filter(({ repository }) => sameName(repository.nameWithOwner, repo))
    .map((node) => ({
      number: node.number,
      state: ({ OPEN: 'open', CLOSED: 'closed', MERGED: 'merged' } as const)[node.state],
      draft: node.isDraft,
      branch: node.headRefName,
      head: node.headRefOid,
      fork: node.isCrossRepository,
      author: actorOf(node.author),
      closes,
      createdAt: Date.parse(node.createdAt),
      mergedAt: node.state === 'MERGED' && node.closedAt ? Date.parse(node.closedAt) : undefined,
    }));
}
