import type { components } from '@octokit/openapi-types';
import { decodeRecord, encodeRecord, type ClaimRecord, type Entry } from '../protocol/record.js';
import { wordsOf } from './client.js';
import { nodesOf, type Connection, type Graph, type Variables } from './graph.js';

/**
 * Every record commit has this one-file tree. With the repository's own tree, GitHub could ask
 * for the `workflows` permission, and the commit would keep old code reachable.
 */
const TREE = {
  sha: '80136f0074b075c73d7534863b12b6cd2437e411',
  file: { path: 'README', mode: '100644', type: 'blob', content: 'The record is in the commit message.\n' },
};

export const COMMITS_AT_ONCE = 250;
export const COMMIT_FRAGMENT = {
  Record: 'Commit { oid message committedDate parents(first: 1) { nodes { oid } } }',
};

export const READ_RECORDS = { to: 'read claim records', needs: 'contents: read' };
export const WRITE_RECORD = { to: 'write a claim record', needs: 'contents: write' };

interface CommitNode {
  oid?: string;
  message: string;
  committedDate: string;
  parents: Connection<{ oid: string }>;
}

type RestCommit = components['schemas']['git-commit'];

export interface Cache<V> {
  get(key: string): V | undefined;
  set(key: string, value: V): unknown;
}

function entryOf(oid: string, { message, committedDate, parents }: CommitNode): Entry {
  return {
    oid,
    at: Date.parse(committedDate),
    parent: nodesOf(parents)[0]?.oid,
    record: decodeRecord(message),
  };
}

/** The commits that hold records. A commit never changes, so each is fetched once. */
export class Commits {
  /** GraphQL did not find these, as a server may not when only a custom ref reaches them. */
  private readonly hidden = new Set<string>();

  constructor(
    private readonly graph: Graph,
    private readonly cache: Cache<Entry>,
  ) {}

  unread(oids: string[]): string[] {
    return [...new Set(oids)].filter((oid) => !this.cache.get(oid) && !this.hidden.has(oid));
  }

  /** A selection that another query can carry. Hand its answer to `absorb`. */
  select(variables: Variables, oids: string[]): string {
    return oids
      .map(
        (oid, at) =>
          `commit${at}: object(oid: ${variables.of('GitObjectID!', oid)}) { __typename ...Record }`,
      )
      .join(' ');
  }

  absorb(data: Record<string, unknown>, oids: string[]): void {
    for (const [at, oid] of oids.entries()) {
      const node = data[`commit${at}`] as CommitNode | null;
      if (node?.oid) this.cache.set(oid, entryOf(oid, node));
      else this.hidden.add(oid);
    }
  }

  /** For a ref that points at some other kind of object. */
  markForeign(oid: string): void {
    this.cache.set(oid, {
      oid,
      at: 0,
      record: { state: 'unreadable', reason: 'its ref does not point at a commit' },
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
    const entry = entryOf(oid, { message: data.message, committedDate: data.committer.date, parents });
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
    const rest = [...unread];
    for (let at = 0; at < rest.length; at += COMMITS_AT_ONCE) {
      const batch = rest.slice(at, at + COMMITS_AT_ONCE);
      const { data } = await this.graph.query<Record<string, unknown>>({
        select: (variables) => this.select(variables, batch),
        fragments: () => COMMIT_FRAGMENT,
        purpose: READ_RECORDS,
      });
      this.absorb(data, batch);
      await collect(batch);
    }
    return entries;
  }

  async history(oid: string, limit: number): Promise<Entry[]> {
    const { data } = await this.graph.query<{ commit0: { history?: Connection<CommitNode> } | null }>({
      select: (variables) =>
        `commit0: object(oid: ${variables.of('GitObjectID!', oid)}) { ... on Commit { history(first: ${limit}) { nodes { ...Record } } } }`,
      fragments: () => COMMIT_FRAGMENT,
      purpose: READ_RECORDS,
    });
    for (const node of nodesOf(data.commit0?.history))
      if (node.oid) this.cache.set(node.oid, entryOf(node.oid, node));
    const entries: Entry[] = [];
    for (
      let at: string | undefined = oid;
      at !== undefined && entries.length < limit;
      at = entries.at(-1)?.parent
    ) {
      entries.push(await this.one(at));
    }
    return entries;
  }

  /** Safe to repeat: a commit that no ref points at is nothing. GitHub stamps its date. */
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
