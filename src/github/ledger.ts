import type { components } from '@octokit/openapi-types';
import type { Carrier, Head, Ledger, LiveRefs, SwapResult } from '../claims/ports.js';
import type { ClaimRecord, Entry } from '../protocol/record/record.js';
import {
  archiveDay,
  archivedTarget,
  archiveOf,
  isPointerRef,
  LIVE_ROOT,
  refOf,
  type RefUpdate,
  targetOf,
} from '../protocol/record/storage.js';
import type { Target } from '../protocol/target.js';
import { DAY, daysIn } from '../protocol/time.js';
import { type Cache, type Commits, READ_RECORDS } from './commits.js';
import { encodePath, type Graph } from './graph.js';
import { swapRefs } from './swap.js';
import { unlessTagged } from './wire.js';

type GitRef = components['schemas']['git-ref'];

export interface Listed extends LiveRefs {
  etag: string;
}

/** The records as git refs, each of which points at the latest of a chain of commits. */
export class RefLedger implements Ledger {
  constructor(
    private readonly graph: Graph,
    private readonly commits: Commits,
    private readonly lists: Cache<Listed>,
  ) {}

  async list(): Promise<LiveRefs> {
    const { repo } = this.graph;
    const last = this.lists.get(repo);
    const { status, headers, data } = await this.matching(LIVE_ROOT, last?.etag);
    if (last && status === 304) return last;
    const heads = data.flatMap((ref) => {
      const target = targetOf(ref.ref.slice('refs/'.length));
      return target === undefined ? [] : [{ target, oid: this.oidOf(ref) }];
    });
    const named = data.map((ref) => [ref.ref.slice('refs/'.length), ref] as const);
    const pointers = new Map(
      named.filter(([name]) => isPointerRef(name)).map(([name, ref]) => [name, this.oidOf(ref)]),
    );
    if (typeof headers.etag === 'string') this.lists.set(repo, { etag: headers.etag, heads, pointers });
    return { heads, pointers };
  }

  head(target: Target): Promise<string | undefined> {
    return this.read(refOf(target));
  }

  async archived(target: Target): Promise<Entry[]> {
    const { data } = await this.matching(archiveOf(target));
    const entries = await this.commits.many(data.map((ref) => this.oidOf(ref)));
    return [...entries.values()].sort((a, b) => a.at - b.at);
  }

  async archivedBetween(from: number, to: number): Promise<Head[]> {
    const monthOf = (time: number) => archiveDay(time).slice(0, -'DD'.length);
    const prefixes = new Set<string>();
    for (const day of daysIn({ from, to })) {
      // Of a long period, each month after the first is listed whole.
      const whole = monthOf(day) !== monthOf(from) && to - from > 7 * DAY;
      prefixes.add(whole ? monthOf(day) : archiveDay(day));
    }
    const [first, last] = [archiveDay(from), archiveDay(to)];
    const heads: Head[] = [];
    for (const prefix of prefixes) {
      for (const ref of (await this.matching(prefix)).data) {
        const name = ref.ref.slice('refs/'.length);
        const day = name.slice(0, first.length);
        const target = archivedTarget(name);
        if (target !== undefined && day >= first && day <= last) heads.push({ target, oid: this.oidOf(ref) });
      }
    }
    return heads;
  }

  entries(oids: string[]): Promise<Map<string, Entry>> {
    return this.commits.many(oids);
  }

  history(oid: string): Promise<Entry[]> {
    return this.commits.history(oid);
  }

  commit<R extends ClaimRecord>(record: R, parent: Entry | undefined): Promise<Entry<R>> {
    // An object that is not a commit has no date, and cannot be a parent.
    return this.commits.create(record, parent?.at ? parent.oid : undefined);
  }

  swap(updates: RefUpdate[], carrier?: Carrier): Promise<SwapResult> {
    return swapRefs(
      { graph: this.graph, commits: this.commits, read: (refs) => this.readAll(refs) },
      updates,
      carrier,
    );
  }

  private matching(prefix: string, etag?: string) {
    const { client, path, repo } = this.graph;
    return client.rest<GitRef[]>(
      {
        method: 'GET',
        path: `${path}/git/matching-refs/${prefix.split('/').map(encodeURIComponent).join('/')}`,
        headers: unlessTagged(etag),
      },
      { ...READ_RECORDS, to: `read the claims of ${repo}`, accept: etag === undefined ? undefined : [304] },
    );
  }

  private async read(ref: string): Promise<string | undefined> {
    const { client, path } = this.graph;
    const { status, data } = await client.rest<GitRef>(
      { method: 'GET', path: `${path}/git/ref/${encodePath(ref)}` },
      { ...READ_RECORDS, accept: [404] },
    );
    return status === 404 ? undefined : this.oidOf(data);
  }

  /** Where these live refs stand, in one request. */
  private async readAll(refs: string[]): Promise<(string | undefined)[]> {
    if (refs.length <= 1) return Promise.all(refs.map((ref) => this.read(ref)));
    const oids = new Map((await this.matching(LIVE_ROOT)).data.map((ref) => [ref.ref, this.oidOf(ref)]));
    return refs.map((ref) => oids.get(`refs/${ref}`));
  }

  private oidOf({ object }: GitRef): string {
    if (object.type !== 'commit') this.commits.markForeign(object.sha);
    return object.sha;
  }
}
