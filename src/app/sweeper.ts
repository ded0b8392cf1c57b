import type { Probot } from 'probot';
import * as z from 'zod/mini';
import { systemRuntime } from '../github/connect.js';
import { messageOf } from '../protocol/errors.js';
import { MINUTE, SECOND } from '../protocol/time.js';
import type { Installations } from './installations.js';
import { CachedList } from './listing.js';
import { logAbout } from './log.js';
import { sendAsApp } from './octokit.js';

const INTERVAL = 15 * MINUTE;
/**
 * Installations start their sweeps in groups, by the clock alone, so that none waits for another's work.
 * Each may need a new token, and GitHub's limit on writes comes to 180 of those a minute for the whole App.
 */
const GROUP = { size: 25, every: 10 * SECOND };

const installationPage = z.array(z.object({ id: z.number(), suspended_at: z.nullish(z.string()) }));

/** Sweeps every installation now and every 15 minutes. The function given back stops it. */
export function startSweeper(
  app: Probot,
  installations: Installations,
  sleep = (ms: number) => systemRuntime.sleep(ms),
): () => void {
  const log = logAbout(app, 'Installations');
  const listing = new CachedList({
    path: '/app/installations',
    page: installationPage,
    send: sendAsApp(app),
    log,
  });
  const stopping = new AbortController();
  const { signal } = stopping;

  const startRounds = async () => {
    const ids = (await listing.read()).filter(({ suspended_at }) => !suspended_at).map(({ id }) => id);
    installations.keepOnly(ids);
    for (const [at, id] of ids.entries()) {
      if (at > 0 && at % GROUP.size === 0) await sleep(GROUP.every);
      if (signal.aborted) return;
      void installations.get(id).rotation.round({ signal, sleep });
    }
  };
  let starting: Promise<void> | undefined;
  const tick = () => {
    starting ??= startRounds()
      .catch((error: unknown) =>
        log.error(
          `nothing is swept this time; if this persists, check APP_ID and PRIVATE_KEY. ${messageOf(error)}`,
        ),
      )
      .finally(() => (starting = undefined));
  };

  tick();
  const timer = setInterval(tick, INTERVAL);
  return () => {
    stopping.abort();
    clearInterval(timer);
  };
}
