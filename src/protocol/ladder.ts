import type { AgentReport } from './agent-report.js';
import {
  isClosed,
  isKnown,
  isUndecided,
  wanting,
  type Facts,
  type Outcome,
  type Undecided,
  type View,
} from './facts.js';
import type { Chain, HeldRecord } from './record.js';
import { MINUTE, span } from './time.js';
import { backingPull, isUnharvested } from './work.js';

const FALSE_START = 5 * MINUTE;

export const DECISIONS = ['continue', 'release'] as const;
export type Decision = (typeof DECISIONS)[number];

/** How one run of the agent ended. */
export interface Ending {
  at: number;
  outcome?: Outcome;
  decision?: Decision;
  report?: AgentReport;
  /** Commits or tracked edits in a local checkout. */
  localProgress?: boolean;
  hasJudge?: boolean;
}

/** How the end of a chain counts towards parking its issue. */
export type Count = 'failure' | 'false-start' | 'uncounted' | 'done';

export interface Release {
  kind: 'release';
  why: string;
  count: Count;
  unharvested?: boolean;
  /** A push or a pull request that GitHub does not show yet would change this. */
  forWantOfWork?: boolean;
}

export type Step =
  Release | { kind: 'review'; why: string; pull: number } | { kind: 'continue'; why: string };

/** A run succeeded only if neither its caller nor its execution file says otherwise. */
export function outcomeOf({ outcome, report }: Ending): Outcome | undefined {
  const vague = outcome === undefined || outcome === 'success' || outcome === 'failure';
  return vague && report?.outcome !== 'success' ? (report?.outcome ?? outcome) : (outcome ?? report?.outcome);
}

export function countOf(chain: Chain, { at, outcome, report }: Ending): Count {
  const started = report?.usedTools ?? (outcome !== 'skipped' && at - chain.startedAt > FALSE_START);
  return started ? 'failure' : 'false-start';
}

/** Adds a run's cost to its chain. A resumed agent session reports a total that includes its earlier turns. */
export function withReport(chain: Chain, { agentSessionId: id, costUsd }: AgentReport = {}): Chain {
  const counted = id !== undefined && id === chain.agent?.id ? chain.agent.costUsd : 0;
  // A total below the last one cannot include it, so it is all new.
  const added = costUsd === undefined ? 0 : costUsd - (costUsd < counted ? 0 : counted);
  return {
    ...chain,
    costUsd: Math.round((chain.costUsd + added) * 1e6) / 1e6,
    agent: id === undefined ? chain.agent : { id, costUsd: costUsd ?? counted },
  };
}

function limitReached(
  { policy, chain }: HeldRecord,
  now: number,
  defaultContinuations: number,
): string | undefined {
  const allowed = policy.continuations ?? defaultContinuations;
  if (allowed === 0) return 'continuations is 0';
  if (chain.continuation >= allowed) return `continuations used up (${chain.continuation} of ${allowed})`;
  if (policy.deadlineMs !== undefined && now - chain.startedAt >= policy.deadlineMs) {
    return `chain-deadline of ${span(policy.deadlineMs)} passed`;
  }
  if (policy.budgetUsd !== undefined && chain.costUsd >= policy.budgetUsd) {
    return `chain-budget used up (${chain.costUsd.toFixed(2)} of ${policy.budgetUsd.toFixed(2)} USD)`;
  }
  return undefined;
}

export interface LadderInput {
  view: View;
  /** Its chain already includes the cost of the run that ended. */
  record: HeldRecord;
  ending: Ending;
  facts: Facts;
  now: number;
}

/** The continuation ladder: what becomes of a chain when one of its runs ends. The first match wins. */
export function ladder({ view, record, ending, facts, now }: LadderInput): Step | Undecided {
  const outcome = outcomeOf(ending);
  const count = countOf(record.chain, ending);
  const rung = (number: number, text: string) => `rung ${number}: ${text}`;
  const stop = (why: string, forWantOfWork?: true): Step | Undecided => {
    const backing = backingPull(view, facts, now);
    if (isUndecided(backing)) return backing;
    return backing.pull
      ? { kind: 'review', why, pull: backing.pull.number }
      : { kind: 'release', why, count, forWantOfWork };
  };

  if (isClosed(view)) return { kind: 'release', why: rung(1, 'the issue is closed'), count: 'done' };

  if (ending.decision === 'release')
    return { kind: 'release', why: rung(2, 'the caller decided to release'), count };
  if (ending.decision === 'continue') {
    const limit = limitReached(record, now, Infinity);
    return limit
      ? stop(rung(5, limit))
      : { kind: 'continue', why: rung(2, 'the caller decided to continue') };
  }

  const { work, progress, judge } = facts;
  if (outcome === 'success') {
    const step = stop(rung(3, 'success'), true);
    if (step.kind !== 'release') return step;
    const why = rung(3, 'success with no open pull request');
    if (!isKnown(work) || !isUnharvested(work, record.chain.startedAt)) return { ...step, why };
    return isKnown(progress) ? { ...step, why, unharvested: progress.own } : wanting('progress', progress);
  }

  if (outcome === 'cancelled') return stop(rung(4, 'cancelled'));
  if (outcome === 'skipped') return stop(rung(4, 'never started'));

  const limit = limitReached(record, now, 0);
  if (limit) return stop(rung(5, `${outcome ?? 'no outcome given'}, and ${limit}`));

  if (ending.report?.usedTools === false) return stop(rung(6, 'the agent made no tool call'));

  if (ending.localProgress) return { kind: 'continue', why: rung(7, 'progress in the checkout') };
  if (!isKnown(progress)) return wanting('progress', progress);
  if (progress.gained) return { kind: 'continue', why: rung(7, 'progress on the branch') };

  if (ending.hasJudge) {
    if (!isKnown(judge)) return wanting('judge', judge);
    if (judge) return { kind: 'continue', why: rung(8, 'the judge said to continue') };
  }

  return stop(rung(9, 'no progress'), true);
}
