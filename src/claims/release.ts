import { HeldError } from '../protocol/errors.js';
import { hasLabel, isClosed } from '../protocol/facts.js';
import { isLeftover } from '../protocol/label.js';
import { countOf, type Count } from '../protocol/ladder.js';
import { isProvablyAlive } from '../protocol/liveness.js';
import { freeRecord, isHeld, sameRun, type Entry, type HeldRecord } from '../protocol/record.js';
import { describeHolder, isMeant, owns, type Caller } from '../protocol/standing.js';
import { commandFor, nameOf, type Target } from '../protocol/target.js';
import { blank, restated } from '../protocol/transitions.js';
import type { Claimant } from './acquire.js';
import type { Context } from './context.js';
import { holdings } from './holdings.js';
import { REF_LAG, requirePresent } from './observe.js';
import type { Seen } from './ports.js';
import { refusal } from './refusal.js';
import { followUp, planMove, type Move } from './steps.js';
import { Survey } from './survey.js';
import { confirmingVacancy, transact, type Plan } from './transact.js';

export interface ReleaseOptions {
  caller: Caller;
  reason?: string;
  force?: boolean;
  /** Drop only a reservation. */
  cancel?: boolean;
}

type ReleasePlan = Plan<{ changed: boolean; move?: Move }>;

async function planUnheld(
  context: Context,
  seen: Seen,
  { caller, reason, force, cancel }: ReleaseOptions,
): Promise<ReleasePlan> {
  const { entry, issue } = seen;
  const { label } = (await context.loadSettings()).settings;
  const result = { changed: true };
  if (entry?.record.state === 'unreadable') {
    if (!force) throw await refusal(context, seen, caller);
    return {
      result,
      write: { ...blank(label, 'release'), reason: entry.record.reason, note: reason, forced: true },
    };
  }
  if (!entry) requirePresent(context, seen);

  const free = freeRecord(entry);
  if (entry && free && hasLabel(issue, free.label) && isLeftover(entry, free.label, seen.detail.trail)) {
    return { result, write: restated({ ...entry, record: free }, 'repair') };
  }
  if (!hasLabel(issue, label)) return { result: { changed: false }, ...confirmingVacancy(seen, label) };
  if (cancel || (caller.session !== undefined && !force)) throw await refusal(context, seen, caller);
  const cleared = {
    ...blank(label, 'release'),
    ...(free && { tally: free.tally, unharvested: free.unharvested }),
  };
  const write = { ...cleared, reason: 'a label applied by hand was cleared', note: reason, forced: force };
  return { result, write, clear: true };
}

async function planHeld(
  context: Context,
  seen: Seen,
  entry: Entry<HeldRecord>,
  options: ReleaseOptions,
): Promise<ReleasePlan> {
  const { caller, reason, force, cancel } = options;
  const { record } = entry;
  if (cancel && record.state !== 'reserved') {
    throw new HeldError(
      `Work on ${nameOf(seen.target)} has begun in ${describeHolder(record)}, so it is too late to cancel. To give it back, run: ${commandFor('release', seen.target)}`,
    );
  }
  const own = owns(record, caller);
  if (!own && !force) {
    if (caller.session !== undefined) throw await refusal(context, seen, caller);
    // A cancelled reservation cannot lead to two agents: its holder's `start` will fail.
    const life = cancel ? undefined : await new Survey(context).life(seen, entry);
    if (life && isProvablyAlive(life)) throw await refusal(context, seen, caller, life.why);
  }

  const fromItsRun = own && record.state === 'working' && sameRun(record.run, caller.run);
  const count: Count = isClosed(seen)
    ? 'done'
    : fromItsRun
      ? countOf(record.chain, { at: context.now() })
      : 'uncounted';
  const why = cancel
    ? 'the reservation was cancelled'
    : own
      ? 'given back by its holder'
      : 'given back on request';
  const move = await planMove(context, seen, { record, step: { kind: 'release', why, count } });
  const write = {
    ...move.record,
    event: cancel ? 'cancel' : 'release',
    note: reason,
    forced: force || undefined,
  };
  return { result: { changed: true, move }, write };
}

/** Gives a target back. False if it was free already. */
export async function release(context: Context, target: Target, options: ReleaseOptions): Promise<boolean> {
  const { result, seen } = await transact(
    context,
    target,
    (current) =>
      isHeld(current.entry)
        ? planHeld(context, current, current.entry, options)
        : planUnheld(context, current, options),
    { holder: options.caller.session === undefined ? undefined : options.caller },
  );
  if (result.move) await followUp(context, seen, result.move);
  return result.changed;
}

/** The targets that `release --session` gives back: not reviews, nor those that have passed to another run. */
export async function releasable(context: Context, caller: Claimant, force = false): Promise<Target[]> {
  // The list may show some of the session's claims and not yet its latest, which would then stay held.
  await context.runtime.sleep(REF_LAG);
  const targets: Target[] = [];
  for (const { target, record } of await holdings(context, caller.session)) {
    const kept =
      record.state === 'review' ? 'is in review' : !isMeant(record, caller) && 'has passed to another run';
    if (force || !kept) targets.push(target);
    else
      context.report.info(
        `${nameOf(target)} ${kept}, and is kept. To give it back too, name it or pass --force.`,
      );
  }
  return targets;
}
