import { ladder } from '../chain/ladder.js';
import { closure, linkedOpenPulls, mergedDuring, openPulls } from '../chain/pulls.js';
import { openQuestion } from '../chain/question.js';
import { countOf, isChargeable } from '../chain/run-end.js';
import { release, releaseAsMerged, stopChain, type Step } from '../chain/step.js';
import { isUndecided, unknown, wanting, type Facts, type Undecided } from '../facts.js';
import { describeReason, type Reason } from '../record/reason.js';
import { hasBegun, isHeld, sinceOf, type Count, type Entry, type HeldRecord } from '../record/record.js';
import { MINUTE, span } from '../time.js';
import { isKnown, type View } from '../view.js';
import { authorOf, lastWrite } from './authorship.js';
import { labelState } from './labels.js';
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
}

export type Settlement =
  | { kind: 'idle' | 'manual' | 'leftover' | 'unreadable'; why: string }
  | Keep
  /** A handoff's successor must be dispatched again. */
  | { kind: 'dispatch'; reason: Reason }
  /** A collaborator has replied to the question that keeps the issue parked. */
  | { kind: 'answered'; reason: Reason }
  | Step;

export interface Terms {
  now: number;
  /** The label that new claims get. */
  label: string;
  /** Overrides each claim's own `stale`. */
  stale?: 'release' | 'report';
  /** Overrides each claim's own window. */
  window?: number;
}

/** A held claim, with all that its settling depends on. */
interface Case {
  view: View;
  entry: Entry<HeldRecord>;
  facts: Facts;
  terms: Terms & { window: number };
}

/** The settling table: what should happen to a target, given what is seen. The first match wins. */
export function settle(view: View, facts: Facts, terms: Terms): Settlement | Undecided {
  const { entry, issue } = view;
  if (view.failure) return unknown(view.failure);
  if (entry?.record.state === 'unreadable') return { kind: 'unreadable', why: entry.record.problem };
  const label = labelState(view, facts, terms.label);

  if (!isHeld(entry)) {
    if (isUndecided(label)) return label;
    if (label.kind === 'absent') return settleFree(view, facts);
    return label.kind === 'manual'
      ? { kind: 'manual', why: manualLabel(label.name) }
      : { kind: 'leftover', why: 'its label was left over from a released claim' };
  }

  const window = windowOf(entry.record.policy.capMs, terms.window);
  const claim = { view, entry, facts, terms: { ...terms, window } };
  const closed = closure(view, entry.record);
  // A claim that would end anyway ends by its own rule, so that a failure is counted whoever took the label off.
  const result = closed ? settleClosed(claim, closed) : settleHolder(claim);
  if ((result.kind !== 'keep' && result.kind !== 'dispatch') || !issue) return result;
  if (isUndecided(label)) return label;
  return label.kind === 'absent' ? settleUnlabelled(claim, label.name, result) : result;
}

function settleFree(view: View, { reply }: Facts): Settlement | Undecided {
  if (!openQuestion(view)) return { kind: 'idle', why: 'it is not claimed' };
  if (!isKnown(reply)) return wanting('reply', reply);
  return reply.by === undefined
    ? { kind: 'idle', why: 'it is not claimed, and its question waits for a reply' }
    : { kind: 'answered', reason: { cause: 'answered', detail: reply.by } };
}

function settleClosed({ entry, facts, terms }: Case, closed: Reason): Settlement | Undecided {
  // The work of a review has ended, so once it is merged there is nothing left for its holder to do.
  if (entry.record.state === 'review' && closed.cause === 'merged') return release(closed, 'done');
  const life = proofOfLife(entry, facts, terms);
  if (isUndecided(life)) return life;
  if (!life.alive) return release(closed, 'done');
  const why = `${describeReason(closed)}, but ${life.why}`;
  return { kind: 'keep', why, until: 'kept while its holder is alive' };
}

/** A claim that would be kept has lost its label. That ends it only if somebody clearly meant it to. */
function settleUnlabelled({ view, entry, facts, terms }: Case, label: string, kept: Settlement) {
  // Any write puts the label back, so only a claim that would not be written needs to be marked for it.
  const restore = kept.kind === 'keep' ? { ...kept, restore: true } : kept;
  if (!isKnown(facts.events)) return wanting('events', facts.events);
  const removal = lastWrite(view, label, facts.events);
  if (!removal || removal.at <= sinceOf(entry)) return restore;

  const life = proofOfLife(entry, facts, terms);
  if (isUndecided(life)) return life;
  if (life.alive) return restore;

  const author = authorOf(view, label, facts);
  if (isUndecided(author)) return author;
  if (author.kind === 'person') return release({ cause: 'label-removed' }, 'uncounted');
  // A removal of ours that aimed at an older record comes from a stalled writer, and says nothing of this claim.
  const halfReleased = author.kind === 'ours' && author.replaces === entry.oid;
  return halfReleased ? release({ cause: 'release-completed' }, 'uncounted') : restore;
}

