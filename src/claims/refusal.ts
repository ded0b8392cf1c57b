import { HeldError } from '../protocol/errors.js';
import { hasLabel, type View } from '../protocol/facts.js';
import { freeRecord, isHeld, type Entry, type HeldRecord } from '../protocol/record.js';
import { describeHolder, isActive, owns, type Caller } from '../protocol/standing.js';
import { commandFor, nameOf } from '../protocol/target.js';
import type { Context } from './context.js';

/** Says who or what has the target instead of the caller, and what to do about it. */
export async function refusal(
  context: Context,
  view: View,
  caller: Caller,
  evidence?: string,
): Promise<HeldError> {
  const { target, entry, issue } = view;
  const say = (text: string) => new HeldError(`${nameOf(target)} ${text}`);
  const force = commandFor('release', target, '--force');

  if (entry?.record.state === 'unreadable') {
    return say(
      `counts as held: ${entry.record.reason}. Upgrade issue-claims, or replace the record with: ${force}`,
    );
  }
  if (isHeld(entry)) {
    const { record } = entry;
    const holder = `${describeHolder(record)}${evidence ? `: ${evidence}` : ''}`;
    if (record.state === 'review') {
      return say(
        `is in review for session ${record.session}, by pull request #${record.pull}. To work on it again, run: ${commandFor('claim', target)}. To end the review, run: ${force}`,
      );
    }
    if (record.session === caller.session) {
      return say(
        `has passed to another run of ${holder}. Leave it to that run, or end the claim with: ${force}`,
      );
    }
    return say(
      `is held by ${holder}. Wait, pass that session if it is yours, or end the claim with: ${force}`,
    );
  }
  const { label } = (await context.loadSettings()).settings;
  if (hasLabel(issue, label)) {
    return say(
      `has the ${label} label, applied by hand or by another tool. Remove the label, or run: ${force}`,
    );
  }
  const reason = freeRecord(entry)?.reason;
  return say(
    `is not claimed${reason ? ` (released: ${reason})` : ''}. To work on it, run: ${commandFor('claim', target)}`,
  );
}

/** The entry, if the caller is at work on it. */
export function activeEntry({ entry }: View, caller: Caller): Entry<HeldRecord> | undefined {
  return isHeld(entry) && isActive(entry.record) && owns(entry.record, caller) ? entry : undefined;
}
