import type { Unknown, View } from './facts.js';
import { nameOf } from './target.js';

export function describeUnknown({ target }: Pick<View, 'target'>, { why, attempted }: Unknown): string {
  const name = nameOf(target);
  if (!attempted) return `${name} is left as it is, because a read failed. ${why}`;
  return why.startsWith(`${name} `) ? why : `${name} could not be settled. ${why}`;
}

/** The first of these descriptions, and a count of the rest. */
export function summariseUnknowns([first, ...others]: string[]): string | undefined {
  return first && `${first}${others.length > 0 ? ` The same goes for ${others.length} more.` : ''}`;
}

/** Turns an unknown into an error. */
export function decided<T extends { kind: string }>(view: View, answer: T | Unknown): T {
  if (answer.kind === 'unknown' && 'why' in answer) throw new Error(describeUnknown(view, answer));
  return answer as T;
}
