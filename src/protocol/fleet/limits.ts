import { HeldError } from '../errors.js';
import type { Reason } from '../record/reason.js';
import {
  addCosts,
  budgeted,
  type Charge,
  type ClaimRecord,
  type Cost,
  dollars,
  type Entry,
  freeRecord,
  type HeldRecord,
  NO_COST,
  sum,
  type Tally,
} from '../record/record.js';
import { commandFor, nameOf, type Target } from '../target.js';
import { DAY, timestamp } from '../time.js';

/** What keeps a new claim or a new run from starting. */
export interface Limit {
  name: 'pause' | 'max-active' | 'exclusive-labels' | 'max-review' | 'issue-budget' | 'daily-budget';
  /** Whole sentences that name the limit, and say what lifts it. */
  why: string;
  /** When it lifts by itself, if that is known. */
  until?: number;
  /** For a budget: the dollars that are spent, and those that are allowed. */
  used?: number;
  allowed?: number;
}

/** A limit has refused a claim or a run. Nothing was changed. */
export class LimitError extends HeldError {
  constructor(readonly limit: Limit) {
    super(limit.why);
  }
}

/** Gives undefined in place of a `LimitError`. */
export function unlessLimited<T>(attempt: Promise<T>): Promise<T | undefined> {
  return attempt.catch((error: unknown) => {
    if (error instanceof LimitError) return undefined;
    throw error;
  });
}

export interface Pause {
  since: number;
  until?: number;
  by?: string;
  reason?: string;
}

/** The pause that is in force, given the commit that the pause's ref points at. One that cannot be read is in force. */
export function pauseIn(entry: Entry | undefined, now: number): Pause | undefined {
  if (entry?.record.state === 'unreadable') return { since: entry.at, reason: entry.record.problem };
  const { pause, by, note } = freeRecord(entry) ?? {};
  return entry && pause && (pause.until ?? Infinity) > now
    ? { since: entry.at, until: pause.until, by, reason: note }
    : undefined;
}

export function describePause({ since, until, by, reason }: Pause): string {
  const who = `${by ? ` by ${by}` : ''} since ${timestamp(since)}${until ? `, until ${timestamp(until)}` : ''}`;
  return `The fleet is paused${who}${reason ? ` ("${reason}")` : ''}. To lift that, run: issue-claims resume`;
}

/** What can keep any run from starting, be it a chain's first or a later one. */
export interface Brakes {
  pause?: Pause;
  issueUsd?: number;
  dailyUsd?: number;
  /** What a run is expected to cost, which is `assumed-cost`. */
  runUsd: number;
  /** The fleet's recent charges. They are read only under a `daily-budget`. */
  charges: Charge[];
}

function recent(charges: Charge[], now: number): Charge[] {
  return charges.filter(({ at }) => at > now - DAY);
}

/** The dollars of the last 24 hours. */
export function spentToday(charges: Charge[], now: number): number {
  return recent(charges, now).reduce((all, { usd }) => sum(all, usd) ?? 0, 0);
}

/** What a record adds to the total of the one before it, as a list of one charge or none. */
function newCharges(before: ClaimRecord | undefined, record: ClaimRecord, at: number): Charge[] {
  const usd = sum(budgeted(record.total), -budgeted(before?.total ?? NO_COST)) ?? 0;
  const assumed = record.total.unpricedRuns > (before?.total.unpricedRuns ?? 0) || undefined;
  // A run's real cost can come late, and be less than what was assumed for it.
  return usd > 0 || (usd < 0 && record.event === 'cost') ? [{ at, usd, assumed }] : [];
}

/** The charges that a record carries, so that a day's spend can be added up from each target's last record alone. */
export function chargesAfter(
  before: ClaimRecord | undefined,
  record: ClaimRecord,
  now: number,
): Charge[] | undefined {
  const charges = [...recent(before?.spent ?? [], now), ...newCharges(before, record, now)];
  return charges.length > 0 ? charges : undefined;
}

/** What an issue has cost that its live record does not say: in all, and since it was last handed back. */
export interface EarlierSpend {
  total: Cost;
  usd?: number;
}

