import { describeReason, isFleetWide, isWithdrawn } from '../record/reason.js';
import {
  dollars,
  type EndedRecord,
  endedRecord,
  type HeldRecord,
  readable,
  sinceOf,
  type Tally,
} from '../record/record.js';
import { PARKED_LABEL } from '../settings.js';
import { isIssue } from '../target.js';
import { plural } from '../text.js';
import { DAY, HOUR } from '../time.js';
import { hasLabel, type View } from '../view.js';
import { changedNothing } from './agent-report.js';
import { isChargeable } from './run-end.js';
import type { Release } from './step.js';

const FALSE_STARTS_TO_COOL = 3;
const FIRST_COOL_DOWN = HOUR;
const LONGEST_COOL_DOWN = 7 * DAY;
/** Wakes that one issue may cause before it must lie unclaimed for a day. This bounds a wake loop. */
const MAX_WAKES = 3;

export const CLEAN_TALLY: Tally = { failures: 0, falseStarts: 0, wakes: 0 };

/** Whether a person has taken the parking label off, which does what `retry` does. */
export function isHandedBack({ entry, issue }: View): boolean {
  return readable(entry)?.tally.parked === true && !hasLabel(issue, PARKED_LABEL);
}

/** The tally as it counts now. */
export function tallyOf(view: View): Tally {
  const { entry } = view;
  const tally = readable(entry)?.tally ?? CLEAN_TALLY;
  if (!entry || !isHandedBack(view)) return tally;
  // Whoever ends the wait for a reply has not looked at the counts or the cost, so those go on.
  if (endedRecord(entry)?.asked) return { ...tally, parked: undefined };
  // A key has no label to take off, so no person has looked at what it has cost.
  return {
    ...CLEAN_TALLY,
    retriedAt: sinceOf(entry),
    served: tally.served,
    usd: isIssue(view.target) ? undefined : tally.usd,
  };
}

/** The tally that a new chain starts with. */
export function tallyAtStart(view: View, now: number): Tally {
  const tally = tallyOf(view);
  const rested = view.entry !== undefined && now - sinceOf(view.entry) > DAY;
  return { ...tally, wakes: rested ? 0 : tally.wakes, coolUntil: undefined };
}

/** The tally once a chain has ended and been counted. */
export function tallyAtEnd(record: HeldRecord, { count, reason, park }: Release, now: number): Tally {
  if (count === 'done') return { ...CLEAN_TALLY, usd: record.tally.usd };
  const { policy, chain } = record;
  const tally = { ...record.tally };
  // A claim that was overlooked is no failure, but it still goes to the back if that keeps happening.
  const tookATurn =
    (isChargeable(record) || chain.unconfirmed === 'overlooked') &&
    reason.cause !== 'undelivered' &&
    reason.cause !== 'question';
  if (tookATurn && reason.outcome !== 'outage' && !isFleetWide(reason) && !isWithdrawn(reason))
    tally.fruitless = (tally.fruitless ?? 0) + 1;
  if (count === 'failure') {
    tally.falseStarts = 0;
    tally.parked = ++tally.failures >= policy.maxFailures || undefined;
  }
  if (count === 'false-start' && ++tally.falseStarts >= FALSE_STARTS_TO_COOL) {
    const coolDown = FIRST_COOL_DOWN * 2 ** (tally.falseStarts - FALSE_STARTS_TO_COOL);
    tally.coolUntil = now + Math.min(coolDown, LONGEST_COOL_DOWN);
  }
  return park ? { ...tally, parked: true } : tally;
}

/** The words that follow "parked". None of them is a user's or an agent's. */
export function describeParking(record: EndedRecord): string {
  const { asked, ending, tally, overBudget } = record;
  if (asked && changedNothing(ending?.question))
    return 'until a collaborator replies, since the agent changed nothing';
  if (asked) return "until a collaborator replies to the agent's question";
  if (overBudget !== undefined)
    return `since it has cost ${dollars(tally.usd ?? 0)}, and its issue-budget is ${dollars(overBudget)}`;
  if (ending?.cause === 'skip-label') return 'since it was given the label while an agent was at work';
  if (ending?.cause === 'workflows') return 'since its work changes workflows, which its token may not';
  if (ending?.cause === 'unpushed') return 'since its work could not be pushed';
  if (ending?.cause === 'withheld') return 'since part of its work was withheld';
  if (ending?.cause === 'branch-deleted') return 'since its branch was deleted';
  if (ending?.cause === 'pull-closed') return 'since its pull request was closed';
  if (record.state === 'review') {
    const { cause, pull, used, allowed, detail } = record.reason ?? record.ending;
    return `since ${describeReason({ cause, pull, used, allowed, detail: cause === 'max-reworks' ? detail : undefined })}`;
  }
  if (record.draft !== undefined)
    return `since its last agent stopped short and left the draft #${record.draft}`;
  return `after ${plural(tally.failures, 'failed attempt')}`;
}

/** The record with one more wake on its tally, or undefined if `next` could not take the issue or it has had its wakes. */
export function woken<R extends EndedRecord>(record: R, { issue }: View): R | undefined {
  const { tally, ending } = record;
  const waits =
    [tally.parked, tally.coolUntil].some(Boolean) ||
    (record.state === 'free' && (record.unharvested ?? record.merged)) ||
    (ending && (isWithdrawn(ending) || ending.outcome === 'outage'));
  return !issue?.open || waits || tally.wakes >= MAX_WAKES
    ? undefined
    : { ...record, tally: { ...tally, wakes: tally.wakes + 1 } };
}
