import type { Account } from './identities.js';
import type { Stamp } from './versioned.js';

export interface ReviewComment {
  id: number;
  author: Account;
  body: string;
  stamp: Stamp;
  editedAt?: number;
  /** For a comment in a thread, the review that it came with. */
  review?: Review;
}

/** The comments on one place in the diff. */
export interface ReviewThread {
  path: string;
  line: number | null;
  /** The part of the diff that it is on. */
  code: string;
  resolved: boolean;
  comments: ReviewComment[];
}

export interface Review extends ReviewComment {
  state: 'approved' | 'changes_requested' | 'commented' | 'dismissed' | 'pending';
  threads: ReviewThread[];
}
