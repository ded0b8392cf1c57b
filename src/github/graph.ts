import * as z from 'zod/mini';
import type { Repository } from '../claims/ports.js';
import { RefusedError } from '../protocol/errors.js';
import { OTHER_SETTINGS_PATH, SETTINGS_PATH } from '../protocol/settings.js';
import { clip } from '../protocol/text.js';
import type { Client } from './client.js';
import { denial, isDenied, isGivenUp, malformed, type Purpose, unclear } from './failures.js';
import {
  type Answers,
  each,
  field,
  type Field,
  type Fields,
  readFields,
  selectionOf,
  Variables,
} from './fields.js';
import { cursorOf, flag, maybeText, nodesOf, type Paged, text } from './shapes.js';
import { Sizing } from './sizing.js';
import { type GraphError, PAGE, rawObject } from './wire.js';

/** Issue fields that older Enterprise Servers lack. A query does without those that the server rejects. */
const OPTIONAL_FIELDS = [
  'issueDependenciesSummary',
  'subIssuesSummary',
  'closedByPullRequestsReferences',
  'assignedActors',
  'blockedBy',
  'parent',
] as const;
export type OptionalField = (typeof OPTIONAL_FIELDS)[number];
/** Says whether the server has a field, as far as is known. */
export type Has = (field: OptionalField) => boolean;

/** `name` is the repository's own, which differs from the one asked for if it has been renamed. */
type Basics = Repository & { id: string; name: string };

export interface Operation<F extends Fields> {
  /** Gives the fields to ask for, each with the shape of its answer. */
  select: (variables: Variables) => F;
  purpose: Purpose;
}

/** An operation whose fields are those of the repository. */
export interface Query<F extends Fields, G extends Fields = Fields> extends Operation<F> {
  /** Gives fields to ask for beside the repository. */
  outside?: (variables: Variables) => G;
  /** The caller will try a smaller query if this one is not answered, so it is not repeated. */
  canShrink?: boolean;
  /** Gives fragments by name. Those that the query does not use are left out, as GraphQL requires. */
  fragments?: (has: Has) => Record<string, string>;
  /** Picks the errors that the caller deals with. NOT_FOUND below the repository is always tolerated. */
  tolerate?: (error: GraphError) => boolean;
}

export interface PagedQuery<F extends Fields, T> extends Omit<Query<F>, 'select'> {
  /** `page` is the connection's `first` and `after` arguments. */
  select: (variables: Variables, page: string) => F;
  /** Finds the connection in the answer. A connection that GitHub gives as null has no nodes. */
  connection: (data: Answers<F>) => Paged<T> | null | undefined;
  /** The cursor to go on from, if another request has fetched the first page. */
  after?: string;
}

export interface BatchQuery<Item, T> extends Omit<Query<Fields>, 'select'> {
  /** What is asked for, such as `issue`. It shows in the paths of errors, which tell the missing permission. */
  alias: string;
  /** The most items in one query. */
  most: number;
  select: (variables: Variables, item: Item) => Field<T>;
}

/** A directory at a settings path has neither field, and is reported like a file that is not text. */
const blob = z.nullable(z.object({ text: z.optional(maybeText), isTruncated: z.optional(flag) }));
const blobAt = (path: string) =>
  field(`object(expression: "HEAD:${path}") { ... on Blob { text isTruncated } }`, blob);

const BASICS = {
  id: field('id', text),
  name: field('nameWithOwner', text),
  hasIssues: field('hasIssuesEnabled', flag),
  defaultBranchRef: field(
    'defaultBranchRef { name target { oid } }',
    z.nullable(z.object({ name: text, target: z.object({ oid: text }) })),
  ),
  settings: blobAt(SETTINGS_PATH),
  settingsYaml: blobAt(OTHER_SETTINGS_PATH),
};
const VIEWER = field('viewer { login }', z.object({ login: text }));
const repositoryNode = z.nullable(rawObject);

