import type { Context } from '../claims/context.js';
import { history, HISTORY_LIMIT } from '../claims/status.js';
import type { Swept } from '../claims/settle.js';
import { sweep } from '../claims/sweep.js';
import { freeRecord, isHeld, readable, runOf, type Entry } from '../protocol/record.js';
import { commandFor, isIssue, type Target } from '../protocol/target.js';
import { timestamp } from '../protocol/time.js';
import { boardMarkdown, boardRow, boardText, unknownsIn } from './board-row.js';
import type { Command, Result } from './invocation.js';
import { markdownTable, textTable } from './table.js';
import { timeline } from './timeline.js';

function remedy(claims: Swept[]): string[] {
  const [held, another] = claims.filter(({ entry }) => isHeld(entry));
  // Among several, a command ready to paste would aim at a claim that may well be healthy.
  const command =
    held && (another ? 'issue-claims release TARGET --force' : commandFor('release', held.target, '--force'));
  return command ? ['', `To end a claim whatever its holder is doing: ${command}`] : [];
}

async function board(context: Context): Promise<Result> {
  const swept = await sweep(context, { dryRun: true });
  const now = context.now();
  const rows = swept.map((one) => boardRow(one, now));
  if (rows.length === 0)
    return { lines: ['Nothing is claimed.'], json: { claims: [] }, summary: 'Nothing is claimed.' };
  const bars = swept.flatMap(({ target, entry }) =>
    isHeld(entry)
      ? [
          {
            name: `${isIssue(target) ? 'issue' : 'key'} ${target} ${entry.record.state}`,
            from: entry.record.chain.startedAt,
            to: now,
          },
        ]
      : [],
  );
  return {
    lines: [...boardText(rows), ...remedy(swept)],
    json: { claims: rows },
    shortfall: unknownsIn(swept),
    summary: `${boardMarkdown(rows)}\n\n${timeline(bars)}`,
  };
}

function historyRow(entry: Entry) {
  const { at, oid, record } = entry;
  const { event = 'unknown', by, note, forced } = readable(entry) ?? {};
  const { session, run } = isHeld(entry)
    ? { ...entry.record, run: runOf(entry.record) }
    : (freeRecord(entry)?.last ?? {});
  const { state, reason } = record;
  return {
    at: timestamp(at),
    commit: oid,
    event,
    state,
    session,
    runUrl: run?.url,
    by,
    forced,
    reason,
    note,
  };
}

async function oneClaim(context: Context, target: Target): Promise<Result> {
  const { current, entries, obstacles } = await history(context, target);
  const now = context.now();
  const passedOver = obstacles.length > 0 && { evidence: obstacles.join('; '), next: 'passed over by next' };
  const row = { ...boardRow(current, now), ...passedOver };
  const past = entries.map(historyRow);
  const header = ['WHEN', 'EVENT', 'STATE', 'SESSION', 'BY'];
  const lines = past.map((write) => {
    const { by = '-', session = '-', note, forced } = write;
    return {
      cells: [write.at, write.event + (forced ? ' (forced)' : ''), write.state, session, by],
      notes: [write.reason, note && `reason given: ${note}`].filter((text) => typeof text === 'string'),
    };
  });
  const bars = entries.flatMap(({ at, record }, index) =>
    record.state === 'free'
      ? []
      : [
          {
            name: `${record.state} ${past[index]?.event ?? ''}`,
            from: at,
            to: entries[index + 1]?.at ?? now,
          },
        ],
  );
  const cut = entries[0]?.parent === undefined ? [] : [`Only the last ${HISTORY_LIMIT} writes are shown.`];
  const table = markdownTable(
    ['When', 'Event', 'State', 'Session', 'By', 'Why'],
    lines.map(({ cells, notes }) => [...cells, notes.join('; ')]),
  );
  return {
    lines: [
      ...boardText([row]),
      '',
      ...(lines.length > 0 ? textTable(header, lines) : ['It has no history.']),
      ...cut,
      ...remedy([current]),
    ],
    json: { claim: row, history: past },
    shortfall: unknownsIn([current]),
    summary: [boardMarkdown([row]), table, timeline(bars)].join('\n\n'),
  };
}

export const statusCommand: Command = {
  about: "Show every claim and what happens to it next, or one claim's history.",
  target: 'optional',
  options: [],
  perform: (invocation) =>
    invocation.target === undefined
      ? board(invocation.connect())
      : oneClaim(invocation.connect(), invocation.target),
};
