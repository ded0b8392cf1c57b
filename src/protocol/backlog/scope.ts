import { tallyOf } from '../chain/tally.js';
import type { Settings } from '../settings.js';
import { labelsMatching, sameName } from '../text.js';
import { hasLabel, type Issue, type View } from '../view.js';

const MILESTONE_PREFIX = 'milestone:';

/** The part of the backlog that a caller asks for. An issue needs every label. */
export interface Scope {
  milestone?: string;
  labels: string[];
}

export function isNarrowed(scope: Scope | undefined): boolean {
  return scope !== undefined && (scope.milestone !== undefined || scope.labels.length > 0);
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
  return inMilestone && labels.every((pattern) => labelsMatching([pattern], issue.labels).length > 0);
}

/** An issue keeps its place in the order until it has had this many fruitless chains. */
const FRUITLESS_ALLOWED = 3;

/** 0 is the most urgent. Issues with no priority label come last. */
export function tierOf(issue: Issue, { 'priority-labels': priorities }: Settings): number {
  const tier = priorities.findIndex((pattern) => labelsMatching([pattern], issue.labels).length > 0);
  return tier < 0 ? priorities.length : tier;
}

/** Within its tier, an issue goes behind those with a lower setback, so that it cannot starve them. */
export function setbackOf(view: View): number {
  const { fruitless = 0 } = tallyOf(view);
  return fruitless < FRUITLESS_ALLOWED ? 0 : fruitless;
}

export function byAge(a: Issue, b: Issue): number {
  return a.createdAt - b.createdAt || a.number - b.number;
}
