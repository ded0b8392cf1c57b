import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { bundlePath } from '../harness/index.js';
import { world } from '../harness/world.js';
import { abandonedClaim, appSettings, serve } from './serve.js';

const inRoot = (path: string) => new URL(`../../${path}`, import.meta.url);
const read = (path: string) => readFileSync(inRoot(path), 'utf8');

/** The arguments of each instruction of one kind in the Dockerfile. */
function instructions(name: string): string[] {
  return [...read('Dockerfile').matchAll(new RegExp(`^${name} (.+)$`, 'gm'))].map(([, rest]) => rest);
}

// No image is built: this copies what the Dockerfile copies, and runs its commands outside a container.
test("the Dockerfile's files and commands give an App that sweeps, reports its health and stops cleanly", async () => {
  const here = await world();
  const released = await abandonedClaim(here);
  const cwd = here.sandbox.folder('image');
  for (const [from, to] of instructions('COPY').map((paths) => paths.split(' '))) {
    expect(read('.dockerignore').split('\n')).toContain(`!${from.replace(/\/$/, '')}`);
    cpSync(inRoot(from), join(cwd, to), { recursive: true });
  }
  const variables = instructions('ENV').flatMap((line) => line.split(' ').map((pair) => pair.split('=')));
  // These come last, so the App listens on loopback only.
  const settings = await appSettings(here);
  const env = { ...here.sandbox.baseEnv(), ...Object.fromEntries(variables), ...settings };
  const [check, ...args] = JSON.parse(instructions('HEALTHCHECK CMD')[0]);
  const healthy = () =>
    promisify(execFile)(check, args, { cwd, env }).then(
      () => true,
      () => false,
    );

  const app = await serve(JSON.parse(instructions('CMD')[0]), { cwd, env, port: settings.PORT });
  await released();
  expect(await healthy()).toBe(true);
  expect(await app.stop()).toBe(0);
  expect(await healthy()).toBe(false);
  expect(instructions('USER')).toEqual(['node']);
});

test.each([
  ['base64', (pem: string) => Buffer.from(pem).toString('base64')],
  ['one line', (pem: string) => pem.replaceAll('\n', '\\n')],
])('.env.example, filled in with the key as %s, is all that the App needs', async (_, encode) => {
  const here = await world();
  const released = await abandonedClaim(here);
  const settings = await appSettings(here);
  const values = { ...settings, PRIVATE_KEY: encode(settings.PRIVATE_KEY) };
  const filled = read('.env.example').replace(/^(?:# )?([A-Z_]+)=.*$/gm, (line, name) =>
    name in values ? `${name}=${values[name]}` : line,
  );
  // Before the start, since without its address the App would call github.com.
  for (const name of Object.keys(settings)) expect(filled).toContain(`\n${name}=${values[name]}`);
  const { cwd } = here.sandbox;
  writeFileSync(join(cwd, '.env'), filled);

  const app = await serve(['node', bundlePath('app')], {
    cwd,
    env: here.sandbox.baseEnv(),
    port: settings.PORT,
  });
  await released();
  expect(await app.stop()).toBe(0);
});
