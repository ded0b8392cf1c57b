import { messageOf, RefusedError } from '../../protocol/errors.js';
import { fleetLimit } from '../../protocol/fleet/budget.js';
import { LimitError } from '../../protocol/fleet/limit.js';
import { shownBy } from '../../protocol/lag.js';
import {
  isHeld,
  sinceOf,
  type Entry,
  type HandoffRecord,
  type Run,
  type Workflow,
} from '../../protocol/record/record.js';
import { restated } from '../../protocol/record/transitions.js';
import { nameOf } from '../../protocol/target.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import { poll, waitUntil } from '../waiting.js';
import { transact } from './transact.js';

/** The entry, if it is still the handoff that was dispatched for and has no successor. */
export function stillWaiting(
  { entry }: Seen,
  { session, dispatchedAt }: HandoffRecord,
): Entry<HandoffRecord> | undefined {
  const record = entry?.record;
  const same =
    record?.state === 'handoff' && record.session === session && record.dispatchedAt === dispatchedAt;
  return entry && same && !record.successor ? { ...entry, record } : undefined;
}

/**
 * Starts a run for the sake of a record that has just been written. It first waits until every read shows
 * that record: the new run cannot tell a stale read from there being nothing for it, and would take other work.
 * Throws `LimitError` if by then no run may start.
 */
export async function dispatchFor(
  context: Context,
  { entry }: Seen,
  workflow: Workflow,
): Promise<Run | undefined> {
  if (entry) await waitUntil(context, shownBy('refs', sinceOf(entry)));
  context.fleet.forget();
  const policy = isHeld(entry) ? entry.record.policy : undefined;
  const limit = fleetLimit(await context.fleet.brakes(policy), context.now());
  if (limit) throw new LimitError(limit);
  return context.runs.dispatch(workflow);
}

async function dispatchOnce(context: Context, seen: Seen, handoff: HandoffRecord): Promise<Run | undefined> {
  try {
    return await dispatchFor(context, seen, handoff.workflow);
  } catch (error) {
    if (error instanceof RefusedError || error instanceof LimitError) throw error;
    // The answer was lost. A second dispatch could start a second run, so look for the first instead.
    const started = await poll(
      context,
      () => context.runs.hasRunSince(handoff).catch(() => false),
      (found, began) => (found ? undefined : shownBy('runs', began)),
    );
    if (!started) throw error;
    return undefined;
  }
}

/** The first handoff that is given this dispatches, and the others are bound to the same run. */
export interface SharedDispatch {
  run?: Promise<Run | undefined>;
}

/** For the winner of a handoff's swap: starts the successor and binds the claim to it. Gives the target as it then stands. */
export async function dispatchSuccessor(
  context: Context,
  seen: Seen,
  handoff: HandoffRecord,
  shared: SharedDispatch = {},
): Promise<Seen> {
  const successor = await (shared.run ??= dispatchOnce(context, seen, handoff));
  if (!successor) return seen;
  const bind = (current: Seen) => {
    const waiting = stillWaiting(current, handoff);
    return { result: undefined, write: waiting && { ...restated(waiting, 'dispatch'), successor } };
  };
  try {
    return (await transact(context, seen.target, bind, { seen })).seen;
  } catch (error) {
    context.log.warn(
      `${nameOf(seen.target)} could not be bound to run ${successor.id}, so the first run of ${handoff.workflow.file} to ask will take it. ${messageOf(error)}`,
    );
    return seen;
  }
}
