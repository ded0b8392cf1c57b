import { messageOf, RefusedError } from '../protocol/errors.js';
import type { Run, HandoffRecord, Entry } from '../protocol/record.js';
import { nameOf } from '../protocol/target.js';
import { restated } from '../protocol/transitions.js';
import { backOff } from './backoff.js';
import type { Context } from './context.js';
import type { Seen } from './ports.js';
import { transact } from './transact.js';

/** About eight seconds of looking for the run of a dispatch whose answer was lost. */
const LOOKS = 5;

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

async function dispatchOnce(context: Context, handoff: HandoffRecord): Promise<Run | undefined> {
  try {
    return await context.runs.dispatch(handoff.workflow);
  } catch (error) {
    if (error instanceof RefusedError) throw error;
    // A second dispatch could start a second run, so look for the first instead.
    for (let look = 0; look < LOOKS; look++) {
      await backOff(context.runtime, look);
      if (await context.runs.hasRunSince(handoff).catch(() => false)) return undefined;
    }
    throw error;
  }
}

/** For the winner of a handoff's swap: starts the successor and binds the claim to it. */
export async function dispatchSuccessor(context: Context, seen: Seen, handoff: HandoffRecord): Promise<void> {
  const successor = await dispatchOnce(context, handoff);
  if (!successor) return;
  const bind = (current: Seen) => {
    const waiting = stillWaiting(current, handoff);
    return { result: undefined, write: waiting && { ...restated(waiting, 'dispatch'), successor } };
  };
  await transact(context, seen.target, bind, { seen }).catch((error: unknown) => {
    context.report.warn(
      `${nameOf(seen.target)} could not be bound to run ${successor.id}, so the first run of ${handoff.workflow.file} to ask will take it. ${messageOf(error)}`,
    );
  });
}
