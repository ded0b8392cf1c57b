import { expect, test } from 'vitest';
import { apiAddress } from '../../src/app/octokit.js';
import { claimedInRun, RELEASED, showing } from '../harness/stage.js';
import { world } from '../harness/world.js';

test.each([
  ['https://api.acme.ghe.com/api/v3', 'https://api.acme.ghe.com'],
  ['https://acme.ghe.com/api/v3', 'https://api.acme.ghe.com'],
  ['https://API.Acme.GHE.com//api/v3', 'https://api.acme.ghe.com'],
  ['https://api.acme.ghe.com', 'https://api.acme.ghe.com'],
  ['https://github.com/api/v3', 'https://api.github.com'],
  ['https://api.github.com/api/v3', 'https://api.github.com'],
  ['https://api.github.com', 'https://api.github.com'],
])('%s becomes %s', (given, address) => {
  expect(apiAddress(given)).toBe(address);
});

test.each([
  'https://ghe.example.com/api/v3',
  'https://api.example.com/api/v3',
  'https://acme.ghe.com.example.com/api/v3',
  'https://acme-ghe.com/api/v3',
  'http://127.0.0.1:8080/api/v3',
])('%s is an Enterprise Server, and stays as it is', (given) => {
  expect(apiAddress(given)).toBe(given);
});

test.each(['api.acme.ghe.com', 'acme.ghe.com'])(
  'with GHE_HOST=%s it sweeps, renews its token and releases',
  async (GHE_HOST) => {
    const { sim, repo, startApp, installApp } = await world();
    repo.addIssue();
    const run = await claimedInRun(repo);
    const alias = new URL('alias-host.js', import.meta.url);
    alias.search = String(new URLSearchParams({ from: 'https://api.acme.ghe.com', to: sim.urls.server }));
    const app = await startApp({
      env: { GHE_HOST, GHE_PROTOCOL: 'https', NODE_OPTIONS: `--import=${alias}` },
    });
    await app.waitFor('swept 1 claim');

    installApp().expireTokens();
    run.complete('failure');
    await app.deliver('workflow_run.completed');
    await app.stop();

    expect(showing(repo)).toEqual(RELEASED);
    expect(sim.log.entries.filter(({ path }) => path.endsWith('/access_tokens'))).toHaveLength(2);
  },
);