/** A record with that spend carried on. */
export function carriedOn(earlier: EarlierSpend, record: ClaimRecord): ClaimRecord {
  const usd = record.event === 'retry' ? undefined : sum(earlier.usd, record.tally.usd);
  return { ...record, total: addCosts(earlier.total, record.total), tally: { ...record.tally, usd } };
}

/** A run that starts with next to nothing is cut short, and what it has spent is wasted. */
function dailyLimit({ dailyUsd: allowed, runUsd, charges }: Brakes, now: number): Limit | undefined {
  if (allowed === undefined) return undefined;
  const least = Math.min(runUsd, allowed / 2);
  const funds = (spent: number) => spent < allowed && (sum(allowed, -spent) ?? 0) >= least;
  const used = spentToday(charges, now);
  if (funds(used)) return undefined;
  let still = used;
  const lifting = recent(charges, now)
    .sort((a, b) => a.at - b.at)
    .find(({ usd }) => funds((still = sum(still, -usd) ?? 0)));
  const until = (lifting?.at ?? now) + DAY;
  const short = used < allowed ? `, and a run needs ${dollars(least)}` : '';
  const why = `daily-budget is used up: ${dollars(used)} of ${dollars(allowed)} in the last 24 hours${short}. It lifts at ${timestamp(until)}.`;
  return { name: 'daily-budget', why, until, used, allowed };
}

/** What stops every run in the repository, if anything does. */
export function fleetLimit(brakes: Brakes, now: number): Limit | undefined {
  const { pause } = brakes;
  return pause ? { name: 'pause', why: describePause(pause), until: pause.until } : dailyLimit(brakes, now);
}

/** Whether an issue has had all of its `issue-budget`. */
export function isUsedUp(used = 0, allowed = Infinity): boolean {
  return used >= allowed;
}

export function issueLimit(target: Target, used = 0, allowed = Infinity): Limit | undefined {
  if (!isUsedUp(used, allowed)) return undefined;
  const why = `issue-budget is used up: ${nameOf(target)} has cost ${dollars(used)} of ${dollars(allowed)}. To give it another, run: ${commandFor('retry', target)}`;
  return { name: 'issue-budget', why, used, allowed };
}

/** What keeps a further run on a target from starting, if anything does. */
export function runLimit(target: Target, { usd }: Tally, brakes: Brakes, now: number): Limit | undefined {
  return issueLimit(target, usd, brakes.issueUsd) ?? fleetLimit(brakes, now);
}

/** Why a chain ends that a limit has stopped. */
export function stoppedBy({ name, used, allowed }: Limit): Reason {
  return { cause: name === 'issue-budget' || name === 'daily-budget' ? name : 'pause', used, allowed };
}

/** An agent is given its budget in cents. */
export const CENT = 0.01;

/** The lesser of what is left of a claim's `chain-budget` and of its `issue-budget`. */
function ownAllowance({ policy, chain, tally }: HeldRecord, issueUsd = Infinity): number {
  return Math.min((policy.budgetUsd ?? Infinity) - budgeted(chain.cost), issueUsd - (tally.usd ?? 0));
}

/** The least that is left of a claim's three budgets, in whole cents. It is undefined if none is set. */
export function allowance(record: HeldRecord, brakes: Brakes, now: number): number | undefined {
  const ofDay = (brakes.dailyUsd ?? Infinity) - spentToday(brakes.charges, now);
  const left = Math.min(ownAllowance(record, brakes.issueUsd), ofDay);
  // An agent may take a cap of zero for no cap.
  return left === Infinity ? undefined : Math.max(1, Math.floor(left * 100 + 1e-6)) / 100;
}

/** Whether a run was allowed only the day's remainder, and has spent it. `charged` is its record with its cost. */
export function isCutByDay(record: HeldRecord, charged: HeldRecord): boolean {
  const { leftUsd = Infinity, cost } = record.chain;
  const spent = (charged.chain.cost.usd ?? 0) - (cost.usd ?? 0);
  return (
    leftUsd + CENT < ownAllowance(record, record.policy.issueUsd) && spent > 0 && spent + CENT >= leftUsd
  );
}

/** The brakes once a run's cost, which no record shows yet, has been added to the day's. */
export function afterRun(brakes: Brakes, before: HeldRecord, after: HeldRecord, now: number): Brakes {
  return { ...brakes, charges: [...brakes.charges, ...newCharges(before, after, now)] };
}
