import type { Repository } from '../claims/ports.js';
import { RefusedError } from '../protocol/errors.js';
import { SETTINGS_PATH } from '../protocol/settings.js';
import { clip } from '../protocol/text.js';
import { denial, isDenied, type Client, type GraphError, type Purpose } from './client.js';

/** Issue fields that older Enterprise Servers lack. A query does without those that the server rejects. */
const OPTIONAL_FIELDS = [
  'issueDependenciesSummary',
  'subIssuesSummary',
  'closedByPullRequestsReferences',
] as const;
export type OptionalField = (typeof OPTIONAL_FIELDS)[number];

export interface Connection<T> {
  nodes: (T | null)[];
}

export interface Paged<T> extends Connection<T> {
  pageInfo: { hasNextPage: boolean; endCursor?: string | null };
}

/** Where the next page starts, if there is one. */
export function cursorOf(page: Paged<unknown> | null | undefined): string | undefined {
  return page?.pageInfo.hasNextPage ? (page.pageInfo.endCursor ?? undefined) : undefined;
}

export function nodesOf<T>(connection: Connection<T> | null | undefined): T[] {
  return connection?.nodes.filter((node) => node !== null) ?? [];
}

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

export interface Query {
  /** The selection on the repository. */
  select(variables: Variables): string;
  /** Fragments by name. Those that the selection does not use are left out, as GraphQL requires. */
  fragments?: (has: (field: OptionalField) => boolean) => Record<string, string>;
  purpose: Purpose;
  /** Errors that the caller deals with. NOT_FOUND below the repository always is one. */
  tolerate?: (error: GraphError) => boolean;
}

type Blob = { text?: string | null; isTruncated?: boolean } | null;

interface Basics {
  id: string;
  hasIssuesEnabled: boolean;
  defaultBranchRef: { name: string; target: { oid: string } } | null;
  settings: Blob;
  settingsYaml: Blob;
}

const OTHER_SPELLING = SETTINGS_PATH.replace(/yml$/, 'yaml');
const blobAt = (path: string) => `object(expression: "HEAD:${path}") { ... on Blob { text isTruncated } }`;
const BASICS = `id hasIssuesEnabled defaultBranchRef { name target { oid } }
  settings: ${blobAt(SETTINGS_PATH)} settingsYaml: ${blobAt(OTHER_SPELLING)}`;

/** GraphQL queries on one repository. The first also fetches the repository's basics, which saves a request. */
export class Graph {
  /** The repository's REST path. */
  readonly path: string;
  private basics: (Repository & { id: string }) | undefined;

  constructor(
    readonly client: Client,
    readonly repo: string,
    private readonly lacking: Set<string>,
  ) {
    this.path = repoPath(repo);
  }

  async repository(): Promise<Repository & { id: string }> {
    if (!this.basics)
      await this.query({ select: () => '', purpose: { to: `read ${this.repo}`, needs: 'contents: read' } });
    if (!this.basics)
      throw new RefusedError(`${this.repo} is empty, so it cannot hold claim records. Push a first commit.`);
    return this.basics;
  }

  async query<T>(query: Query): Promise<{ data: T; errors: GraphError[] }> {
    const first = !this.basics;
    const variables = new Variables();
    const [owner, name] = this.repo.split('/').map((part) => variables.of('String!', part));
    const selection = `${first ? BASICS : ''} ${query.select(variables)}`;
    const asked = OPTIONAL_FIELDS.filter((field) => !this.lacking.has(field));
    const fragments = Object.entries(query.fragments?.((field) => asked.includes(field)) ?? {})
      .filter(([fragment]) => selection.includes(`...${fragment}`))
      .map(([fragment, text]) => `fragment ${fragment} on ${text}`);
    const { data, errors } = await this.client.graphql<{
      viewer?: { login: string };
      repository: (T & Basics) | null;
    }>(
      `query(${String(variables)}) { ${first ? 'viewer { login }' : ''} repository(owner: ${owner ?? ''}, name: ${name ?? ''}) { ${selection} } } ${fragments.join(' ')}`,
      variables.values,
      query.purpose,
    );

    const rejected = data
      ? []
      : asked.filter((field) => errors.some(({ message }) => message.includes(field)));
    if (rejected.length > 0) {
      for (const field of rejected) this.lacking.add(field);
      return this.query(query);
    }
    const fatal = errors.find(
      (error) => !(error.type === 'NOT_FOUND' && (error.path?.length ?? 0) > 1) && !query.tolerate?.(error),
    );
    if (fatal || !data?.repository) throw this.failure(query.purpose, fatal ?? errors[0]);
    if (first) this.keepBasics(data.repository, data.viewer?.login ?? '');
    return { data: data.repository, errors };
  }

  private failure(purpose: Purpose, error: GraphError = { message: 'no data' }): Error {
    const words = clip(error.message, 300);
    if (error.type === 'NOT_FOUND') {
      return new RefusedError(
        `The repository ${this.repo} does not exist, or this token cannot see it. Check the name and the token.`,
      );
    }
    if (!isDenied(error)) return new Error(`Could not ${purpose.to} (${words}).`);
    const path = error.path?.join('.') ?? '';
    if (/pullRequest/i.test(path)) return denial({ ...purpose, needs: 'pull-requests: read' }, words);
    return denial(
      /settings|Ref\b|\.(refs?|commit\d+)\b/.test(path) ? { ...purpose, needs: 'contents: read' } : purpose,
      words,
    );
  }

  private keepBasics(basics: Basics, viewer: string): void {
    const { id, hasIssuesEnabled: hasIssues, defaultBranchRef } = basics;
    const blob = basics.settings ?? basics.settingsYaml;
    if (!defaultBranchRef) return;
    const path = basics.settings ? SETTINGS_PATH : OTHER_SPELLING;
    const settingsFile = blob
      ? { path, text: blob.isTruncated ? undefined : (blob.text ?? undefined) }
      : undefined;
    const { name: defaultBranch, target } = defaultBranchRef;
    this.basics = { id, viewer, hasIssues, defaultBranch, defaultHead: target.oid, settingsFile };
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
