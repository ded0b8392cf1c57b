import type { Facts } from '../facts.js';
import { shownBy } from '../lag.js';
import { type ClaimRecord, freeRecord, isHeld, labelOf, sinceOf } from '../record/record.js';
import { mayBeArchived } from '../record/storage.js';
import { PARKED_LABEL } from '../settings.js';
import { sameName } from '../text.js';
import { SECOND } from '../time.js';
import { hasLabel, type Issue, type IssueEvent, type LabelChange, type View } from '../view.js';

/**
 * How far the date of a label's event can be from that of the comment that came with it. They are written
 * in that order by one request, which GitHub ends after 10 seconds, and dates are whole seconds.
 */
export const NOTICE_SPAN = { before: SECOND, after: 10 * SECOND };

export type LabelAuthor =
  /** `replaces` is the commit that the writer set out to replace. */
  | { kind: 'ours'; replaces?: string }
  | { kind: 'person' | 'bot' }
  /** The event is not shown, or the issue has no status comment that could have vouched for it. */
  | { kind: 'unclear' };

/** The event that put a label on an issue, or took it off if it is not there. It may be too old or too new to show. */
export function lastWrite({ issue }: View, label: string, events: IssueEvent[]): IssueEvent | undefined {
  const event = events.findLast((each) => each.label !== undefined && sameName(each.label, label));
  return event?.type === (hasLabel(issue, label) ? 'labeled' : 'unlabeled') ? event : undefined;
}

/**
 * Whose the latest write of a label was. People, scripts and this product can all write it with the same
 * token, so the actor does not tell. But this product always writes its status comment in the same request:
 * a write that came with the status comment is ours, and any other is somebody else's.
 */
export async function authorOf(view: View, label: string, facts: Facts): Promise<LabelAuthor> {
  const own = hasLabel(view.issue, label) ? view.ownWrites?.add : view.ownWrites?.remove;
  if (own?.some((name) => sameName(name, label))) return { kind: 'ours' };

  const events = await facts.events(view);
  const event = lastWrite(view, label, events);
  if (!event?.actor) return { kind: 'unclear' };
  const found = await facts.notices(view, event.at);

  const { type, at, actor } = event;
  const alike = (other: Omit<IssueEvent, 'label'>) =>
    other.type === type && other.actor?.login === actor.login && other.at >= at - NOTICE_SPAN.before;
  const notices = found.notices.filter((notice) => alike(notice) && notice.at <= at + NOTICE_SPAN.after);
  // A notice vouches for one event, so a person's label just after ours does not pass for ours as well.
  const writes = events.filter((other) => alike(other) && sameName(other.label ?? '', label));
  if (notices.length >= writes.length) return { kind: 'ours', replaces: notices.at(-1)?.replaces };
  if (!found.hasComment) return { kind: 'unclear' };
  return { kind: actor.bot ? 'bot' : 'person' };
}

export const SAME_LABELS: LabelChange = { add: [], remove: [] };

/** What the claim label on an issue amounts to, and the name that it goes by there. */
export interface LabelState {
  /** It is `held` if a claim accounts for it, `leftover` if one once did, and `manual` if none ever did. */
  kind: 'absent' | 'held' | 'leftover' | 'manual';
  name: string;
}

/** Whether a label over a vacant record was put there by a claim, or was there when the last claim ended. */
async function isLeftover(view: View, name: string, facts: Facts): Promise<boolean> {
  const { entry, ownWrites } = view;
  // This product labels only issues that have a record, so most labels applied by hand cost no read.
  if (!entry && !ownWrites && !mayBeArchived(view)) return false;
  if (entry && sameName(freeRecord(entry)?.label ?? '', name)) {
    const applied = lastWrite(view, name, await facts.events(view));
    // Both times are in whole seconds. On a tie, a person's label gets the benefit of the doubt.
    const released = sinceOf(entry);
    if (applied && (applied.at < released || (applied.at === released && applied.actor?.bot))) return true;
  }
  return (await authorOf(view, name, facts)).kind === 'ours';
}

