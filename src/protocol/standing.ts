import { runOf, sameRun, type HeldRecord, type Run } from './record.js';
import { sameName } from './text.js';

export interface Caller {
  session?: string;
  /** The user named the session. Otherwise it is a default, which yields to the session of a resumed chain. */
  chosen: boolean;
  run?: Run;
  /** The run was dispatched, or may have been, so a chain may be waiting for it. */
  dispatched?: boolean;
}

export type Standing =
  | 'holder'
  /** The chain is waiting for the caller's run, or an earlier attempt of that run held it. */
  | 'heir'
  /** The caller's session, but the chain has moved on from the caller's run. */
  | 'superseded'
  | 'rival';

export function standingOf(record: HeldRecord, { session, chosen, run }: Caller): Standing {
  const own = record.session === session;
  if (!run) return own ? 'holder' : 'rival';
  const past = record.chain.pastRuns.includes(run.id);

  if (record.state === 'handoff' && !past) {
    const { successor, workflow } = record;
    const firstToAsk = run.workflow?.file === workflow.file && sameName(run.repo, workflow.repo);
    if (successor ? sameRun(successor, run) : firstToAsk) return 'heir';
  }
  const attemptsAhead = record.run && sameRun(record.run, run) ? run.attempt - record.run.attempt : undefined;
  if (isActive(record) && (attemptsAhead ?? 0) > 0) return 'heir';
  if (!own) return 'rival';
  if (past || (attemptsAhead ?? 0) < 0) return 'superseded';
  // One session's chains can go on in sibling runs. Each inherits the session, but only for its own claim.
  return !chosen && record.run && attemptsAhead === undefined ? 'superseded' : 'holder';
}

/** Whether the claim is the caller's to give back. An heir of the same session need not take over first. */
export function owns(record: HeldRecord, caller: Caller): boolean {
  return record.session === caller.session && standingOf(record, caller) !== 'superseded';
}

/** Whether the holder itself is expected to write: the claim is not waiting for a run or a review. */
export function isActive(record: HeldRecord): boolean {
  return record.state === 'reserved' || record.state === 'working';
}

export function describeHolder(record: HeldRecord): string {
  const run = runOf(record);
  const notes = [record.state === 'working' ? undefined : record.state, run?.url].filter(Boolean).join(', ');
  return `session ${record.session}${notes && ` (${notes})`}`;
}

/**
 * Whether a command that names no target means this claim. One session's chains can go on in
 * sibling runs, and a run that is passed the session must not end its siblings' claims.
 */
export function isMeant(record: HeldRecord, caller: Caller): boolean {
  const handedOn = record.chain.pastRuns.length > 0 && caller.run && !sameRun(runOf(record), caller.run);
  return owns(record, caller) && !handedOn;
}
