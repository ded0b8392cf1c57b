import { describeHolder } from '../../protocol/authority.js';
import { hasLabel, type Issue, type Unknown, type View } from '../../protocol/facts.js';
import { labelChange, relabelled } from '../../protocol/labels.js';
import { isHeld } from '../../protocol/record.js';
import { eligibility, plainExclusions, type Eligibility, type Exclusion } from '../../protocol/selection.js';
import { manualLabel, needsPerson, whyOf, type Settlement } from '../../protocol/settle.js';
import { commandFor } from '../../protocol/target.js';
import { freed } from '../../protocol/transitions.js';
import type { Context } from '../context.js';
import type { FactLoader } from '../read/fact-loader.js';

export type IssueView = View & { issue: Issue };

/** The issue as it would stand once settling had freed it. */
async function afterSettling(facts: FactLoader, view: IssueView, settlement: Settlement, now: number) {
  const { entry, issue } = view;
  if (settlement.kind !== 'leftover' && settlement.kind !== 'release') return view;
  const state = await facts.label(view);
  if (state.kind === 'unknown') return state;
  if (settlement.kind !== 'release' || !isHeld(entry)) {
    return { ...view, issue: relabelled(issue, { add: [], remove: [state.name] }) };
  }
  const record = freed(entry.record, settlement, now);
  return {
    ...view,
    entry: { ...entry, record },
    issue: relabelled(issue, labelChange({ view, state, record })),
  };
}

/** Whether `next` would take an issue, and why not. `next`, `probe`, `status` and `unselectable-work` all ask here, so they agree. */
export async function eligibilityOf(
  context: Context,
  facts: FactLoader,
  view: IssueView,
  settlement: Settlement | Unknown,
): Promise<Eligibility | Unknown> {
  if (settlement.kind === 'unknown') return settlement;
  const { settings } = await context.loadSettings();
  const now = context.now();
  const inReview = view.entry?.record.state === 'review';
  const taken = (exclusion: Exclusion): Eligibility => ({
    kind: 'eligibility',
    exclusions: [
      exclusion,
      ...plainExclusions(view.issue, settings).filter(({ code }) => !(inReview && code === 'pull-request')),
    ],
  });
  if (!['idle', 'manual', 'leftover', 'release'].includes(settlement.kind)) {
    const holder = isHeld(view.entry)
      ? `it is held by ${describeHolder(view.entry.record)}`
      : 'it counts as held';
    const remedy = needsPerson(settlement)
      ? `; only a person clears it: ${commandFor('release', view.target, '--force')}`
      : '';
    return taken({ code: 'held', why: `${holder}: ${whyOf(settlement)}${remedy}` });
  }
  const after = await afterSettling(facts, view, settlement, now);
  if ('kind' in after) return after;
  const { label } = settings;
  if (hasLabel(after.issue, label)) return taken({ code: 'manual', why: manualLabel(label), label });
  return facts.decide<Eligibility>(after, (known) => eligibility(after, known, { settings, now }));
}
