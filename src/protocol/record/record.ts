import * as z from 'zod/mini';
import { OUTAGE_KINDS } from '../chain/agent-report.js';
import { sameName } from '../text.js';
import { type Reason, reasonShape } from './reason.js';

const tokensShape = z.object({ input: z.number(), output: z.number() });

/** What a run, a chain or an issue has cost. */
const costShape = z.object({
  /** The dollars that were reported. It is absent, and not zero, if no run has reported any. */
  usd: z.optional(z.number()),
  /** How many runs ended without reporting a cost. */
  unpricedRuns: z.int().check(z.gte(0)),
  /** What those runs count as against a budget. */
  assumedUsd: z.optional(z.number()),
  tokens: z.optional(tokensShape),
});

export type Cost = z.infer<typeof costShape>;

export const NO_COST: Cost = { unpricedRuns: 0 };

/** Adds dollars without the noise of binary fractions. It is undefined if both are. */
export function sum(a: number | undefined, b: number | undefined): number | undefined {
  return (a ?? b) === undefined ? undefined : Math.round(((a ?? 0) + (b ?? 0)) * 1e6) / 1e6;
}

export function addTokens(a: Cost['tokens'], b: Cost['tokens']): Cost['tokens'] {
  return a && b ? { input: a.input + b.input, output: a.output + b.output } : (a ?? b);
}

export function addCosts(a: Cost, b: Cost): Cost {
  return {
    usd: sum(a.usd, b.usd),
    unpricedRuns: a.unpricedRuns + b.unpricedRuns,
    assumedUsd: sum(a.assumedUsd, b.assumedUsd),
    tokens: addTokens(a.tokens, b.tokens),
  };
}

