import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { App, Delivery, Simulator } from '../simulator/index.js';
import type { DeliveryFilter } from '../simulator/wire/outbox.js';
import { bundlePath, type Env, type Exit, type Handle, type Sandbox, until } from './processes.js';

export interface AppProcess extends Pick<Handle, 'pid' | 'waitFor'> {
  url: string;
  webhookUrl: string;
  exited: Promise<Exit>;
  /** Its stdout and stderr so far. */
  logs(): string;
  /** Sends one delivery, or all queued ones that the filter selects, and returns the statuses. */
  deliver(what?: Delivery | DeliveryFilter, options?: { secret?: string }): Promise<number[]>;
  /** Moves the simulator's clock on by the interval between sweeps, and makes the App's timer fire. */
  nextSweep(): void;
  /** SIGTERM. */
  stop(): Promise<Exit>;
  /** SIGKILL. */
  kill(): Promise<Exit>;
}

/** The argument that makes a Node process refuse every socket but those to 127.0.0.1. */
export const LOOPBACK_ONLY = `--import=${new URL('loopback-only.js', import.meta.url).href}`;
const SWEEP_ON_SIGNAL = `--import=${new URL('../app/sweep-on-signal.js', import.meta.url).href}`;

let keys: { publicKey: string; privateKey: string } | undefined;

/** Made on first use, so that no private key is ever committed. */
export function appKeys(): { publicKey: string; privateKey: string } {
  return (keys ??= generateKeyPairSync('rsa', {
    modulusLength: 2048,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
  }));
}

/** Probot reads `PORT=0` as 3000, so the port has to be chosen for it. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export function appEnv(sim: Simulator, app: App, port: number): Record<string, string> {
  return {
    APP_ID: String(app.id),
    PRIVATE_KEY: appKeys().privateKey,
    WEBHOOK_SECRET: app.webhookSecret,
    HOST: '127.0.0.1',
    PORT: String(port),
    GHE_HOST: new URL(sim.urls.server).host,
    GHE_PROTOCOL: 'http',
    NODE_ENV: 'production',
  };
}

export async function startAppProcess(
  sim: Simulator,
  app: App,
  sandbox: Sandbox,
  env?: Env,
): Promise<AppProcess> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const webhookUrl = `${url}/api/github/webhooks`;
  const running = sandbox.start([LOOPBACK_ONLY, SWEEP_ON_SIGNAL, bundlePath('app')], {
    env: { ...appEnv(sim, app, port), ...env },
  });
  const { handle } = running;
  const logs = () => handle.output.stdout + handle.output.stderr;

  await until(
    async () => {
      if (!handle.running) throw new Error(`The App ended before it answered /ping:\n${logs()}`);
      const response = await fetch(`${url}/ping`, { signal: AbortSignal.timeout(2000) }).catch(
        () => undefined,
      );
      await response?.arrayBuffer();
      return response?.ok;
    },
    "the App's /ping",
    60_000,
  );

  const exited = running.then((exit) => exit);
  const end = (signal: NodeJS.Signals) => {
    handle.kill(signal);
    return exited;
  };
  return {
    url,
    webhookUrl,
    exited,
    logs,
    pid: handle.pid,
    waitFor: handle.waitFor,
    async deliver(what, { secret } = {}) {
      const options = { url: webhookUrl, secret };
      return typeof what === 'object'
        ? [await sim.webhooks.deliver(what, options)]
        : sim.webhooks.deliverAll(what, options);
    },
    nextSweep() {
      sim.advance({ minutes: 15 });
      handle.kill('SIGUSR2');
    },
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
  };
}
