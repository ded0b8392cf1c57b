import { unselectableWork } from '../insight/unselectable-work.js';
import { clip } from '../protocol/text.js';
import { describeScope, scopeOf, type Invocation, type Result } from './invocation.js';
import { markdownTable } from './render/table.js';

export async function performUnselectable(invocation: Invocation): Promise<Result> {
  const found = await unselectableWork(invocation.connect(), { scope: scopeOf(invocation.options) });
  const rows = found.map(
    ({ issue, reasons }) =>
      [`#${issue.number}`, clip(issue.title, 60), reasons.map(({ why }) => why).join('; ')] as const,
  );
  const unread = found.flatMap(({ reasons }) => reasons).find(({ code }) => code === 'unknown');
  const none = `No open issue${describeScope(invocation.options)} is out of reach of next.`;
  if (rows.length === 0) invocation.log.info(none);
  return {
    lines: rows.map(([name, title, why]) => `${name} ${title}: ${why}`),
    json: {
      issues: found.map(({ issue, reasons }) => ({ issue: issue.number, title: issue.title, reasons })),
    },
    shortfall: unread && { kind: 'failed', message: `The list is incomplete: ${unread.why}` },
    summary:
      rows.length > 0
        ? markdownTable(
            ['Issue', 'Title', 'Why'],
            rows.map((row) => [...row]),
          )
        : none,
  };
}
