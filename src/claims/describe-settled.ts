import { describeUnknown } from '../protocol/facts.js';
import { needsPerson, whyOf } from '../protocol/holding/settle.js';
import { commandFor, nameOf } from '../protocol/target.js';
import type { Settled } from './write/settle.js';

/** What was done with a target, or would be in a dry run, and whether a person should look. */
export function describeSettled(
  { target, settlement }: Settled,
  dryRun = false,
): { text: string; attention: boolean } {
  const { kind } = settlement;
  if (kind === 'unknown') return { text: describeUnknown({ target }, settlement), attention: true };
  const done = {
    release: 'released',
    review: 'held for review',
    continue: 'handed to a new run',
    dispatch: 'handed to a new run',
    answered: 'answered',
    leftover: 'unlabelled',
    keep: kind === 'keep' && settlement.restore ? 'kept and labelled again' : 'kept',
    manual: 'left alone',
    unreadable: 'kept',
    idle: 'free',
  }[kind];
  const attention = needsPerson(settlement);
  const remedy = attention ? `; it is left for a person: ${commandFor('release', target, '--force')}` : '';
  return {
    text: `${nameOf(target)} ${dryRun ? 'would be' : 'is'} ${done}: ${whyOf(settlement)}${remedy}.`,
    attention,
  };
}
