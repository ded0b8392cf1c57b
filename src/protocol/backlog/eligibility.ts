import { linkedOpenPulls } from '../chain/pulls.js';
import { describeParking, tallyOf } from '../chain/tally.js';
import { isUndecided, wanting, type Facts, type Undecided } from '../facts.js';
import { isUsedUp } from '../fleet/budget.js';
import { exclusion, exclusiveLabelsOn } from '../fleet/places.js';
import { mayBeArchived } from '../record/archive.js';
import { dollars } from '../record/cost.js';
import { freeRecord } from '../record/record.js';
import { PARKED_LABEL, type Settings } from '../settings.js';
import { commandFor } from '../target.js';
import { labelsMatching, sameName } from '../text.js';
import { timestamp } from '../time.js';
import { hasLabel, isKnown, isLoginOf, type IssueView } from '../view.js';
import { admission, type AdmissionTerms } from './admission.js';
import { mayHaveDependencies, waitsFor } from './dependencies.js';
import { isInFlight, pastWork, recordedMerge } from './past-work.js';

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

export interface Eligibility {
  kind: 'eligibility';
  /** It is empty if `next` may take the issue. */
  exclusions: Exclusion[];
}

export interface SelectionTerms extends AdmissionTerms {
  /** `owner/name`. */
  repo: string;
  now: number;
}

const excluded = (...exclusions: Exclusion[]): Eligibility => ({ kind: 'eligibility', exclusions });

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
function limitsOn(view: IssueView, facts: Facts, settings: Settings): Eligibility | Undecided {
  const { archivedSpend, occupants } = facts;
  if (settings['issue-budget'] !== undefined && !view.entry && mayBeArchived(view)) {
    if (!isKnown(archivedSpend)) return wanting('archivedSpend', archivedSpend);
    const over = overBudget(view, archivedSpend.usd, settings);
    if (over.length > 0) return excluded(...over);
  }
  if (exclusiveLabelsOn(view, settings).length === 0) return excluded();
  if (!isKnown(occupants)) return wanting('occupants', occupants);
  const others = occupants.filter(({ target }) => target !== view.target);
  const found = exclusion(view, others, settings);
  return found ? excluded({ code: 'exclusive', why: found.clause }) : excluded();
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

/** Whether `next` may take an issue that nobody holds. Exclusions that cost a read are sought only if there is no other. */
export function eligibility(view: IssueView, facts: Facts, terms: SelectionTerms): Eligibility | Undecided {
  const { issue } = view;
  const plain = plainExclusions(view, terms);
  if (plain.length > 0) return excluded(...plain);

  // This comes before the body is read, so that a stranger's text decides nothing and costs no request.
  const admitted = admission(issue, facts, terms);
  if (isUndecided(admitted)) return admitted;
  if (admitted.kind !== 'admitted') return excluded({ code: admitted.kind, why: admitted.why });

  if (mayHaveDependencies(issue)) {
    if (!isKnown(facts.dependencies)) return wanting('dependencies', facts.dependencies);
    const waiting = waitsFor({ repo: terms.repo, number: issue.number }, facts.dependencies);
    if (waiting) return excluded(waiting);
  }

  const limited = limitsOn(view, facts, terms.settings);
  if (isUndecided(limited) || limited.exclusions.length > 0) return limited;

  const past = pastWork(view, facts);
  if (isUndecided(past)) return past;
  const {
    inFlight: [pull],
    merged,
    unharvested,
  } = past;
  if (pull)
    return excluded({
      code: 'pull-request',
      why: `open pull request #${pull.number}, from ${pull.branch}, is for it`,
    });
  if (merged !== undefined) return excluded(mergedExclusion(view, merged));
  if (unharvested === undefined) return excluded();
  const why = `DONE-UNHARVESTED: a successful chain left ${unharvested}; open a pull request from it, or delete it`;
  return excluded({ code: 'unharvested', why });
}
