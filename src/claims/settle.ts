import { messageOf } from '../protocol/errors.js';
import type { Unknown, View } from '../protocol/facts.js';
import { isLabelPending } from '../protocol/label.js';
import { isHeld } from '../protocol/record.js';
import type { Settlement } from '../protocol/settle.js';
import type { Target } from '../protocol/target.js';
import { restated } from '../protocol/transitions.js';
import type { Context } from './context.js';
import type { Seen } from './ports.js';
import { followUp, planMove, type Move } from './steps.js';
import { Survey } from './survey.js';
import { transact, type Plan } from './transact.js';

export interface SettleOptions {
  seen?: Seen;
  window?: number;
  /** The caller wants the target for itself. */
  rival?: boolean;
}

interface Decided {
  settlement: Settlement | Unknown;
  move?: Move;
}

async function plan(context: Context, seen: Seen, { window, rival }: SettleOptions): Promise<Plan<Decided>> {
  const settlement = await new Survey(context, { window }).assess(seen);
  const { entry } = seen;
  const nothing = { result: { settlement } };
  const moving = (move: Move) => ({ result: { settlement, move }, write: move.record });

  if (settlement.kind === 'leftover' && entry?.record.state === 'free') {
    return { ...nothing, write: restated({ ...entry, record: entry.record }, 'repair') };
  }
  if (!isHeld(entry)) return nothing;
  const { record } = entry;
  switch (settlement.kind) {
    case 'keep': {
      // The claimant may still be writing. A rival would only trip it up, and a second comment would be one too many.
      const pending = isLabelPending(entry, record.policy.label, seen.detail.trail, context.now());
      if (!settlement.restore || (pending && rival)) return nothing;
      return {
        ...nothing,
        write: { ...restated(entry, 'repair'), reason: settlement.why },
        editOnly: pending,
      };
    }
    case 'dispatch': {
      if (record.state !== 'handoff') return nothing;
      const again = { ...restated({ ...entry, record }, 'dispatch'), dispatchedAt: context.now() };
      return { ...moving({ step: { kind: 'continue', why: settlement.why }, record: again }), quiet: true };
    }
    case 'release':
    case 'review':
    case 'continue':
      return moving(await planMove(context, seen, { record, step: settlement, noWake: rival }));
    default:
      return nothing;
  }
}

/** Applies the settling table to one target, from fresh reads. A step is reported only by the writer who made it. */
export async function settleTarget(
  context: Context,
  target: Target,
  options: SettleOptions = {},
): Promise<{ settlement: Settlement | Unknown; seen: Seen }> {
  const { result, seen } = await transact(
    context,
    target,
    (current) => plan(context, current, options),
    options,
  );
  return {
    settlement: result.move
      ? await followUp(context, seen, result.move, { bystander: true })
      : result.settlement,
    seen,
  };
}

/** A target, what settling did or would do with it, and how it stood afterwards. */
export interface Swept extends View {
  settlement: Settlement | Unknown;
}

/** Settles one target of many. A failure comes back as unknown, so that it does not stop the rest. */
export async function trySettling(context: Context, view: View, options?: SettleOptions): Promise<Swept> {
  try {
    const { seen, settlement } = await settleTarget(context, view.target, options);
    return { ...seen, settlement };
  } catch (error) {
    return { ...view, settlement: { kind: 'unknown', why: messageOf(error), attempted: true } };
  }
}
