import {
  hasLabel,
  isClosed,
  isKnown,
  isUndecided,
  unknown,
  wanting,
  type Facts,
  type Undecided,
  type View,
} from './facts.js';
import { isLeftover, removedByPersonAt, wasLateRelease } from './label.js';
import { countOf, ladder, type Count, type Step } from './ladder.js';
import { isProvablyAlive, lifeOf, windowOf } from './liveness.js';
import { isHeld, sinceOf, type Entry, type HeldRecord } from './record.js';
import { MINUTE, span } from './time.js';
import { backingPull } from './work.js';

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
  { kind: 'idle' | 'manual' | 'leftover' | 'unreadable' | 'dispatch'; why: string } | Keep | Step;

export interface Terms {
  now: number;
  /** The label that new claims get. */
  label: string;
  /** Overrides each claim's own `stale`. */
  stale?: 'release' | 'report';
  /** Overrides each claim's own window. */
  window?: number;
}

/** The settling table: what should happen to a target, given what is seen. The first match wins. */
export function settle(view: View, facts: Facts, terms: Terms): Settlement | Undecided {
  const { entry, issue } = view;
  if (view.failure) return unknown(view.failure);
  if (entry?.record.state === 'unreadable') return { kind: 'unreadable', why: entry.record.reason };
  if (!isHeld(entry)) return settleLabel(view, facts, terms);

  const { policy } = entry.record;
  const missing = issue !== undefined && !hasLabel(issue, policy.label);
  const restoring = (result: Settlement | Undecided) =>
    result.kind === 'keep' && missing ? { ...result, restore: true } : result;
  const window = windowOf(policy.capMs, terms.window);
  const unlessAlive = (why: string, count: Count): Settlement | Undecided => {
    const life = lifeOf(entry, facts, { now: terms.now, window });
    if (isUndecided(life)) return life;
    if (!isProvablyAlive(life)) return { kind: 'release', why, count };
    return { kind: 'keep', why: `${why}, but ${life.why}`, until: 'kept while its holder is alive' };
  };

  if (isClosed(view)) return restoring(unlessAlive(`the issue is ${view.absence ?? 'closed'}`, 'done'));
  if (missing) {
    if (!isKnown(facts.trail)) return wanting('trail', facts.trail);
    const removedAt = removedByPersonAt(entry, policy.label, facts.trail);
    if (removedAt !== undefined) {
      const result = unlessAlive('a person removed the label', 'uncounted');
      if (result.kind !== 'release') return restoring(result);
      if (!isKnown(facts.notices)) {
        // Comments that cannot be read must not hold a claim that would end anyway.
        const anyway = facts.notices && settleHolder(view, entry, facts, { ...terms, window });
        return anyway && anyway.kind !== 'keep' ? anyway : wanting('notices', facts.notices);
      }
      if (!wasLateRelease(entry, removedAt, facts.notices)) return result;
    }
  }
  return restoring(settleHolder(view, entry, facts, { ...terms, window }));
}

function settleLabel({ entry, issue }: View, { trail }: Facts, terms: Terms): Settlement | Undecided {
  if (entry?.record.state === 'free' && hasLabel(issue, entry.record.label)) {
    if (!isKnown(trail)) return wanting('trail', trail);
    if (isLeftover(entry, entry.record.label, trail)) {
      return { kind: 'leftover', why: 'its label was left over from a released claim' };
    }
  }
  return hasLabel(issue, terms.label)
    ? { kind: 'manual', why: `the ${terms.label} label was applied by hand or by another tool` }
    : { kind: 'idle', why: 'it is not claimed' };
}

function settleHolder(
  view: View,
  entry: Entry<HeldRecord>,
  facts: Facts,
  { now, window, stale }: Terms & { window: number },
): Settlement | Undecided {
  const { record } = entry;
  // A reservation, or one that was handed straight to a run, has cost the issue nothing yet.
  const begun = record.state === 'handoff' ? record.chain.continuation > 0 : record.state !== 'reserved';
  const left = sinceOf(entry) + window - now;
  const byWindow = (why: string): Settlement => {
    if (left >= 0) return { kind: 'keep', why, until: `stale in ${span(left)}` };
    const past = `${why}, past the window of ${span(window)}`;
    return (stale ?? record.policy.stale) === 'report'
      ? { kind: 'keep', why: past, until: 'left for a person (stale: report)', stale: true }
      : { kind: 'release', why: past, count: begun ? 'failure' : 'uncounted' };
  };

  if (record.state === 'review') {
    const backing = backingPull(view, facts, now);
    if (isUndecided(backing)) return backing;
    return backing.pull
      ? {
          kind: 'keep',
          why: `pull request #${backing.pull.number} is ${backing.pull.state}`,
          until: `released when #${backing.pull.number} closes`,
        }
      : { kind: 'release', why: `pull request #${record.pull} is no longer open`, count: 'failure' };
  }

  if (record.state === 'handoff' && !record.successor) {
    if (left >= 0 && now - record.dispatchedAt >= REDISPATCH) {
      if (!isKnown(facts.newerRun)) return wanting('newerRun', facts.newerRun);
      if (!facts.newerRun) return { kind: 'dispatch', why: 'no successor run has appeared' };
    }
    return byWindow(`it has waited ${span(now - sinceOf(entry))} for a run of ${record.workflow.file}`);
  }

  const life = lifeOf(entry, facts, { now, window });
  if (isUndecided(life)) return life;
  if (life.kind === 'silent') return byWindow(life.why);
  if (life.kind === 'running') {
    const until = record.state === 'handoff' ? 'that run takes it over' : 'kept until the run ends';
    return { kind: 'keep', why: life.why, until };
  }

  const ending = { at: life.endedAt, outcome: life.outcome };
  if (record.state === 'handoff') {
    const count = begun ? countOf(record.chain, { at: life.endedAt }) : 'uncounted';
    return { kind: 'release', why: `successor ${life.why} without taking over`, count };
  }
  if (record.state === 'working') {
    const step = ladder({ view, record, ending, facts, now });
    return isUndecided(step) ? step : { ...step, why: `${life.why}; ${step.why}` };
  }
  return life.outcome === 'success'
    ? byWindow(`it was reserved ${span(now - sinceOf(entry))} ago, and ${life.why}`)
    : { kind: 'release', why: `the reservation's ${life.why}`, count: 'uncounted' };
}

/** Whether carrying a settlement out takes a write. */
export function needsWrite(settlement: Settlement): boolean {
  if (settlement.kind === 'keep') return settlement.restore === true;
  return !['idle', 'manual', 'unreadable'].includes(settlement.kind);
}

/** Whether a claim will stay until a person ends it. */
export function needsPerson(settlement: Settlement): boolean {
  return settlement.kind === 'unreadable' || (settlement.kind === 'keep' && settlement.stale === true);
}