/** The dollars that count against a budget. */
export function budgeted({ usd, assumedUsd }: Cost): number {
  return sum(usd, assumedUsd) ?? 0;
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(2)}`;
}

/** `$12.50`, `$12.50+` if some runs reported nothing, `unknown` if none did, or `-` if no run has ended. */
export function describeCost({ usd, unpricedRuns }: Cost): string {
  if (usd === undefined) return unpricedRuns > 0 ? 'unknown' : '-';
  return `${dollars(usd)}${unpricedRuns > 0 ? '+' : ''}`;
}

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
  /** The branch has earlier work that the chain must go on with, so no setting changes it. */
  keepsBranch: z.optional(z.boolean()),
  capMs: count,
  stale: z.enum(['release', 'report']),
  maxFailures: count,
  continuations: z.optional(count),
  deadlineMs: z.optional(count),
  budgetUsd: z.optional(z.number()),
  wake: z.optional(z.string()),
  base: z.optional(z.string()),
  pool: z.optional(z.string()),
  assumedUsd: z.optional(z.number()),
  /** `issue-budget` and `daily-budget`. They bind only while the settings file cannot be read. */
  issueUsd: z.optional(z.number()),
  dailyUsd: z.optional(z.number()),
  /** It is absent if they are the default ones. */
  skipLabels: z.optional(z.array(z.string())),
  /** How long each write proves its holder alive, where a supervisor renews less often than the default asks. */
  proofMs: z.optional(count),
});

/** The agent's own conversation, and the totals that it last reported for it. */
const agent = z.object({ id: z.string(), costUsd: z.number(), tokens: z.optional(tokensShape) });

/** Why an agent is sent back to a pull request. Each key names one request. */
const rework = z.object({
  cause: z.enum(['review', 'conflict', 'checks']),
  keys: z.array(z.string()),
  /** The pull request's commit at the claim. */
  head: z.optional(z.string()),
  /** The people who are asked to review again once it has answered them. */
  reviewers: z.optional(z.array(z.string())),
});

const question = z.object({
  text: z.string(),
  at: time,
  /** The session that asked. */
  session: z.string(),
  /** The node ID of the comment that asks it. It is absent if GitHub would not take the comment. */
  comment: z.optional(z.string()),
  /** The run that asked has yet to say what it cost. Until it does, it counts as `usd`. */
  unbilled: z.optional(z.object({ usd: z.number(), assumedUsd: z.optional(z.number()) })),
});

const chain = z.object({
  startedAt: time,
  continuation: count,
  cost: costShape,
  agent: z.optional(agent),
  /** Where the branch stood when the current run took the claim. */
  head: z.optional(z.string()),
  /** The login of the token that took the claim. */
  login: z.optional(z.string()),
  /** The labels, as patterns, by which the issue was selected. The chain stops if one is taken off. */
  selectedBy: z.optional(z.array(z.string())),
  /** When an outsider's issue was let in. What its author wrote later, nobody has accepted. */
  letInAt: z.optional(time),
  /** The skip labels that the issue had already when it was claimed. */
  skippedBy: z.optional(z.array(z.string())),
  /** The pull request of the review that this chain took over, or the draft that an earlier chain left. */
  pull: z.optional(count),
  /** That pull request again, if it is such a draft. */
  draft: z.optional(count),
  rework: z.optional(rework),
  /** The closed pull request after which its branch starts afresh. */
  rejected: z.optional(count),
  /** The question of an earlier chain, whose answer this one goes on with. */
  question: z.optional(question),
  /** How the chain before it ended. */
  earlier: z.optional(reasonShape),
  /** The place that it took under `max-active`. */
  slot: z.optional(count),
  /** The least that was left of any budget when the current run began. */
  leftUsd: z.optional(z.number()),
  /** Runs that the chain has left behind. They can no longer act on it. */
  pastRuns: z.array(count),
  /**
   * `selected` until the holder first names a claim that `next` chose for it. It becomes `overlooked` if the
   * same run asks `next` again meanwhile, since the first answer may then never have reached the agent.
   */
  unconfirmed: z.optional(z.enum(['selected', 'overlooked'])),
});

/** How the end of a chain counts towards parking its issue. */
const countAs = z.enum(['failure', 'false-start', 'uncounted', 'done']);

/** How a chain ended. Only an ending migrated from version 1 lacks `count`, `startedAt`, `continuations` or `runs`. */
const ending = z.extend(reasonShape, {
  count: z.catch(z.optional(countAs), undefined),
  session: z.string(),
  startedAt: z.optional(time),
  /** When the work ended. For a chain that went to review, that is before its release. */
  endedAt: time,
  continuations: z.optional(count),
  /** The IDs of its Actions runs, oldest first. */
  runs: z.optional(z.array(count)),
  /** The last of those runs. */
  run: z.optional(run),
  cost: costShape,
  agent: z.optional(agent),
  pool: z.optional(z.string()),
  branch: z.optional(z.string()),
  base: z.optional(z.string()),
  letInAt: z.optional(time),
  rework: z.optional(rework),
  /** The question that it asked, or that it leaves to the next chain because it was cut short. */
  question: z.optional(question),
});

/** Work that GitHub has refused for a cause that any issue would meet. */
const undelivered = z.object({
  branch: z.string(),
  /** Where the work is, if the branch itself was refused, and where the branch stood. */
  kept: z.optional(z.object({ ref: z.string(), head: z.string(), before: z.optional(z.string()) })),
  /** Whose turn it is once the work is on its branch. */
  next: z.enum(['review', 'agent', 'person']),
  /** The node ID of the comment that keeps the pull request's text, and whether that is to be a draft. */
  comment: z.optional(z.string()),
  isDraft: z.optional(z.boolean()),
});

/** Besides a provider's outages, a pool rests after a refused delivery, an agent that could not start, and a `setup` or `check` that fails on the base. */
const FAULT_KINDS = ['delivery', 'start', 'setup', 'check'] as const;
export type Fault = (typeof FAULT_KINDS)[number];

/** A pause in which a pool gets no new claim. */
const rest = z.object({
  pool: z.string(),
  kind: z.catch(z.optional(z.enum([...OUTAGE_KINDS, ...FAULT_KINDS])), undefined),
  since: time,
  until: time,
  /** How many rests came before it with no sign in between that the provider had recovered. */
  streak: count,
});

/** What the chains so far count for. It starts afresh when the issue is done or is handed back by a person. */
const tally = z.object({
  failures: count,
  falseStarts: count,
  wakes: count,
  parked: z.optional(z.boolean()),
  coolUntil: z.optional(time),
  /** The chains that came to nothing, however they count otherwise. Outages are not among them. */
  fruitless: z.optional(count),
  /** When a person handed the issue back. What merged before then does not make it done. */
  retriedAt: z.optional(time),
  /** The dollars that count against `issue-budget`. Only a person's handing back resets them. */
  usd: z.optional(z.number()),
  /** How many reworks the pull request has had, the requests that they answered, and those that the last left open. */
  reworks: z.optional(count),
  served: z.optional(z.array(z.string())),
  tried: z.optional(z.array(z.string())),
});

/** Dollars that a write added to the total, as they count against a budget. They are `assumed` if the run reported none. */
const charge = z.object({ at: time, usd: z.number(), assumed: z.optional(z.boolean()) });

const common = {
  /** What this write did. */
  event: z.string(),
  /** Why, unless the write ended a chain, whose `ending` then says it. */
  reason: z.optional(reasonShape),
  /** The caller's own words. */
  note: z.optional(z.string()),
  forced: z.optional(z.boolean()),
  by: z.optional(z.string()),
  /** The holder's last write, or the release, when that is not this commit. */
  since: z.optional(time),
  /** The status comment's node ID, once a writer has seen it. */
  comment: z.optional(z.string()),
  tally,
  /** The cost of all the target's chains, the current one included. Nothing resets it. */
  total: costShape,
  /** It is never stored. Reading sets it on a record of version 1, whose `total` and `tally` have only its last chain's cost. */
  lastChainOnly: z.optional(z.boolean()),
  /** The rest that this write began. It is in force while the pool's ref points at this commit. */
  rest: z.optional(rest),
  /** The charges of the 24 hours up to this write. */
  spent: z.optional(z.array(charge)),
  /** Whose record this is. A write that takes a place says so, since the place's ref does not. */
  target: z.optional(z.union([count, z.string()])),
};
const held = { ...common, session: z.string(), run: z.optional(run), policy, chain };

/** What the end of a chain can leave waiting, whether or not its issue is in review. */
const left = {
  undelivered: z.optional(undelivered),
  /** The issue is parked until the question in `ending` has a reply, which then wakes this workflow. */
  asked: z.optional(z.object({ wake: z.optional(z.string()) })),
  /** The `issue-budget` that parked the issue. */
  overBudget: z.optional(z.number()),
};

export const recordShape = z.discriminatedUnion('state', [
  z.object({
    state: z.literal('free'),
    ...common,
    label: z.string(),
    ending: z.optional(ending),
    unharvested: z.optional(z.object({ branch: z.string(), after: time })),
    ...left,
    /** The chain succeeded, and no work of it was seen. */
    emptySuccess: z.optional(z.boolean()),
    /** A pull request has merged and left the issue open. */
    merged: z.optional(z.object({ pull: count, at: time })),
    /** The draft pull request that the chain left unfinished. */
    draft: z.optional(count),
    /** Only the record that `pause` writes has this. It is in force while the pause's ref points at it. */
    pause: z.optional(z.object({ until: z.optional(time) })),
  }),
  z.object({ state: z.enum(['reserved', 'working']), ...held }),
  z.object({
    state: z.literal('handoff'),
    ...held,
    workflow,
    dispatchedAt: time,
    successor: z.optional(run),
    /** Handoffs that share this go on in one successor. */
    group: z.optional(z.string()),
  }),
  z.object({ state: z.literal('review'), ...held, ...left, pull: count, ending }),
]);

export type Workflow = z.infer<typeof workflow>;
export type Run = z.infer<typeof run>;
export type Policy = z.infer<typeof policy>;
export type Chain = z.infer<typeof chain>;
/** How a chain's issue was let in. */
export type Admitted = Pick<Chain, 'letInAt' | 'startedAt' | 'selectedBy'>;
export type Count = z.infer<typeof countAs>;
export type Ending = z.infer<typeof ending>;
export type Rest = z.infer<typeof rest>;
export type Undelivered = z.infer<typeof undelivered>;
export type Charge = z.infer<typeof charge>;
export type Rework = z.infer<typeof rework>;
export type Question = z.infer<typeof question>;
export type Tally = z.infer<typeof tally>;
export type ClaimRecord = z.infer<typeof recordShape>;
export type FreeRecord = Extract<ClaimRecord, { state: 'free' }>;
export type HeldRecord = Exclude<ClaimRecord, FreeRecord>;
export type HandoffRecord = Extract<ClaimRecord, { state: 'handoff' }>;
/** A record whose last chain has ended. */
export type EndedRecord = Extract<ClaimRecord, { state: 'free' | 'review' }>;

/** It counts as held, and only a forced release replaces it. */
export interface UnreadableRecord {
  state: 'unreadable';
  problem: string;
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

export function isReadable(entry: Entry | undefined): entry is Entry<ClaimRecord> {
  return entry !== undefined && entry.record.state !== 'unreadable';
}

/** Whether nobody holds the target by record. An unreadable record is neither held nor vacant. */
export function isVacant(entry: Entry | undefined): boolean {
  return entry === undefined || entry.record.state === 'free';
}

export function freeRecord(entry: Entry | undefined): FreeRecord | undefined {
  return entry?.record.state === 'free' ? entry.record : undefined;
}

export function endedRecord(entry: Entry | undefined): EndedRecord | undefined {
  return entry?.record.state === 'review' ? entry.record : freeRecord(entry);
}

export function readable(entry: Entry | undefined): ClaimRecord | undefined {
  return isReadable(entry) ? entry.record : undefined;
}

/** Whether the holder itself is expected to write: the claim is not waiting for a run or a review. */
export function isActive(record: HeldRecord): boolean {
  return record.state === 'reserved' || record.state === 'working';
}

/** Whether an agent has been at work. A reservation has had none, even once it has been handed to a run. */
export function hasBegun({ state, chain: { continuation } }: HeldRecord): boolean {
  return state === 'handoff' ? continuation > 0 : state !== 'reserved';
}

/** When the holder last wrote, or when the claim was released. Repairs by others do not move it. */
export function sinceOf(entry: Entry): number {
  return readable(entry)?.since ?? entry.at;
}

export function labelOf(record: ClaimRecord): string {
  return record.state === 'free' ? record.label : record.policy.label;
}

export function endingOf(record: ClaimRecord): Ending | undefined {
  return 'ending' in record ? record.ending : undefined;
}

export function reasonOf(record: ClaimRecord): Reason | undefined {
  return record.reason ?? endingOf(record);
}

export function sameRun(
  a: Pick<Run, 'repo' | 'id'> | undefined,
  b: Pick<Run, 'repo' | 'id'> | undefined,
): boolean {
  return a !== undefined && a.id === b?.id && sameName(a.repo, b.repo);
}

/** The run whose life is the claim's life. */
export function runOf(record: HeldRecord): Run | undefined {
  return (record.state === 'handoff' ? record.successor : undefined) ?? record.run;
}
