import { unselectableWork } from '../insight/unselectable-work.js';
import { describeScope } from '../protocol/backlog/scope.js';
import { clip } from '../protocol/text.js';
import { type Command, scopeOf } from './command.js';
import { markdownTable } from './render/table.js';

export const unselectableCommand: Command = {
  about: 'List the open issues that `next` cannot pick, each with its reason.',
  task: 'see',
  target: 'none',
  options: ['milestone', 'labels'],
  async perform(invocation) {
    const { found, scope } = await unselectableWork(invocation.connect(), {
      scope: scopeOf(invocation.options),
    });
    const rows = found.map(
      ({ issue, reasons }) =>
        [`#${issue.number}`, clip(issue.title, 60), reasons.map(({ why }) => why).join('; ')] as const,
    );
    const unread = found.flatMap(({ reasons }) => reasons).find(({ code }) => code === 'unknown');
    const none = `No open issue${describeScope(scope)} is out of reach of next.`;
    if (rows.length === 0) invocation.log.info(none);
    return {
      lines: rows.map(([name, title, why]) => `${name} ${title}: ${why}`),
      json: {
        issues: found.map(({ issue, reasons }) => ({ issue: issue.number, title: issue.title, reasons })),
      },
      shortfall: unread && { kind: 'failed', message: `The list is incomplete: ${unread.why}` },
      summary:
        rows.length > 0
          ? markdownTable({ header: ['Issue', 'Title', 'Why'], rows: rows.map((row) => [...row]) })
          : none,
    };
  },
};
