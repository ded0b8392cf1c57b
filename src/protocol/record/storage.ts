import * as z from 'zod/mini';
import { isIssue, parseIssue, parseKey, slugOf, type Target } from '../target.js';
import { DAY, dayOf } from '../time.js';
import { isClosed, type View } from '../view.js';
import type { Reason } from './reason.js';
import {
  type ClaimRecord,
  type Cost,
  type Entry,
  NO_COST,
  recordShape,
  sinceOf,
  type UnreadableRecord,
} from './record.js';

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

function isPoolRef(ref: string): boolean {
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

export const RECORD_VERSION = 2;

/** A commit message. The nonce makes each writer's commit its own, so a writer can recognise a swap it won. */
export function encodeRecord(record: ClaimRecord, nonce: string): string {
  return JSON.stringify({ v: RECORD_VERSION, nonce, ...record });
}

/** Reads a commit message of any version so far. `at` is the commit's date. */
export function decodeRecord(message: string, at: number): ClaimRecord | UnreadableRecord {
  const unreadable = (problem: string) => ({ state: 'unreadable' as const, problem });
  let json: unknown;
  try {
    json = JSON.parse(message);
  } catch {
    return unreadable('its record is not JSON');
  }
  const version = typeof json === 'object' && json !== null && 'v' in json ? json.v : undefined;
  if (typeof version === 'number' && version > RECORD_VERSION) {
    return unreadable(`its record is of version ${version}, which needs a newer issue-claims`);
  }
  const current = version === 1 ? fromVersion1(json, at) : version === RECORD_VERSION && json;
  return recordShape.safeParse(current).data ?? unreadable('its record is malformed');
}

/** The fields that version 2 changed. The rest carry over, and are checked with the migrated record. */
const changed = z.looseObject({
  state: z.string(),
  reason: z.optional(z.string()),
  since: z.optional(z.number()),
  tally: z.looseObject({}),
  chain: z.optional(z.looseObject({ costUsd: z.number(), continuation: z.number() })),
  last: z.optional(z.looseObject({ costUsd: z.number() })),
});

/** Version 1 wrote zero for a cost that it did not know. */
function costOf(usd: number, runsEnded: number): Cost {
  return usd > 0 ? { ...NO_COST, usd } : { unpricedRuns: runsEnded };
}

/** Version 1 kept only prose. It is kept whole, and the rung is all that can be read from it for sure. */
function reasonFrom(words: string | undefined): Reason {
  const rung = /\brung (\d):/.exec(words ?? '')?.[1];
  return { cause: 'other', detail: words, rung: rung === undefined ? undefined : Number(rung) };
}

/** A version 1 record in the form of version 2, or undefined if it is malformed. `at` is its commit's date. */
function fromVersion1(json: unknown, at: number): object | undefined {
  const parsed = changed.safeParse(json);
  if (!parsed.success) return undefined;
  const { reason: words, chain, last, ...rest } = parsed.data;
  const reason = reasonFrom(words);
  const endedAt = rest.since ?? at;
  const inReview = rest.state === 'review';
  // Version 1 kept no cost beyond the latest chain's. The history still has the others.
  const cost = costOf(
    (chain ?? last)?.costUsd ?? 0,
    (chain?.continuation ?? 0) + Number(inReview || last !== undefined),
  );
  const ended = last ?? (inReview ? { session: rest.session, run: rest.run, pull: rest.pull } : undefined);
  return {
    ...rest,
    total: cost,
    lastChainOnly: true,
    ...(cost.usd !== undefined && {
      tally: { ...rest.tally, usd: cost.usd },
      spent: [{ at: endedAt, usd: cost.usd }],
    }),
    chain: chain && { ...chain, cost },
    ...(ended ? { ending: { ...ended, ...reason, endedAt, cost } } : words !== undefined && { reason }),
  };
}
