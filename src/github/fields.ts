import * as z from 'zod/mini';
import { parse, type AnswerPath, type Shape } from './shapes.js';
import type { RawObject } from './wire.js';

/** Collects a document's variables. No value is ever written into a query's text. */
export class Variables {
  readonly values: Record<string, unknown> = {};
  private readonly declarations: string[] = [];

  of(type: string, value: unknown): string {
    const name = `v${this.declarations.length}`;
    this.declarations.push(`$${name}: ${type}`);
    this.values[name] = value ?? null;
    return `$${name}`;
  }

  toString(): string {
    return this.declarations.join(', ');
  }
}

/** One thing to ask of GraphQL: how to select it under an alias, and how to read the answer to it. */
export interface Field<T> {
  select(alias: string): string;
  read(parent: RawObject, alias: string, place: AnswerPath): T;
}

/** Fields by alias. One that is undefined is not asked for, and its answer is undefined. */
export type Fields = Record<string, Field<unknown> | undefined>;

type AnswerTo<F> = F extends Field<infer T> ? T : undefined;
export type Answers<F extends Fields> = { [Alias in keyof F]: AnswerTo<F[Alias]> };

export function field<T>(selection: string, shape: Shape<T>): Field<T> {
  return {
    select: (alias) => `${alias}: ${selection}`,
    read: (parent, alias, { purpose, path }) =>
      parse(shape, parent[alias], { purpose, path: [...path, alias] }),
  };
}

/** Asks for one field for each item, under the aliases `issue0`, `issue1` and so on. Each answer comes paired with its item. */
export function each<Item, T>(items: Item[], fieldFor: (item: Item) => Field<T>): Field<[Item, T][]> {
  const asked = items.map((item) => ({ item, one: fieldFor(item) }));
  return {
    select: (alias) => asked.map(({ one }, at) => one.select(`${alias}${at}`)).join(' '),
    read: (parent, alias, place) =>
      asked.map(({ item, one }, at) => [item, one.read(parent, `${alias}${at}`, place)]),
  };
}

/** Several fields as one. Each is asked for under the group's alias with its own name added. */
export function group<F extends Fields>(fields: F): Field<Answers<F>> {
  return {
    select: (alias) => selectionOf(fields, alias),
    read: (parent, alias, place) => readFields(fields, parent, place, alias),
  };
}

const acknowledgement = z.nullable(z.object({}));

/** Calls a mutation only for its effect. The answer is null if the mutation failed. */
export function effect(variables: Variables, name: string, input: object): Field<object | null> {
  return field(`${mutationCall(variables, name, input)} { clientMutationId }`, acknowledgement);
}

/** GitHub names the input type of every mutation after the mutation. */
export function mutationCall(variables: Variables, name: string, input: object): string {
  return `${name}(input: ${variables.of(`${name.charAt(0).toUpperCase()}${name.slice(1)}Input!`, input)})`;
}

export function selectionOf(fields: Fields, prefix = ''): string {
  return Object.entries(fields)
    .map(([alias, one]) => one?.select(prefix + alias) ?? '')
    .join(' ');
}

/** Checks the answer to every field. The overload gives the result's type, which `Object.fromEntries` loses. */
export function readFields<F extends Fields>(
  fields: F,
  parent: RawObject,
  place: AnswerPath,
  prefix?: string,
): Answers<F>;
export function readFields(fields: Fields, parent: RawObject, place: AnswerPath, prefix = ''): RawObject {
  return Object.fromEntries(
    Object.entries(fields).map(([alias, one]) => [alias, one?.read(parent, prefix + alias, place)]),
  );
}

/** Selects one of the repository's issues or pull requests by its number. */
export function numbered<T>(
  kind: 'issue' | 'pullRequest' | 'issueOrPullRequest',
  selection: string,
  shape: Shape<T>,
): (variables: Variables, number: number) => Field<T> {
  return (variables, number) =>
    field(`${kind}(number: ${variables.of('Int!', number)}) { ${selection} }`, shape);
}

/** Selects fields that issues and pull requests both have, of whichever has the number. */
export function ofEither<T>(selection: string, shape: Shape<T>) {
  return numbered(
    'issueOrPullRequest',
    `... on Issue { ${selection} } ... on PullRequest { ${selection} }`,
    shape,
  );
}
