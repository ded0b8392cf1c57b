import type { PastChain } from '../../protocol/record/chains.js';
import { describeReason } from '../../protocol/record/reason.js';
import {
  type Cost,
  describeCost,
  type Entry,
  freeRecord,
  isHeld,
  readable,
  reasonOf,
  runOf,
} from '../../protocol/record/record.js';
import { plural } from '../../protocol/text.js';
import { span, timestamp } from '../../protocol/time.js';
import { costJson } from './claim.js';
import type { Table } from './table.js';

/** One chain, as `status TARGET --json` gives it. */
export function chainJson(chain: PastChain) {
  const { session, state, outcome, rung, cause, count, pull, continuations, runs, endedAt } = chain;
  return {
    session,
    state,
    outcome,
    rung,
    cause,
    why: cause && describeReason({ ...chain, cause }),
    count,
    ...costJson(chain.cost),
    startedAt: timestamp(chain.startedAt),
    endedAt: endedAt === undefined ? undefined : timestamp(endedAt),
    continuations,
    runs,
    runUrl: chain.run?.url,
    pullRequest: pull,
    pool: chain.pool,
    agentSessionId: chain.agent?.id,
  };
}

export function chainTable(chains: PastChain[], total: Cost, now: number): Table {
  return {
    header: ['Chain', 'Started', 'Took', 'Runs', 'Cost', 'Session', 'Why'],
    notes: ['Why'],
    rows: chains.map((chain, at) => {
      const { startedAt, endedAt = now, continuations, cost, session, cause, state } = chain;
      const why = cause ? describeReason({ ...chain, cause }) : state;
      return [
        String(at + 1),
        timestamp(startedAt),
        span(endedAt - startedAt),
        String(continuations + 1),
        describeCost(cost),
        session,
        why,
      ];
    }),
    footer: [`Cost of ${plural(chains.length, 'chain')}: ${describeCost(total)}`],
  };
}

/** One write to a record, as `status TARGET --json` gives it. */
export function writeJson(entry: Entry) {
  const { at, oid, record } = entry;
  const { event = 'unknown', by, note, forced } = readable(entry) ?? {};
  const { session, run } = isHeld(entry)
    ? { ...entry.record, run: runOf(entry.record) }
    : (freeRecord(entry)?.ending ?? {});
  const why = record.state === 'unreadable' ? undefined : reasonOf(record);
  const reason = record.state === 'unreadable' ? record.problem : why && describeReason(why);
  return {
    at: timestamp(at),
    commit: oid,
    event,
    state: record.state,
    session,
    runUrl: run?.url,
    by,
    forced,
    reason,
    note,
  };
}

export function writeTable(writes: Entry[], footer: string[]): Table {
  return {
    header: ['When', 'Event', 'State', 'Session', 'By', 'Why', 'Note'],
    notes: ['Why', 'Note'],
    rows: writes
      .map(writeJson)
      .map(({ at, event, state, by = '-', session = '-', reason = '', note, forced }) => [
        at,
        event + (forced ? ' (forced)' : ''),
        state,
        session,
        by,
        reason,
        note ? `reason given: ${note}` : '',
      ]),
    footer,
  };
}
