import type { Graph } from './graph.js';

/** Past this many authors, one list of all who can write costs less than asking about each. */
const ASKED_SINGLY = 5;
const PAGE = 100;
const MAX_PAGES = 20;

/** Who has write permission. An author's association cannot say: members may only read, and private ones show as contributors. */
export class Writers {
  private asked = 0;
  private all: Set<string> | undefined;

  constructor(private readonly graph: Graph) {}

  async has(login: string): Promise<boolean> {
    // A token that may not list them can still ask about each.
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
    for (let page = 1; page <= MAX_PAGES; page++) {
      const { data } = await this.graph.client.rest<{ login: string; permissions?: { push: boolean } }[]>(
        { method: 'GET', path: `${this.graph.path}/collaborators?per_page=${PAGE}&page=${page}` },
        { to: 'list collaborators', needs: 'metadata: read' },
      );
      for (const { login, permissions } of data) if (permissions?.push) logins.add(login.toLowerCase());
      if (data.length < PAGE) return logins;
    }
    return undefined;
  }
}
