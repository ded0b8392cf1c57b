import { LRUCache } from 'lru-cache';
import type { Probot } from 'probot';
import { type Context, createContext } from '../claims/context.js';
import { settleChanges } from '../claims/operations/settle-changes.js';
import { sweep } from '../claims/operations/sweep.js';
import { type Caches, connect } from '../github/connect.js';
import { messageOf } from '../protocol/errors.js';
import { describeSettled, needsWrite } from '../protocol/holding/settle.js';
import { plural } from '../protocol/text.js';
import type { DoJob, WatchList } from './installations.js';
import { logAbout } from './log.js';

/** Whether a sweep could find anything in the repository. Asking costs one conditional request, and no GraphQL points. */
async function needsSweep({ ledger, repo }: Context, watched: WatchList): Promise<boolean> {
  const { heads } = await ledger.list();
  if (heads.length === 0) return watched.take(repo);
  watched.add(repo);
  return true;
}

/** Does one repository's job. A failure is logged and goes no further: the next sweep tries again. */
export function worker(app: Probot): DoJob {
  const caches: Caches = {
    commits: new LRUCache({ max: 20_000 }),
    lists: new LRUCache({ maxSize: 200_000, sizeCalculation: ({ heads }) => heads.length + 10 }),
    lackingFields: new Set(),
  };
  return async (job, { send, watched }) => {
    const { repo } = job;
    const log = logAbout(app, repo);
    try {
      const context = createContext(connect({ repo, send, log, caches, confined: true }));
      // Changes are settled even beside a sweep, since that reads each run itself, where a sweep may trust a lagging list.
      const changed = job.pullClosed || job.endedRuns.size + job.changedIssues.size > 0;
      const swept = [
        ...(changed ? await settleChanges(context, job) : []),
        ...(job.sweep && (await needsSweep(context, watched)) ? await sweep(context) : []),
      ];
      for (const one of swept) {
        const { text, attention } = describeSettled(one);
        if (attention) log.warn(text);
        else if (needsWrite(one.settlement)) log.info(text);
        else log.debug(text);
      }
      if (job.sweep) log.info(`swept ${plural(swept.length, 'claim')}`);
    } catch (error) {
      log.error(messageOf(error));
    }
  };
}
