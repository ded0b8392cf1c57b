import * as z from 'zod/mini';
import { NO_COST, type Cost } from './cost.js';
import type { Reason } from './reason.js';
import { recordShape, type ClaimRecord, type UnreadableRecord } from './record.js';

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
export function fromVersion1(json: unknown, at: number): object | undefined {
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
    ...(cost.usd !== undefined && {
      tally: { ...rest.tally, usd: cost.usd },
      spent: [{ at: endedAt, usd: cost.usd }],
    }),
    chain: chain && { ...chain, cost },
    ...(ended ? { ending: { ...ended, ...reason, endedAt, cost } } : words !== undefined && { reason }),
  };
}
