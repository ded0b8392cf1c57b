import { isFalseStart, outcomeOf, type RunEnd, withRunCost } from '../../protocol/chain/run-end.js';
import { type Step, stopChain, underBudget, undispatchable } from '../../protocol/chain/step.js';
import { woken } from '../../protocol/chain/tally.js';
import { afterRun, allowance } from '../../protocol/fleet/limits.js';
import type { Reason } from '../../protocol/record/reason.js';
import type { Count, HeldRecord } from '../../protocol/record/record.js';
import { continuedInPlace, freed, handedOff, inReview } from '../../protocol/record/transitions.js';
import { required } from '../../protocol/unknown.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { branchHead } from '../read/observe.js';
import { restFor } from '../read/pool.js';
import type { Plan, Write } from './transact.js';

export interface StepRequest {
  record: HeldRecord;
  step: Step;
  /** How the run ended, if the caller knows. */
  end?: RunEnd;
  /** The caller resumes the chain itself. */
  inPlace?: boolean;
  /** The caller is about to take a freed issue itself. */
  noWake?: boolean;
  /** Names the handoffs that go on in one successor. */
  group?: string;
}

/** How a chain ends that the ladder would have continued. Throws if its pull requests cannot be read. */
export function stopped(
  context: Context,
  view: Seen,
  record: HeldRecord,
  reason: Reason,
  count: Count,
): Promise<Step> {
  const facts = new FactLoader(context);
  return required(view, stopChain({ view, record, facts, now: context.now(), reason, count }));
}

type StepPlan = Plan<Step> & Write;

async function recordFor(context: Context, seen: Seen, request: StepRequest, end: RunEnd): Promise<StepPlan> {
  const now = context.now();
  const { step, inPlace, noWake, group } = request;
  const free = step.kind === 'release' && step.count !== 'done' && isFalseStart(request.record, end);
  const record = withRunCost(request.record, end, { free });
  const { run, policy } = record;
  if (step.kind === 'review')
    return { result: step, write: inReview(record, step.pull, step.reason, now, step.count) };
  if (step.kind === 'release') {
    const { issueUsd } = await context.fleet.budgets(policy);
    const released = freed(record, underBudget(step, seen, record, issueUsd), now);
    const waking = policy.wake === undefined || noWake ? undefined : woken(released, seen);
    const { provisionalUntil } = step;
    return { result: step, write: waking ?? released, wake: waking && policy.wake, provisionalUntil };
  }
  if (inPlace || !run) {
    const brakes = afterRun(await context.fleet.brakes(policy), request.record, record, now);
    const start = {
      leftUsd: allowance(record, brakes, now),
      head: await branchHead(context, seen, policy.branch),
    };
    return { result: step, write: continuedInPlace(record, step.reason, start), startsRun: true };
  }
  if (run.workflow) {
    const handoff = { ...handedOff(record, run.workflow, step.reason, now), group };
    return { result: step, write: handoff, handoff };
  }
  const detail = 'the run did not say which workflow to dispatch (GITHUB_WORKFLOW_REF was not set)';
  const stop = await stopped(context, seen, request.record, undispatchable(step.reason, detail), 'failure');
  return recordFor(context, seen, { ...request, step: stop }, end);
}

/** The plan that carries a step out, with the run's cost, and with the pool's rest after an outage. */
export async function planStep(context: Context, seen: Seen, request: StepRequest): Promise<StepPlan> {
  const { step, end = { at: context.now(), outcome: step.reason.outcome } } = request;
  const plan = await recordFor(context, seen, request, end);
  if (outcomeOf(end) !== 'outage') return plan;
  return { ...plan, write: { ...plan.write, rest: await restFor(context, seen, request.record, end) } };
}