/** The definitions of the fragments that a selection uses, directly or through one another. */
function fragmentsFor(selection: string, fragments: Record<string, string>): string {
  const used = new Set<string>();
  const visit = (text: string) => {
    for (const [, name = ''] of text.matchAll(/\.\.\.(\w+)/g)) {
      if (used.has(name)) continue;
      used.add(name);
      visit(fragments[name] ?? '');
    }
  };
  visit(selection);
  return [...used].map((name) => `fragment ${name} on ${fragments[name] ?? ''}`).join(' ');
}

/** GraphQL queries on one repository. The first also fetches the repository's basics, which saves a request. */
export class Graph {
  /** The repository's REST path. */
  readonly path: string;
  readonly sizing = new Sizing();
  private basics: Basics | undefined;

  constructor(
    readonly client: Client,
    readonly repo: string,
    /** The optional fields that the server has rejected. */
    readonly lacking: Set<string>,
  ) {
    this.path = repoPath(repo);
  }

  async repository(): Promise<Basics> {
    if (!this.basics)
      await this.query({ select: () => ({}), purpose: { to: `read ${this.repo}`, needs: 'contents: read' } });
    if (!this.basics)
      throw new RefusedError(`${this.repo} is empty, so it cannot hold claim records. Push a first commit.`);
    return this.basics;
  }

  async query<F extends Fields, G extends Fields>(
    query: Query<F, G>,
  ): Promise<{ data: Answers<F>; outside: Answers<G>; errors: GraphError[] }> {
    const { purpose } = query;
    const first = !this.basics;
    const variables = new Variables();
    const [owner, name] = this.repo.split('/').map((part) => variables.of('String!', part));
    const fields = query.select(variables);
    const outside = query.outside?.(variables) ?? ({} as G);
    const selection = `${first ? selectionOf(BASICS) : '__typename'} ${selectionOf(fields)}`;
    const root = {
      viewer: first ? VIEWER : undefined,
      repository: field(
        `repository(owner: ${owner ?? ''}, name: ${name ?? ''}) { ${selection} }`,
        repositoryNode,
      ),
    };
    const asked = OPTIONAL_FIELDS.filter((optional) => !this.lacking.has(optional));
    const all = `${selectionOf(root)} ${selectionOf(outside)}`;
    const fragments = fragmentsFor(all, query.fragments?.((optional) => asked.includes(optional)) ?? {});
    const { data, errors } = await this.client.graphql(
      `query(${String(variables)}) { ${all} } ${fragments}`,
      variables.values,
      {
        ...purpose,
        once: query.canShrink,
      },
    );

    const givenUp = errors.find(isGivenUp);
    if (givenUp) throw unclear(purpose, clip(givenUp.message, 300));
    const rejected = data
      ? []
      : asked.filter((optional) => errors.some(({ message }) => message.includes(`'${optional}'`)));
    if (rejected.length > 0) {
      for (const optional of rejected) this.lacking.add(optional);
      return this.query(query);
    }
    const fatal = errors.find(
      (error) => !(error.type === 'NOT_FOUND' && (error.path?.length ?? 0) > 1) && !query.tolerate?.(error),
    );
    if (fatal || !data) throw this.failure(purpose, fatal ?? errors[0]);
    const { viewer, repository } = readFields(root, data, { purpose, path: [] });
    if (!repository) throw this.failure(purpose, errors[0]);
    const place = { purpose, path: ['repository'] };
    if (viewer) this.keepBasics(readFields(BASICS, repository, place), viewer.login);
    return {
      data: readFields(fields, repository, place),
      outside: readFields(outside, data, { purpose, path: [] }),
      errors,
    };
  }

