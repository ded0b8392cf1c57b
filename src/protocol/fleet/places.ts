/**
 * A place is a ref that a new claim moves to its own commit, in its own swap: a slot under `max-active`, or an
 * exclusive label. Of two claims that race for a place, one loses its swap. A place is free again once the
 * claim's record no longer holds it, so a release writes nothing here, and no place can leak.
 */

import { CLOCK_SLACK } from '../lag.js';
import { isHeld, type Entry } from '../record/record.js';
import { exclusiveRef, slotRef } from '../record/storage.js';
import type { Settings } from '../settings.js';
import { nameOf } from '../target.js';
import { labelsMatching, someOf } from '../text.js';
import { hasLabel, type View } from '../view.js';
import type { Limit } from './limits.js';

/** Racers choose among this many free slots at most, which keeps the refs few under a large limit. */
const SLOTS_OFFERED = 32;

/** A place's ref, and where it was seen to stand. */
export interface Place {
  ref: string;
  before?: string;
}

/** A target that is held, or that has taken a place and whose own record does not show that yet. */
export interface Occupant extends View {
  /** The places whose refs show it as their taker, while the read of its own record is still older than that. */
  unseen?: string[];
}

/** Whether a target's record comes at or after the commit that took a place. It is undefined if only its history can tell. */
export function follows(record: Entry, taking: Entry): boolean | undefined {
  if (record.oid === taking.oid || record.parent === taking.oid || record.at > taking.at + CLOCK_SLACK)
    return true;
  return record.oid === taking.parent || record.at < taking.at - CLOCK_SLACK ? false : undefined;
}

/** Those that count against `max-active`. A record that cannot be read may be at work. */
export function activeAmong(occupants: Occupant[]): Occupant[] {
  return occupants.filter(({ entry, unseen }) => unseen !== undefined || entry?.record.state !== 'review');
}

export function reviewsAmong(occupants: Occupant[]): Occupant[] {
  return occupants.filter(({ entry }) => entry?.record.state === 'review');
}

const names = (occupants: Occupant[]) =>
  someOf(
    occupants.map(({ target }) => nameOf(target)),
    10,
  );

/** A limit, with the claims whose end would lift it. */
export interface Crowding {
  limit: Limit;
  holders: Occupant[];
}

/** What leaves no room for any new claim. One that takes over a review adds no review, so `max-review` lets it in. */
export function crowding(
  others: Occupant[],
  settings: Settings,
  { takesReview = false } = {},
): Crowding | undefined {
  const { 'max-active': maxActive = Infinity, 'max-review': maxReview = Infinity } = settings;
  const [active, reviews] = [activeAmong(others), reviewsAmong(others)];
  if (active.length >= maxActive) {
    const why = `max-active is reached: ${active.length} of ${maxActive} places are in use, by ${names(active)}. It lifts when a claim ends or goes to review.`;
    return { limit: { name: 'max-active', why }, holders: active };
  }
  if (takesReview || reviews.length < maxReview) return undefined;
  const why = `max-review is reached: ${reviews.length} of ${maxReview} are in review (${names(reviews)}). It lifts when a pull request is merged or closed.`;
  return { limit: { name: 'max-review', why }, holders: reviews };
}

export function exclusiveLabelsOn(
  { issue }: View,
  { 'exclusive-labels': patterns = [] }: Settings,
): string[] {
  return labelsMatching(patterns, issue?.labels ?? []);
}

/** The other claims that have one of an issue's exclusive labels. `clause` is the limit's words as part of a sentence. */
export function labelClash(
  view: View,
  others: Occupant[],
  settings: Settings,
): (Crowding & { clause: string }) | undefined {
  for (const label of exclusiveLabelsOn(view, settings)) {
    const holders = others.filter(
      ({ issue, unseen }) => hasLabel(issue, label) || unseen?.includes(exclusiveRef(label)),
    );
    const clash = `exclusive-labels allows one held issue with the label ${label}, and ${names(holders)} has it`;
    const lifts = 'lifts when that claim is released';
    const limit = { name: 'exclusive-labels', why: `${clash}. It ${lifts}.` } as const;
    if (holders.length > 0) return { limit, holders, clause: `${clash}; it ${lifts}` };
  }
  return undefined;
}

/**
 * A free slot, by a `draw` from 0 to 1. Claims made before the limit was set or lowered hold no slot below it.
 * So racers choose only among the first free slots, as many as there is room for, and no more than that can win.
 */
export function freeSlot(others: Occupant[], maxActive: number, draw: number): number {
  const active = activeAmong(others);
  const taken = new Set(
    active.flatMap(({ entry, unseen = [] }) => {
      const slot = isHeld(entry) && entry.record.state !== 'review' ? entry.record.chain.slot : undefined;
      return slot === undefined ? unseen : [...unseen, slotRef(slot)];
    }),
  );
  let toSkip = Math.floor(draw * Math.min(maxActive - active.length, SLOTS_OFFERED));
  for (let slot = 0; ; slot++) if (!taken.has(slotRef(slot)) && toSkip-- === 0) return slot;
}
