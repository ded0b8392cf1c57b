import { LRUCache } from 'lru-cache';
import type { Probot } from 'probot';
import { createContext } from '../claims/context.js';
import { describeSettled } from '../claims/describe-settled.js';
import { settleChanges } from '../claims/operations/settle-changes.js';
import { sweep } from '../claims/operations/sweep.js';
import type { Log } from '../claims/ports.js';
import { connect, type Caches } from '../github/connect.js';
import { messageOf } from '../protocol/errors.js';
import { needsWrite } from '../protocol/settle.js';
import { plural, plain } from '../protocol/text.js';
import { sendAs } from './installation.js';
import type { Job } from './queue.js';

/** Does one repository's job. A failure is logged and goes no further: the next sweep tries again. */
export function worker(app: Probot): (job: Job) => Promise<void> {
  const caches: Caches = {
    commits: new LRUCache({ max: 20_000 }),
    lists: new LRUCache({ maxSize: 200_000, sizeCalculation: ({ heads }) => heads.length + 10 }),
    lackingFields: new Set(),
  };
  return async (job) => {
    const { repo } = job;
    const log: Log = {
      info: (message) => app.log.info(plain(`${repo}: ${message}`)),
      warn: (message) => app.log.warn(plain(`${repo}: ${message}`)),
      progress: () => undefined,
    };
    try {
      const send = await sendAs(app, job.installation);
      const context = createContext(connect({ repo, send, log, caches, confined: true }));
      // Changes are settled even beside a sweep, since that reads each run itself, where a sweep may trust a lagging list.
      const changed = job.pullClosed || job.endedRuns.size + job.changedIssues.size > 0;
      const swept = [
        ...(changed ? await settleChanges(context, job) : []),
        ...(job.sweep ? await sweep(context) : []),
      ];
      for (const one of swept) {
        const { text, attention } = describeSettled(one);
        if (attention) log.warn(text);
        else if (needsWrite(one.settlement)) log.info(text);
        else app.log.debug(plain(`${repo}: ${text}`));
      }
      if (job.sweep) log.info(`swept ${plural(swept.length, 'claim')}`);
    } catch (error) {
      app.log.error(plain(`${repo}: ${messageOf(error)}`));
    }
  };
}
