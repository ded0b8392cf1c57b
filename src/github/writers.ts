import type { Graph } from './graph.js';
import { restPages } from './rest-pages.js';
import { PAGE } from './wire.js';

/** The list is only a short cut, so a longer one is not read to its end. */
const MAX_LISTED = 20 * PAGE;

export async function canWrite({ client, path }: Graph, login: string): Promise<boolean> {
  const { status, data } = await client.rest<{ permission: string }>(
    { method: 'GET', path: `${path}/collaborators/${encodeURIComponent(login)}/permission` },
    { to: `read the permission of ${login}`, needs: 'metadata: read', accept: [404] },
  );
  return status !== 404 && ['admin', 'maintain', 'write'].includes(data.permission);
}

export async function listWriters({ client, path }: Graph): Promise<Set<string>> {
  const logins = new Set<string>();
  const pages = restPages<{ login: string; permissions?: { push: boolean } }>(
    client,
    { path: `${path}/collaborators` },
    { to: 'list collaborators', needs: 'metadata: read' },
  );
  let listed = 0;
  for await (const page of pages) {
    for (const { login, permissions } of page) if (permissions?.push) logins.add(login.toLowerCase());
    listed += page.length;
    if (listed >= MAX_LISTED) break;
  }
  return logins;
}
