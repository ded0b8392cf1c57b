import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { SimResponse } from '../messages.js';
import type { Repo } from '../state/repo.js';

export const LFS_BATCH = /^\/([^/]+\/[^/]+?)\.git\/info\/lfs\/objects\/batch$/;
/** As on Enterprise Server, the objects are on the same host, behind a header of their own. */
export const LFS_STORAGE = /^\/storage\/lfs\/([^/]+\/[^/]+)\/([0-9a-f]{64})$/;

export interface Batch {
  operation: 'upload' | 'download';
  objects: { oid: string; size: number }[];
}

const ticket = (oid: string) => `RemoteAuth ${oid.slice(0, 16)}`;

export function lfsAnswer(status: number, body: object): SimResponse {
  return { status, headers: { 'content-type': 'application/vnd.git-lfs+json' }, body: JSON.stringify(body) };
}

/** Says where each object is to be got or put. One that the repository has already needs no upload. */
export function batch(repo: Repo, { operation, objects }: Batch): SimResponse {
  const answers = objects.map(({ oid, size }) => {
    const href = `${repo.sim.urls.server}/storage/lfs/${repo.fullName}/${oid}`;
    const actions = { [operation]: { href, header: { Authorization: ticket(oid) } } };
    if (repo.lfsObjects.has(oid) === (operation === 'download')) return { oid, size, actions };
    const error = { code: 404, message: 'Object does not exist on the server' };
    return operation === 'download' ? { oid, size, error } : { oid, size };
  });
  return lfsAnswer(200, { objects: answers });
}

export function storage(
  repo: Repo | undefined,
  oid: string,
  incoming: IncomingMessage,
  body: Buffer,
): SimResponse {
  if (!repo || incoming.headersDistinct.authorization?.join() !== ticket(oid))
    return lfsAnswer(400, { message: 'Bad Request' });
  if (incoming.method === 'PUT') {
    if (createHash('sha256').update(body).digest('hex') !== oid)
      return lfsAnswer(422, { message: 'Corrupt' });
    repo.lfsObjects.set(oid, body);
    return lfsAnswer(200, {});
  }
  const content = repo.lfsObjects.get(oid);
  return content
    ? {
        status: 200,
        headers: { 'content-type': 'application/octet-stream' },
        body: content.toString('latin1'),
      }
    : lfsAnswer(404, { message: 'Not Found' });
}
