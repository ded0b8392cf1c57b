import { closure, linkedOpenPulls, mergedDuring, openPulls } from '../chain/footprint.js';
import { ladder } from '../chain/ladder.js';
import { openQuestion } from '../chain/question.js';
import { rejectedPull } from '../chain/rejection.js';
import { countOf, isChargeable } from '../chain/run-end.js';
import { rejection, release, releaseAsMerged, type Step, stopChain } from '../chain/step.js';
import type { Facts } from '../facts.js';
import { describeReason, type Reason } from '../record/reason.js';
import { type Count, hasBegun, isHeld, sinceOf } from '../record/record.js';
import { commandFor, nameOf } from '../target.js';
import { MINUTE, span } from '../time.js';
import { describeUnknown, type HeldView, isKnown, type Pull, type Unknown, type View } from '../view.js';
import { authorOf, labelState, lastWrite } from './labels.js';
import { lifeOf, proofOfLife, quietOf, windowOf } from './liveness.js';

/** How long the winner of a handoff has to dispatch the successor before others may. */
export const REDISPATCH = 10 * MINUTE;

export interface Keep {
  kind: 'keep';
  /** The evidence of life. */
  why: string;
  /** What will end the claim. */
  until: string;
  /** It is past its window, and kept only because of `stale: report`. */
  stale?: boolean;
  /** Its label is missing and must be put back. */
  restore?: boolean;
  /** For a review that `status` has looked into: whose turn it is. */
  turn?: 'agent' | 'person';
}

export type Settlement =
  | { kind: 'idle' | 'manual' | 'leftover' | 'unreadable'; why: string }
  | Keep
  /** A handoff's successor must be dispatched again. */
  | { kind: 'dispatch'; reason: Reason }
  /** A collaborator has replied to the question that keeps the issue parked. */
  | { kind: 'answered'; reason: Reason }
  /** The pull request whose closing parked the issue is open again. */
  | { kind: 'reopened'; reason: Reason & { pull: number } }
  | Step;

export interface SettlingTerms {
  now: number;
  /** The label that new claims get. */
  label: string;
  /** Overrides each claim's own `stale`. */
  stale?: 'release' | 'report';
  /** Overrides each claim's own window. */
  window?: number;
}

/** A target, what settling did or would do with it, and how it stood afterwards. */
export interface Settled extends View {
  settlement: Settlement | Unknown;
}

/** A held claim, with all that its settling depends on. */
interface Case {
  view: HeldView;
  facts: Facts;
  terms: SettlingTerms & { window: number };
}

/** The settling table: what should happen to a target, given what is seen. The first match wins. */
export async function settle(view: View, facts: Facts, terms: SettlingTerms): Promise<Settlement> {
  const { entry, issue } = view;
  if (view.failure) throw new Error(view.failure.failed);
  if (entry?.record.state === 'unreadable') return { kind: 'unreadable', why: entry.record.problem };
  if (!isHeld(entry)) return settleFree(view, facts, terms);

  const window = windowOf(entry.record.policy.capMs, terms.window);
  const claim = { view: { ...view, entry }, facts, terms: { ...terms, window } };
  const closed = closure(view, entry.record);
  // A claim that would end anyway ends by its own rule, so that a failure is counted whoever took the label off.
  const result = await (closed ? settleClosed(claim, closed) : settleHolder(claim));
  if ((result.kind !== 'keep' && result.kind !== 'dispatch') || !issue) return result;
  const label = await labelState(view, facts, terms.label);
  return label.kind === 'absent' ? settleUnlabelled(claim, label.name, result) : result;
}

async function answerTo(view: View, facts: Facts): Promise<Settlement | undefined> {
  const by = openQuestion(view) && (await facts.reply(view));
  return by === undefined ? undefined : { kind: 'answered', reason: { cause: 'answered', detail: by } };
}