/** `configured` is the label that the settings name now, which may not be the one that the record names. */
export async function labelState(view: View, facts: Facts, configured: string): Promise<LabelState> {
  const { entry, issue } = view;
  if (isHeld(entry)) {
    const name = entry.record.policy.label;
    if (hasLabel(issue, name)) return { kind: 'held', name };
    if (!hasLabel(issue, configured)) return { kind: 'absent', name };
    // A label that is renamed on GitHub stays on its issues, and its events show the new name.
    const author = await authorOf(view, configured, facts);
    return author.kind === 'ours' ? { kind: 'held', name: configured } : { kind: 'absent', name };
  }
  for (const name of new Set([freeRecord(entry)?.label ?? configured, configured])) {
    if (hasLabel(issue, name) && (await isLeftover(view, name, facts))) return { kind: 'leftover', name };
  }
  return { kind: hasLabel(issue, configured) ? 'manual' : 'absent', name: configured };
}

/**
 * If the label was written after the record that was read, a newer record may be on its way.
 * This gives the time by which it must show, or undefined if the label gives no cause for doubt.
 */
export function recordDueBy(view: View, label: string, events: IssueEvent[]): number | undefined {
  const { entry } = view;
  const written = lastWrite(view, label, events);
  if (!written) return undefined;
  const { type, at, actor } = written;
  const released = type === 'unlabeled' && isHeld(entry) && actor?.bot === true && at > entry.at;
  // A holder applies its label just after its record, so only a much later one points to another claim.
  const claimed = type === 'labeled' && at >= (isHeld(entry) ? shownBy('refs', entry.at) : (entry?.at ?? 0));
  return released || claimed ? shownBy('refs', at) : undefined;
}

/** Whether the label was applied after the record that was read, even if it has come off since. */
export function wasLabelledSince({ entry }: View, label: string, events: IssueEvent[]): boolean {
  return events.some(
    (event) => event.type === 'labeled' && sameName(event.label ?? '', label) && event.at > (entry?.at ?? 0),
  );
}

/** If a held record's label has not been applied since the record was written: the time by which its writer should have done so. */
export function labelDueBy(view: View, label: string, events: IssueEvent[]): number | undefined {
  const written = view.entry?.at ?? 0;
  return (lastWrite(view, label, events)?.at ?? 0) < written ? shownBy('refs', written) : undefined;
}

export interface LabelCase {
  view: View;
  /** Undefined if it could not be read. The label is then added if need be, and never taken off. */
  state: LabelState | undefined;
  /** The record about to be written. */
  record: ClaimRecord;
  /** The caller asked to clear a label applied by hand. */
  clear?: boolean;
  /** The caller asked to hand the issue back. */
  unpark?: boolean;
}

/** The label writes that make an issue agree with the record about to be written. */
export function labelChange({
  view: { entry, issue, ownWrites },
  state,
  record,
  clear,
  unpark,
}: LabelCase): LabelChange {
  const change: LabelChange = { add: [], remove: [] };
  if (!issue) return change;
  if (record.state !== 'free') {
    if (state?.kind !== 'held' && !hasLabel(issue, labelOf(record))) change.add.push(labelOf(record));
  } else if (state && state.kind !== 'absent' && (state.kind !== 'manual' || clear)) {
    change.remove.push(state.name);
  }
  if (hasLabel(issue, PARKED_LABEL)) {
    if (!record.tally.parked && (unpark || ownWrites?.add.includes(PARKED_LABEL)))
      change.remove.push(PARKED_LABEL);
  } else if (record.tally.parked && isHeld(entry)) {
    // A chain on an issue that was parked already puts the label back only by failing again.
    const { parked, failures } = entry.record.tally;
    if (!parked || record.tally.failures > failures) change.add.push(PARKED_LABEL);
  }
  return change;
}

/** Two changes as one, where the later has the last word on each label. */
export function combined(earlier: LabelChange, later: LabelChange): LabelChange {
  const untouched = (name: string) => ![...later.add, ...later.remove].some((other) => sameName(other, name));
  return {
    add: [...earlier.add.filter(untouched), ...later.add],
    remove: [...earlier.remove.filter(untouched), ...later.remove],
  };
}

/** The issue as it stands after a change of labels. */
export function relabelled(issue: Issue, change: LabelChange): Issue {
  return { ...issue, labels: combined({ add: issue.labels, remove: [] }, change).add };
}

export function changesLabels({ add, remove }: LabelChange): boolean {
  return add.length + remove.length > 0;
}

/** Which way a change moves the claim's own label, if it does. */
export function claimLabelWrite({ add, remove }: LabelChange): 'labeled' | 'unlabeled' | undefined {
  const has = (labels: string[]) => labels.some((name) => name !== PARKED_LABEL);
  return has(add) ? 'labeled' : has(remove) ? 'unlabeled' : undefined;
}
