import type { Context } from '../../claims/context.js';
import type { Glimpse, Tagged } from '../../claims/ports.js';
import { readTarget } from '../../claims/read/observe.js';
import { activeEntry, type Claimant } from '../../protocol/holding/authority.js';
import { refusal } from '../../protocol/holding/refusal.js';
import { CLOCK_SLACK } from '../../protocol/lag.js';
import { type Entry, sinceOf } from '../../protocol/record/record.js';
import { isIssue } from '../../protocol/target.js';
import { sameName } from '../../protocol/text.js';
import { unknown } from '../../protocol/unknown.js';
import { type Claim, isClosed } from '../../protocol/view.js';
import { closingGrace } from './terms.js';

/** What one look at a claim has shown. Hand it to the next look, which is then free if nothing has changed. */
export interface Sighting {
  /** The holder's latest write. It is the holder's own, or one that its agent made under the same session. */
  held: Claim;
  /** The record is not the holder's, but the read may be stale. Only a renewal can tell. */
  doubtful?: boolean;
  /** The issue has changed since the last look, and lacks the claim's label. A renewal puts it back. */
  unlabelled?: boolean;
  /** The issue is closed or gone, and from this time its agent must not go on. */
  overAt?: number;
  record?: Tagged<Entry | undefined>;
  issue?: Tagged<Glimpse>;
}

async function lookAtIssue(context: Context, number: number, last: Sighting): Promise<Partial<Sighting>> {
  const { oid, record } = last.held;
  const issue = await context.watch.issue(number, last.issue);
  if (issue === last.issue) return { issue, overAt: last.overAt };
  const { open, labels, closedAt = 0 } = issue.value;
  if (open) return { issue, unlabelled: !labels.some((name) => sameName(name, record.policy.label)) };
  // An agent is stopped only on the word of a full read, which also shows what closed the issue.
  const seen = await readTarget(context, { target: number, oid });
  return { issue, overAt: isClosed(seen) ? closedAt + closingGrace(seen, record) : undefined };
}

/** Looks at a claim and its issue, and writes nothing. Throws `HeldError` if the claim has surely been lost. */
export async function lookAtClaim(context: Context, caller: Claimant, last: Sighting): Promise<Sighting> {
  const { target } = last.held;
  const record = await context.watch.record(target, last.record ?? { value: last.held });
  const view = { target, entry: record.value };
  const own = activeEntry(view, caller);
  // A stale read can only show what came before the holder's write.
  if (!own && view.entry && view.entry.at > last.held.at + CLOCK_SLACK)
    throw refusal(view, unknown({ failed: 'The label was not read.' }), caller);
  const held = own && sinceOf(own) > sinceOf(last.held) ? { ...own, target } : last.held;
  const issue = isIssue(target) ? await lookAtIssue(context, target, last) : {};
  return { held, doubtful: !own, record, ...issue };
}
