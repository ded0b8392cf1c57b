import {
  addCosts,
  type Chain,
  type Cost,
  type Count,
  type Fault,
  hasBegun,
  type HeldRecord,
  sum,
} from '../record/record.js';
import { DEFAULTS } from '../settings.js';
import { MINUTE } from '../time.js';
import type { AgentReport, Outcome } from './agent-report.js';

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
  /** It met a fault that any issue would meet, so its pool must rest. */
  fault?: Fault;
  /** How many claims the run held. They share its cost equally. */
  sharedBy?: number;
}

/** How a run ended, going by both its caller and its execution file. */
export function outcomeOf({ outcome, report }: Pick<RunEnd, 'outcome' | 'report'>): Outcome | undefined {
  const reported = report?.outcome;
  if (outcome === undefined || reported === undefined) return outcome ?? reported;
  if (outcome === 'outage' || reported === 'outage') return 'outage';
  // An agent that wrote its success and then hung until it was stopped has still done the work.
  if (reported === 'success') return outcome === 'timeout' || outcome === 'cancelled' ? reported : outcome;
  return outcome === 'success' || outcome === 'failure' ? reported : outcome;
}

/** Whether an agent can be taken to have worked on the claim, so that the claim can be charged for it. */
export function isChargeable(record: HeldRecord): boolean {
  return hasBegun(record) && record.chain.unconfirmed !== 'overlooked';
}

/** Whether the agent seems to have done nothing at all in this run. */
export function isFalseStart({ chain }: HeldRecord, end: RunEnd): boolean {
  const outcome = outcomeOf(end);
  if (end.report?.usedTools !== undefined) return !end.report.usedTools;
  if (outcome === 'skipped') return true;
  return outcome !== 'success' && chain.continuation === 0 && end.at - chain.startedAt <= FALSE_START;
}

/** How a chain counts if it stops here with its issue still open. */
export function countOf(record: HeldRecord, end: RunEnd): Count {
  if (end.interrupted || outcomeOf(end) === 'outage' || !isChargeable(record)) return 'uncounted';
  return record.chain.continuation === 0 && isFalseStart(record, end) ? 'false-start' : 'failure';
}

/** The part of a figure that is new. A total below the earlier one cannot include it, so it is all new. */
function added(figure: number, earlier: number, includesEarlier: boolean | undefined): number {
  return includesEarlier && figure >= earlier ? figure - earlier : figure;
}

/** What one start of the agent cost, and its conversation as that leaves it. */
function costOfStart(before: Chain['agent'], report: AgentReport, sharedBy: number) {
  const { agentSessionId: id, costUsd, tokens } = report;
  const earlier = id !== undefined && id === before?.id ? before : undefined;
  const usd = costUsd === undefined ? undefined : added(costUsd, earlier?.costUsd ?? 0, !report.costIsOfRun);
  const newTokens = (kind: 'input' | 'output') =>
    Math.round(
      added(tokens?.[kind] ?? 0, earlier?.tokens?.[kind] ?? 0, report.tokensAreOfSession) / sharedBy,
    );
  const cost: Cost = {
    ...(usd === undefined ? { unpricedRuns: 1 } : { unpricedRuns: 0, usd: usd / sharedBy }),
    tokens: tokens && { input: newTokens('input'), output: newTokens('output') },
  };
  const sessionUsd = report.costIsOfRun
    ? (earlier?.costUsd ?? 0) + (usd ?? 0)
    : (costUsd ?? earlier?.costUsd ?? 0);
  const sessionTokens = report.tokensAreOfSession ? tokens : earlier?.tokens;
  const agent = id === undefined ? before : { id, costUsd: sessionUsd, tokens: sessionTokens };
  return { cost, agent };
}

/** What one run cost, however often it started its agent, and the agent's conversation as that run leaves it. */
export function costOfRun(before: Chain['agent'], end: RunEnd, assumed: number | undefined, free = false) {
  const { report = {}, sharedBy = 1 } = end;
  const upTo = (last: AgentReport): ReturnType<typeof costOfStart> => {
    const sofar = last.earlier && upTo(last.earlier);
    const { cost, agent } = costOfStart(sofar ? sofar.agent : before, last, sharedBy);
    return { cost: sofar ? addCosts(sofar.cost, cost) : cost, agent };
  };
  const { cost, agent } = upTo(report);
  const assumedUsd = free ? undefined : (assumed ?? DEFAULTS['assumed-cost']) / sharedBy;
  return { cost: cost.unpricedRuns > 0 ? { ...cost, unpricedRuns: 1, assumedUsd } : cost, agent };
}

/**
 * The record with the cost of the run that has just ended added to its chain and to its total.
 * A run that reported none counts as `assumed-cost` against budgets, unless it is `free` as a false start.
 */
export function withRunCost<R extends HeldRecord>(record: R, end: RunEnd, { free = false } = {}): R {
  if (record.state !== 'working' || !isChargeable(record)) return record;
  const { chain, total, policy, tally } = record;
  const { cost, agent } = costOfRun(chain.agent, end, policy.assumedUsd, free);
  return {
    ...record,
    chain: { ...chain, cost: addCosts(chain.cost, cost), agent },
    total: addCosts(total, cost),
    tally: { ...tally, usd: sum(tally.usd, cost.usd ?? cost.assumedUsd) },
  };
}
