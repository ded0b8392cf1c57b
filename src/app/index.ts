#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run, type Probot } from 'probot';
import { useProxy } from '../github/proxy.js';
import { BUNDLES } from '../programs.js';
import { messageOf } from '../protocol/errors.js';
import { shellWord } from '../protocol/text.js';
import { SECOND } from '../protocol/time.js';
import { receiveDeliveries } from './deliveries.js';
import { Installations } from './installations.js';
import { Octokit } from './octokit.js';
import { startSweeper } from './sweeper.js';
import { listen } from './webhooks.js';
import { worker } from './worker.js';

/** Within the 30 seconds that most hosts allow. A job cut short is finished by the next sweep. */
const DRAIN_LIMIT = 25 * SECOND;

async function main(): Promise<void> {
  // Registration would otherwise fetch a third party's relay and send the App's webhooks through it.
  process.env.NO_SMEE_SETUP ??= 'true';
  // Registration writes the App's private key to .env.
  process.umask(0o077);
  await useProxy(process.env);
  const loaded: { app?: Probot; installations?: Installations } = {};
  const server = await run(
    (app) => {
      const secret = process.env.WEBHOOK_SECRET;
      if (!secret) {
        throw new Error(
          "WEBHOOK_SECRET is not set, so anyone could sign a delivery. Set it to the secret in the App's settings.",
        );
      }
      loaded.app = app;
      loaded.installations = new Installations(app, worker(app));
      listen(app, loaded.installations);
      // Probot's server puts whatever this method gives ahead of every added handler, so it has to be replaced.
      app.getNodeMiddleware = () => Promise.resolve(receiveDeliveries(app, secret));
    },
    { Octokit },
  );
  const { app, installations } = loaded;
  if (!app || !installations) {
    // With no APP_ID, Probot serves its registration page. With no manifest, that would make a public App with no permissions.
    if (existsSync('app.yml') && !process.env.APP_ID) return;
    const manifest = join(dirname(BUNDLES), 'app.yml');
    throw new Error(
      `APP_ID and PRIVATE_KEY are not both set. Set them. Or, to register a new App, unset APP_ID and start again after: cp ${shellWord(manifest)} .`,
    );
  }

  const stopSweeper = startSweeper(app, installations);
  const drain = async () => {
    app.log.info('Finishing the work in flight');
    setTimeout(() => process.exit(1), DRAIN_LIMIT);
    stopSweeper();
    await server.stop();
    await installations.drained();
    // Lets the log's stream flush.
    setImmediate(() => process.exit(0));
  };
  // Probot's own handler exits without waiting.
  process.removeAllListeners('SIGINT');
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => void drain());
}

await main().catch((error: unknown) => {
  process.stderr.write(`error: ${messageOf(error)}\n`);
  process.exit(1);
});
