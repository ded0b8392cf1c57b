/** What the caller typed is wrong. Nothing was changed. */
export class UsageError extends Error {}

/** The target is held by another, or is no longer the caller's. */
export class HeldError extends Error {}

/** GitHub answered no, so the request is known to have had no effect. Other failures leave that open. */
export class RefusedError extends Error {}

/** A refusal of this token, which another might not get. */
export class DeniedError extends RefusedError {}

/** No answer came, or one that leaves open whether the request took effect. */
export class UnclearError extends Error {}

/** The `kind` that JSON gives for an error. */
export function kindOfError(error: unknown): 'usage' | 'held' | 'failed' {
  return error instanceof UsageError ? 'usage' : error instanceof HeldError ? 'held' : 'failed';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
