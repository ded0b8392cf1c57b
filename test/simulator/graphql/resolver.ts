import { Gap, notFound } from '../messages.js';
import type { GlobalNode, Simulator } from '../simulator.js';
import { canSee } from '../state/access.js';
import type { Credential } from '../state/identities.js';
import type { Price } from './documents.js';

export interface Context {
  sim: Simulator;
  credential: Credential;
  price: Price;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the schema has already checked them
export type Args = Record<string, any>;

/** The resolvers of one GraphQL type. */
export type Fields<Source> = Record<string, (source: Source, args: Args, context: Context) => unknown>;

/** Resolvers for a source that already has the fields under their GraphQL names. */
export function plain(...names: string[]): Fields<Record<string, unknown>> {
  return Object.fromEntries(names.map((name) => [name, (source: Record<string, unknown>) => source[name]]));
}

/** Tags a value for a field of interface or union type. */
export function typed<T extends object>(__typename: string, source: T): T & { __typename: string } {
  return { ...source, __typename };
}

/** Ignoring a filter would pass for an answer. */
export function rejectUnsupported(args: Args, names: string[], field: string): void {
  const used = names.find((name) => args[name] !== undefined && args[name] !== null && args[name] !== false);
  if (used) throw new Gap(`the argument ${used} of ${field}`);
}

export function findNode<Type extends GlobalNode['type']>(
  { sim, credential }: Context,
  id: string,
  type?: Type,
): Extract<GlobalNode, { type: Type }> {
  const node = sim.nodes.get(id);
  if (!node || (type && node.type !== type) || !canSee(credential, node.repo)) {
    throw notFound(`Could not resolve to a node with the global id of '${id}'`);
  }
  return node as Extract<GlobalNode, { type: Type }>;
}
