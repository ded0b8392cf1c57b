import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { world } from '../harness/world.js';

test('the Action reaches GitHub through the proxy that the runner names', async () => {
  const { sim, repo, action } = await world();
  repo.addIssue();
  const { port } = new URL(sim.urls.api);
  // The toolkit never proxies 127.0.0.1 or localhost. This name is loopback too, but the toolkit does not know that.
  const host = `github.localhost:${port}`;
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url }, client) => {
    tunnels.push(url);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    const server = connect(Number(port), '127.0.0.1');
    for (const socket of [client, server]) socket.on('error', () => undefined);
    client.pipe(server).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());

  const { outputs } = await action(
    {},
    {
      env: {
        http_proxy: `http://127.0.0.1:${proxy.address().port}`,
        GITHUB_API_URL: `http://${host}`,
        GITHUB_GRAPHQL_URL: `http://${host}/graphql`,
      },
    },
  );
  expect(outputs.issue).toBe('1');
  expect([...new Set(tunnels)]).toEqual([host]);
});
