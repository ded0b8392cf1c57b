import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { schemaWithout } from '../graphql/schema.js';
import { type Headers, notFound, refuse } from '../messages.js';
import type { Simulator } from '../simulator.js';
import { GitHttp, isGitRequest } from './git-http.js';

export interface Listener {
  origin: string;
  close(): Promise<void>;
}

/** A host with data residency serves the API as api.github.com does, without Enterprise Server's prefix. */
function hasStrayPrefix({ headers, url = '/' }: IncomingMessage): boolean {
  return /^api\..+\.ghe\.com$/.test(String(headers['x-forwarded-host'])) && url.startsWith('/api/');
}

async function serve(sim: Simulator, incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const body = await text(incoming);
  const { method = 'GET', url = '/' } = incoming;
  const outcome = hasStrayPrefix(incoming)
    ? refuse(notFound())
    : await sim.network.exchange({ method, url, headers: incoming.headers as Headers, body });
  if (outcome !== 'reset') outgoing.writeHead(outcome.status, outcome.headers).end(outcome.body);
  else if (!incoming.socket.destroyed) incoming.socket.resetAndDestroy();
}

async function serveGit(git: GitHttp, incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const outcome = await git.exchange(incoming);
  if (outcome !== 'reset') outgoing.writeHead(outcome.status, outcome.headers).end(outcome.body, 'latin1');
  else if (!incoming.socket.destroyed) incoming.socket.resetAndDestroy();
}

export async function listen(sim: Simulator, port: number): Promise<Listener> {
  // Built now, so that the first query's latency is like any other's.
  schemaWithout(sim.variant.missingIssueFields);
  const git = new GitHttp(sim);
  const server = createServer((incoming, outgoing) => {
    const serving = isGitRequest(incoming)
      ? serveGit(git, incoming, outgoing)
      : serve(sim, incoming, outgoing);
    serving.catch((error: unknown) => {
      outgoing
        .writeHead(501, { 'content-type': 'application/json' })
        .end(JSON.stringify({ message: String(error) }));
    });
  });
  // Closing idle connections would race with their reuse, and add resets that no test asked for.
  server.keepAliveTimeout = 0;
  server.listen({ port, host: '127.0.0.1', backlog: 2048 });
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
      git.close();
    },
  };
}
