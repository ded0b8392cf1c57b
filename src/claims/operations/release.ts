import { HeldError, UsageError } from '../../protocol/errors.js';
import { decided } from '../../protocol/facts.js';
import {
  describeHolder,
  isMeant,
  releaseOnRequest,
  type Claimant,
  type ReleaseRequest,
} from '../../protocol/holding/authority.js';
import { requirePresent } from '../../protocol/holding/refusal.js';
import { freeRecord, isHeld, type Entry, type HeldRecord } from '../../protocol/record/record.js';
import { blank, unchanged } from '../../protocol/record/transitions.js';
import { commandFor, nameOf, needsTarget, type Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { claimsOfSession } from '../read/session.js';
import { followUp, planStep, type PlannedStep } from '../write/apply-step.js';
import { forEachTarget } from '../write/each-target.js';
import { provingVacancy, transact, type Plan } from '../write/transact.js';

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

type ReleasePlan = Plan<{ changed: boolean; planned?: PlannedStep }>;

async function planUnheld(
  context: Context,
  seen: Seen,
  facts: FactLoader,
  input: ReleaseInput,
): Promise<ReleasePlan> {
  const { caller, note, force, cancel } = input;
  const { entry } = seen;
  const { label } = (await context.loadSettings()).settings;
  const result = { changed: true };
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
    return { result: { changed: false }, ...provingVacancy(seen, label) };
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
  seen: Seen & { entry: Entry<HeldRecord> },
  facts: FactLoader,
  input: ReleaseInput,
): Promise<ReleasePlan> {
  const { target, entry } = seen;
  const step = decided(
    seen,
    await facts.decide(seen, (known) => releaseOnRequest(seen, input, known, context.now())),
  );
  if (step.kind === 'denied') throw await facts.refusal(seen, input.caller, step.evidence);
  if (step.kind === 'too-late') {
    throw new HeldError(
      `Work on ${nameOf(target)} has begun in ${describeHolder(entry.record)}, so it is too late to cancel. To give it back, run: ${commandFor('release', target)}`,
    );
  }
  const planned = await planStep(context, seen, { record: entry.record, step });
  const event = input.cancel ? 'cancel' : 'release';
  return {
    result: { changed: true, planned },
    write: { ...planned.record, event, note: input.note, forced: input.force },
  };
}

async function releaseOne(context: Context, target: Target, input: ReleaseInput): Promise<Released> {
  const decide = (seen: Seen, facts: FactLoader) => {
    const { entry } = seen;
    return isHeld(entry)
      ? planHeld(context, { ...seen, entry }, facts, input)
      : planUnheld(context, seen, facts, input);
  };
  const holder = input.caller.session === undefined ? undefined : input.caller;
  const { result, seen } = await transact(context, target, decide, { holder });
  if (result.planned) await followUp(context, seen, result.planned);
  return { target, changed: result.changed };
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
