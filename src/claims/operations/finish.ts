import type { AgentReport, Decision, Outcome } from '../../protocol/chain/agent-report.js';
import type { Delivery } from '../../protocol/chain/delivery.js';
import { afterDelivery, ladder, NO_PROGRESS_RUNG } from '../../protocol/chain/ladder.js';
import {
  awaitingCost,
  billed,
  lastWordsComment,
  questionComment,
  questionIn,
  questionText,
} from '../../protocol/chain/question.js';
import type { Remark } from '../../protocol/chain/requests.js';
import { replyFor } from '../../protocol/chain/reply.js';
import { isAnswered } from '../../protocol/chain/rework.js';
import { isChargeable, outcomeOf, type RunEnd } from '../../protocol/chain/run-end.js';
import type { Step } from '../../protocol/chain/step.js';
import { HeldError, messageOf, RefusedError } from '../../protocol/errors.js';
import { activeEntry, type Claimant, requirePresent } from '../../protocol/holding/authority.js';
import { describeReason } from '../../protocol/record/reason.js';
import {
  endedRecord,
  type Fault,
  freeRecord,
  isActive,
  isHeld,
  isReadable,
  readable,
} from '../../protocol/record/record.js';
import { amended, confirmed, renewed } from '../../protocol/record/transitions.js';
import { commandFor, isIssue, nameOf, type Target } from '../../protocol/target.js';
import { type Claim, claimIn, decided, required } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { observe } from '../read/observe.js';
import { boundRun, claimsAtWork, forEachTarget, unbilledOf } from '../session.js';
import { postOrWarn } from '../write/comments.js';
import { executeAll, type Executed, planStep } from '../write/execute.js';
import { type Plan, provingVacancy, transact, type Transacted } from '../write/transact.js';

export interface FinishInput {
  /** With none, every claim that the session is at work on is ended. */
  target?: Target;
  caller: Claimant;
  outcome?: Outcome;
  decision?: Decision;
  report?: AgentReport;
  /** A person stopped the run, so it is not counted against the issue. */
  interrupted?: boolean;
  fault?: Fault;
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
  /** The agent's last words. They are posted if the issue is parked, and never recorded. */
  words?: string;
  /** The agent is itself the caller, so a later `finish` may say what the run has cost. */
  stillRunning?: boolean;
  /** What `deliver` has just done. */
  delivery?: Delivery;
  /**
   * On a repeat, which run of the chain has ended. A second `finish` is harmless after a release or a review,
   * but after a continuation it would otherwise end the next run too.
   */
  continuation?: number;
}

export interface Finished {
  target: Target;
  decision: Step['kind'];
  why: string;
  /** False for a repeat, or for a late call from a run that the chain has left. */
  changed: boolean;
  /** The caller's question has ended the chain, in this call or an earlier one. */
  asked?: boolean;
  /** It is a person's turn: the chain has ended in a pull request, a reply or a parking. */
  handedOver?: boolean;
  /** The claim, if the chain goes on. */
  claim?: Claim;
}

/** One claim's part in a `finish`. */
interface Share extends FinishInput {
  target: Target;
  /** The caller is taken to know of this claim, so it shares the run's cost and its outcome is counted. */
  known: boolean;
  end: RunEnd;
  /** Names the handoffs that go on in one successor. */
  group?: string;
  /** The judge's answer, once it has been asked. */
  judged?: boolean;
  /** The question's comment, once it has been posted, or null if GitHub would not take it. */
  posted?: Pick<Remark, 'id' | 'at'> | null;
}

/** What is left to do before the end can be decided. It has effects, so it is not done within a decision. */
type Errand = { kind: 'ask-judge' } | { kind: 'post-question'; body: string };

/** The answer to a `finish` whose claim has moved on. */
type Repeat = Omit<Finished, 'target'> & { kind: 'repeat' };

