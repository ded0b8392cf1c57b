import type { Account } from './identities.js';
import type { Stamp } from './versioned.js';

export interface ReviewComment {
  id: number;
  author: Account;
  body: string;
  stamp: Stamp;
}

/** The comments on one place in the diff. */
export interface ReviewThread {
  path: string;
  line: number | null;
  resolved: boolean;
  comments: ReviewComment[];
}

export interface Review extends ReviewComment {
  state: 'approved' | 'changes_requested' | 'commented' | 'dismissed';
  threads: ReviewThread[];
}

/** Each reviewer's latest verdict. A review that only comments leaves the verdict before it standing. */
export function latestVerdicts(reviews: readonly Review[]): Review[] {
  const verdicts = reviews.filter(({ state }) => state !== 'commented');
  return [...new Map(verdicts.map((review) => [review.author, review])).values()];
}
