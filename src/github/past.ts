import * as z from 'zod/mini';
import type { HistoryRequest, Home, Past } from '../claims/ports.js';
import { decodeRecord } from '../protocol/record/storage.js';
import type { Entry } from '../protocol/record/record.js';
import type { Pull } from '../protocol/view.js';
import { type Commits, READ_RECORDS } from './commits.js';
import { malformed } from './failures.js';
import { each, field, numbered } from './fields.js';
import type { Graph } from './graph.js';
import { PULL_FRAGMENT, pullNode, pullsOf } from './issue-fields.js';
import { cursorOf, dateTime, ofType, PAGE_INFO, pageInfo, text } from './shapes.js';

const HISTORIES_AT_ONCE = 64;
const PULLS_AT_ONCE = 250;

/**
 * GitHub would charge a point for the parents of every hundred commits that a query could give, so they are not
 * asked for. A history is in the order of `git log`, where the one parent of a record comes straight after it.
 */
const PAGE_FIELDS = `${PAGE_INFO} nodes { oid message committedDate }`;
/** A null in place of a commit would be a cost left out, so it is an error. */
const maybePage = ofType('Commit', {
  history: z.object({
    pageInfo,
    nodes: z.array(z.object({ oid: text, message: text, committedDate: dateTime })),
  }),
});
const maybePull = z.nullable(pullNode);

/** A history that is being read, newest first. */
interface Walk<R> {
  request: R;
  entries: Entry[];
  after?: string;
}

export class RepoPast implements Past {
  constructor(
    private readonly graph: Graph,
    private readonly commits: Commits,
  ) {}

  async home(): Promise<Home> {
    const { data } = await this.graph.query({
      select: () => ({ url: field('url', text) }),
      purpose: { to: `read ${this.graph.repo}`, needs: 'contents: read' },
    });
    return { name: (await this.graph.repository()).name, url: data.url };
  }

  async *histories<R extends HistoryRequest>(requests: R[]): AsyncGenerator<[R, Entry[]]> {
    const queue = requests.map((request): Walk<R> => ({ request, entries: [] }));
    while (queue.length > 0) {
      const pages = await this.graph.sizing.fit(HISTORIES_AT_ONCE, queue.length, (size, canShrink) =>
        this.nextPages(queue.slice(0, size), canShrink),
      );
      queue.splice(0, pages.length);
      for (const [walk, commit] of pages) {
        const { request, entries } = walk;
        if (!commit) {
          yield [request, await this.oneByOne(request)];
          continue;
        }
        for (const { oid, message, committedDate } of commit.history.nodes) {
          const at = Date.parse(committedDate);
          entries.push({ oid, at, record: decodeRecord(message, at) });
        }
        const after = cursorOf(commit.history);
        if (entries[0]?.oid !== request.oid || (after !== undefined && after === walk.after))
          throw malformed(READ_RECORDS, 'field "history"');
        const last = entries.findIndex((entry) => request.isFarEnough(entry));
        if (last < 0 && after !== undefined) queue.unshift({ ...walk, after });
        else yield [request, entries.slice(0, last < 0 ? undefined : last + 1).reverse()];
      }
    }
  }

  async pulls(numbers: number[]): Promise<Pull[]> {
    const found = await this.graph.forEach(numbers, {
      alias: 'pullRequest',
      most: PULLS_AT_ONCE,
      select: numbered('pullRequest', '...Pull', maybePull),
      fragments: () => PULL_FRAGMENT,
      purpose: { to: 'read pull requests', needs: 'pull-requests: read' },
    });
    return pullsOf(
      found.flatMap(([, node]) => node ?? []),
      (await this.graph.repository()).name,
    );
  }

  private async nextPages<R extends HistoryRequest>(walks: Walk<R>[], canShrink: boolean) {
    const { data } = await this.graph.query({
      select: (variables) => ({
        commit: each(walks, ({ request, after }) => {
          const page = `first: ${this.graph.sizing.width}, after: ${variables.of('String', after)}`;
          return field(
            `object(oid: ${variables.of('GitObjectID!', request.oid)}) { __typename ... on Commit { history(${page}) { ${PAGE_FIELDS} } } }`,
            maybePage,
          );
        }),
      }),
      purpose: READ_RECORDS,
      canShrink,
    });
    return data.commit;
  }

  /** A server may hide from GraphQL the commits that only a custom ref reaches. */
  private async oneByOne(request: HistoryRequest): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (let oid: string | undefined = request.oid; oid !== undefined;) {
      const entry = await this.commits.one(oid);
      entries.push(entry);
      oid = request.isFarEnough(entry) ? undefined : entry.parent;
    }
    return entries.reverse();
  }
}