async function planRepeat(
  context: Context,
  seen: Seen,
  facts: FactLoader,
  share: Share,
): Promise<Plan<Repeat>> {
  const { entry } = seen;
  const { caller } = share;
  const answer = (decision: Step['kind'], why: string, asked?: boolean) => ({
    result: { kind: 'repeat' as const, decision, why, changed: false, asked },
  });
  if (!entry) requirePresent(seen, context.repo);
  const question = questionIn(readable(entry));
  if (isReadable(entry) && question?.session === caller.session && share.decision !== 'continue') {
    const asked = share.question !== undefined && questionText(share.question) === question.text;
    const decision = entry.record.state === 'review' ? 'review' : 'release';
    return {
      ...answer(decision, `it has ended already: ${describeReason({ cause: 'question' })}`, asked),
      write: share.stillRunning ? undefined : billed(entry, share.end),
      quiet: true,
    };
  }
  if (isHeld(entry) && entry.record.session === caller.session) {
    if (entry.record.state !== 'review') return answer('continue', 'the chain has passed to a later run');
    // The try that wrote the record may not have heard so, and then it has not replied.
    const reply = share.continuation === undefined ? undefined : replyFor(seen.target, entry.record, share);
    return { ...answer('review', 'it is in review already'), reply };
  }
  const free = freeRecord(entry);
  const manual = decided(seen, await facts.label(seen)).kind === 'manual';
  // A caller that means to go on must learn that it has nothing to go on with.
  if (free?.ending?.session !== caller.session || share.decision === 'continue' || manual) {
    throw await facts.refusal(seen, caller);
  }
  const why = `it was released already: ${describeReason(free.ending)}`;
  return { ...answer('release', why), ...provingVacancy(seen, free.label) };
}

/** A release with its question's comment, or with the question in its reason if there is no comment. */
function withComment(step: Step, posted: Share['posted']): Step {
  if (step.kind !== 'release' || !step.question) return step;
  return posted
    ? { ...step, question: { ...step.question, comment: posted.id, at: posted.at } }
    : { ...step, reason: { ...step.reason, detail: step.question.text } };
}

async function planEnd(
  context: Context,
  seen: Seen,
  facts: FactLoader,
  share: Share,
): Promise<Plan<Step | Repeat | Errand>> {
  const { target, caller, end, delivery, question, continuation = Infinity } = share;
  const entry = activeEntry(seen, caller);
  if (!entry) return planRepeat(context, seen, facts, share);
  // This throws if another live run holds the session's claim. Otherwise the claim's own run is the one continued.
  if (caller.run) await boundRun(context, { ...seen, entry }, facts, caller);
  const { chain, reason } = entry.record;
  if (chain.continuation > continuation) {
    const result = { kind: 'continue', reason: reason ?? { cause: 'started' } } as const;
    return { result, write: renewed(entry.record, 'renew'), quiet: true };
  }

  const record = {
    ...(share.known ? confirmed(entry.record) : entry.record),
    policy: amended(entry.record.policy, context.flags, target),
  };
  const view = { ...seen, entry: { ...entry, record }, delivered: delivery?.pull };
  const holder = { ...share, question: question?.trim() ? question : undefined };
  const climbed = await required(seen, ladder({ view, record, end, holder, facts, now: context.now() }));
  if (climbed.reason.rung === NO_PROGRESS_RUNG && share.judge && share.judged === undefined)
    return { result: { kind: 'ask-judge' } };
  // The comment goes first, since an issue that was parked with no question on it would wait for ever.
  if (climbed.kind === 'release' && climbed.question && share.posted === undefined)
    return {
      result: {
        kind: 'post-question',
        body: questionComment(climbed.question.text, String(chain.startedAt), share.words),
      },
    };

  const step = withComment(afterDelivery(climbed, delivery), share.posted);
  const plan = await planStep(context, seen, { ...share, record, step });
  return {
    ...plan,
    write: share.stillRunning ? awaitingCost(record, plan.write) : plan.write,
    provisionalUntil: share.hurried ? undefined : plan.provisionalUntil,
  };
}

function isAsked(result: Step | Repeat): boolean {
  return result.kind === 'repeat' ? result.asked === true : result.reason.cause === 'question';
}

/** Posts a question, and records it. If the claim turns out to be lost, the comment goes again, since no reply would resume the work. */
async function postAndRecord(context: Context, share: Share, body: string, seen: Seen) {
  const { feedback, log } = context;
  const { target } = share;
  const posted = await feedback.postOnce(Number(target), body).catch((error: unknown) => {
    if (!(error instanceof RefusedError)) throw error;
    log.warn(
      `The question is not on ${nameOf(target)}, but ${commandFor('status', target)} shows it. ${error.message}`,
    );
    return null;
  });
  const retract = () =>
    posted &&
    feedback.deleteComment(posted.id).catch((error: unknown) => {
      log.warn(`The question is still on ${nameOf(target)}, but waits for no reply. ${messageOf(error)}`);
    });
  const recorded = await recordEnd(context, { ...share, posted }, seen).catch(async (error: unknown) => {
    // After any other failure the question may have been recorded, and a repeat finds its comment.
    if (error instanceof HeldError || error instanceof RefusedError) await retract();
    throw error;
  });
  if (!isAsked(recorded.result)) await retract();
  return recorded;
}

