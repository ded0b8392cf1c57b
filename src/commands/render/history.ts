import type { PastChain } from '../../insight/chains.js';
import { describeCost } from '../../protocol/record/cost.js';
import { describeReason } from '../../protocol/record/reason.js';
import { freeRecord, isHeld, readable, reasonOf, runOf, type Entry } from '../../protocol/record/record.js';
import { span, timestamp } from '../../protocol/time.js';
import { costJson } from './claim.js';
import type { TextRow } from './table.js';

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

export const CHAIN_HEADER = ['Chain', 'Started', 'Took', 'Runs', 'Cost', 'Session'];

export function chainRow(chain: PastChain, index: number, now: number): TextRow {
  const { startedAt, endedAt = now, continuations, cost, session, cause, state } = chain;
  return {
    cells: [
      String(index + 1),
      timestamp(startedAt),
      span(endedAt - startedAt),
      String(continuations + 1),
      describeCost(cost),
      session,
    ],
    notes: [cause ? describeReason({ ...chain, cause }) : state],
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

export const WRITE_HEADER = ['When', 'Event', 'State', 'Session', 'By'];

export function writeRow(entry: Entry): TextRow {
  const { at, event, state, by = '-', session = '-', reason, note, forced } = writeJson(entry);
  return {
    cells: [at, event + (forced ? ' (forced)' : ''), state, session, by],
    notes: [reason, note && `reason given: ${note}`].filter((text) => typeof text === 'string'),
  };
}
