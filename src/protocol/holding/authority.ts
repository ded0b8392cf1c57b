import { LETTING_IN } from '../backlog/admission.js';
import { closure } from '../chain/footprint.js';
import { countOf } from '../chain/run-end.js';
import { release, type Release } from '../chain/step.js';
import { HeldError } from '../errors.js';
import type { Facts } from '../facts.js';
import { type Cause, describeReason } from '../record/reason.js';
import {
  type Entry,
  type HeldRecord,
  isActive,
  isHeld,
  readable,
  reasonOf,
  type Run,
  runOf,
  sameRun,
} from '../record/record.js';
import { commandFor, nameOf } from '../target.js';
import { sameName } from '../text.js';
import type { Actor, HeldView, Unknown, View } from '../view.js';
import type { LabelState } from './labels.js';
import { lifeOf, proofOfLife } from './liveness.js';

/** What somebody did to an issue, as the payload of a workflow's event tells it. */
export interface Trigger {
  by: Actor;
  issue?: number;
  at?: number;
  /** The label that was applied, if that was the event. */
  label?: string;
}

export interface Caller {
  session?: string;
  /** The user named the session. Otherwise it is a default, which yields to the session of a resumed chain. */
  chosen: boolean;
  run?: Run;
  /** The run was dispatched, or may have been, so a chain may be waiting for it. */
  dispatched?: boolean;
  /** The event on an issue that started the caller's run. */
  trigger?: Trigger;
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

/** Says who or what has the target instead of the caller, and what to do about it. */
export function refusal(
  view: View,
  label: LabelState | Unknown,
  caller: Caller,
  evidence?: string,
): HeldError {
  const { target, entry } = view;
  const say = (text: string) => new HeldError(`${nameOf(target)} ${text}`);
  const force = commandFor('release', target, '--force');

  if (entry?.record.state === 'unreadable') {
    return say(
      `counts as held: ${entry.record.problem}. Upgrade issue-claims, or replace the record with: ${force}`,
    );
  }
  if (isHeld(entry)) {
    const { record } = entry;
    const holder = `${describeHolder(record)}${evidence ? `: ${evidence}` : ''}`;
    if (record.state === 'review') {
      return say(
        `is in review for session ${record.session}, by pull request #${record.pull}. To work on it again, run: ${commandFor('claim', target)}. To end the review, run: ${force}`,
      );
    }
    if (record.session === caller.session) {
      return say(
        `has passed to another run of ${holder}. Leave it to that run, or end the claim with: ${force}`,
      );
    }
    return say(
      `is held by ${holder}. Wait, pass that session if it is yours, or end the claim with: ${force}`,
    );
  }
  if (label.kind === 'manual') {
    return say(
      `has the ${label.name} label, applied by hand or by another tool. Remove the label, or run: ${force}`,
    );
  }
  const free = readable(entry);
  const reason = free && reasonOf(free);
  return say(
    `is not claimed${reason ? ` (released: ${describeReason(reason)})` : ''}. To work on it, run: ${commandFor('claim', target)}`,
  );
}

/** The error for a pull request's number, which names the issues that it is for. */
export function pullRefusal({ target }: View, issues: number[]): Error {
  const remedy =
    issues[0] === undefined
      ? 'Give the number of the issue that it belongs to.'
      : `It is for ${issues.map(nameOf).join(', ')}. To work on that, run: ${commandFor('claim', issues[0])}`;
  return new Error(`${nameOf(target)} is a pull request, not an issue. ${remedy}`);
}

/** Throws if the target is not an issue of this repository. */
export function requirePresent({ target, absence }: View, repo: string): void {
  if (!absence) return;
  if (absence === 'pull request') throw pullRefusal({ target }, []);
  const cause = {
    deleted: 'was deleted. Choose another issue.',
    transferred: 'was transferred to another repository. Use its new number there, with --repo.',
    missing: `does not exist in ${repo}, or was transferred to a repository that this token cannot see. Check the number and the repository.`,
  }[absence];
  throw new Error(`${nameOf(target)} ${cause}`);
}

/** The error for a run that would start on an outsider's new text. */
export function tamperedRefusal({ target }: View): HeldError {
  return new HeldError(
    `${nameOf(target)} is not given to an agent: ${describeReason({ cause: 'edited' })}. Once it has been read, ${LETTING_IN} again.`,
  );
}

export function requireOpen(view: View, repo: string): void {
  requirePresent(view, repo);
  if (view.issue?.open === false) {
    throw new Error(`${nameOf(view.target)} is closed. Reopen it, or choose another issue.`);
  }
}
