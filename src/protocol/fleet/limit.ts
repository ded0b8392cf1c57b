import { HeldError } from '../errors.js';

/** What keeps a new claim or a new run from starting. */
export interface Limit {
  name: 'pause' | 'max-active' | 'exclusive-labels' | 'max-review' | 'issue-budget' | 'daily-budget';
  /** Whole sentences that name the limit, and say what lifts it. */
  why: string;
  /** When it lifts by itself, if that is known. */
  until?: number;
  /** For a budget: the dollars that are spent, and those that are allowed. */
  used?: number;
  allowed?: number;
}

/** A limit has refused a claim or a run. Nothing was changed. */
export class LimitError extends HeldError {
  constructor(readonly limit: Limit) {
    super(limit.why);
  }
}

/** Gives undefined in place of a `LimitError`. */
export function unlessLimited<T>(attempt: Promise<T>): Promise<T | undefined> {
  return attempt.catch((error: unknown) => {
    if (error instanceof LimitError) return undefined;
    throw error;
  });
}
