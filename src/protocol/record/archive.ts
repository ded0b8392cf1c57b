import { isIssue, type Target } from '../target.js';
import { DAY } from '../time.js';
import { isClosed, type View } from '../view.js';
import { sinceOf, type Entry } from './record.js';
import { archiveRefs, refOf, type RefUpdate } from './refs.js';

/** A key never closes, so its record is archived once it has been free for this long. */
const KEY_RETENTION = 30 * DAY;

/** Whether a record has nothing more to say to live commands. */
export function isArchivable<V extends View>(view: V, now: number): view is V & { entry: Entry } {
  const { target, entry, failure } = view;
  if (entry?.record.state !== 'free' || failure) return false;
  return isIssue(target) ? isClosed(view) : now - sinceOf(entry) > KEY_RETENTION;
}

/** Whether an issue has ever been closed, which is the only way for a record of it to be in the archive. */
export function mayBeArchived({ issue }: View): boolean {
  return issue !== undefined && (issue.reopened || !issue.open);
}

/** The updates that move a record to the archive. They go in one swap, so the record is never in neither place. */
export function archiving(target: Target, entry: Entry): RefUpdate[] {
  return [
    { ref: refOf(target), before: entry.oid },
    ...archiveRefs(target, entry.oid, sinceOf(entry)).map((ref) => ({ ref, after: entry.oid })),
  ];
}
