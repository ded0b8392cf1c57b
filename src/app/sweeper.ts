import pLimit from 'p-limit';
import type { Probot } from 'probot';
import { Client } from '../github/client.js';
import { systemRuntime } from '../github/connect.js';
import { sendWith } from '../github/octokit.js';
import { restPages } from '../github/rest-pages.js';
import { messageOf } from '../protocol/errors.js';
import { MINUTE } from '../protocol/time.js';
import { sendAs } from './installation.js';
import type { RepoQueue } from './queue.js';

const INTERVAL = 15 * MINUTE;
/** Sweeps share the queue with webhooks, so only a few run at once. */
const SWEEPS_AT_ONCE = 8;

interface Installation {
  id: number;
  suspended_at?: string | null;
}

interface Repository {
  full_name: string;
  archived?: boolean;
}

async function listAll<T>(app: Probot, path: string, installation?: number): Promise<T[]> {
  const log = (message: string) => app.log.warn(message);
  const send = installation === undefined ? sendWith(await app.auth()) : await sendAs(app, installation);
  const client = new Client(send, systemRuntime, {
    info: log,
    warn: log,
    progress: log,
  });
  const all: T[] = [];
  const purpose = { to: `list ${path}`, needs: 'metadata: read' };
  for await (const page of restPages<T>(client, { path }, purpose)) all.push(...page);
  return all;
}

/** Sweeps every installed repository now and every 15 minutes. The function given back stops it. */
export function startSweeper(app: Probot, queue: RepoQueue): () => void {
  const limit = pLimit(SWEEPS_AT_ONCE);
  /** Repositories whose last sweep has not ended. They are skipped in the next round, so that they delay no other repository. */
  const pending = new Set<string>();
  const state = { stopped: false };
  const list = <T>(what: string, path: string, installation?: number) =>
    listAll<T>(app, path, installation).catch((error: unknown) => {
      app.log.error(`${what} ${messageOf(error)}`);
      return [];
    });
  const sweepOne = async (repo: string, installation: number) => {
    if (!state.stopped) await queue.add({ repo, installation }, (job) => (job.sweep = true));
    pending.delete(repo);
  };
  const sweepAll = async () => {
    for (const { id, suspended_at } of await list<Installation>(
      'Nothing is swept this time; if this persists, check APP_ID and PRIVATE_KEY.',
      '/app/installations',
    )) {
      if (suspended_at || state.stopped) continue;
      for (const { full_name: repo, archived } of await list<Repository>(
        `Installation ${id} is not swept this time.`,
        '/installation/repositories',
        id,
      )) {
        if (archived || pending.has(repo)) continue;
        pending.add(repo);
        void limit(sweepOne, repo, id);
      }
    }
  };
  void sweepAll();
  const timer = setInterval(() => void sweepAll(), INTERVAL);
  return () => {
    state.stopped = true;
    clearInterval(timer);
  };
}
