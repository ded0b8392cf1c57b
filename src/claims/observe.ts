import { branchToken } from '../protocol/branch.js';
import type { Absence, Failed, Issue, View } from '../protocol/facts.js';
import { mayBeStale } from '../protocol/label.js';
import { isHeld, isVacant, type Entry } from '../protocol/record.js';
import { standingOf, type Caller } from '../protocol/standing.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { SECOND } from '../protocol/time.js';
import { backOff } from './backoff.js';
import type { Context } from './context.js';
import type { Head, Seen } from './ports.js';

/** Re-reads of a record that looks stale: about 4 seconds' worth, or 15 where a holder would be turned away. */
export const REREADS = { brief: 4, patient: 6 };

/** Long enough for a ref that has just been written to show, where nothing else would betray a stale read. */
export const REF_LAG = 2.5 * SECOND;

function viewOf(target: Target, entry: Entry | undefined, found: Issue | Absence | Failed | undefined): View {
  if (typeof found === 'string') return { target, entry, absence: found };
  return found && 'failed' in found ? { target, entry, failure: found } : { target, entry, issue: found };
}

export interface Glance {
  heads: Head[];
  /** Issues with no record, to read as well. */
  others?: number[];
  close?: { target: Target; oid?: string };
  /** Further records to fetch in passing. */
  prefetch?: string[];
}

/** Reads many targets at once, and at most one of them closely. The heads must have been read first. */
export async function glance(
  { board, ledger }: Context,
  { heads, others = [], close, prefetch = [] }: Glance,
): Promise<{ views: Map<Target, View>; seen?: Seen }> {
  const oidOf = new Map<Target, string | undefined>([
    ...others.map((number) => [number, undefined] as const),
    ...[...heads, ...(close ? [close] : [])].map(({ target, oid }) => [target, oid] as const),
  ]);
  const oids = [...oidOf.values()].filter((oid) => oid !== undefined);
  const numbers = [...oidOf.keys()].filter(isIssue).filter((number) => number !== close?.target);
  const { issues, detail } = await board.read({ issues: numbers, oids: [...oids, ...prefetch], close });
  const entries = await ledger.entries(oids);
  const views = new Map<Target, View>();
  for (const [target, oid] of oidOf) {
    const entry = oid === undefined ? undefined : entries.get(oid);
    views.set(target, viewOf(target, entry, isIssue(target) ? issues.get(target) : undefined));
  }
  const view = close && views.get(close.target);
  return { views, seen: view && detail && { ...view, detail } };
}

/** A close look at a target whose record was last seen at `oid`. */
export async function lookAt(context: Context, target: Target, oid: string | undefined): Promise<Seen> {
  const { seen } = await glance(context, { heads: [], close: { target, oid } });
  if (!seen) throw new Error(`GitHub's answer left out ${nameOf(target)}. Try again.`);
  if (seen.failure) throw new Error(seen.failure.failed);
  return seen;
}

export interface ObserveOptions {
  /** A caller that believes it holds the target. A record that says otherwise may be a stale read. */
  holder?: Caller;
}

/**
 * Reads the record, then the issue. A swap that wins from this record therefore
 * proves that the record stood still while the issue was read.
 */
export async function observe(
  context: Context,
  target: Target,
  { holder }: ObserveOptions = {},
): Promise<Seen> {
  for (let attempt = 0; ; attempt++) {
    const seen = await lookAt(context, target, await context.ledger.head(target));
    const { entry } = seen;
    const label = isHeld(entry) ? entry.record.policy.label : (await context.loadSettings()).settings.label;
    // A run that acts as the holder of a chain that still waits for it has most likely just taken it over.
    const overtaken =
      holder && entry?.record.state === 'handoff' && standingOf(entry.record, holder) === 'heir';
    const doubted = isIssue(target)
      ? mayBeStale(seen, label, seen.detail.trail, context.now())
      : holder && isVacant(entry);
    const patient = holder !== undefined && (isIssue(target) || isHeld(entry));
    if (!(overtaken === true || doubted) || attempt >= REREADS[patient ? 'patient' : 'brief']) return seen;
    await backOff(context.runtime, attempt);
  }
}

export async function branchHead(context: Context, seen: Seen, branch: string): Promise<string | undefined> {
  const { branches } = seen.detail;
  if (branches && branch.includes(branchToken(seen.target))) return branches.get(branch);
  return (await context.branches.work(branch)).head;
}

/** Throws if the target is not an issue of this repository. */
export function requirePresent({ repo }: Context, { target, absence }: View): void {
  if (!absence) return;
  const cause = {
    deleted: 'was deleted. Choose another issue.',
    transferred: 'was transferred to another repository. Use its new number there, with --repo.',
    missing: `does not exist in ${repo}, or was transferred to a repository that this token cannot see. Check the number and the repository.`,
    'pull request': 'is a pull request, not an issue. Give the number of the issue that it belongs to.',
  }[absence];
  throw new Error(`${nameOf(target)} ${cause}`);
}

export function requireOpen(context: Context, view: View): void {
  requirePresent(context, view);
  if (view.issue?.open === false) {
    throw new Error(`${nameOf(view.target)} is closed. Reopen it, or choose another issue.`);
  }
}
