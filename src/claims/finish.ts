import { namesTarget } from '../protocol/branch.js';
import { UsageError } from '../protocol/errors.js';
import { hasLabel } from '../protocol/facts.js';
import { ladder, outcomeOf, withReport, type Ending, type Step } from '../protocol/ladder.js';
import { freeRecord, isHeld, type HeldRecord } from '../protocol/record.js';
import { isActive, isMeant } from '../protocol/standing.js';
import { nameOf, type Target } from '../protocol/target.js';
import { SECOND } from '../protocol/time.js';
import { amended } from '../protocol/transitions.js';
import type { Claimant } from './acquire.js';
import { runFor } from './binding.js';
import type { Context } from './context.js';
import { holdings } from './holdings.js';
import { REF_LAG, requirePresent } from './observe.js';
import type { Seen } from './ports.js';
import { activeEntry, refusal } from './refusal.js';
import { followUp, planMove, type Move } from './steps.js';
import { Survey } from './survey.js';
import { decided } from './unknowns.js';
import { confirmingVacancy, transact, type Plan } from './transact.js';

/**
 * The step before `finish` usually pushes or opens a pull request. GitHub can take a moment to show
 * a push, and ten seconds or more to link a pull request, which is likely where a success has left a branch.
 */
const PAUSES = { push: [REF_LAG], pull: [REF_LAG, 5 * SECOND, 6 * SECOND] };

export interface FinishOptions extends Omit<Ending, 'at' | 'hasJudge'> {
  caller: Claimant;
  judge?: () => Promise<boolean>;
  /** The caller resumes the chain itself, even inside a run. */
  inPlace?: boolean;
}

export interface Finished {
  decision: Step['kind'];
  why: string;
  /** False for a repeat, or for a late call from a run that the chain has left. */
  changed: boolean;
  /** The claim, if the chain goes on. */
  record?: HeldRecord;
}

/** The answer to a `finish` that comes after the chain has moved on. */
async function planRepeat(
  context: Context,
  seen: Seen,
  { caller, decision }: FinishOptions,
): Promise<Plan<Finished>> {
  const { entry } = seen;
  if (!entry) requirePresent(context, seen);
  if (isHeld(entry) && entry.record.session === caller.session) {
    const why =
      entry.record.state === 'review' ? 'it is in review already' : 'the chain has passed to a later run';
    return {
      result: { decision: entry.record.state === 'review' ? 'review' : 'continue', why, changed: false },
    };
  }
  const free = freeRecord(entry);
  // A caller that means to go on must learn that it has nothing to go on with.
  if (free?.last?.session !== caller.session || decision === 'continue' || hasLabel(seen.issue, free.label)) {
    throw await refusal(context, seen, caller);
  }
  const why = `it was released already: ${free.reason ?? 'no reason recorded'}`;
  return { result: { decision: 'release', why, changed: false }, ...confirmingVacancy(seen, free.label) };
}

/** Ends one run of the caller's chain, and lets the ladder decide what becomes of the claim. */
export async function finish(context: Context, target: Target, options: FinishOptions): Promise<Finished> {
  const { caller, inPlace } = options;
  let judgement: Promise<boolean> | undefined;
  const judge = options.judge && (() => (judgement ??= options.judge?.() ?? Promise.resolve(false)));

  let looks = 0;

  const climb = async (seen: Seen): Promise<Plan<Finished | Move | number>> => {
    const own = activeEntry(seen, caller);
    if (!own) return planRepeat(context, seen, options);
    // Only for its refusal: the run that is continued is the claim's own, whoever reports its end.
    if (caller.run) await runFor(context, seen, own, caller);
    const policy = amended(own.record.policy, context.flags, target);
    const record = { ...own.record, policy, chain: withReport(own.record.chain, options.report) };
    const view = { ...seen, entry: { ...own, record } };
    const now = context.now();
    const ending = { ...options, at: now, hasJudge: judge !== undefined };
    const step: Step =
      record.state === 'reserved'
        ? { kind: 'release', why: 'the reservation was never started', count: 'uncounted' }
        : decided(
            seen,
            await new Survey(context, { judge }).decide<Step>(view, (facts) =>
              ladder({ view, record, ending, facts, now }),
            ),
          );
    if (step.kind === 'release' && step.forWantOfWork) {
      const branches = [...(seen.detail.branches?.keys() ?? [])];
      const pushed = branches.some(
        (name) => name === policy.branch || namesTarget(name, target, policy.branch),
      );
      const pause = PAUSES[pushed && outcomeOf(ending) === 'success' ? 'pull' : 'push'][looks++];
      if (pause !== undefined) return { result: pause };
    }
    const move = await planMove(context, seen, { record, step, inPlace });
    return { result: move, write: move.record };
  };

  let { result, seen } = await transact(context, target, climb, { holder: caller });
  while (typeof result === 'number') {
    await context.runtime.sleep(result);
    ({ result, seen } = await transact(context, target, climb, { holder: caller }));
  }
  if ('decision' in result) return result;
  const { kind, why } = await followUp(context, seen, result);
  const record = kind === 'continue' && result.record.state !== 'free' ? result.record : undefined;
  return { decision: kind, why, changed: true, record };
}

/** The claim that a `finish` with no target means. Undefined if the session has none. */
export async function onlyClaim(context: Context, caller: Claimant): Promise<Target | undefined> {
  const all = await holdings(context, caller.session);
  const active = all.filter(({ record }) => isActive(record) && isMeant(record, caller));
  if (active.length > 1) {
    const names = active.map(({ target }) => nameOf(target)).join(', ');
    throw new UsageError(
      `Session ${caller.session} holds several claims (${names}). Name the one to finish.`,
    );
  }
  return (active[0] ?? all.find(({ record }) => !isActive(record)))?.target;
}
