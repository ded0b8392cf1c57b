import { type Settled, whyOf } from '../../protocol/holding/settle.js';
import { describeCost, freeRecord, isHeld, runOf } from '../../protocol/record/record.js';
import { commandFor, nameOf } from '../../protocol/target.js';
import { clip } from '../../protocol/text.js';
import { SECOND, span, timestamp } from '../../protocol/time.js';
import { describeUnknown, summariseUnknowns } from '../../protocol/view.js';
import type { Result } from '../command.js';
import { costJson, targetJson } from './claim.js';
import type { Table } from './table.js';

function whatNext({ target, settlement }: Settled): string {
  switch (settlement.kind) {
    case 'keep':
      if (settlement.stale) return `${settlement.until}: ${commandFor('release', target)}`;
      return settlement.until + (settlement.restore ? '; its label is put back' : '');
    case 'release':
      return 'released when next settled';
    case 'review':
    case 'reopened':
      return 'goes to review when next settled';
    case 'continue':
    case 'dispatch':
      return 'a new run is dispatched when next settled';
    case 'answered':
      return 'handed back when next settled';
    case 'leftover':
      return 'label removed when next settled';
    case 'manual':
      return `never settled; to clear it: ${commandFor('release', target)}`;
    case 'unreadable':
      return `kept; to clear it: ${commandFor('release', target, '--force')}`;
    case 'unknown':
      return 'kept until the read succeeds';
    case 'idle':
      return 'can be claimed';
  }
}

/** One line of the board, as `status --json` and `sweep --json` give it. */
export function boardRow(settled: Settled, now: number) {
  const { target, entry, issue, settlement } = settled;
  const record = isHeld(entry) ? entry.record : undefined;
  const run = record && runOf(record);
  const cost = record?.chain.cost ?? freeRecord(entry)?.ending?.cost;
  const byLabel = settlement.kind === 'manual' || settlement.kind === 'leftover';
  return {
    ...targetJson(target),
    name: nameOf(target),
    title: issue?.title,
    state: byLabel ? settlement.kind : (entry?.record.state ?? 'free'),
    session: record?.session,
    ageSeconds: record && Math.round((now - record.chain.startedAt) / 1000),
    continuation: record?.chain.continuation,
    ...(cost && costJson(cost)),
    runId: run?.id,
    runUrl: run?.url,
    settlement: settlement.kind,
    evidence: whyOf(settlement),
    next: whatNext(settled),
  };
}

type BoardRow = ReturnType<typeof boardRow>;

export function boardTable(rows: BoardRow[]): Table {
  return {
    header: ['Target', 'Title', 'State', 'Session', 'Age', 'Cost', 'Run', 'Evidence', 'Next'],
    columns: ['Target', 'State', 'Age', 'Cost', 'Session', 'Next'],
    notes: ['Title', 'Evidence', 'Run'],
    rows: rows.map(({ name, title, state, session = '-', ageSeconds, costUsd, unpricedRuns = 0, ...row }) => [
      name,
      title ? `"${clip(title, 70)}"` : '',
      state,
      session,
      ageSeconds === undefined ? '-' : span(ageSeconds * 1000),
      describeCost({ usd: costUsd ?? undefined, unpricedRuns }),
      row.runUrl === undefined ? '' : { text: String(row.runId), url: row.runUrl },
      row.evidence,
      row.next,
    ]),
  };
}

/** A failed read is an exit 1, even when all else was done. */
export function unknownsIn(settled: Settled[]): Result['shortfall'] {
  const message = summariseUnknowns(
    settled.flatMap((one) =>
      one.settlement.kind === 'unknown' ? [describeUnknown(one, one.settlement)] : [],
    ),
  );
  return message === undefined ? undefined : { kind: 'failed', message };
}

const MAX_BARS = 50;

export interface Bar {
  name: string;
  from: number;
  to: number;
}

/** A Mermaid Gantt chart. Mermaid has no quoting, so names keep only harmless characters, after a fixed first word. */
export function timeline(bars: Bar[]): string {
  if (bars.length === 0) return '';
  const time = (ms: number) => timestamp(ms).slice(0, -1);
  const tasks = bars
    .slice(-MAX_BARS)
    .map(
      ({ name, from, to }) =>
        `  ${clip(name, 60).replace(/[^\w .-]/g, '')} :${time(from)}, ${time(Math.max(to, from + SECOND))}`,
    );
  return [
    '```mermaid',
    'gantt',
    '  dateFormat YYYY-MM-DDTHH:mm:ss',
    '  axisFormat %d %b %H:%M',
    '  todayMarker off',
    ...tasks,
    '```',
  ].join('\n');
}
