import type { AgentReport } from '../../protocol/agent-report.js';
import { activeEntry, isMeant, type Claimant } from '../../protocol/authority.js';
import { namesTarget } from '../../protocol/branch.js';
import { UsageError } from '../../protocol/errors.js';
import { ladder, type Decision } from '../../protocol/ladder.js';
import type { Outcome } from '../../protocol/outcome.js';
import { amended } from '../../protocol/policy.js';
import { describeReason } from '../../protocol/reason.js';
import { freeRecord, isActive, isHeld, type HeldRecord } from '../../protocol/record.js';
import { requirePresent } from '../../protocol/refusal.js';
import type { Step } from '../../protocol/step.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { confirmed } from '../../protocol/transitions.js';
import { decided } from '../../protocol/unknown.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { claimsOfSession } from '../read/session.js';
import { followUp, planStep, type PlannedStep } from '../write/apply-step.js';
import { boundRun } from '../write/bids.js';
import { provingVacancy, transact, type Decide, type Plan } from '../write/transact.js';

export interface FinishInput {
  /** With none, it is the session's only claim. */
  target?: Target;
  caller: Claimant;
  outcome?: Outcome;
  decision?: Decision;
  report?: AgentReport;
  /** A person stopped the run, so it is not counted against the issue. */
  interrupted?: boolean;
  /** There are new commits or tracked edits in a local checkout. */
  localProgress?: boolean;
  /** It is asked at most once, and only if there was no progress. */
  judge?: (target: Target) => Promise<boolean>;
  /** The caller resumes the chain itself, even inside a run. */
  inPlace?: boolean;
}

export interface Finished {
  target: Target;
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
  facts: FactLoader,
  input: FinishInput,
): Promise<Plan<Finished>> {
  const { target, entry } = seen;
  const { caller } = input;
  const answer = (decision: Step['kind'], why: string) => ({
    result: { target, decision, why, changed: false },
  });
  if (!entry) requirePresent(seen, context.repo);
  if (isHeld(entry) && entry.record.session === caller.session) {
    return entry.record.state === 'review'
      ? answer('review', 'it is in review already')
      : answer('continue', 'the chain has passed to a later run');
  }
  const free = freeRecord(entry);
  const manual = decided(seen, await facts.label(seen)).kind === 'manual';
  // A caller that means to go on must learn that it has nothing to go on with.
  if (free?.ending?.session !== caller.session || input.decision === 'continue' || manual) {
    throw await facts.refusal(seen, caller);
  }
  const why = `it was released already: ${describeReason(free.ending)}`;
  return { ...answer('release', why), ...provingVacancy(seen, free.label) };
}

async function finishOne(context: Context, target: Target, input: FinishInput): Promise<Finished> {
  const { caller, outcome, report, interrupted, decision, localProgress, inPlace, judge: ask } = input;
  let judgement: Promise<boolean> | undefined;
  const judge = ask && (() => (judgement ??= ask(target)));
  let endedAt: number | undefined;

  const decide: Decide<Finished | PlannedStep> = async (seen, facts) => {
    const entry = activeEntry(seen, caller);
    if (!entry) return planRepeat(context, seen, facts, input);
    // This throws if another live run holds the session's claim. Otherwise the claim's own run is the one continued.
    if (caller.run) await boundRun(context, { ...seen, entry }, facts, caller);
    const policy = amended(entry.record.policy, context.flags, target);
    const record = { ...(input.target === undefined ? entry.record : confirmed(entry.record)), policy };
    const view = { ...seen, entry: { ...entry, record } };
    const end = { at: (endedAt ??= context.now()), outcome, report, interrupted };
    const hasBranch = [...(seen.detail.branches?.keys() ?? [])].some(
      (name) => name === policy.branch || namesTarget(name, target, policy.branch),
    );
    const holder = { decision, localProgress, hasJudge: judge !== undefined, hasBranch };
    const step = decided(
      seen,
      await facts.decide<Step>(view, (known) =>
        ladder({ view, record, end, holder, facts: known, now: context.now() }),
      ),
    );
    const planned = await planStep(context, seen, { record, step, end, inPlace });
    const provisionalUntil = step.kind === 'release' ? step.provisionalUntil : undefined;
    return { result: planned, write: planned.record, provisionalUntil };
  };

  const { result, seen } = await transact(context, target, decide, { holder: caller, judge });
  if ('decision' in result) return result;
  const { kind, reason } = (await followUp(context, seen, result)).step;
  const record = kind === 'continue' && result.record.state !== 'free' ? result.record : undefined;
  return { target, decision: kind, why: describeReason(reason), changed: true, record };
}

/** The claim that a `finish` with no target means, or undefined if the session has none. */
async function onlyClaim(context: Context, caller: Claimant): Promise<Target | undefined> {
  const meant = (record: HeldRecord) => isActive(record) && isMeant(record, caller);
  const all = await claimsOfSession(context, caller.session, meant);
  const active = all.filter(({ record }) => meant(record));
  if (active.length > 1) {
    const names = active.map(({ target }) => nameOf(target)).join(', ');
    throw new UsageError(
      `Session ${caller.session} holds several claims (${names}). Name the one to finish.`,
    );
  }
  return (active[0] ?? all.find(({ record }) => !isActive(record)))?.target;
}

/** Ends one run of the caller's chain, and lets the ladder decide what becomes of it. It is empty if the session holds nothing. */
export async function finish(context: Context, input: FinishInput): Promise<Finished[]> {
  const target = input.target ?? (await onlyClaim(context, input.caller));
  return target === undefined ? [] : [await finishOne(context, target, input)];
}
