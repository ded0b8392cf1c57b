import type { Graph } from './graph.js';
import { PAGE, restPages } from './rest-pages.js';

/** Past this many authors, one list of all who can write costs less than asking about each. */
const ASKED_SINGLY = 5;
/** A longer list of collaborators is given up, and each author is asked about instead. */
const MAX_LISTED = 20 * PAGE;

/**
 * Finds out who has write permission. An author's association does not settle that: a member may
 * have only read permission, and a private member shows as a contributor.
 */
export class Writers {
  private asked = 0;
  private all: Set<string> | undefined;

  constructor(private readonly graph: Graph) {}

  async has(login: string): Promise<boolean> {
    // A token that may not list collaborators can still ask about each.
    if (this.asked++ === ASKED_SINGLY) this.all = await this.list().catch(() => undefined);
    if (this.all) return this.all.has(login.toLowerCase());
    const { status, data } = await this.graph.client.rest<{ permission: string }>(
      { method: 'GET', path: `${this.graph.path}/collaborators/${encodeURIComponent(login)}/permission` },
      { to: `read the permission of ${login}`, needs: 'metadata: read', accept: [404] },
    );
    return status !== 404 && ['admin', 'maintain', 'write'].includes(data.permission);
  }

  private async list(): Promise<Set<string> | undefined> {
    const logins = new Set<string>();
    const pages = restPages<{ login: string; permissions?: { push: boolean } }>(
      this.graph.client,
      { path: `${this.graph.path}/collaborators` },
      { to: 'list collaborators', needs: 'metadata: read' },
    );
    let listed = 0;
    for await (const page of pages) {
      for (const { login, permissions } of page) if (permissions?.push) logins.add(login.toLowerCase());
      listed += page.length;
      if (listed >= MAX_LISTED) return undefined;
    }
    return logins;
  }
}
