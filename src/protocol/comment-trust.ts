import { hasMarker } from './comment.js';
import type { Actor } from './facts.js';
import { readable, type Entry } from './record.js';

export interface Comment {
  id: string;
  body: string;
  author?: Actor;
  /** Its author is the reader, the repository's owner, a member of its organisation or a collaborator. */
  byInsider: boolean;
}

/**
 * The status comments among an issue's comments. Anyone can post a comment with a marker in it,
 * and to edit or believe an outsider's would let them speak for the claim.
 */
export function statusComments<C extends Comment>(comments: C[], entry: Entry | undefined): C[] {
  const { comment: recorded, by } = readable(entry) ?? {};
  // A private member of an organisation looks like an outsider, but the record names its own writer.
  const trusted = ({ author, byInsider }: C) =>
    byInsider || (author !== undefined && (author.bot || author.login === by));
  return comments.filter(
    (comment) => comment.id === recorded || (trusted(comment) && hasMarker(comment.body)),
  );
}

/** The other status comments that a race has made, and that may be deleted. One by another person may be their own copy. */
export function twinsOf<C extends Comment>(kept: C, all: C[]): C[] {
  return all.filter(
    (other) => other !== kept && (other.author?.bot || other.author?.login === kept.author?.login),
  );
}
