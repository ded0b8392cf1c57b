import { HeldError } from '../errors.js';
import type { Facts } from '../facts.js';
import type { Caller } from '../holding/authority.js';
import type { Chain } from '../record/record.js';
import { AGENT_LABEL } from '../settings.js';
import { nameOf } from '../target.js';
import { labelsMatching } from '../text.js';
import { hasLabel, type View } from '../view.js';
import { admission } from './admission.js';
import type { SelectionTerms } from './eligibility.js';
import { selectingLabels } from './scope.js';

/**
 * What a new chain records of how its issue was chosen: by the scope of `terms`, or by a `namer`. Where an event has
 * named the issue, that event's label selects it. Throws `HeldError` if the issue is not let in.
 */
export async function choiceOf(
  view: View,
  facts: Facts,
  terms: SelectionTerms,
  namer?: Caller,
): Promise<Pick<Chain, 'selectedBy' | 'letInAt'>> {
  const { target, issue } = view;
  if (!issue) return {};
  const refusal = (why: string) => new HeldError(`${nameOf(target)} is not claimed, since ${why}.`);
  const {
    by,
    at = terms.now,
    label,
  } = ((namer?.trigger?.issue ?? target) === target && namer?.trigger) || {};
  const labels = label === undefined ? [] : [label];
  const isOn = labels.every((name) => hasLabel(issue, name));
  // A workflow may take a label of its own off before it claims, but only a person takes one off that chooses work.
  if (!isOn && labelsMatching([AGENT_LABEL, ...terms.settings.labels], labels).length > 0)
    throw refusal(`the label ${labels.join()} has been taken off again`);

  const chosen = namer ? { ...terms, scope: { labels: isOn ? labels : [] }, naming: { by, at } } : terms;
  const found = await admission({ ...view, issue }, facts, chosen);
  if (found.kind !== 'admitted') throw refusal(found.why);
  return { selectedBy: selectingLabels(issue, chosen.scope), letInAt: found.at };
}
