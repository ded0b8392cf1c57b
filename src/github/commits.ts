import type { components } from '@octokit/openapi-types';
import * as z from 'zod/mini';
import { decodeRecord, encodeRecord } from '../protocol/record/storage.js';
import type { ClaimRecord, Entry } from '../protocol/record/record.js';
import { wordsOf } from './failures.js';
import { each, field, type Field, type Variables } from './fields.js';
import type { Graph } from './graph.js';
import { connection, dateTime, nodesOf, ofType, PAGE_INFO, paged, text } from './shapes.js';

/**
 * Every record commit has this one-file tree. With the repository's own tree, GitHub could ask
 * for the `workflows` permission, and the commit would keep old code reachable.
 */
const TREE = {
  sha: '80136f0074b075c73d7534863b12b6cd2437e411',
  file: { path: 'README', mode: '100644', type: 'blob', content: 'The record is in the commit message.\n' },
};

export const COMMITS_AT_ONCE = 250;

export const READ_RECORDS = { to: 'read claim records', needs: 'contents: read' };
export const WRITE_RECORD = { to: 'write a claim record', needs: 'contents: write' };

export const COMMIT_FRAGMENT = {
  Record: 'Commit { oid message committedDate parents(first: 1) { nodes { oid } } }',
};
const commitNode = z.object({
  oid: text,
  message: text,
  committedDate: dateTime,
  parents: connection(z.object({ oid: text })),
});
type CommitNode = z.infer<typeof commitNode>;

const maybeCommit = ofType('Commit', commitNode.shape);
const maybeHistory = ofType('Commit', { history: paged(commitNode) });

/** Each commit that was asked for by its ID, or null if GraphQL found no commit with that ID. */
type Fetched = [oid: string, node: CommitNode | null][];

type RestCommit = components['schemas']['git-commit'];

export interface Cache<V> {
  get(key: string): V | undefined;
  set(key: string, value: V): unknown;
}

function entryOf({ oid, message, committedDate, parents }: CommitNode): Entry {
  const at = Date.parse(committedDate);
  return { oid, at, parent: nodesOf(parents)[0]?.oid, record: decodeRecord(message, at) };
}

/** The commits that hold records. A commit never changes, so each is fetched once. */
export class Commits {
  /** Commits that GraphQL did not find, which are read by REST instead. A server may hide those that only a custom ref reaches. */
  private readonly hidden = new Set<string>();

  constructor(
    private readonly graph: Graph,
    private readonly cache: Cache<Entry>,
  ) {}

  unread(oids: string[]): string[] {
    return [...new Set(oids)].filter((oid) => !this.cache.get(oid) && !this.hidden.has(oid));
  }

  /** Gives a field that fetches these commits as part of any query. Hand its answer to `absorb`. */
  select(variables: Variables, oids: string[]): Field<Fetched> {
    return each(oids, (oid) =>
      field(`object(oid: ${variables.of('GitObjectID!', oid)}) { __typename ...Record }`, maybeCommit),
    );
  }

  absorb(fetched: Fetched): void {
    for (const [oid, node] of fetched) {
      if (node) this.cache.set(oid, entryOf(node));
      else this.hidden.add(oid);
    }
  }

  /** Notes that a ref points at an object that is not a commit, so that its record reads as unreadable. */
  markForeign(oid: string): void {
    this.cache.set(oid, {
      oid,
      at: 0,
      record: { state: 'unreadable', problem: 'its ref does not point at a commit' },
    });
  }

  async one(oid: string): Promise<Entry> {
    const cached = this.cache.get(oid);
    if (cached) return cached;
    const { data } = await this.graph.client.rest<RestCommit>(
      { method: 'GET', path: `${this.graph.path}/git/commits/${oid}` },
      READ_RECORDS,
    );
    const parents = { nodes: data.parents.map(({ sha }) => ({ oid: sha })) };
    const entry = entryOf({ oid, message: data.message, committedDate: data.committer.date, parents });
    this.cache.set(oid, entry);
    return entry;
  }

  async many(oids: string[]): Promise<Map<string, Entry>> {
    const entries = new Map<string, Entry>();
    const unread = new Set(this.unread(oids));
    const collect = async (some: string[]) => {
      for (const oid of some) entries.set(oid, await this.one(oid));
    };
    await collect(oids.filter((oid) => !unread.has(oid)));
    await this.graph.sizing.inParts([...unread], COMMITS_AT_ONCE, async (part, canShrink) => {
      const { data } = await this.graph.query({
        select: (variables) => ({ commit: this.select(variables, part) }),
        fragments: () => COMMIT_FRAGMENT,
        purpose: READ_RECORDS,
        canShrink,
      });
      this.absorb(data.commit);
      await collect(part);
      return [];
    });
    return entries;
  }

  /** A commit and all before it, oldest first. */
  async history(oid: string): Promise<Entry[]> {
    const pages = this.graph.pages({
      select: (variables, page) => ({
        commit: field(
          `object(oid: ${variables.of('GitObjectID!', oid)}) { __typename ... on Commit { history(${page}) { ${PAGE_INFO} nodes { ...Record } } } }`,
          maybeHistory,
        ),
      }),
      connection: ({ commit }) => commit?.history,
      fragments: () => COMMIT_FRAGMENT,
      purpose: READ_RECORDS,
    });
    const listed = new Map<string, Entry>();
    for await (const page of pages) for (const node of page) listed.set(node.oid, entryOf(node));
    // GitHub orders a history by date, which ties, so the order is taken from the parents.
    const entries: Entry[] = [];
    for (let at: string | undefined = oid; at !== undefined; at = entries.at(-1)?.parent) {
      entries.push(listed.get(at) ?? (await this.one(at)));
    }
    return entries.reverse();
  }

  /** Creates a record's commit, which GitHub dates. A repeat is safe, since a commit has no effect until a ref points at it. */
  async create<R extends ClaimRecord>(record: R, parent: string | undefined): Promise<Entry<R>> {
    const { client, path } = this.graph;
    const message = encodeRecord(record, client.runtime.nonce());
    const post = (tree: string, accept?: number[]) =>
      client.rest<RestCommit>(
        {
          method: 'POST',
          path: `${path}/git/commits`,
          body: { message, tree, parents: parent === undefined ? [] : [parent] },
        },
        { ...WRITE_RECORD, accept },
      );
    let response = await post(TREE.sha, [422]);
    if (response.status === 422) {
      if (!/tree/i.test(wordsOf(response)))
        throw new Error(`Could not ${WRITE_RECORD.to} (422 ${wordsOf(response)}).`);
      const tree = await client.rest<{ sha: string }>(
        { method: 'POST', path: `${path}/git/trees`, body: { tree: [TREE.file] } },
        WRITE_RECORD,
      );
      response = await post(tree.data.sha);
    }
    const entry = { oid: response.data.sha, at: Date.parse(response.data.committer.date), parent, record };
    this.cache.set(entry.oid, entry);
    return entry;
  }
}
