import type { Settled } from '../../claims/write/settle.js';
import { describeUnknown, summariseUnknowns } from '../../protocol/facts.js';
import { whyOf } from '../../protocol/holding/settle.js';
import { describeCost, NO_COST } from '../../protocol/record/cost.js';
import { freeRecord, isHeld, runOf } from '../../protocol/record/record.js';
import { commandFor, nameOf } from '../../protocol/target.js';
import { clip } from '../../protocol/text.js';
import { span } from '../../protocol/time.js';
import type { Result } from '../invocation.js';
import { costJson, targetJson } from './claim.js';
import { markdownTable, textTable } from './table.js';

function whatNext({ target, settlement }: Settled): string {
  switch (settlement.kind) {
    case 'keep':
      if (settlement.stale) return `${settlement.until}: ${commandFor('release', target)}`;
      return settlement.until + (settlement.restore ? '; its label is put back' : '');
    case 'release':
      return 'released when next settled';
    case 'review':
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

function ageOf({ ageSeconds }: BoardRow): string {
  return ageSeconds === undefined ? '-' : span(ageSeconds * 1000);
}

function costOf({ costUsd, unpricedRuns = 0 }: BoardRow): string {
  return describeCost({ ...NO_COST, usd: costUsd ?? undefined, unpricedRuns });
}

export function boardMarkdown(rows: BoardRow[]): string {
  return markdownTable(
    ['Target', 'State', 'Session', 'Age', 'Cost', 'Run', 'Evidence', 'Next'],
    rows.map((row) => [
      row.name,
      row.state,
      row.session ?? '-',
      ageOf(row),
      costOf(row),
      row.runUrl === undefined ? '-' : { text: String(row.runId), url: row.runUrl },
      row.evidence,
      row.next,
    ]),
  );
}

export function boardText(rows: BoardRow[]): string[] {
  return textTable(
    ['TARGET', 'STATE', 'AGE', 'COST', 'SESSION', 'NEXT'],
    rows.map((row) => ({
      cells: [row.name, row.state, ageOf(row), costOf(row), row.session ?? '-', row.next],
      notes: [row.title && `"${clip(row.title, 70)}"`, row.evidence, row.runUrl].filter(
        (note) => note !== undefined,
      ),
    })),
  );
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
