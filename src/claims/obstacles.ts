import type { Facts, Issue, Unknown, View } from '../protocol/facts.js';
import { labelChange, relabelled } from '../protocol/label.js';
import { freeRecord, isHeld } from '../protocol/record.js';
import { eligibility, plainObstacles, type Eligibility, type Obstacle } from '../protocol/selection.js';
import { needsPerson, settle, type Settlement } from '../protocol/settle.js';
import { describeHolder } from '../protocol/standing.js';
import { commandFor } from '../protocol/target.js';
import { freed } from '../protocol/transitions.js';
import { termsOf, type Context } from './context.js';
import type { Survey } from './survey.js';

type IssueView = View & { issue: Issue };

/** The issue as it would stand once settling had freed it. */
function afterSettling(view: IssueView, settlement: Settlement, now: number): IssueView {
  const { entry, issue } = view;
  const free = freeRecord(entry);
  if (settlement.kind === 'leftover' && free) {
    return { ...view, issue: relabelled(issue, { add: [], remove: [free.label] }) };
  }
  if (settlement.kind !== 'release' || !isHeld(entry)) return view;
  const record = freed(entry.record, settlement, now);
  const change = labelChange({ view, trail: { events: [] }, record, added: new Set() });
  return { ...view, entry: { ...entry, record }, issue: relabelled(issue, change) };
}

/** Why `next` would not take an issue. `next`, the probe and `unselectable-work` all ask here, so they agree. */
export async function obstaclesTo(
  context: Context,
  survey: Survey,
  { view, settlement, facts = {} }: { view: IssueView; settlement: Settlement; facts?: Facts },
): Promise<Eligibility | Unknown> {
  const { settings } = await context.loadSettings();
  const terms = await termsOf(context);
  const inReview = view.entry?.record.state === 'review';
  const taken = (obstacle: Obstacle): Eligibility => ({
    kind: 'eligibility',
    obstacles: [
      obstacle,
      ...plainObstacles(view.issue, settings).filter(({ code }) => !(inReview && code === 'pull-request')),
    ],
  });
  if (!['idle', 'manual', 'leftover', 'release'].includes(settlement.kind)) {
    const holder = isHeld(view.entry)
      ? `it is held by ${describeHolder(view.entry.record)}`
      : 'it counts as held';
    const remedy = needsPerson(settlement)
      ? `; only a person clears it: ${commandFor('release', view.target, '--force')}`
      : '';
    return taken({ code: 'held', why: `${holder}: ${settlement.why}${remedy}` });
  }
  const after = afterSettling(view, settlement, terms.now);
  // With the record out of the question, only a label applied by hand can still be a claim.
  const byLabel = settle({ target: view.target, issue: after.issue }, {}, terms);
  if (byLabel.kind === 'manual') return taken({ code: 'manual', why: byLabel.why, label: terms.label });
  return survey.decide<Eligibility>(
    after,
    (known) => eligibility(after, known, { settings, now: terms.now }),
    facts,
  );
}
