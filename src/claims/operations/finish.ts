import type { AgentReport, Decision, Outcome } from '../../protocol/chain/agent-report.js';
import { afterDelivery, withProblem, type Delivery } from '../../protocol/chain/delivery.js';
import { ladder } from '../../protocol/chain/ladder.js';
import { awaitingCost, billed, questionIn, questionText } from '../../protocol/chain/question.js';
import { isChargeable } from '../../protocol/chain/run-end.js';
import type { Step } from '../../protocol/chain/step.js';
import { decided } from '../../protocol/facts.js';
import { activeEntry, type Claimant } from '../../protocol/holding/authority.js';
import { requirePresent } from '../../protocol/holding/refusal.js';
import { amended } from '../../protocol/record/policy.js';
import { describeReason } from '../../protocol/record/reason.js';
import { freeRecord, isActive, isHeld, isReadable, readable } from '../../protocol/record/record.js';
import { confirmed } from '../../protocol/record/transitions.js';
import type { Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { claimsAtWork } from '../read/session.js';
import { claimIn, type Claim } from '../write/acquire.js';
import { followUp, planStep, type PlannedStep } from '../write/apply-step.js';
import { boundRun } from '../write/bids.js';
import { forEachTarget } from '../write/each-target.js';
import type { SharedDispatch } from '../write/handoff.js';
import { unbilledOf, withQuestionPosted } from '../write/question.js';
import { provingVacancy, transact, type Decide, type Plan } from '../write/transact.js';

export interface FinishInput {
  /** With none, every claim that the session is at work on is ended. */
  target?: Target;
  caller: Claimant;
  outcome?: Outcome;
  decision?: Decision;
  report?: AgentReport;
  /** A person stopped the run, so it is not counted against the issue. */
  interrupted?: boolean;
  /** The caller is about to be killed, so it does not wait for a late push or pull request to show. */
  hurried?: boolean;
  /** There are new commits or tracked edits in a local checkout. */
  localProgress?: boolean;
  /** It is asked at most once, and only if there was no progress. */
  judge?: (target: Target) => Promise<boolean>;
  /** The caller resumes the chain itself, even inside a run. */
  inPlace?: boolean;
  /** The agent's question. It is posted, and parks the issue until a collaborator replies. */
  question?: string;
  /** The agent is itself the caller, so a later `finish` may say what the run has cost. */
  stillRunning?: boolean;
  /** What `deliver` has just done. */
  delivery?: Delivery;
}

export interface Finished {
  target: Target;
  decision: Step['kind'];
  why: string;
  /** False for a repeat, or for a late call from a run that the chain has left. */
  changed: boolean;
  /** The caller's question has ended the chain, in this call or an earlier one. */
  asked?: boolean;
  /** The claim, if the chain goes on. */
  claim?: Claim;
}

/** The answer to a `finish` that comes after the chain has moved on. */
async function planRepeat(
  context: Context,
  seen: Seen,
  facts: FactLoader,
  input: FinishInput,
  { sharedBy }: Joint,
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
  const question = questionIn(readable(entry));
  if (isReadable(entry) && question?.session === caller.session && input.decision !== 'continue') {
    const { result } = answer('release', `it was released already: ${describeReason({ cause: 'question' })}`);
    const asked = input.question !== undefined && questionText(input.question) === question.text;
    const end = { at: context.now(), report: input.report, sharedBy };
    return {
      result: { ...result, asked },
      write: input.stillRunning ? undefined : billed(entry, end),
      quiet: true,
    };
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

/** One claim's part in a `finish`. */
interface Share {
  target: Target;
  /** The caller is taken to know of this claim, so it shares the run's cost and its outcome is counted. */
  known: boolean;
}

/** What the claims of one `finish` have in common. */
interface Joint {
  sharedBy: number;
  group?: string;
  /** It is set at the first read, so that the waits for GitHub to catch up overlap. */
  endedAt?: number;
}

function writeEnd(context: Context, { target, known }: Share, input: FinishInput, joint: Joint) {
  const { caller, outcome, report, interrupted, decision, localProgress, inPlace, judge: ask } = input;
  let judgement: Promise<boolean> | undefined;
  const judge = ask && (() => (judgement ??= ask(target)));
  const holder = {
    decision,
    localProgress,
    hasJudge: judge !== undefined,
    question: input.question?.trim() ? input.question : undefined,
  };

  const decide: Decide<Finished | PlannedStep> = async (seen, facts) => {
    const entry = activeEntry(seen, caller);
    if (!entry) return planRepeat(context, seen, facts, input, joint);
    // This throws if another live run holds the session's claim. Otherwise the claim's own run is the one continued.
    if (caller.run) await boundRun(context, { ...seen, entry }, facts, caller);
    const record = {
      ...(known ? confirmed(entry.record) : entry.record),
      policy: amended(entry.record.policy, context.flags, target),
    };
    const view = { ...seen, entry: { ...entry, record } };
    const end = {
      at: (joint.endedAt ??= context.now()),
      outcome,
      report,
      interrupted,
      sharedBy: joint.sharedBy,
    };
    const climbed = decided(
      seen,
      await facts.decide<Step>(view, (found) =>
        ladder({ ...afterDelivery(view, found, input.delivery), record, end, holder, now: context.now() }),
      ),
    );
    const found = withProblem(climbed, target, input.delivery);
    const step = found.kind === 'release' ? await withQuestionPosted(context, target, record, found) : found;
    const planned = await planStep(context, seen, { record, step, end, inPlace, group: joint.group });
    const provisionalUntil = step.kind === 'release' && !input.hurried ? step.provisionalUntil : undefined;
    if ((provisionalUntil ?? 0) > context.now())
      context.log.progress('Waiting for GitHub to show a last push or pull request');
    const { record: after } = planned;
    const write = input.stillRunning && after.state === 'free' ? awaitingCost(record, after) : after;
    return { result: planned, write, provisionalUntil };
  };
  // A read of the ref could still show the record from before the delivery's push.
  const oid = input.delivery?.target === target ? input.delivery.oid : undefined;
  return transact(context, target, decide, {
    holder: caller,
    judge,
    known: oid === undefined ? undefined : { oid },
  });
}

/** The claims that a `finish` with no target means: all that the session is at work on, or else one that it has left. */
async function sharesOf(context: Context, caller: Claimant): Promise<Share[]> {
  const { active, others } = await claimsAtWork(context, caller);
  const worked = active.filter(({ record }) => isChargeable(record));
  const unbilled = await unbilledOf(context, caller);
  // The run has worked on something, so if every claim seems to have been overlooked, none was.
  const allKnown = worked.length === 0 && unbilled.length === 0;
  const anyLeft = active.length > 0 || unbilled.length > 0;
  const chosen = anyLeft ? active : others.filter(({ record }) => !isActive(record)).slice(0, 1);
  return [
    ...chosen.map((head) => ({ target: head.target, known: allKnown || worked.includes(head) })),
    ...unbilled.map((target) => ({ target, known: true })),
  ];
}

/**
 * Ends one run of the caller's agent, and lets the ladder decide what becomes of each of its claims.
 * They share its cost, and those that go on share one successor. It is empty if the session holds nothing.
 */
export async function finish(context: Context, input: FinishInput): Promise<Finished[]> {
  const { target, caller } = input;
  const shares = target === undefined ? await sharesOf(context, caller) : [{ target, known: true }];
  const joint: Joint = {
    sharedBy: shares.filter(({ known }) => known).length,
    group: shares.length > 1 ? context.runtime.nonce() : undefined,
  };
  // Every record is written before the successor is dispatched, so that it finds them all.
  const written = new Map<Target, ReturnType<typeof writeEnd>>();
  for (const share of shares) {
    const writing = writeEnd(context, share, input, joint);
    written.set(share.target, writing);
    // A failure is thrown below, once the other claims have been ended.
    await writing.catch(() => undefined);
  }
  const shared: SharedDispatch = {};
  const conclude = async (each: Target): Promise<Finished> => {
    const { result, seen } = await (written.get(each) as ReturnType<typeof writeEnd>);
    if ('decision' in result) return result;
    const { kind, reason } = (await followUp(context, seen, result, { shared })).step;

    return {
      target: each,
      decision: kind,
      why: describeReason(reason),
      changed: true,
      claim: kind === 'continue' ? claimIn(seen) : undefined,
      ...(reason.cause === 'question' && { asked: true }),
    };
  };
  // The dispatch waits for the record that it is made for to show, so it is made for the last one written.
  return (await forEachTarget(context, [...written.keys()].reverse(), 'finished', conclude)).reverse();
}
