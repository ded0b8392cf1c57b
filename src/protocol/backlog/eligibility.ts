import { branchesWithoutPull, linkedOpenPulls, mergedPull, openPulls } from '../chain/footprint.js';
import { answered } from '../chain/question.js';
import { describeParking, isHandedBack, tallyOf } from '../chain/tally.js';
import type { Facts } from '../facts.js';
import { isUsedUp } from '../fleet/limits.js';
import { exclusiveLabelsOn, labelClash } from '../fleet/places.js';
import { describeHolder } from '../holding/authority.js';
import { labelChange, labelState, relabelled } from '../holding/labels.js';
import { manualLabel, needsPerson, type Settlement, whyOf } from '../holding/settle.js';
import { dollars, freeRecord, type FreeRecord, isHeld, sum } from '../record/record.js';
import { freed } from '../record/transitions.js';
import { PARKED_LABEL, type Settings } from '../settings.js';
import { commandFor } from '../target.js';
import { labelsMatching, sameName } from '../text.js';
import { timestamp } from '../time.js';
import {
  type Footprint,
  hasLabel,
  isLoginOf,
  type IssueView,
  type Pull,
  type Unknown,
  type View,
} from '../view.js';
import { admission, type AdmissionTerms } from './admission.js';
import { mayHaveDependencies, waitsFor } from './dependencies.js';

/** What has been done already for a target that nobody holds. `next` and the probe both go by this. */
export interface PastWork {
  /** The pull requests that are under way. */
  inFlight: Pull[];
  /** The pull request that has merged since the issue was last reopened or retried. */
  merged?: number;
  /** The branch on which a successful chain left commits, and from which no pull request has been opened. */
  unharvested?: string;
}

/** The free record, unless a person has since handed the issue back, which wipes what it says. */
function lastWord(view: View): FreeRecord | undefined {
  return isHandedBack(view) ? undefined : freeRecord(view.entry);
}

/** The merge that the record tells of. It stands, with no further read, for as long as the issue has never been reopened. */
export function recordedMerge(view: View, footprint?: Footprint): number | undefined {
  const merged = lastWord(view)?.merged;
  const stands = footprint ? (footprint.reopenedAt ?? 0) < (merged?.at ?? 0) : view.issue?.reopened === false;
  return stands ? merged?.pull : undefined;
}

/** Whether a pull request is under way. The draft of a chain that stopped short is not, nor is that of one that asked: they wait for the next chain. */
export function isInFlight({ entry }: View, pull: Pull): boolean {
  const { draft, ending } = freeRecord(entry) ?? {};
  const askers =
    ending?.question && !pull.fork && (pull.number === ending.pull || pull.branch === ending.branch);
  return !askers && !(pull.draft && pull.number === draft);
}

export async function pastWork(view: View, facts: Facts): Promise<PastWork> {
  const footprint = await facts.footprint(view);
  const inFlight = openPulls(footprint.pulls).filter((pull) => isInFlight(view, pull));
  const merged = mergedPull(footprint, tallyOf(view).retriedAt)?.number ?? recordedMerge(view, footprint);
  const past: PastWork = { inFlight, merged };
  const { unharvested, emptySuccess, ending } = lastWord(view) ?? {};
  if (merged !== undefined || inFlight.length > 0) return past;
  if (unharvested) {
    const waits = branchesWithoutPull(footprint, unharvested.after).some(
      ({ name }) => name === unharvested.branch,
    );
    return { ...past, unharvested: waits ? unharvested.branch : undefined };
  }
  // A push made just before the chain ended may not have shown when it was released.
  if (!emptySuccess || branchesWithoutPull(footprint, ending?.endedAt).length === 0) return past;
  return { ...past, unharvested: await facts.unharvested(view) };
}

