import { messageOf } from '../../protocol/errors.js';
import { nameOf, type Target } from '../../protocol/target.js';
import type { Context } from '../context.js';

/** Acts on every target even if one fails. It then says what was done, and throws the first failure. */
export async function forEachTarget<T>(
  { log }: Context,
  targets: Target[],
  verb: string,
  act: (target: Target) => Promise<T>,
): Promise<T[]> {
  const results = new Map<Target, T>();
  const failures: unknown[] = [];
  for (const target of targets) {
    try {
      results.set(target, await act(target));
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length === 0) return [...results.values()];
  for (const target of results.keys()) log.info(`${verb} ${nameOf(target)}`);
  for (const other of failures.slice(1)) log.warn(messageOf(other));
  throw failures[0];
}
