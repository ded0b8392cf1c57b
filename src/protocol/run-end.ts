import type { AgentReport } from './agent-report.js';
import { addCosts, NO_COST, type Cost } from './cost.js';
import type { Outcome } from './outcome.js';
import { hasBegun, type Count, type HeldRecord } from './record.js';
import { MINUTE } from './time.js';

/** Where no execution file says whether the agent did anything, a chain this short is taken not to have. */
const FALSE_START = 5 * MINUTE;

/** What is known of how one run of the agent ended. */
export interface RunEnd {
  at: number;
  /** What the caller, or the run's conclusion, says. */
  outcome?: Outcome;
  report?: AgentReport;
  /** A person stopped the run, which says nothing about the issue. */
  interrupted?: boolean;
}

/** A run succeeded only if neither its caller nor its execution file says otherwise. */
export function outcomeOf({ outcome, report }: RunEnd): Outcome | undefined {
  const vague = outcome === undefined || outcome === 'success' || outcome === 'failure';
  return vague && report?.outcome !== 'success' ? (report?.outcome ?? outcome) : (outcome ?? report?.outcome);
}

/** Whether an agent can be taken to have worked on the claim, so that the claim can be charged for it. */
export function isChargeable(record: HeldRecord): boolean {
  return hasBegun(record) && record.chain.unconfirmed !== 'overlooked';
}

/** How a chain counts if it stops here with its issue still open. */
export function countOf(record: HeldRecord, { at, outcome, report, interrupted }: RunEnd): Count {
  if (interrupted || !isChargeable(record)) return 'uncounted';
  const started = report?.usedTools ?? (outcome !== 'skipped' && at - record.chain.startedAt > FALSE_START);
  return started ? 'failure' : 'false-start';
}

/** The record with the cost of the run that has just ended added to its chain and to its total. */
export function withRunCost<R extends HeldRecord>(record: R, { report = {} }: RunEnd): R {
  if (record.state !== 'working' || !isChargeable(record)) return record;
  const { chain, total } = record;
  const { agentSessionId: id, costUsd } = report;
  // A resumed agent session reports a total that includes its earlier runs, unless that total is below theirs.
  const earlier = id !== undefined && id === chain.agent?.id ? chain.agent.costUsd : 0;
  const cost: Cost =
    costUsd === undefined
      ? { unpricedRuns: 1 }
      : { ...NO_COST, usd: costUsd - (costUsd < earlier ? 0 : earlier) };
  const agent = id === undefined ? chain.agent : { id, costUsd: costUsd ?? earlier };
  return {
    ...record,
    chain: { ...chain, cost: addCosts(chain.cost, cost), agent },
    total: addCosts(total, cost),
  };
}
