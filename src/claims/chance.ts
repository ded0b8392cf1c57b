import type { Runtime } from './ports.js';

export function anyOf<T>(runtime: Runtime, items: T[]): T | undefined {
  return items[Math.floor(runtime.random() * items.length)];
}

/** The items in their order, but from a random one on, so that calls which each take only a few reach them all in time. */
export function fromAnywhere<T>(runtime: Runtime, items: T[]): T[] {
  const from = Math.floor(runtime.random() * items.length);
  return [...items.slice(from), ...items.slice(0, from)];
}
