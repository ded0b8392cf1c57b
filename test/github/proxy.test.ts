import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../harness/index.js';
import { world } from '../harness/world.js';

/** A world whose API has a name that only its proxy reaches it by. */
async function behindProxy() {
  const made = await world();
  const { sim, repo } = made;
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

  const env = {
    http_proxy: `http://127.0.0.1:${proxy.address().port}`,
    no_proxy: '127.0.0.1',
    GITHUB_API_URL: `http://${host}`,
    GITHUB_GRAPHQL_URL: `http://${host}/graphql`,
  };
  return { ...made, env, host, tunnelled: () => [...new Set(tunnels)] };
}

test('the Action reaches GitHub through the proxy that the runner names', async () => {
  const { action, env, host, tunnelled } = await behindProxy();
  expect([(await action({}, { env })).outputs.issue, tunnelled()]).toEqual(['1', [host]]);
});

test('so does the CLI, also by an address with no scheme, and it prints no warning', async () => {
  const { cli, env, host, tunnelled } = await behindProxy();
  const exit = await cli(['next', '--session', 'a'], {
    env: { ...env, http_proxy: env.http_proxy.slice('http://'.length) },
  });
  expect([exit, tunnelled()]).toMatchObject([{ stdout: '1\n', stderr: '' }, [host]]);
});

test('HTTPS goes to HTTPS_PROXY', async () => {
  const { cli, env, host, tunnelled } = await behindProxy();
  const https = {
    HTTPS_PROXY: env.http_proxy,
    GITHUB_API_URL: `https://${host}`,
    GITHUB_GRAPHQL_URL: undefined,
  };
  const running = cli(['status'], { env: https });
  await until(() => tunnelled().length, 'a tunnel');
  running.kill('SIGKILL');
  expect(tunnelled()).toEqual([host]);
});

test('so does the App', async () => {
  const { startApp, env, host, tunnelled } = await behindProxy();
  await (await startApp({ env: { ...env, GHE_HOST: host, GHE_PROTOCOL: 'http' } })).waitFor('swept');
  expect(tunnelled()).toEqual([host]);
});

test('a proxy that cannot be used is refused, and its password is not shown', async () => {
  const { cli } = await behindProxy();
  const { code, stderr } = await cli(['next'], { env: { HTTPS_PROXY: 'socks5://me:hunter2@127.0.0.1:1' } });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: HTTPS_PROXY must be an address[^@]*$/)]);
});
