import { execFile } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { LOOPBACK_ONLY } from '../harness/app-process.js';
import { bundlePath } from '../harness/index.js';
import { world } from '../harness/world.js';
import { appSettings, serve } from './serve.js';

const exec = promisify(execFile);

test('from an empty folder, following the messages registers an App that gets its webhooks', async () => {
  const here = await world();
  const { APP_ID, PRIVATE_KEY, WEBHOOK_SECRET, NODE_ENV, ...address } = await appSettings(here);
  const env = { ...here.sandbox.baseEnv(), ...address, NO_SMEE_SETUP: 'true' };
  const options = { cwd: here.sandbox.cwd, env, port: address.PORT };
  const site = `http://127.0.0.1:${address.PORT}`;

  // Probot reads the manifest from the working folder only.
  const refused = await here.sandbox.start([LOOPBACK_ONLY, bundlePath('app')], options);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/cp .+app\.yml/) });
  await exec('sh', ['-c', /cp .+/.exec(refused.stderr)![0]], options);

  const setup = await serve(['node', bundlePath('app')], options);
  const page = await (await fetch(`${site}/probot`)).text();
  const manifest = JSON.parse(/id="manifest" value='(.+?)'/.exec(page)![1]);
  expect(manifest).toMatchObject(parse(readFileSync(new URL('../../app.yml', import.meta.url), 'utf8')));
  expect(manifest).toMatchObject({ public: false, url: expect.any(String) });
  // The simulator registers no Apps. The import form writes the same file as GitHub's redirect would.
  const body = JSON.stringify({ appId: APP_ID, pem: PRIVATE_KEY, webhook_secret: WEBHOOK_SECRET });
  await fetch(`${site}/probot/import`, { method: 'POST', body });
  await setup.stop();
  expect(statSync(join(options.cwd, '.env')).mode & 0o777).toBe(0o600);

  const app = await serve(['node', bundlePath('app')], options);
  here.repo.addIssue().close();
  const statuses = await here.sim.webhooks.deliverAll(undefined, { url: manifest.hook_attributes.url });
  expect(new Set(statuses)).toEqual(new Set([200]));
  expect(await app.stop()).toBe(0);
});
