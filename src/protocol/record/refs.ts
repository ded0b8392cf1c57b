import { isIssue, parseIssue, parseKey, slugOf, type Target } from '../target.js';
import { DAY, dayOf } from '../time.js';
import { isClosed, type View } from '../view.js';
import { type Entry, sinceOf } from './record.js';

// Names here leave out the leading `refs/`, as GitHub's REST paths do.

/** Every command may list these refs, so they hold only what is live. */
export const LIVE_ROOT = 'claims/';
/** GitHub lists refs by a plain prefix, and Octokit drops a prefix's last slash, so this must not start with `claims`. */
const ARCHIVE_ROOT = 'archived-claims/';

/** One ref's part in a swap. A missing `before` creates the ref, and a missing `after` deletes it. */
export interface RefUpdate {
  ref: string;
  before?: string;
  after?: string;
  /** Move the ref wherever it stands. That suits only a pointer for which the last writer is as right as any. */
  unconditional?: boolean;
  /** The ref moves from one target's commit to another's, so its history says nothing of who moved it. */
  pointer?: boolean;
}

function pathOf(target: Target): string {
  return isIssue(target) ? `issues/${target}` : `keys/${slugOf(target)}`;
}

/** The ref of a target's live record. */
export function refOf(target: Target): string {
  return LIVE_ROOT + pathOf(target);
}

const POOLS = `${LIVE_ROOT}pools/`;

/** The ref that points at the record which began a pool's latest rest. */
export function poolRef(pool: string): string {
  return POOLS + slugOf(pool.slice(0, 60));
}

/** The ref that points at the record of the latest `pause` or `resume`. */
export const PAUSE_REF = `${LIVE_ROOT}pause`;

const SLOTS = `${LIVE_ROOT}slots/`;
const EXCLUSIVE = `${LIVE_ROOT}labels/`;

/** The ref of one place under `max-active`. It points at the commit of the claim that last took it. */
export function slotRef(slot: number): string {
  return SLOTS + String(slot);
}

/** The same for the one place of an exclusive label. A slug that is cut only makes two labels take turns in a race. */
export function exclusiveRef(label: string): string {
  return `${EXCLUSIVE}${slugOf(label).slice(0, 200)}=`;
}

export function isPoolRef(ref: string): boolean {
  return ref.startsWith(POOLS);
}

export function isSlotRef(ref: string): boolean {
  return ref.startsWith(SLOTS);
}

export function isPlaceRef(ref: string): boolean {
  return isSlotRef(ref) || ref.startsWith(EXCLUSIVE);
}

/** A pointer is a live ref that is no target's own, and points at a record which is about the whole fleet. */
export function isPointerRef(ref: string): boolean {
  return ref === PAUSE_REF || isPoolRef(ref) || isPlaceRef(ref);
}

/** The inverse of `refOf`. Refs that it could not have made name no target. */
export function targetOf(ref: string): Target | undefined {
  const [kind, name = ''] = ref.slice(LIVE_ROOT.length).split('/');
  try {
    const target =
      kind === 'issues' ? parseIssue(name, '') : parseKey(decodeURIComponent(name.replaceAll('=', '%')));
    return refOf(target) === ref ? target : undefined;
  } catch {
    return undefined;
  }
}

/** The prefix of a target's archived records, and of no other's. It has one record for each time that the target was archived. */
export function archiveOf(target: Target): string {
  return `${ARCHIVE_ROOT}${pathOf(target)}@`;
}

/** The prefix of the records that were released on the same day as this time, by UTC. */
export function archiveDay(time: number): string {
  return `${ARCHIVE_ROOT}days/${dayOf(time)}`;
}

/** The target of a ref under `archiveDay`. */
export function archivedTarget(ref: string): Target | undefined {
  return targetOf(LIVE_ROOT + ref.slice(archiveDay(0).length + 1, ref.lastIndexOf('@')));
}

/** The two refs of an archived record: one to find it by its target, and one by the day of its release. */
export function archiveRefs(target: Target, oid: string, releasedAt: number): string[] {
  const name = oid.slice(0, 12);
  return [archiveOf(target) + name, `${archiveDay(releasedAt)}/${pathOf(target)}@${name}`];
}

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
