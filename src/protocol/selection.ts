import {
  hasLabel,
  isKnown,
  isUndecided,
  openPull,
  unknown,
  wanting,
  type Facts,
  type Issue,
  type IssueEvent,
  type Undecided,
  type View,
} from './facts.js';
import { freeRecord, type FreeRecord } from './record.js';
import { PARKED_LABEL, type Settings } from './settings.js';
import { plural, sameName } from './text.js';
import { timestamp } from './time.js';
import { isUnharvested } from './pulls.js';

const MILESTONE_PREFIX = 'milestone:';

/** The part of the backlog that a caller asks for. An issue needs every label. */
export interface Scope {
  milestone?: string;
  labels: string[];
}

/** A reason for which `next` passes over an issue. */
export interface Exclusion {
  code:
    | 'closed'
    | 'held'
    | 'manual'
    | 'skip-label'
    | 'parked'
    | 'blocked'
    | 'sub-issues'
    | 'assigned'
    | 'pull-request'
    | 'unharvested'
    | 'cooling'
    | 'outsider';
  why: string;
  /** The label that is in the way. */
  label?: string;
}

export function milestoneLabels(milestone: string): string[] {
  return [`${MILESTONE_PREFIX}${milestone}`, `${MILESTONE_PREFIX} ${milestone}`];
}

export function hasMilestone(issue: Issue): boolean {
  return (
    issue.milestone !== undefined ||
    issue.labels.some((label) => label.toLowerCase().startsWith(MILESTONE_PREFIX))
  );
}

export function inScope(issue: Issue, { milestone, labels }: Scope): boolean {
  const inMilestone =
    milestone === undefined ||
    milestoneLabels(milestone).some((label) => hasLabel(issue, label)) ||
    sameName(issue.milestone?.trim() ?? '', milestone);
  return inMilestone && labels.every((label) => hasLabel(issue, label));
}

/** 0 is the most urgent. Issues with no priority label come last. */
export function tierOf(issue: Issue, { 'priority-labels': priorities }: Settings): number {
  const tier = priorities.findIndex((label) => hasLabel(issue, label));
  return tier < 0 ? priorities.length : tier;
}

export function byAge(a: Issue, b: Issue): number {
  return a.createdAt - b.createdAt || a.number - b.number;
}

/** The exclusions that show on the issue itself, with no further read. */
export function plainExclusions(issue: Issue, settings: Settings): Exclusion[] {
  const found: Exclusion[] = [];
  if (!issue.open) found.push({ code: 'closed', why: 'it is closed' });
  for (const label of settings['skip-labels']) {
    if (hasLabel(issue, label)) found.push({ code: 'skip-label', why: `it has the label ${label}`, label });
  }
  if (issue.openBlockers) found.push({ code: 'blocked', why: `open blocking issues: ${issue.openBlockers}` });
  if (issue.openSubIssues) found.push({ code: 'sub-issues', why: `open sub-issues: ${issue.openSubIssues}` });
  const person = issue.assignees.find((assignee) => !assignee.bot);
  if (person) found.push({ code: 'assigned', why: `it is assigned to ${person.login}` });
  const pull = isKnown(issue.pulls) ? openPull(issue.pulls) : undefined;
  if (pull) found.push({ code: 'pull-request', why: `open pull request #${pull.number} closes it` });
  return found;
}

/** Only collaborators can label an issue, but an issue form does so in its author's name, and bots do so blindly. */
function isVetted(issue: Issue, events: IssueEvent[], settings: Settings): boolean {
  return events.some(({ type, actor, label }) => {
    if (!actor || actor.bot || actor.login === issue.author?.login) return false;
    if (label === undefined) return issue.milestone !== undefined;
    return type === 'labeled' && hasLabel(issue, label) && !sameName(label, settings.label);
  });
}

/** Whether the issue's events could decide that an outsider's issue has been let in. */
function mayBeVetted(issue: Issue): boolean {
  return (
    !issue.author?.bot && !issue.author?.owner && (issue.labels.length > 0 || issue.milestone !== undefined)
  );
}

export interface Eligibility {
  kind: 'eligibility';
  /** Empty if `next` may take the issue. */
  exclusions: Exclusion[];
}

const blockedBy = (...exclusions: Exclusion[]): Eligibility => ({ kind: 'eligibility', exclusions });

function leftBehind({ unharvested }: FreeRecord, { work }: Facts): Eligibility | Undecided {
  if (!unharvested) return blockedBy();
  if (!isKnown(work)) return wanting('work', work);
  const pull = openPull(work.pulls);
  if (pull)
    return blockedBy({
      code: 'pull-request',
      why: `open pull request #${pull.number} comes from its branch`,
    });
  const why = `DONE-UNHARVESTED: a successful chain left ${unharvested.branch}; open a pull request from it, or delete it`;
  return isUnharvested(work, unharvested.after) ? blockedBy({ code: 'unharvested', why }) : blockedBy();
}

/** Whether `next` may take an issue that nobody holds. Exclusions that cost a read are sought only if there is no other. */
export function eligibility(
  { issue, entry }: View & { issue: Issue },
  facts: Facts,
  { settings, now }: { settings: Settings; now: number },
): Eligibility | Undecided {
  const free = freeRecord(entry);
  const parked = free?.tally.parked && hasLabel(issue, PARKED_LABEL);
  const found = plainExclusions(issue, settings).filter(
    ({ label = '' }) => !(parked && sameName(label, PARKED_LABEL)),
  );
  if (parked) {
    const why = `it is parked after ${plural(free.tally.failures, 'failed chain')}; remove ${PARKED_LABEL} to let agents try again`;
    found.push({ code: 'parked', why });
  }
  if (free?.tally.coolUntil !== undefined && free.tally.coolUntil > now) {
    found.push({
      code: 'cooling',
      why: `it is cooling down after false starts, until ${timestamp(free.tally.coolUntil)}`,
    });
  }
  if (found.length > 0) return blockedBy(...found);
  if (!isKnown(issue.pulls)) return unknown(issue.pulls);

  const left = free ? leftBehind(free, facts) : blockedBy();
  if (isUndecided(left) || left.exclusions.length > 0) return left;

  const { author } = issue;
  const { events, authorWrites } = facts;
  if (author?.bot || author?.owner) return blockedBy();
  if (mayBeVetted(issue)) {
    if (!isKnown(events)) return wanting('events', events);
    if (isVetted(issue, events, settings)) return blockedBy();
  }
  if (!isKnown(authorWrites)) return wanting('authorWrites', authorWrites);
  const why = `its author, ${author?.login ?? 'a deleted account'}, is an outsider; a collaborator lets it in by labelling it or setting its milestone`;
  return authorWrites ? blockedBy() : blockedBy({ code: 'outsider', why });
}
