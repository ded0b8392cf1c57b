import { answered } from '../../protocol/chain/question.js';
import { woken } from '../../protocol/chain/tally.js';
import { messageOf } from '../../protocol/errors.js';
import type { FactName, Unknown } from '../../protocol/facts.js';
import { labelDueBy } from '../../protocol/holding/labels.js';
import type { Settlement } from '../../protocol/holding/settle.js';
import { isHeld } from '../../protocol/record/record.js';
import { restated, unchanged } from '../../protocol/record/transitions.js';
import type { Target } from '../../protocol/target.js';
import type { View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { followUp, planStep, wakeFor, type PlannedStep } from './apply-step.js';
import type { SharedDispatch } from './handoff.js';
import { transact, type Plan } from './transact.js';

export interface SettleOptions {
  seen?: Seen;
  window?: number;
  /** The caller wants the target for itself. */
  rival?: boolean;
}

/** A target, what settling did or would do with it, and how it stood afterwards. */
export interface Settled extends View {
  settlement: Settlement | Unknown;
}

interface Decided {
  settlement: Settlement | Unknown;
  planned?: PlannedStep;
  /** The workflow that an answer wakes. */
  wake?: string;
}

/**
 * The facts that a first look at many claims can do without. The rules ask for these about a working claim
 * only once its run has ended or its window has passed, and it is then read afresh to be settled.
 */
export function sparedAtFirst({ entry }: View): FactName[] {
  return entry?.record.state === 'working' ? ['work', 'progress', 'lastPush'] : [];
}

async function plan(context: Context, seen: Seen, facts: FactLoader, rival = false): Promise<Plan<Decided>> {
  const settlement = await facts.assess(seen);
  const { entry } = seen;
  const nothing = { result: { settlement } };
  const stepping = (planned: PlannedStep) => ({ result: { settlement, planned }, write: planned.record });
  const { label } = (await context.loadSettings()).settings;

  if (settlement.kind === 'leftover') return { ...nothing, write: unchanged(seen, label, 'repair') };
  if (settlement.kind === 'answered' && entry?.record.state === 'free') {
    const { issueUsd } = await context.fleet.budgets();
    const write = answered({ ...entry, record: entry.record }, settlement.reason, issueUsd);
    const wake = rival ? undefined : entry.record.asked?.wake;
    const waking = wake === undefined ? undefined : woken(write, seen);
    return { result: { settlement, wake: waking && wake }, write: waking ?? write, unpark: true };
  }
  if (!isHeld(entry)) return nothing;
  const { record } = entry;
  switch (settlement.kind) {
    case 'keep': {
      if (!settlement.restore) return nothing;
      // A claimant that is about to apply the label itself is given the time, since both would post a comment.
      const provisionalUntil = labelDueBy(seen, record.policy.label, seen.detail.events);
      if (rival && (provisionalUntil ?? 0) > context.now()) return nothing;
      return { ...nothing, write: restated(entry, 'repair'), provisionalUntil };
    }
    case 'dispatch': {
      if (record.state !== 'handoff') return nothing;
      const again = { ...restated({ ...entry, record }, 'dispatch'), dispatchedAt: context.now() };
      return { ...stepping({ step: { ...settlement, kind: 'continue' }, record: again }), quiet: true };
    }
    case 'release':
    case 'review':
    case 'continue':
      return {
        ...stepping(await planStep(context, seen, { record, step: settlement, noWake: rival })),
        provisionalUntil: settlement.kind === 'release' ? settlement.provisionalUntil : undefined,
      };
    default:
      return nothing;
  }
}

/** Writes a settlement, and gives the function that dispatches whatever it calls for. */
async function record(
  context: Context,
  target: Target,
  options: SettleOptions,
  groups = new Map<string, SharedDispatch>(),
) {
  const decide = (seen: Seen, facts: FactLoader) => plan(context, seen, facts, options.rival);
  const { result, seen } = await transact(context, target, decide, options);
  return async (): Promise<Settled & Seen> => {
    if (result.wake !== undefined) await wakeFor(context, seen, result.wake);
    if (!result.planned) return { ...seen, settlement: result.settlement };
    const { record: written } = result.planned;
    // Handoffs that were made together go on in one successor, also when they are dispatched again.
    const group = written.state === 'handoff' ? written.group : undefined;
    const shared = (group !== undefined && groups.get(group)) || {};
    if (group !== undefined) groups.set(group, shared);
    const last = await followUp(context, seen, result.planned, { bySettler: true, shared });
    return { ...last.seen, settlement: last.step };
  };
}

/** Applies the settling table to one target, from fresh reads. A step is reported only by the writer who made it. */
export async function settleTarget(context: Context, target: Target, options: SettleOptions = {}) {
  return (await record(context, target, options))();
}

/**
 * Settles several targets. One that fails comes back as unknown, and does not stop the rest. All the records
 * are written before any run is dispatched, so that the wait before a dispatch is spent only once.
 */
export async function settleAll(
  context: Context,
  views: View[],
  options: SettleOptions = {},
): Promise<Settled[]> {
  const failed = (view: View, error: unknown): Settled => ({
    ...view,
    settlement: { kind: 'unknown', why: messageOf(error), attempted: true },
  });
  const groups = new Map<string, SharedDispatch>();
  const recorded: (() => Promise<Settled>)[] = [];
  for (const view of views) {
    try {
      const dispatch = await record(context, view.target, options, groups);
      recorded.push(() => dispatch().catch((error: unknown) => failed(view, error)));
    } catch (error) {
      recorded.push(() => Promise.resolve(failed(view, error)));
    }
  }
  const settled: Settled[] = [];
  for (const dispatch of recorded) settled.push(await dispatch());
  return settled;
}
