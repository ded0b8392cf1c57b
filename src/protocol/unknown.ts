import { messageOf } from './errors.js';
import { nameOf } from './target.js';
import type { Failed, View } from './view.js';

/** What stands in for a rule's answer when a read that it needs has failed. */
export interface Unknown {
  kind: 'unknown';
  why: string;
  /** What failed was the attempt to carry a settlement out, and not one of the rule's reads. */
  attempted?: boolean;
}

export function unknown({ failed }: Failed): Unknown {
  return { kind: 'unknown', why: failed };
}

/** The one place where a failed read becomes a value, for callers that go on with other targets. */
export function orUnknown<T>(answer: Promise<T>): Promise<T | Unknown> {
  return answer.catch((error: unknown) => unknown({ failed: messageOf(error) }));
}

export function describeUnknown({ target }: Pick<View, 'target'>, { why, attempted }: Unknown): string {
  const name = nameOf(target);
  if (!attempted) return `${name} is left as it is, because a read failed. ${why}`;
  return why.startsWith(`${name} `) ? why : `${name} could not be settled. ${why}`;
}

/** The first of these descriptions, and a count of the rest. */
export function summariseUnknowns([first, ...others]: string[]): string | undefined {
  return first && `${first}${others.length > 0 ? ` The same goes for ${others.length} more.` : ''}`;
}

/** The answer of a caller that cannot go on without it. Throws an error that says that the target is left as it is. */
export function decided<T extends { kind: string }>(view: View, answer: T | Unknown): T {
  if (answer.kind === 'unknown' && 'why' in answer) throw new Error(describeUnknown(view, answer));
  return answer as T;
}

/** The same for a rule that is still at work. */
export async function required<T extends { kind: string }>(view: View, answer: Promise<T>): Promise<T> {
  return decided<T>(view, await orUnknown(answer));
}
