import { hasLabel, type Issue, type IssueEvent, type Notice, type Trail, type View } from './facts.js';
import { isHeld, labelOf, sinceOf, type ClaimRecord, type Entry } from './record.js';
import { PARKED_LABEL } from './settings.js';
import { sameName } from './text.js';
import { SECOND } from './time.js';

/** How long after a write GitHub may still serve what was there before. */
export const LAG = 30 * SECOND;

/** The label's latest event, if it is of the type that the issue's labels imply. A lagging trail gives none. */
export function lastEvent(
  trail: Trail,
  label: string,
  type: 'labeled' | 'unlabeled',
): IssueEvent | undefined {
  const event = trail.events.findLast((each) => each.label !== undefined && sameName(each.label, label));
  return event?.type === type ? event : undefined;
}

/** Whether a label over a free record was applied before the release. */
export function isLeftover(entry: Entry, label: string, trail: Trail): boolean {
  const applied = lastEvent(trail, label, 'labeled');
  if (!applied) return false;
  // Both times are in whole seconds. On a tie, a person's label gets the benefit of the doubt.
  return applied.at < sinceOf(entry) || (applied.at === sinceOf(entry) && applied.actor?.bot === true);
}

/** Whether the label was applied after a record was written, even if it has come off since. */
export function wasLabelledAfter(entry: Entry | undefined, label: string, { events }: Trail): boolean {
  return events.some(
    (event) => event.type === 'labeled' && sameName(event.label ?? '', label) && event.at > (entry?.at ?? 0),
  );
}

/** When a person's token took a held claim's label off, if that was after the holder's last write. */
export function removedByPersonAt(entry: Entry, label: string, trail: Trail): number | undefined {
  const removed = trail.ownRemoval ? undefined : lastEvent(trail, label, 'unlabeled');
  return removed?.actor?.bot === false && removed.at > sinceOf(entry) ? removed.at : undefined;
}

/**
 * A stalled release of an older record, made with a person's token, also reads as a person's removal.
 * It gives itself away by the status comment, which it writes in the same request, and again as it repairs.
 */
export function wasLateRelease(entry: Entry, removedAt: number, notices: Notice[]): boolean {
  return notices.some(({ releaseOf, at }) => releaseOf !== entry.oid && at >= removedAt - SECOND);
}

/** Whether a label that has only just been written points to a claim or a release that the record, as read, does not show. */
export function mayBeStale({ entry, issue }: View, label: string, trail: Trail, now: number): boolean {
  if (!hasLabel(issue, label)) {
    const removed = lastEvent(trail, label, 'unlabeled');
    return isHeld(entry) && removed?.actor?.bot === true && removed.at > entry.at && now - removed.at <= LAG;
  }
  const applied = lastEvent(trail, label, 'labeled');
  if (!applied || now - applied.at > LAG) return false;
  if (!entry) return true;
  return isHeld(entry) ? applied.at - entry.at > LAG : applied.at >= entry.at;
}

/** Whether a missing label is probably one that a claimant, having just won its swap, has yet to apply. */
export function isLabelPending(entry: Entry, label: string, trail: Trail, now: number): boolean {
  return now - entry.at <= LAG && (lastEvent(trail, label, 'unlabeled')?.at ?? 0) < entry.at;
}

export interface LabelChange {
  add: string[];
  remove: string[];
}

export interface LabelCase {
  view: View;
  trail: Trail;
  /** The record about to be written. */
  record: ClaimRecord;
  /** Labels that this writer has added and must take back if the record does not call for them. */
  added: ReadonlySet<string>;
  /** The caller asked to clear a label applied by hand. */
  clear?: boolean;
}

/** The label writes that make an issue agree with the record about to be written. */
export function labelChange({ view: { entry, issue }, trail, record, added, clear }: LabelCase): LabelChange {
  const change: LabelChange = { add: [], remove: [] };
  if (!issue) return change;
  const label = labelOf(record);
  if (record.state !== 'free') {
    if (!hasLabel(issue, label)) change.add.push(label);
  } else if (hasLabel(issue, label)) {
    const ours = entry !== undefined && (entry.record.state !== 'free' || isLeftover(entry, label, trail));
    if (ours || clear || added.has(label)) change.remove.push(label);
  }
  const { parked, failures } = record.tally;
  if (hasLabel(issue, PARKED_LABEL)) {
    if (!parked && added.has(PARKED_LABEL)) change.remove.push(PARKED_LABEL);
  } else if (parked && isHeld(entry) && failures > entry.record.tally.failures) {
    change.add.push(PARKED_LABEL);
  }
  return change;
}

/** The issue as it stands after a change of labels. */
export function relabelled(issue: Issue, { add, remove }: LabelChange): Issue {
  const kept = issue.labels.filter((label) => ![...add, ...remove].some((other) => sameName(other, label)));
  return { ...issue, labels: [...kept, ...add] };
}