/** Writes the record that ends the run, after any errand that the decision calls for. */
async function recordEnd(context: Context, share: Share, seen?: Seen): Promise<Transacted<Step | Repeat>> {
  const { target, caller, judge } = share;
  const decide = (current: Seen, facts: FactLoader) => planEnd(context, current, facts, share);
  const { result, ...done } = await transact(context, target, decide, { seen, holder: caller });
  if (result.kind === 'ask-judge')
    return recordEnd(context, { ...share, judged: (await judge?.(target)) ?? false });
  if (result.kind === 'post-question') return postAndRecord(context, share, result.body, done.seen);
  if (result.kind !== 'repeat') await postLastWords(context, share, done.seen);
  return { ...done, result };
}

/** Shows the person who must decide on a parked issue what its agent said. */
async function postLastWords(context: Context, { target, words }: Share, { entry }: Seen) {
  const free = freeRecord(entry);
  if (words && isIssue(target) && free?.tally.parked && !free.asked)
    await postOrWarn(context, target, lastWordsComment(words, String(free.ending?.startedAt)));
}

/** The claims that a `finish` with no target means, each with whether the caller is taken to know of it. */
async function claimsMeant(context: Context, caller: Claimant): Promise<Map<Target, boolean>> {
  const { active, others } = await claimsAtWork(context, caller);
  const worked = active.filter(({ record }) => isChargeable(record));
  const unbilled = await unbilledOf(context, caller);
  // The agent has run, so it worked on some claim. If all are marked as overlooked, the marks are wrong.
  const allKnown = worked.length === 0 && unbilled.length === 0;
  const anyLeft = active.length > 0 || unbilled.length > 0;
  // With nothing left to end, this is a repeat, which one review or handoff can answer.
  const chosen = anyLeft ? active : others.filter(({ record }) => !isActive(record)).slice(0, 1);
  return new Map([
    ...chosen.map((head) => [head.target, allKnown || worked.includes(head)] as const),
    ...unbilled.map((target) => [target, true] as const),
  ]);
}

function finishedBy({ result, stopped, seen }: Executed<Step | Repeat>): Finished {
  const { target } = seen;
  const step = stopped ?? result;
  const asked = isAsked(step) || undefined;
  if (step.kind === 'repeat')
    return { target, decision: step.decision, why: step.why, changed: false, asked };
  const claim = step.kind === 'continue' && isHeld(seen.entry) ? claimIn(seen) : undefined;
  const { state, tally, ending } = endedRecord(seen.entry) ?? {};
  const isDone = state === 'review' && tally && (!ending?.rework || isAnswered(ending.rework, tally));
  const handedOver = isDone === true || tally?.parked;
  return {
    target,
    decision: step.kind,
    why: describeReason(step.reason),
    changed: true,
    asked,
    claim,
    handedOver,
  };
}

/**
 * Ends one run of the caller's agent, and lets the ladder decide what becomes of each of its claims.
 * They share its cost, and those that go on share one successor. It is empty if the session holds nothing.
 */
export async function finish(context: Context, input: FinishInput): Promise<Finished[]> {
  const { caller, outcome, report, interrupted } = input;
  const claims =
    input.target === undefined ? await claimsMeant(context, caller) : new Map([[input.target, true]]);
  const targets = [...claims.keys()];
  const sharedBy = [...claims.values()].filter(Boolean).length;
  const group = targets.length > 1 ? context.runtime.nonce() : undefined;
  // All the claims end at the time of the first read, so that their waits for GitHub to catch up overlap.
  let at: number | undefined;

  const executed = await executeAll(context, targets, async (target) => {
    const delivery = input.delivery?.target === target ? input.delivery : undefined;
    // A read of the ref could still show the record from before the delivery's push.
    const seen = await observe(context, target, {
      holder: caller,
      known: delivery?.oid ? delivery : undefined,
    });
    const end: RunEnd = {
      ...{ at: (at ??= context.now()), report, interrupted, sharedBy },
      outcome: delivery?.unfinished && outcomeOf(input) === 'success' ? 'failure' : outcome,
      fault: delivery?.undelivered ? 'delivery' : input.fault,
    };
    return recordEnd(
      context,
      { ...input, target, known: claims.get(target) === true, end, group, delivery },
      seen,
    );
  });
  return forEachTarget(context, targets, 'finished', async (target) => finishedBy(await executed(target)));
}