/** Each reason for which `next` passes over an issue, as it reads after a count of issues. */
export const EXCLUSIONS = {
  closed: 'closed',
  held: 'claimed',
  manual: 'labelled by hand',
  'skip-label': 'with a skip label',
  parked: 'parked',
  cooling: 'cooling down',
  'issue-budget': 'over budget',
  exclusive: 'waiting for an exclusive label',
  blocked: 'blocked',
  'sub-issues': 'with sub-issues',
  'task-list': 'with a task list of open issues',
  assigned: 'assigned',
  'pull-request': 'with an open pull request',
  merged: 'merged',
  unharvested: 'unharvested',
  outsider: 'by outsiders',
  edited: 'edited since being let in',
  bot: 'by bots',
};

export interface Exclusion {
  code: keyof typeof EXCLUSIONS;
  why: string;
  /** The label that is in the way. */
  label?: string;
}

export interface SelectionTerms extends AdmissionTerms {
  /** `owner/name`. */
  repo: string;
  now: number;
}

function mergedExclusion({ target }: IssueView, pull: number): Exclusion {
  return {
    code: 'merged',
    why: `pull request #${pull} is merged; close the issue, or run: ${commandFor('retry', target)}`,
  };
}

function overBudget(
  { target }: IssueView,
  usd = 0,
  { 'issue-budget': allowed = Infinity }: Settings,
): Exclusion[] {
  const why = `it has cost ${dollars(usd)} of its issue-budget of ${dollars(allowed)}; to give it another, run: ${commandFor('retry', target)}`;
  return isUsedUp(usd, allowed) ? [{ code: 'issue-budget', why }] : [];
}

/** The limits that keep this issue out, though others may be taken. */
async function limitsOn(view: IssueView, facts: Facts, settings: Settings): Promise<Exclusion[]> {
  if (settings['issue-budget'] !== undefined) {
    const over = overBudget(view, sum(tallyOf(view).usd, await facts.earlierSpend(view)), settings);
    if (over.length > 0) return over;
  }
  const labels = exclusiveLabelsOn(view, settings);
  if (labels.length === 0) return [];
  const others = (await facts.occupants(labels)).filter(({ target }) => target !== view.target);
  const found = labelClash(view, others, settings);
  return found ? [{ code: 'exclusive', why: found.clause }] : [];
}

/** The exclusions that show on the issue and its record, with no further read. */
export function plainExclusions(view: IssueView, { settings, viewer, now }: SelectionTerms): Exclusion[] {
  const { issue, entry } = view;
  const found: Exclusion[] = [];
  const add = (code: Exclusion['code'], why: string, label?: string) =>
    found.push({ code, why, ...(label && { label }) });
  const free = freeRecord(entry);
  const parked = free?.tally.parked && hasLabel(issue, PARKED_LABEL);

  if (!issue.open) add('closed', 'it is closed');
  for (const label of labelsMatching(settings['skip-labels'], issue.labels)) {
    if (!(parked && sameName(label, PARKED_LABEL))) add('skip-label', `it has the label ${label}`, label);
  }
  if (issue.openBlockers) add('blocked', `open blocking issues: ${issue.openBlockers}`);
  if (issue.subIssues) add('sub-issues', `its work lies in its sub-issues: ${issue.subIssues}`);
  const assignee = issue.assignees?.find((actor) => !(actor.bot && isLoginOf(actor, viewer)));
  if (assignee) add('assigned', `it is assigned to ${assignee.login}`);
  else if (!issue.assignees && issue.assigned) add('assigned', 'it is assigned');
  const pull = linkedOpenPulls(view).find((open) => isInFlight(view, open));
  if (pull) add('pull-request', `open pull request #${pull.number} closes it`);
  if (parked)
    add('parked', `it is parked ${describeParking(free)}; remove ${PARKED_LABEL} to let agents try again`);
  const { coolUntil = 0 } = tallyOf(view);
  if (free && coolUntil > now)
    add('cooling', `it is cooling down after false starts, until ${timestamp(coolUntil)}`);
  if (!parked) found.push(...overBudget(view, tallyOf(view).usd, settings));
  const merged = recordedMerge(view);
  if (merged !== undefined) found.push(mergedExclusion(view, merged));
  return found;
}

