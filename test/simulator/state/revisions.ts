import type { Account } from './identities.js';

const KEPT = 100;

/** One version of the body of an issue or a comment. The original has no `previous`. */
export interface Revision {
  body: string;
  at: number;
  by: Account;
  /** Counts from 0, which is the original. */
  position: number;
  previous?: Revision;
}

export const original = (body: string, at: number, by: Account): Revision => ({ body, at, by, position: 0 });

export function revise(previous: Revision, body: string, at: number, by: Account): Revision {
  return { body, at, by, position: previous.position + 1, previous };
}

/** The edit history, newest first. GitHub keeps the original and the latest 99 edits. */
export function editHistory(latest: Revision): Revision[] {
  const kept: Revision[] = [];
  if (!latest.previous) return kept;
  for (let revision: Revision | undefined = latest; revision; revision = revision.previous) {
    if (kept.length < KEPT - 1 || !revision.previous) kept.push(revision);
  }
  return kept;
}