function settleReview(
  view: View,
  record: HeldRecord & { pull: number },
  { work }: Facts,
): Settlement | Undecided {
  const keep = ({ number }: { number: number }): Keep => ({
    kind: 'keep',
    why: `pull request #${number} is open`,
    until: `released when #${number} closes`,
  });
  const [linked] = linkedOpenPulls(view);
  if (linked) return keep(linked);
  if (!isKnown(work)) return wanting('work', work);
  const [open] = openPulls(work.pulls);
  if (open) return keep(open);
  const merged = mergedDuring(record, work);
  return merged
    ? releaseAsMerged(merged, work)
    : release({ cause: 'pull-closed', pull: record.pull }, 'failure');
}

function settleHolder({ view, entry, facts, terms }: Case): Settlement | Undecided {
  const { record } = entry;
  const { now, window, stale = record.policy.stale } = terms;
  const quiet = now - sinceOf(entry);
  const stop = (reason: Reason, count: Count) =>
    hasBegun(record) ? stopChain({ view, record, facts, now, reason, count }) : release(reason, count);
  const byWindow = (why: string): Settlement | Undecided => {
    const heard = quietOf(entry, facts, { now, enough: window, why });
    if (isUndecided(heard)) return heard;
    if (heard.ms <= window)
      return { kind: 'keep', why: heard.why, until: `stale in ${span(window - heard.ms)}` };
    const reason: Reason = { cause: 'window', evidence: heard.why, allowed: window };
    return stale === 'report'
      ? { kind: 'keep', why: describeReason(reason), until: 'left for a person (stale: report)', stale: true }
      : stop(reason, isChargeable(record) ? 'failure' : 'uncounted');
  };

  if (record.state === 'review') return settleReview(view, record, facts);

  if (record.state === 'handoff' && !record.successor) {
    if (quiet <= window && now - record.dispatchedAt >= REDISPATCH) {
      if (!isKnown(facts.newerRun)) return wanting('newerRun', facts.newerRun);
      if (!facts.newerRun) return { kind: 'dispatch', reason: { cause: 'no-successor' } };
    }
    return byWindow(`it has waited ${span(quiet)} for a run of ${record.workflow.file}`);
  }

  const life = lifeOf(entry, facts, terms);
  if (isUndecided(life)) return life;
  if (life.kind === 'silent') return byWindow(life.why);
  if (life.kind === 'running') {
    const until = record.state === 'handoff' ? 'that run takes it over' : 'kept until the run ends';
    return { kind: 'keep', why: life.why, until };
  }

  const { why: evidence, endedAt: at, outcome } = life;
  if (record.state === 'handoff') {
    // The outcome is the successor's and not the chain's, so it is left out.
    return stop({ cause: 'successor-ended', evidence }, countOf(record, { at }));
  }
  // The run that makes a reservation usually ends well before anyone approves the work.
  if (record.state === 'reserved' && outcome === 'success') {
    return byWindow(`it was reserved ${span(quiet)} ago, and ${evidence}`);
  }
  const step = ladder({ view, record, end: { at, outcome }, facts, now });
  return isUndecided(step) ? step : { ...step, reason: { ...step.reason, evidence } };
}

export function manualLabel(name: string): string {
  return `the ${name} label was applied by hand or by another tool`;
}

/** The evidence or the reason, in words. */
export function whyOf(answer: { why: string } | { reason: Reason }): string {
  return 'why' in answer ? answer.why : describeReason(answer.reason);
}

/** Whether carrying a settlement out takes a write. */
export function needsWrite(settlement: Settlement | Undecided): boolean {
  if (settlement.kind === 'keep') return settlement.restore === true;
  return settlement.kind === 'leftover' || 'reason' in settlement;
}

/** Whether a claim will stay until a person ends it. */
export function needsPerson(settlement: Settlement): boolean {
  return settlement.kind === 'unreadable' || (settlement.kind === 'keep' && settlement.stale === true);
}