/** Why `next` may not take an issue that nobody holds. Exclusions that cost a read are sought only if there is no other. */
export async function exclusionsOf(
  view: IssueView,
  facts: Facts,
  terms: SelectionTerms,
): Promise<Exclusion[]> {
  const { issue } = view;
  const plain = plainExclusions(view, terms);
  if (plain.length > 0) return plain;

  // This comes before the body is read, so that a stranger's text decides nothing and costs no request.
  const admitted = await admission(view, facts, terms);
  if (admitted.kind !== 'admitted') return [{ code: admitted.kind, why: admitted.why }];

  const waiting =
    mayHaveDependencies(issue) &&
    waitsFor({ repo: terms.repo, number: issue.number }, await facts.dependencies(view));
  if (waiting) return [waiting];

  const limited = await limitsOn(view, facts, terms.settings);
  if (limited.length > 0) return limited;

  const { inFlight, merged, unharvested } = await pastWork(view, facts);
  const [pull] = inFlight;
  if (pull)
    return [
      { code: 'pull-request', why: `open pull request #${pull.number}, from ${pull.branch}, is for it` },
    ];
  if (merged !== undefined) return [mergedExclusion(view, merged)];
  if (unharvested === undefined) return [];
  const why = `DONE-UNHARVESTED: a successful chain left ${unharvested}; open a pull request from it, or delete it`;
  return [{ code: 'unharvested', why }];
}

/** The issue as it would stand once settling had freed it. */
export async function afterSettling(
  view: IssueView,
  settlement: Settlement,
  facts: Facts,
  { settings, now }: Pick<SelectionTerms, 'settings' | 'now'>,
): Promise<IssueView> {
  const { entry, issue } = view;
  const without = (...remove: string[]) => relabelled(issue, { add: [], remove });
  if (settlement.kind === 'answered' && entry?.record.state === 'free' && entry.record.asked) {
    const record = answered({ ...entry, record: entry.record }, settlement.reason);
    return { ...view, entry: { ...entry, record }, issue: without(PARKED_LABEL, entry.record.label) };
  }
  if (settlement.kind !== 'leftover' && settlement.kind !== 'release') return view;
  const state = await labelState(view, facts, settings.label);
  if (settlement.kind !== 'release' || !isHeld(entry)) return { ...view, issue: without(state.name) };
  const record = freed(entry.record, settlement, now);
  return {
    ...view,
    entry: { ...entry, record },
    issue: relabelled(issue, labelChange({ view, state, record })),
  };
}

/**
 * Why `next` would pass over an issue, given what settling does with it. It is empty if `next` would take it.
 * `next`, `probe`, `status` and `unselectable-work` all ask here, so they agree.
 */
export async function whyPassedOver(
  view: IssueView,
  settlement: Settlement | Unknown,
  facts: Facts,
  terms: SelectionTerms,
): Promise<Exclusion[]> {
  if (settlement.kind === 'unknown') throw new Error(settlement.why);
  const { entry, target } = view;
  const others = plainExclusions(view, terms).filter(
    ({ code }) => !(entry?.record.state === 'review' && code === 'pull-request'),
  );
  // An answer frees no issue that is in review.
  const freeing = ['idle', 'manual', 'leftover', 'release', ...(isHeld(entry) ? [] : ['answered'])];
  if (!freeing.includes(settlement.kind)) {
    const holder = isHeld(entry) ? `it is held by ${describeHolder(entry.record)}` : 'it counts as held';
    const remedy = needsPerson(settlement)
      ? `; only a person clears it: ${commandFor('release', target, '--force')}`
      : '';
    return [{ code: 'held', why: `${holder}: ${whyOf(settlement)}${remedy}` }, ...others];
  }
  const after = await afterSettling(view, settlement, facts, terms);
  const { label } = terms.settings;
  return hasLabel(after.issue, label)
    ? [{ code: 'manual', why: manualLabel(label), label }, ...others]
    : exclusionsOf(after, facts, terms);
}
