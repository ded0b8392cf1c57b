import type * as z from 'zod/mini';
import type { Log } from '../claims/ports.js';
import { Client } from '../github/client.js';
import { systemRuntime } from '../github/connect.js';
import { malformed } from '../github/failures.js';
import { PAGE, unlessTagged, type Send } from '../github/wire.js';

interface ListSource<T> {
  path: string;
  /** Takes the items out of one page's body. Only the fields that it names are kept in memory. */
  page: z.ZodMiniType<T[]>;
  send: Send;
  log: Log;
}

/** A REST list that is read again and again. Each page is asked for conditionally, so one that has not changed is free. */
export class CachedList<T> {
  private pages: { etag: string | undefined; items: T[] }[] = [];

  constructor(private readonly source: ListSource<T>) {}

  async read(): Promise<T[]> {
    const { path, page, send, log } = this.source;
    const client = new Client(send, systemRuntime, log);
    const purpose = { to: `list ${path}`, needs: 'metadata: read', accept: [304] };
    const pages: typeof this.pages = [];
    // A full page is always followed by another request, since its 304 would not show that the list has grown past it.
    do {
      const known = this.pages[pages.length];
      const { status, headers, data } = await client.rest(
        {
          method: 'GET',
          path: `${path}?per_page=${PAGE}&page=${pages.length + 1}`,
          headers: unlessTagged(known?.etag),
        },
        purpose,
      );
      const items = status === 304 ? known?.items : page.safeParse(data).data;
      if (!items) throw malformed(purpose, 'list');
      pages.push({ etag: status === 304 ? known?.etag : headers.etag?.toString(), items });
    } while (pages.at(-1)?.items.length === PAGE);
    this.pages = pages;
    return pages.flatMap(({ items }) => items);
  }
}