  /**
   * Asks for one field for each item, in as few queries as will fit. Each answer comes with its item, and
   * with the errors that `tolerate` has let pass within it.
   */
  forEach<Item, T>(
    items: Item[],
    { alias, most, select, ...query }: BatchQuery<Item, T>,
  ): Promise<[item: Item, answer: T, errors: GraphError[]][]> {
    return this.sizing.inParts(items, most, async (part, canShrink) => {
      const { data, errors } = await this.query({
        ...query,
        select: (variables) => ({ [alias]: each(part, (item) => select(variables, item)) }),
        canShrink,
      });
      const errorsAt = (at: number) => errors.filter(({ path }) => path?.[1] === `${alias}${at}`);
      return (data[alias] ?? []).map(([item, answer], at) => [item, answer, errorsAt(at)]);
    });
  }

  /** Gives the nodes of a whole connection, page by page. A caller that stops early requests no further page. */
  async *pages<F extends Fields, T>({
    select,
    connection,
    after,
    ...query
  }: PagedQuery<F, T>): AsyncGenerator<T[]> {
    const visited = new Set<string | undefined>();
    do {
      if (visited.has(after))
        throw malformed(query.purpose, 'field "endCursor": it leads back to an earlier page');
      visited.add(after);
      const { data } = await this.sizing.fit(PAGE, PAGE, (size, canShrink) =>
        this.query({
          ...query,
          select: (variables) => select(variables, `first: ${size}, after: ${variables.of('String', after)}`),
          canShrink,
        }),
      );
      const page = connection(data);
      yield nodesOf(page);
      after = cursorOf(page);
    } while (after !== undefined);
  }

  /**
   * Runs a mutation, or a query on fields outside the repository. Every error is left to the caller.
   * `data` is undefined if GitHub sent only errors.
   */
  async run<F extends Fields>(
    kind: 'query' | 'mutation',
    { select, purpose }: Operation<F>,
  ): Promise<{ data?: Answers<F>; errors: GraphError[] }> {
    const variables = new Variables();
    const fields = select(variables);
    const document = `${kind}(${String(variables)}) { ${selectionOf(fields)} }`;
    const { data, errors } = await this.client.graphql(document, variables.values, purpose);
    return { data: data ? readFields(fields, data, { purpose, path: [] }) : undefined, errors };
  }

  private failure(purpose: Purpose, error: GraphError = { message: 'no data' }): Error {
    const words = clip(error.message, 300);
    if (error.type === 'NOT_FOUND') {
      return new RefusedError(
        `The repository ${this.repo} does not exist, or this token cannot see it. Check the name and the token.`,
      );
    }
    if (!isDenied(error)) return new Error(`Could not ${purpose.to} (${words}).`);
    // One query can need several permissions. The path of the refused field shows which one is missing.
    const path = error.path?.join('.') ?? '';
    if (/pullRequest/i.test(path)) return denial({ ...purpose, needs: 'pull-requests: read' }, words);
    return denial(
      /settings|Refs?\b|\.(refs?|commit\d*)\b/.test(path) ? { ...purpose, needs: 'contents: read' } : purpose,
      words,
    );
  }

  private keepBasics(basics: Answers<typeof BASICS>, viewer: string): void {
    const { id, name, hasIssues, defaultBranchRef } = basics;
    const file = basics.settings ?? basics.settingsYaml;
    if (!defaultBranchRef) return;
    const path = basics.settings ? SETTINGS_PATH : OTHER_SETTINGS_PATH;
    const settingsFile = file
      ? { path, text: file.isTruncated ? undefined : (file.text ?? undefined) }
      : undefined;
    const { name: defaultBranch, target } = defaultBranchRef;
    this.basics = { id, name, viewer, hasIssues, defaultBranch, defaultHead: target.oid, settingsFile };
  }
}

export function repoPath(repo: string): string {
  return `/repos/${encodePath(repo)}`;
}

/** Names from records reach paths, so dot segments, which a URL would resolve, are refused. */
export function encodePath(path: string): string {
  const parts = path.split('/');
  if (parts.some((part) => /^\.{0,2}$/.test(part)))
    throw new RefusedError(`"${clip(path, 80)}" is not a valid name.`);
  return parts.map(encodeURIComponent).join('/');
}
