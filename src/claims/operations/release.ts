import { keepingReview } from '../../protocol/chain/rework.js';
import { HeldError, UsageError } from '../../protocol/errors.js';
import {
  activeEntry,
  type Claimant,
  describeHolder,
  isMeant,
  releaseOnRequest,
  type ReleaseRequest,
  requirePresent,
} from '../../protocol/holding/authority.js';
import { type ClaimRecord, freeRecord, type HeldRecord, isHeld } from '../../protocol/record/record.js';
import { blank, freed, inReview, unchanged } from '../../protocol/record/transitions.js';
import { commandFor, nameOf, needsTarget, type Target } from '../../protocol/target.js';
import { type Claim, decided, type HeldView, required } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { claimsOfSession, forEachTarget } from '../session.js';
import { execute, planStep } from '../write/execute.js';
import { type Plan, provingVacancy, transact } from '../write/transact.js';

export interface ReleaseInput extends ReleaseRequest {
  /** With none, the session's claims are given back. */
  target?: Target;
  /** Refuse to give back more than one claim. */
  onlyOne?: boolean;
  /** The caller's own words, for the comment and the history. */
  note?: string;
}

export interface Released {
  target: Target;
  /** False if it was free already. */
  changed: boolean;
}

/** Its result is whether anything changes. */
type ReleasePlan = Plan<boolean>;

async function planUnheld(
  context: Context,
  seen: Seen,
  facts: FactLoader,
  input: ReleaseInput,
): Promise<ReleasePlan> {
  const { caller, note, force, cancel } = input;
  const { entry } = seen;
  const { label } = (await context.loadSettings()).settings;
  const result = true;
  const cleared = { ...blank(label, 'release'), note, forced: force };
  if (entry?.record.state === 'unreadable') {
    if (!force) throw await facts.refusal(seen, caller);
    return {
      result,
      write: { ...cleared, reason: { cause: 'unreadable', detail: entry.record.problem } },
      clear: true,
    };
  }
  if (!entry) requirePresent(seen, context.repo);

  const { kind } = decided(seen, await facts.label(seen));
  // A label that this very transaction added is taken off again when it is sealed.
  if (kind === 'absent' || seen.ownWrites?.add.length)
    return { result: false, ...provingVacancy(seen, label) };
  if (kind === 'leftover') return { result, write: unchanged(seen, label, 'repair') };
  if (cancel || (caller.session !== undefined && !force)) throw await facts.refusal(seen, caller);
  const kept = { ...freeRecord(entry), since: undefined, rest: undefined };
  return {
    result,
    write: {
      ...cleared,
      ...kept,
      event: 'release',
      label,
      note,
      forced: force,
      reason: { cause: 'manual-cleared' },
    },
    clear: true,
  };
}

async function planHeld(
  context: Context,
  seen: Seen & HeldView,
  facts: FactLoader,
  input: ReleaseInput,
): Promise<ReleasePlan> {
  const { target, entry } = seen;
  const step = await required(seen, releaseOnRequest(seen, input, facts, context.now()));
  if (step.kind === 'denied') throw await facts.refusal(seen, input.caller, step.evidence);
  if (step.kind === 'too-late') {
    throw new HeldError(
      `Work on ${nameOf(target)} has begun in ${describeHolder(entry.record)}, so it is too late to cancel. To give it back, run: ${commandFor('release', target)}`,
    );
  }
  const plan = await planStep(context, seen, { record: entry.record, step });
  const event = input.cancel ? 'cancel' : 'release';
  return { ...plan, result: true, write: { ...plan.write, event, note: input.note, forced: input.force } };
}

async function releaseOne(context: Context, target: Target, input: ReleaseInput): Promise<Released> {
  const decide = (seen: Seen, facts: FactLoader) => {
    const { entry } = seen;
    return isHeld(entry)
      ? planHeld(context, { ...seen, entry }, facts, input)
      : planUnheld(context, seen, facts, input);
  };
  const holder = input.caller.session === undefined ? undefined : input.caller;
  const { result: changed, seen } = await execute(context, target, decide, { holder });
  if (seen.entry?.record.state === 'review')
    context.log.info(
      `${nameOf(target)} is back in review. To end that too, run: ${commandFor('release', target, '--force')}`,
    );
  return { target, changed };
}

/** A session's claims. Unless it is forced, that leaves out reviews and chains that have passed to another run. */
async function targetsOf(
  context: Context,
  caller: Claimant,
  { force, onlyOne }: ReleaseInput,
): Promise<Target[]> {
  const keptAs = (record: HeldRecord) => {
    if (force) return undefined;
    if (record.state === 'review') return 'is in review';
    return isMeant(record, caller) ? undefined : 'has passed to another run';
  };
  const targets: Target[] = [];
  for (const { target, record } of await claimsOfSession(context, caller.session, (each) => !keptAs(each))) {
    const kept = keptAs(record);
    if (kept)
      context.log.info(
        `${nameOf(target)} ${kept}, and is kept. To give it back too, name it or pass --force.`,
      );
    else targets.push(target);
  }
  if (onlyOne && targets.length > 1) {
    throw new UsageError(
      `Session ${caller.session} holds ${targets.map(nameOf).join(', ')}. Name one, as 12 or '#12', or pass --session to give back all.`,
    );
  }
  return targets;
}

/** Gives targets back. Throws `HeldError` for one that is not the caller's to give. */
export async function release(context: Context, input: ReleaseInput): Promise<Released[]> {
  const { target, caller, cancel } = input;
  const { session } = caller;
  const releaseEach = (targets: Target[]) =>
    forEachTarget(context, targets, cancel ? 'cancelled' : 'released', (each) =>
      releaseOne(context, each, input),
    );
  if (target !== undefined) return releaseEach([target]);
  if (session === undefined) throw new UsageError(needsTarget('release with no session'));
  return releaseEach(await targetsOf(context, { ...caller, session }, input));
}

/** The end of a claim that its claimant could not be told of. */
function untold(record: HeldRecord, now: number): ClaimRecord {
  const step = keepingReview(record, {
    kind: 'release',
    reason: { cause: 'undelivered' },
    count: 'uncounted',
  });
  return step.kind === 'review' ? inReview(record, step, now) : freed(record, step, now);
}

/**
 * Gives back the claims that a command has just won, when its answer cannot be delivered and nobody will
 * work on them. One that the caller held before the command is kept, since an agent may be at work on it.
 */
export async function withdraw(context: Context, { claims }: { claims: Claim[] }): Promise<Target[]> {
  const won = new Map(claims.filter(({ isNew }) => isNew).map(({ target, record }) => [target, record]));
  return forEachTarget(context, [...won.keys()], 'gave back', async (target) => {
    const holder = { session: won.get(target)?.session, run: won.get(target)?.run, chosen: true };
    const giveBack = (seen: Seen) => {
      const own = activeEntry(seen, holder);
      const write = own && untold(own.record, context.now());
      return { result: target, write };
    };
    return (await transact(context, target, giveBack, { holder })).result;
  });
}
