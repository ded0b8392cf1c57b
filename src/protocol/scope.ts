import { hasLabel, type Issue } from './facts.js';
import { labelsMatching } from './label-patterns.js';
import { sameName } from './text.js';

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
