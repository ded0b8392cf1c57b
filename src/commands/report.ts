import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { report, type Report } from '../insight/report/report.js';
import { messageOf } from '../protocol/errors.js';
import { DAY } from '../protocol/time.js';
import type { Command, Invocation } from './command.js';
import { reportJson } from './render/report-json.js';
import { describeGaps, reportMarkdown, reportText } from './render/report-tables.js';

const DEFAULT_PERIOD = { ago: 7 * DAY };

/** Gives what went wrong, if anything did. The report has been read by now, so it is still shown. */
async function writePage({ log }: Invocation, file: string, found: Report): Promise<string | undefined> {
  const { reportPage } = await import('./render/page/page.js');
  const page = reportPage(found);
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, page);
  } catch (error) {
    return `The page was not written. Give html a file that can be written. ${messageOf(error)}`;
  }
  log.info(`Wrote ${file}.`);
  return undefined;
}

export const reportCommand: Command = {
  about: 'Show what was worked, merged and spent, and what waits for a person.',
  task: 'see',
  target: 'none',
  options: ['since', 'html'],
  severalRepos: true,
  async perform(invocation) {
    const { options, namedRepos, connect } = invocation;
    const { since = DEFAULT_PERIOD, html } = options;
    const named = namedRepos.length > 0;
    const found = await report(named ? namedRepos.map((repo) => connect({ repo })) : [connect()], {
      since,
      named,
    });
    const unwritten = html === undefined ? undefined : await writePage(invocation, html, found);
    const message = [describeGaps(found), unwritten].filter(Boolean).join(' ');
    return {
      lines: reportText(found),
      json: reportJson(found),
      summary: reportMarkdown(found),
      shortfall: message ? { kind: 'failed', message } : undefined,
    };
  },
};
