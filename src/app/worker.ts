import { LRUCache } from 'lru-cache';
import type { Probot } from 'probot';
import { createContext } from '../claims/context.js';
import { settleHinted } from '../claims/hints.js';
import type { Report } from '../claims/ports.js';
import { describeSwept, sweep } from '../claims/sweep.js';
import { connect, type Caches } from '../github/connect.js';

import { messageOf } from '../protocol/errors.js';
import { needsWrite } from '../protocol/settle.js';
import { counted, plain } from '../protocol/text.js';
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
    const report: Report = {
      info: (message) => app.log.info(plain(`${repo}: ${message}`)),
      warn: (message) => app.log.warn(plain(`${repo}: ${message}`)),
      progress: () => undefined,
    };
    try {
      const send = await sendAs(app, job.installation);
      const context = createContext(connect({ repo, send, report, caches, confined: true }));
      // Hints first, and even beside a sweep: they read each run itself, where a sweep may trust a lagging list.
      const hinted = job.pullClosed || job.endedRuns.size + job.changedIssues.size > 0;
      const swept = [
        ...(hinted ? await settleHinted(context, job) : []),
        ...(job.sweep ? await sweep(context) : []),
      ];
      for (const one of swept) {
        const { text, attention } = describeSwept(one);
        if (attention) report.warn(text);
        else if (one.settlement.kind !== 'unknown' && needsWrite(one.settlement)) report.info(text);
        else app.log.debug(plain(`${repo}: ${text}`));
      }
      if (job.sweep) report.info(`swept ${counted(swept.length, 'claim')}`);
    } catch (error) {
      app.log.error(plain(`${repo}: ${messageOf(error)}`));
    }
  };
}