async function reopening(view: View, facts: Facts): Promise<Settlement | undefined> {
  const pull = view.issue?.open ? rejectedPull(view) : undefined;
  if (pull === undefined) return undefined;
  const linked = isKnown(view.issue?.pulls) ? view.issue.pulls : [];
  const known = linked.some(({ number }) => number === pull) ? linked : (await facts.footprint(view)).pulls;
  const isOpen = openPulls(known).some(({ number, draft }) => number === pull && !draft);
  return isOpen ? { kind: 'reopened', reason: { cause: 'reopened', pull } } : undefined;
}

async function settleFree(view: View, facts: Facts, terms: SettlingTerms): Promise<Settlement> {
  const label = await labelState(view, facts, terms.label);
  if (label.kind === 'manual') return { kind: 'manual', why: manualLabel(label.name) };
  // Either write puts a leftover label right too.
  const change = (await answerTo(view, facts)) ?? (await reopening(view, facts));
  if (change) return change;
  if (label.kind !== 'absent')
    return { kind: 'leftover', why: 'its label was left over from a released claim' };
  return {
    kind: 'idle',
    why: `it is not claimed${openQuestion(view) ? ', and its question waits for a reply' : ''}`,
  };
}

async function settleClosed({ view, facts, terms }: Case, closed: Reason): Promise<Settlement> {
  // The work of a review has ended, so once it is merged there is nothing left for its holder to do.
  if (view.entry.record.state === 'review' && closed.cause === 'merged') return release(closed, 'done');
  const life = await proofOfLife(view, facts, terms);
  if (!life.alive) return release(closed, 'done');
  const why = `${describeReason(closed)}, but ${life.why}`;
  return { kind: 'keep', why, until: 'kept while its holder is alive' };
}

/** A claim that would be kept has lost its label. That ends it only if somebody clearly meant it to. */
async function settleUnlabelled(
  { view, facts, terms }: Case,
  label: string,
  kept: Settlement,
): Promise<Settlement> {
  // Any write puts the label back, so only a claim that would not be written needs to be marked for it.
  const restore = kept.kind === 'keep' ? { ...kept, restore: true } : kept;
  const removal = lastWrite(view, label, await facts.events(view));
  if (!removal || removal.at <= sinceOf(view.entry)) return restore;
  if ((await proofOfLife(view, facts, terms)).alive) return restore;

  const author = await authorOf(view, label, facts);
  if (author.kind === 'person') return release({ cause: 'label-removed' }, 'uncounted');
  // A removal of ours that aimed at an older record comes from a stalled writer, and says nothing of this claim.
  const halfReleased = author.kind === 'ours' && author.replaces === view.entry.oid;
  return halfReleased ? release({ cause: 'release-completed' }, 'uncounted') : restore;
}

async function settleReview({ view, facts }: Case, pull: number): Promise<Settlement> {
  const keep = async ({ number }: Pull): Promise<Settlement> =>
    (await answerTo(view, facts)) ?? {
      kind: 'keep',
      why: `pull request #${number} is open`,
      until: `released when #${number} closes`,
    };
  const [linked] = linkedOpenPulls(view);
  if (linked) return keep(linked);
  const footprint = await facts.footprint(view);
  const [open] = openPulls(footprint.pulls);
  if (open) return keep(open);
  const merged = mergedDuring(view.entry.record, footprint);
  return merged ? releaseAsMerged(merged, footprint) : rejection(pull, 'failure');
}

