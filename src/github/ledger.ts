import type { components } from '@octokit/openapi-types';
import { backOff } from '../claims/backoff.js';
import type { Head, Ledger, Won } from '../claims/ports.js';
import type { ClaimRecord, Entry } from '../protocol/record.js';
import { nameOf, REF_ROOT, refOf, targetOf, type Target } from '../protocol/target.js';
import { clip } from '../protocol/text.js';
import { READ_RECORDS, WRITE_RECORD, type Cache, type Commits } from './commits.js';
import { denial, isDenied, UnclearError, wordsOf } from './failures.js';
import { effect } from './fields.js';
import { encodePath, type Graph } from './graph.js';

/** How often a swap with an unclear outcome is tried. The pauses add up to about half a minute, which outlasts a stale read. */
const SWAP_TRIES = 9;
const LONGEST_WALK = 100;
const NO_OID = '0'.repeat(40);

const WRITE = { ...WRITE_RECORD, once: true };

type GitRef = components['schemas']['git-ref'];

export interface Listed {
  etag: string;
  heads: Head[];
}

/** GitHub's answer to a write: it won, it lost because the ref exists, or it failed with a message that leaves the outcome open. */
type Answer = { won: true } | { won: false; exists?: boolean; words: string };

/**
 * Records as refs. REST's ref update and delete do not compare outside `refs/heads/`,
 * so the only writes are create-ref and `updateRefs` with `beforeOid`.
 */
export class RefLedger implements Ledger {
  constructor(
    private readonly graph: Graph,
    private readonly commits: Commits,
    private readonly lists: Cache<Listed>,
  ) {}

  async list(): Promise<Head[]> {
    const { client, path, repo } = this.graph;
    const last = this.lists.get(repo);
    const { status, headers, data } = await client.rest<GitRef[]>(
      {
        method: 'GET',
        path: `${path}/git/matching-refs/${REF_ROOT}`,
        headers: last && { 'if-none-match': last.etag },
      },
      { ...READ_RECORDS, to: `read the claims of ${repo}`, accept: last && [304] },
    );
    if (last && status === 304) return last.heads;
    const heads = data.flatMap((ref) => {
      const target = targetOf(ref.ref.slice('refs/'.length));
      return target === undefined ? [] : [{ target, oid: this.oidOf(ref) }];
    });
    if (typeof headers.etag === 'string') this.lists.set(repo, { etag: headers.etag, heads });
    return heads;
  }

  async head(target: Target): Promise<string | undefined> {
    const { client, path } = this.graph;
    const { status, data } = await client.rest<GitRef>(
      { method: 'GET', path: `${path}/git/ref/${encodePath(refOf(target))}` },
      { ...READ_RECORDS, accept: [404] },
    );
    return status === 404 ? undefined : this.oidOf(data);
  }

  entries(oids: string[]): Promise<Map<string, Entry>> {
    return this.commits.many(oids);
  }

  history(oid: string, limit: number): Promise<Entry[]> {
    return this.commits.history(oid, limit);
  }

  async swap<R extends ClaimRecord>(
    target: Target,
    before: Entry | undefined,
    record: R,
  ): Promise<Won<R> | undefined> {
    // An object that is not a commit has no date, and cannot be a parent.
    const entry = await this.commits.create(record, before?.at ? before.oid : undefined);
    for (let attempt = 0; ; attempt++) {
      const answer = await (before
        ? this.update([{ target, oid: before.oid }], entry.oid, entry.parent === undefined)
        : this.create(target, entry.oid));
      if (answer.won) return { entry, overtaken: false };
      // On a later try, the ref that exists may be this writer's own.
      if (answer.exists && attempt === 0) return undefined;

      const head = await this.head(target);
      if (head === entry.oid) return { entry, overtaken: false };
      const successor = head === undefined ? undefined : await this.successorOf(before, head);
      if (successor !== undefined) return successor === entry.oid ? { entry, overtaken: true } : undefined;
      if (attempt === SWAP_TRIES - 1) {
        // For this long the ref has shown nothing that descends from `before`: the record was deleted.
        if (head !== before?.oid) return undefined;
        throw new UnclearError(
          `Could not tell whether the record of ${nameOf(target)} was written (${answer.words}). Try again: a repeat is harmless.`,
        );
      }
      await backOff(this.graph.client.runtime, attempt);
    }
  }

  async drop(heads: Head[]): Promise<void> {
    const answer = await this.update(heads, NO_OID, true);
    if (!answer.won) throw new Error(`Could not delete claim records (${answer.words}).`);
  }

  private oidOf({ object }: GitRef): string {
    if (object.type !== 'commit') this.commits.markForeign(object.sha);
    return object.sha;
  }

  /** The commit that replaced `before` in the history of `head`. Undefined if `head` is no newer, as in a stale read. */
  private async successorOf(before: Entry | undefined, head: string): Promise<string | undefined> {
    let oid: string | undefined = head;
    for (let steps = 0; steps < LONGEST_WALK && oid !== undefined && oid !== before?.oid; steps++) {
      const { parent, at }: Entry = await this.commits.one(oid);
      if (parent === before?.oid) return oid;
      if (before && at < before.at) break;
      oid = parent;
    }
    return undefined;
  }

  private async create(target: Target, sha: string): Promise<Answer> {
    const { client, path } = this.graph;
    const request = {
      method: 'POST',
      path: `${path}/git/refs`,
      body: { ref: `refs/${refOf(target)}`, sha },
    } as const;
    return this.answer(async () => {
      const response = await client.rest(request, { ...WRITE, accept: [409, 422] });
      const words = wordsOf(response);
      return response.status < 300
        ? { won: true }
        : { won: false, exists: /already exists/i.test(words), words };
    });
  }

  private async update(heads: Head[], afterOid: string, force: boolean): Promise<Answer> {
    const { id } = await this.graph.repository();
    const refUpdates = heads.map(({ target, oid }) => ({
      name: `refs/${refOf(target)}`,
      beforeOid: oid,
      afterOid,
      force,
    }));
    return this.answer(async () => {
      const { data, errors } = await this.graph.run('mutation', {
        select: (variables) => ({
          updateRefs: effect(variables, 'updateRefs', { repositoryId: id, refUpdates }),
        }),
        purpose: WRITE,
      });
      const [error] = errors;
      if (error && isDenied(error)) throw denial(WRITE, error.message);
      // A lost swap gets the same "Something went wrong" as a real failure.
      return !error && data?.updateRefs
        ? { won: true }
        : { won: false, words: clip(error?.message ?? 'no data', 300) };
    });
  }

  private async answer(write: () => Promise<Answer>): Promise<Answer> {
    try {
      return await write();
    } catch (error) {
      if (error instanceof UnclearError) return { won: false, words: error.message };
      throw error;
    }
  }
}
