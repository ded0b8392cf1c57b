import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  getNamedType,
  getOperationAST,
  GraphQLError,
  type GraphQLNamedType,
  type GraphQLSchema,
  isInterfaceType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  parse,
  type SelectionSetNode,
  validate,
  valueFromASTUntyped,
} from 'graphql';
import { LRUCache } from 'lru-cache';

/** Characters of query text. Counting documents would let large ones fill the memory. */
const CACHE_SIZE = 2_000_000;
const MAX_NODES = 500_000;

/** An entry of a GraphQL answer's `errors`. */
export interface WireError {
  message: string;
  type?: string;
  path?: readonly (string | number)[];
  locations?: readonly { line: number; column: number }[];
  extensions?: object;
}

/** A connection in a query, with those that are fetched once for each of its nodes. */
interface Fetch {
  field: FieldNode;
  path: string[];
  inner: Fetch[];
}

export interface Prepared {
  document: DocumentNode;
  operation: OperationDefinitionNode;
  fetches: Fetch[];
  /** Every selected field of an object type, as `Type.field`. */
  fields: Set<string>;
}

const caches = new WeakMap<GraphQLSchema, LRUCache<string, Prepared | WireError[]>>();

/** Parses, validates and analyses a query, once for each text. */
export function prepare(schema: GraphQLSchema, text: string, operationName?: string): Prepared | WireError[] {
  let cache = caches.get(schema);
  if (!cache) {
    cache = new LRUCache({ maxSize: CACHE_SIZE, sizeCalculation: (_, key) => key.length + 1 });
    caches.set(schema, cache);
  }
  const key = operationName ? `${operationName}\n${text}` : text;
  let prepared = cache.get(key);
  if (!prepared) {
    cache.set(key, (prepared = analyse(schema, text, operationName)));
  }
  return prepared;
}

function analyse(schema: GraphQLSchema, text: string, operationName?: string): Prepared | WireError[] {
  let document: DocumentNode;
  try {
    // Locations keep every token alive, which a cache of large documents cannot afford.
    document = parse(text, { noLocation: true });
  } catch (error) {
    if (error instanceof GraphQLError) return [error.toJSON()];
    throw error;
  }
  const operation = getOperationAST(document, operationName);
  const root = operation && schema.getRootType(operation.operation);
  if (!operation || !root) return [{ message: 'An operation name is required' }];

  const fragments = new Map<string, FragmentDefinitionNode>();
  for (const node of document.definitions)
    if (node.kind === Kind.FRAGMENT_DEFINITION) fragments.set(node.name.value, node);
  const fields = new Set<string>();
  const undefinedFields = new Map<FieldNode, WireError>();
  const title = [operation.operation, operation.name?.value].filter(Boolean).join(' ');

  function walk(
    selections: SelectionSetNode,
    type: GraphQLNamedType | null | undefined,
    path: string[],
    entered: string[],
  ): Fetch[] {
    return selections.selections.flatMap((node): Fetch[] => {
      if (node.kind === Kind.INLINE_FRAGMENT) {
        return walk(
          node.selectionSet,
          node.typeCondition ? schema.getType(node.typeCondition.name.value) : type,
          path,
          entered,
        );
      }
      const name = node.name.value;
      if (node.kind === Kind.FRAGMENT_SPREAD) {
        const fragment = entered.includes(name) ? undefined : fragments.get(name);
        if (!fragment) return [];
        return walk(fragment.selectionSet, schema.getType(fragment.typeCondition.name.value), path, [
          ...entered,
          name,
        ]);
      }
      if (name.startsWith('__') || !(isObjectType(type) || isInterfaceType(type))) return [];
      const here = [...path, node.alias?.value ?? name];
      const definition = type.getFields()[name];
      if (!definition) {
        undefinedFields.set(node, {
          path: [title, ...here],
          extensions: { code: 'undefinedField', typeName: type.name, fieldName: name },
          message: `Field '${name}' doesn't exist on type '${type.name}'`,
        });
        return [];
      }
      if (isObjectType(type)) fields.add(`${type.name}.${name}`);
      const result = getNamedType(definition.type);
      const inner = node.selectionSet ? walk(node.selectionSet, result, here, entered) : [];
      return result.name.endsWith('Connection') ? [{ field: node, path: here, inner }] : inner;
    });
  }

  const fetches = walk(operation.selectionSet, root, [], []);
  if (undefinedFields.size) return [...undefinedFields.values()];
  const errors = validate(schema, document);
  return errors.length ? errors.map((error) => error.toJSON()) : { document, operation, fetches, fields };
}

export interface Price {
  cost: number;
  nodeCount: number;
}

/** GitHub's formula, which assumes that every page is full; or the limit that the query breaks. */
export function price({ operation, fetches }: Prepared, given: Record<string, unknown>): Price | WireError {
  const variables = { ...given };
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    if (defaultValue) variables[variable.name.value] ??= valueFromASTUntyped(defaultValue);
  }
  let requests = 0;
  let nodeCount = 0;
  const pending = fetches.map((fetch) => ({ fetch, parents: 1 }));
  for (const { fetch, parents } of pending) {
    const size = pageSize(fetch, variables);
    if (typeof size !== 'number') return size;
    requests += parents;
    nodeCount += parents * size;
    for (const inner of fetch.inner) pending.push({ fetch: inner, parents: parents * size });
  }
  if (nodeCount <= MAX_NODES) return { cost: Math.max(1, Math.round(requests / 100)), nodeCount };
  const message = `This query requests up to ${nodeCount.toLocaleString('en-US')} possible nodes which exceeds the maximum limit of 500,000.`;
  return { type: 'MAX_NODE_LIMIT_EXCEEDED', message };
}

function pageSize({ field, path }: Fetch, variables: Record<string, unknown>): number | WireError {
  const connection = `the \`${field.name.value}\` connection`;
  let size: number | undefined;
  for (const { name, value } of field.arguments ?? []) {
    if (name.value !== 'first' && name.value !== 'last') continue;
    const asked = valueFromASTUntyped(value, variables);
    if (asked === undefined || asked === null) continue;
    if (size !== undefined)
      return {
        path,
        message: `Passing both \`first\` and \`last\` to paginate ${connection} is not supported.`,
      };
    size = Number(asked);
    if (!(size >= 1 && size <= 100)) {
      const message = `Requesting ${size} records on ${connection} exceeds the \`${name.value}\` limit of 100 records.`;
      return { type: 'EXCESSIVE_PAGINATION', path, message };
    }
  }
  if (size !== undefined) return size;
  const message = `You must provide a \`first\` or \`last\` value to properly paginate ${connection}.`;
  return { type: 'MISSING_PAGINATION_BOUNDARIES', path, message };
}