async function settleHolder(claim: Case): Promise<Settlement> {
  const { view, facts, terms } = claim;
  const { record } = view.entry;
  const { now, window, stale = record.policy.stale } = terms;
  const quiet = now - sinceOf(view.entry);
  const stop = async (reason: Reason, count: Count) =>
    hasBegun(record) ? stopChain({ view, record, facts, now, reason, count }) : release(reason, count);
  const byWindow = async (why: string): Promise<Settlement> => {
    const heard = await quietOf(view, facts, { now, enough: window, why });
    if (heard.ms <= window)
      return { kind: 'keep', why: heard.why, until: `stale in ${span(window - heard.ms)}` };
    const reason: Reason = { cause: 'window', evidence: heard.why, allowed: window };
    return stale === 'report'
      ? { kind: 'keep', why: describeReason(reason), until: 'left for a person (stale: report)', stale: true }
      : stop(reason, isChargeable(record) ? 'failure' : 'uncounted');
  };

  if (record.state === 'review') return settleReview(claim, record.pull);

  if (record.state === 'handoff' && !record.successor) {
    const overdue = quiet <= window && now - record.dispatchedAt >= REDISPATCH;
    if (overdue && !(await facts.newerRun(record)))
      return { kind: 'dispatch', reason: { cause: 'no-successor' } };
    return byWindow(`it has waited ${span(quiet)} for a run of ${record.workflow.file}`);
  }

  const life = await lifeOf(view, facts, terms);
  if (life.kind === 'silent') return byWindow(life.why);
  if (life.kind === 'running') {
    const until = record.state === 'handoff' ? 'that run takes it over' : 'kept until the run ends';
    return { kind: 'keep', why: life.why, until };
  }

  const { why: evidence, endedAt: at, outcome } = life;
  if (record.state === 'handoff') {
    // A successor that failed before it could take over, as when GitHub was down, says nothing about the issue.
    const count = outcome === 'failure' ? 'uncounted' : countOf(record, { at });
    // The outcome is the successor's and not the chain's, so it is left out.
    return stop({ cause: 'successor-ended', evidence }, count);
  }
  // The run that makes a reservation usually ends well before anyone approves the work.
  if (record.state === 'reserved' && outcome === 'success') {
    return byWindow(`it was reserved ${span(quiet)} ago, and ${evidence}`);
  }
  const step = await ladder({ view, record, end: { at, outcome }, facts, now });
  return { ...step, reason: { ...step.reason, evidence } };
}

/** Whether a claim's run has ended, or its holder has been quiet for its window. Such a claim will probably be written. */
export async function looksAbandoned(view: View, facts: Facts, terms: SettlingTerms): Promise<boolean> {
  const { entry } = view;
  if (!isHeld(entry) || entry.record.state !== 'working') return false;
  const window = windowOf(entry.record.policy.capMs, terms.window);
  const { kind } = await lifeOf({ ...view, entry }, facts, { ...terms, window });
  return kind === 'ended' || (kind === 'silent' && terms.now - sinceOf(entry) > window);
}

export function manualLabel(name: string): string {
  return `the ${name} label was applied by hand or by another tool`;
}

/** The evidence or the reason, in words. */
export function whyOf(answer: { why: string } | { reason: Reason }): string {
  return 'why' in answer ? answer.why : describeReason(answer.reason);
}

/** Whether carrying a settlement out takes a write. */
export function needsWrite(settlement: Settlement | Unknown): boolean {
  if (settlement.kind === 'keep') return settlement.restore === true;
  return settlement.kind === 'leftover' || 'reason' in settlement;
}

/** Whether a claim will stay until a person ends it. */
export function needsPerson(settlement: Settlement): boolean {
  return settlement.kind === 'unreadable' || (settlement.kind === 'keep' && settlement.stale === true);
}

/** What was done with a target, or would be in a dry run, and whether a person should look. */
export function describeSettled(
  { target, settlement }: Settled,
  dryRun = false,
): { text: string; attention: boolean } {
  const { kind } = settlement;
  if (kind === 'unknown') return { text: describeUnknown({ target }, settlement), attention: true };
  const done = {
    release: 'released',
    review: 'held for review',
    continue: 'handed to a new run',
    dispatch: 'handed to a new run',
    answered: 'answered',
    reopened: 'held for review',
    leftover: 'unlabelled',
    keep: kind === 'keep' && settlement.restore ? 'kept and labelled again' : 'kept',
    manual: 'left alone',
    unreadable: 'kept',
    idle: 'free',
  }[kind];
  const attention = needsPerson(settlement);
  const remedy = attention ? `; it is left for a person: ${commandFor('release', target, '--force')}` : '';
  return {
    text: `${nameOf(target)} ${dryRun ? 'would be' : 'is'} ${done}: ${whyOf(settlement)}${remedy}.`,
    attention,
  };
}
