import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Simulator } from '../simulator/index.js';

/** Lets other processes move the simulator's clock. Give `nodeArgs` to one whose pauses should do that. */
export async function serveClock(sim: Simulator) {
  const server = createServer((request, response) => {
    sim.advance({ seconds: Number(request.url?.slice(1)) / 1000 });
    response.setHeader('connection', 'close').end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const preload = new URL('skip-pauses.js', import.meta.url);
  preload.searchParams.set('clock', `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  return { nodeArgs: ['--import', preload.href], close: () => void server.close() };
}
