import { closure } from '../chain/pulls.js';
import { countOf } from '../chain/run-end.js';
import { release, type Release } from '../chain/step.js';
import type { Facts } from '../facts.js';
import type { Cause } from '../record/reason.js';
import { type Entry, type HeldRecord, isActive, isHeld, type Run, runOf, sameRun } from '../record/record.js';
import { sameName } from '../text.js';
import type { HeldView, View } from '../view.js';
import { lifeOf, proofOfLife } from './liveness.js';

export interface Caller {
  session?: string;
  /** The user named the session. Otherwise it is a default, which yields to the session of a resumed chain. */
  chosen: boolean;
  run?: Run;
  /** The run was dispatched, or may have been, so a chain may be waiting for it. */
  dispatched?: boolean;
  /** An earlier step of the same job has asked for a claim, and may have been given one. */
  askedBefore?: boolean;
  /** Given a claim's cap, how long each of this caller's writes proves it alive. Only a supervisor says this. */
  proofFor?: (capMs: number) => number;
}

/** A caller that has a session, and so can hold a claim. */
export type Claimant = Caller & { session: string };

/** What a caller is to a held claim. */
export type Role =
  | 'holder'
  /** The chain is waiting for the caller's run, or an earlier attempt of that run held it. */
  | 'successor'
  /** The session is the caller's, but the chain has moved on from the caller's run. */
  | 'superseded'
  | 'rival';

export function roleOf(record: HeldRecord, { session, chosen, run }: Caller): Role {
  const own = record.session === session;
  if (!run) return own ? 'holder' : 'rival';
  const past = record.chain.pastRuns.includes(run.id);

  if (record.state === 'handoff' && !past) {
    const { successor, workflow } = record;
    const firstToAsk = run.workflow?.file === workflow.file && sameName(run.repo, workflow.repo);
    if (successor ? sameRun(successor, run) : firstToAsk) return 'successor';
  }
  const attemptsAhead = record.run && sameRun(record.run, run) ? run.attempt - record.run.attempt : undefined;
  if (isActive(record) && (attemptsAhead ?? 0) > 0) return 'successor';
  if (!own) return 'rival';
  if (past || (attemptsAhead ?? 0) < 0) return 'superseded';
  // One session's chains can go on in sibling runs. Each is given the session, but only for its own claim.
  return !chosen && record.run && attemptsAhead === undefined ? 'superseded' : 'holder';
}

/** Whether the claim is the caller's to give back. A successor of the same session need not take over first. */
export function owns(record: HeldRecord, caller: Caller): boolean {
  return record.session === caller.session && roleOf(record, caller) !== 'superseded';
}

/** The entry, if the caller is at work on it. */
export function activeEntry({ entry }: View, caller: Caller): Entry<HeldRecord> | undefined {
  return isHeld(entry) && isActive(entry.record) && owns(entry.record, caller) ? entry : undefined;
}

/**
 * Whether a command that names no target means this claim. One session's chains can go on in
 * sibling runs, and a run that is passed the session must not end its siblings' claims.
 */
export function isMeant(record: HeldRecord, caller: Caller): boolean {
  const handedOn = record.chain.pastRuns.length > 0 && caller.run && !sameRun(runOf(record), caller.run);
  return owns(record, caller) && !handedOn;
}

/** Whether work that has begun is waiting for the caller's run to take it over. */
export function awaits(record: HeldRecord, caller: Caller): boolean {
  return record.state !== 'reserved' && roleOf(record, caller) === 'successor';
}

/** Whether a chain could be waiting for this caller anywhere, which is worth reading every record for. */
export function mayBeAwaited({ run, dispatched }: Caller): boolean {
  return run !== undefined && (dispatched === true || run.attempt > 1);
}

/** Whether `next` chose this claim for the caller's own run, which has not named it since, so that it may not know of it. */
export function mayBeOverlooked(record: HeldRecord, caller: Caller): boolean {
  return (
    record.chain.unconfirmed === 'selected' &&
    roleOf(record, caller) === 'holder' &&
    sameRun(record.run, caller.run)
  );
}

/** The caller may not do what it asked. `evidence` is what shows that the holder is alive. */
export interface Denied {
  kind: 'denied';
  evidence?: string;
}

/**
 * The run that a claim is bound to once its session has spoken, perhaps from somewhere else.
 * Another run is denied while the claim's own still lives, since that would be one session with two agents.
 */
export async function bindingFor(
  view: HeldView,
  caller: Caller,
  facts: Facts,
  now: number,
): Promise<{ kind: 'bound'; run?: Run } | Denied> {
  const { run, state } = view.entry.record;
  if (!run || sameRun(run, caller.run) || state === 'reserved') return { kind: 'bound', run: caller.run };
  const life = await lifeOf(view, facts, { now });
  if (life.kind !== 'running') return { kind: 'bound', run: caller.run };
  return caller.run ? { kind: 'denied', evidence: life.why } : { kind: 'bound', run };
}

export interface ReleaseRequest {
  caller: Caller;
  force?: boolean;
  /** Drop the claim only if it is still a reservation. */
  cancel?: boolean;
}

/** Whether a caller may release a held claim, and how that counts against its issue. */
export async function releaseOnRequest(
  view: HeldView,
  { caller, force, cancel }: ReleaseRequest,
  facts: Facts,
  now: number,
): Promise<Release | Denied | { kind: 'too-late' }> {
  const { record } = view.entry;
  if (cancel && record.state !== 'reserved') return { kind: 'too-late' };
  const own = owns(record, caller);
  if (!own && !force) {
    if (caller.session !== undefined) return { kind: 'denied' };
    // Anyone may cancel a reservation. That cannot lead to two agents, since its holder's `start` will fail.
    const life = cancel ? undefined : await proofOfLife(view, facts, { now });
    if (life?.alive) return { kind: 'denied', evidence: life.why };
  }
  const cause: Cause = cancel ? 'reservation-cancelled' : own ? 'given-back' : 'requested';
  const closed = closure(view, record);
  if (closed) return release(closed.cause === 'merged' ? closed : { cause }, 'done');
  // A run that gives its own work up has failed at it. A release from anywhere else is an operator's.
  const gaveUp = own && record.state === 'working' && sameRun(record.run, caller.run);
  return release({ cause }, gaveUp ? countOf(record, { at: now }) : 'uncounted');
}

export function describeHolder(record: HeldRecord): string {
  const run = runOf(record);
  const notes = [record.state === 'working' ? undefined : record.state, run?.url].filter(Boolean).join(', ');
  return `session ${record.session}${notes && ` (${notes})`}`;
}
