import { sameRun, type Entry, type HeldRecord, type Run } from '../protocol/record.js';
import type { Caller } from '../protocol/standing.js';
import type { Context } from './context.js';
import type { Seen } from './ports.js';
import { refusal } from './refusal.js';
import { Survey } from './survey.js';

/**
 * The run that a claim should be bound to, now that its session has spoken, perhaps from somewhere else.
 * Throws `HeldError` if that is another run and the claim's own still lives: one session, but two agents.
 */
export async function runFor(
  context: Context,
  seen: Seen,
  entry: Entry<HeldRecord>,
  caller: Caller,
): Promise<Run | undefined> {
  const { run, state } = entry.record;
  if (!run || sameRun(run, caller.run) || state === 'reserved') return caller.run;
  const life = await new Survey(context).life(seen, entry);
  if (life.kind !== 'running') return caller.run;
  if (caller.run) throw await refusal(context, seen, caller, life.why);
  return run;
}
