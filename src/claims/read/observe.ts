import { type Caller, roleOf } from '../../protocol/holding/authority.js';
import { recordDueBy } from '../../protocol/holding/labels.js';
import { shownBy } from '../../protocol/lag.js';
import { type Entry, isHeld, isVacant } from '../../protocol/record/record.js';
import { isIssue, nameOf, type Target } from '../../protocol/target.js';
import type { Absence, Failed, Issue, View } from '../../protocol/view.js';
import type { Connection, Head, Ports, ReadRequest, Seen } from '../ports.js';
import { poll } from '../waiting.js';

function viewOf(target: Target, entry: Entry | undefined, found: Issue | Absence | Failed | undefined): View {
  if (typeof found === 'string') return { target, entry, absence: found };
  return found && 'failed' in found ? { target, entry, failure: found } : { target, entry, issue: found };
}

export interface Targets extends Pick<ReadRequest, 'detailed'> {
  heads: Head[];
  /** Issues with no record, to read as well. */
  others?: number[];
  /** Further records to fetch in the same request. */
  prefetch?: string[];
}

/** Reads many targets at once, and at most one of them in detail. The heads must have been read first. */
export async function readTargets(
  { board, ledger }: Ports,
  { heads, others = [], detailed, prefetch = [] }: Targets,
): Promise<{ views: Map<Target, View>; seen?: Seen }> {
  const oidOf = new Map<Target, string | undefined>([
    ...others.map((number) => [number, undefined] as const),
    ...[...heads, ...(detailed ? [detailed] : [])].map(({ target, oid }) => [target, oid] as const),
  ]);
  const oids = [...oidOf.values()].filter((oid) => oid !== undefined);
  const numbers = [...oidOf.keys()].filter(isIssue).filter((number) => number !== detailed?.target);
  const { issues, detail } = await board.read({ issues: numbers, oids: [...oids, ...prefetch], detailed });
  const entries = await ledger.entries(oids);
  const views = new Map<Target, View>();
  for (const [target, oid] of oidOf) {
    const entry = oid === undefined ? undefined : entries.get(oid);
    views.set(target, viewOf(target, entry, isIssue(target) ? issues.get(target) : undefined));
  }
  const view = detailed && views.get(detailed.target);
  return { views, seen: view && detail && { ...view, detail } };
}

/** Reads one target in detail, given the commit at which its record was last seen. */
export async function readTarget(
  context: Connection,
  detailed: NonNullable<ReadRequest['detailed']>,
  prefetch?: string[],
): Promise<Seen> {
  const { seen } = await readTargets(context, { heads: [], detailed, prefetch });
  if (!seen) throw new Error(`GitHub's answer left out ${nameOf(detailed.target)}. Try again.`);
  if (seen.failure) throw new Error(seen.failure.failed);
  return seen;
}

export interface ObserveOptions {
  /** A caller that believes it holds the target. A record that says otherwise may be a stale read. */
  holder?: Caller;
  /** Where the ref has just been seen to stand, in place of its first read, and other records to fetch in passing. */
  known?: { oid?: string; prefetch?: string[] };
}

/** Whether a record could be from just before the write that gave the holder its claim, where no label would show that. */
function mayPredate({ target, entry }: Seen, holder: Caller): boolean {
  if (entry?.record.state === 'handoff') return roleOf(entry.record, holder) === 'successor';
  if (entry?.record.state === 'review') return entry.record.session !== holder.session;
  return !isIssue(target) && isVacant(entry);
}

/**
 * Reads the record, then the issue, and reads again while there is a sign that the record is stale.
 * A swap that wins from this record proves that the record stood still while the issue was read.
 */
export async function observe(
  context: Connection,
  target: Target,
  { holder, known }: ObserveOptions = {},
): Promise<Seen> {
  let given = known;
  const read = async () => {
    const oid = given ? given.oid : await context.ledger.head(target);
    const seen = await readTarget(context, { target, oid }, given?.prefetch);
    given = undefined;
    const { entry } = seen;
    const label = isHeld(entry) ? entry.record.policy.label : (await context.loadSettings()).settings.label;
    return { seen, dueBy: recordDueBy(seen, label, seen.detail.events) };
  };
  const last = await poll(context, read, ({ seen, dueBy }, began) =>
    holder && mayPredate(seen, holder) ? shownBy('refs', began) : dueBy,
  );
  return last.seen;
}

/** Where a branch stands. It costs no request if the detailed read has listed every branch of such a name. */
export async function branchHead(
  context: Connection,
  seen: Seen,
  branch: string,
): Promise<string | undefined> {
  const { branches } = seen.detail;
  return branches?.covers(branch)
    ? branches.all.find(({ name }) => name === branch)?.head
    : context.branches.head(branch);
}

export function isSeen(view: View): view is Seen {
  return 'detail' in view;
}
