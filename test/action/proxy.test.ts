import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bundlePath } from '../harness/index.js';
import { world } from '../harness/world.js';

// The toolkit never proxies loopback, so this calls the bundle's stand-in for undici as the toolkit would.
test("the Action's bundle still tunnels through a proxy", async () => {
  const { sim, token } = await world();
  const { ProxyAgent, fetch } = createRequire(import.meta.url)(
    join(dirname(bundlePath('action')), 'lazy-undici.cjs'),
  );
  const { host, port } = new URL(sim.urls.api);
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url }, client) => {
    tunnels.push(url);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    const server = connect(Number(port), '127.0.0.1');
    for (const socket of [client, server]) socket.on('error', () => undefined);
    client.pipe(server).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const dispatcher = new ProxyAgent({ uri: `http://127.0.0.1:${proxy.address().port}` });
  onTestFinished(async () => {
    await dispatcher.destroy();
    proxy.close();
  });

  const response = await fetch(`${sim.urls.api}/user`, {
    dispatcher,
    headers: { authorization: `token ${token}` },
  });
  expect(await response.json()).toMatchObject({ login: 'maintainer' });
  expect(tunnels).toEqual([host]);
});
