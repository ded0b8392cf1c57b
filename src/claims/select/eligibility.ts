import {
  eligibility,
  plainExclusions,
  type Eligibility,
  type Exclusion,
  type SelectionTerms,
} from '../../protocol/backlog/eligibility.js';
import type { Scope } from '../../protocol/backlog/scope.js';
import { answered } from '../../protocol/chain/question.js';
import type { FactName, Undecided, Unknown } from '../../protocol/facts.js';
import { describeHolder } from '../../protocol/holding/authority.js';
import { labelChange, relabelled } from '../../protocol/holding/labels.js';
import { manualLabel, needsPerson, whyOf, type Settlement } from '../../protocol/holding/settle.js';
import { isHeld } from '../../protocol/record/record.js';
import { freed } from '../../protocol/record/transitions.js';
import { PARKED_LABEL } from '../../protocol/settings.js';
import { commandFor } from '../../protocol/target.js';
import { hasLabel, type IssueView } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { FactLoader } from '../read/fact-loader.js';

export async function selectionTerms(context: Context, scope?: Scope): Promise<SelectionTerms> {
  const { settings } = await context.loadSettings();
  const { viewer } = await context.board.repository();
  return { settings, viewer, scope, repo: context.repo, now: context.now() };
}

/** The issue as it would stand once settling had freed it. */
export async function afterSettling(
  facts: FactLoader,
  view: IssueView,
  settlement: Settlement,
  now: number,
): Promise<IssueView | Unknown> {
  const { entry, issue } = view;
  if (settlement.kind === 'answered' && entry?.record.state === 'free' && entry.record.asked) {
    const record = answered({ ...entry, record: entry.record }, settlement.reason);
    return {
      ...view,
      entry: { ...entry, record },
      issue: relabelled(issue, { add: [], remove: [PARKED_LABEL] }),
    };
  }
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

export interface Question {
  view: IssueView;
  settlement: Settlement | Unknown;
  scope?: Scope;
}

/** The same as `eligibilityOf`, but it gives the rule's request rather than read one of the facts that are spared. */
export async function eligibilityWithout(
  spared: FactName[],
  context: Context,
  facts: FactLoader,
  { view, settlement, scope }: Question,
): Promise<Eligibility | Undecided> {
  if (settlement.kind === 'unknown') return settlement;
  const terms = await selectionTerms(context, scope);
  const inReview = view.entry?.record.state === 'review';
  const taken = (exclusion: Exclusion): Eligibility => ({
    kind: 'eligibility',
    exclusions: [
      exclusion,
      ...plainExclusions(view, terms).filter(({ code }) => !(inReview && code === 'pull-request')),
    ],
  });
  if (!['idle', 'manual', 'leftover', 'release', 'answered'].includes(settlement.kind)) {
    const holder = isHeld(view.entry)
      ? `it is held by ${describeHolder(view.entry.record)}`
      : 'it counts as held';
    const remedy = needsPerson(settlement)
      ? `; only a person clears it: ${commandFor('release', view.target, '--force')}`
      : '';
    return taken({ code: 'held', why: `${holder}: ${whyOf(settlement)}${remedy}` });
  }
  const after = await afterSettling(facts, view, settlement, terms.now);
  if ('kind' in after) return after;
  const { label } = terms.settings;
  if (hasLabel(after.issue, label)) return taken({ code: 'manual', why: manualLabel(label), label });
  return facts.decideWithout<Eligibility>(spared, after, (known) => eligibility(after, known, terms));
}

/** Whether `next` would take an issue, and why not. `next`, `probe`, `status` and `unselectable-work` all ask here, so they agree. */
export function eligibilityOf(
  context: Context,
  facts: FactLoader,
  question: Question,
): Promise<Eligibility | Unknown> {
  return eligibilityWithout([], context, facts, question) as Promise<Eligibility | Unknown>;
}
