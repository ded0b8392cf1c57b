import pLimit from 'p-limit';
import type { Probot } from 'probot';
import { Client } from '../github/client.js';
import { systemRuntime } from '../github/connect.js';
import { sendWith } from '../github/octokit.js';
import { messageOf } from '../protocol/errors.js';
import { MINUTE } from '../protocol/time.js';
import type { RepoQueue } from './queue.js';

const INTERVAL = 15 * MINUTE;
/** Few enough to leave the queue room for webhooks. */
const SWEEPS_AT_ONCE = 8;
const PAGE = 100;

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
  const client = new Client(sendWith(await app.auth(installation)), systemRuntime, {
    info: log,
    warn: log,
    progress: log,
  });
  const all: T[] = [];
  for (let page = 1; all.length === (page - 1) * PAGE; page++) {
    const { data } = await client.rest<T[] | { repositories: T[] }>(
      { method: 'GET', path: `${path}?per_page=${PAGE}&page=${page}` },
      { to: `list ${path}`, needs: 'metadata: read' },
    );
    all.push(...(Array.isArray(data) ? data : data.repositories));
  }
  return all;
}

/** Sweeps every installed repository now and every 15 minutes. The function given back stops it. */
export function startSweeper(app: Probot, queue: RepoQueue): () => void {
  const limit = pLimit(SWEEPS_AT_ONCE);
  const state = { busy: false, stopped: false };
  const failed = (what: string) => (error: unknown) => {
    app.log.error(`${what} is not swept this time. ${messageOf(error)}`);
    return [];
  };
  const sweepAll = async () => {
    if (state.busy) return;
    state.busy = true;
    const sweeps = [];
    for (const { id, suspended_at } of await listAll<Installation>(app, '/app/installations').catch(
      failed('Every installation'),
    )) {
      if (suspended_at || state.stopped) continue;
      const repositories = await listAll<Repository>(app, '/installation/repositories', id).catch(
        failed(`Installation ${id}`),
      );
      for (const { full_name: repo } of repositories.filter(({ archived }) => !archived)) {
        sweeps.push(
          limit(() =>
            state.stopped ? undefined : queue.add({ repo, installation: id }, (job) => (job.sweep = true)),
          ),
        );
      }
    }
    await Promise.all(sweeps);
    state.busy = false;
  };
  void sweepAll();
  const timer = setInterval(() => void sweepAll(), INTERVAL);
  return () => {
    state.stopped = true;
    clearInterval(timer);
  };
}
