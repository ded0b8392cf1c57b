import * as z from 'zod/mini';
import { sameName } from './text.js';

export const RECORD_VERSION = 1;

const count = z.int().check(z.gte(0));
/** Milliseconds since 1970, by GitHub's clock. */
const time = count.check(z.lte(8.64e15));

const workflow = z.object({ repo: z.string(), file: z.string(), ref: z.optional(z.string()) });
const run = z.object({
  repo: z.string(),
  id: count,
  attempt: count,
  url: z.string(),
  workflow: z.optional(workflow),
});

/** The settings that the claim was made under, so that whoever settles it decides alike. */
const policy = z.object({
  label: z.string(),
  branch: z.string(),
  capMs: count,
  stale: z.enum(['release', 'report']),
  maxFailures: count,
  continuations: z.optional(count),
  deadlineMs: z.optional(count),
  budgetUsd: z.optional(z.number()),
  wake: z.optional(z.string()),
});

const chain = z.object({
  startedAt: time,
  continuation: count,
  costUsd: z.number(),
  /** The agent's own conversation, and what it had cost when last seen. */
  agent: z.optional(z.object({ id: z.string(), costUsd: z.number() })),
  /** Where the branch stood when the current run took the claim. */
  head: z.optional(z.string()),
  /** The pull request of the review that this chain took over. */
  pull: z.optional(count),
  /** Runs that the chain has left behind. They can no longer act on it. */
  pastRuns: z.array(count),
});

/** What outlives a chain. */
const tally = z.object({
  failures: count,
  falseStarts: count,
  wakes: count,
  parked: z.optional(z.boolean()),
  coolUntil: z.optional(time),
});

const common = {
  /** What this write did. */
  event: z.string(),
  reason: z.optional(z.string()),
  /** The caller's own words. */
  note: z.optional(z.string()),
  forced: z.optional(z.boolean()),
  by: z.optional(z.string()),
  /** The holder's last write, or the release, when that is not this commit. */
  since: z.optional(time),
  /** The status comment's node ID, once a writer has seen it. */
  comment: z.optional(z.string()),
  tally,
};
const held = { ...common, session: z.string(), run: z.optional(run), policy, chain };

const record = z.discriminatedUnion('state', [
  z.object({
    state: z.literal('free'),
    ...common,
    label: z.string(),
    last: z.optional(z.object({ session: z.string(), run: z.optional(run), costUsd: z.number() })),
    unharvested: z.optional(z.object({ branch: z.string(), after: time })),
  }),
  z.object({ state: z.enum(['reserved', 'working']), ...held }),
  z.object({
    state: z.literal('handoff'),
    ...held,
    workflow,
    dispatchedAt: time,
    successor: z.optional(run),
  }),
  z.object({ state: z.literal('review'), ...held, pull: count }),
]);

export type Workflow = z.infer<typeof workflow>;
export type Run = z.infer<typeof run>;
export type Policy = z.infer<typeof policy>;
export type Chain = z.infer<typeof chain>;
export type Tally = z.infer<typeof tally>;
export type ClaimRecord = z.infer<typeof record>;
export type FreeRecord = Extract<ClaimRecord, { state: 'free' }>;
export type HeldRecord = Exclude<ClaimRecord, FreeRecord>;
export type HandoffRecord = Extract<ClaimRecord, { state: 'handoff' }>;

/** It counts as held, and only a forced release replaces it. */
export interface UnreadableRecord {
  state: 'unreadable';
  reason: string;
}

/** One commit of a record's history. */
export interface Entry<R = ClaimRecord | UnreadableRecord> {
  oid: string;
  at: number;
  parent?: string;
  record: R;
}

export function isHeld(entry: Entry | undefined): entry is Entry<HeldRecord> {
  return entry !== undefined && entry.record.state !== 'free' && entry.record.state !== 'unreadable';
}

export function freeRecord(entry: Entry | undefined): FreeRecord | undefined {
  return entry?.record.state === 'free' ? entry.record : undefined;
}

/** Whether nobody holds the target by record. An unreadable record is neither held nor vacant. */
export function isVacant(entry: Entry | undefined): boolean {
  return entry === undefined || entry.record.state === 'free';
}

export function readable(entry: Entry | undefined): ClaimRecord | undefined {
  return entry?.record.state === 'unreadable' ? undefined : entry?.record;
}

/** When the holder last wrote, or when the claim was released. Repairs by others do not move it. */
export function sinceOf(entry: Entry): number {
  return readable(entry)?.since ?? entry.at;
}

export function labelOf(of: ClaimRecord): string {
  return of.state === 'free' ? of.label : of.policy.label;
}

export function sameRun(
  a: Pick<Run, 'repo' | 'id'> | undefined,
  b: Pick<Run, 'repo' | 'id'> | undefined,
): boolean {
  return a !== undefined && a.id === b?.id && sameName(a.repo, b.repo);
}

/** The run whose life is the claim's life. */
export function runOf(of: HeldRecord): Run | undefined {
  return (of.state === 'handoff' ? of.successor : undefined) ?? of.run;
}

/** A commit message. The nonce makes each writer's commit its own, so a writer can recognise a swap it won. */
export function encodeRecord(of: ClaimRecord, nonce: string): string {
  return JSON.stringify({ v: RECORD_VERSION, nonce, ...of });
}

export function decodeRecord(message: string): ClaimRecord | UnreadableRecord {
  const unreadable = (reason: string) => ({ state: 'unreadable' as const, reason });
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
  const parsed = record.safeParse(json);
  return version === RECORD_VERSION && parsed.success ? parsed.data : unreadable('its record is malformed');
}
