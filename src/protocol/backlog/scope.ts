import { tallyOf } from '../chain/tally.js';
import { AGENT_LABEL, type Settings } from '../settings.js';
import type { Target } from '../target.js';
import { labelsMatching, sameName, shellWord } from '../text.js';
import { hasLabel, type Issue, type View } from '../view.js';

const MILESTONE_PREFIX = 'milestone:';

/** The part of the backlog that a caller asks for. An issue needs every label. */
export interface Scope {
  milestone?: string;
  labels: string[];
  /** If nothing else narrows it, a new issue needs the label `agent`. */
  optIn?: boolean;
  /** Issues that the caller leaves alone for now. */
  except?: Target[];
}

export function isNarrowed({ milestone, labels }: Scope): boolean {
  return milestone !== undefined || labels.length > 0;
}

/** The scope in which new issues are taken. Continuations and reworks go by what was asked for alone. */
export function forNewIssues(asked: Scope, settings: Pick<Settings, 'labels'>): Scope {
  const more = settings.labels.filter((label) => !asked.labels.some((own) => sameName(own, label)));
  const scope = { ...asked, labels: [...asked.labels, ...more] };
  return asked.optIn && !isNarrowed(scope) ? { ...scope, labels: [AGENT_LABEL] } : scope;
}

/** Such as ` in milestone 6 with the labels a, b`, or nothing for the whole backlog. */
export function describeScope({ milestone, labels }: Scope): string {
  const labelled =
    labels.length > 0 ? ` with the label${labels.length > 1 ? 's' : ''} ${labels.join(', ')}` : '';
  return `${milestone === undefined ? '' : ` in milestone ${milestone}`}${labelled}`;
}

/** How a person chooses an issue for a scope that goes by these labels. */
export function howToChoose(labels: string[]): string {
  const names = labels.map(shellWord);
  const steps = names.map((name) => `gh label create ${name}; `).join('');
  return `${steps}gh issue edit NUMBER ${names.map((name) => `--add-label ${name}`).join(' ')}`;
}

/** The first of these patterns that none of an issue's labels matches. */
export function firstLacking(patterns: string[], labels: string[]): string | undefined {
  return patterns.find((pattern) => labelsMatching([pattern], labels).length === 0);
}

/** The labels, as patterns, by which a scope selects an issue. */
export function selectingLabels(issue: Issue, { milestone, labels }: Scope): string[] {
  const ofMilestone = milestone === undefined ? [] : milestoneLabels(milestone);
  return [...labels, ...ofMilestone.filter((label) => hasLabel(issue, label))];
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

/** Whether an issue is in the GitHub milestone that a scope names. */
export function isInMilestone(issue: Issue, { milestone }: Scope): boolean {
  return milestone !== undefined && sameName(issue.milestone?.trim() ?? '', milestone);
}

export function inScope(issue: Issue, scope: Scope): boolean {
  const { milestone, labels, except } = scope;
  const inMilestone =
    milestone === undefined ||
    milestoneLabels(milestone).some((label) => hasLabel(issue, label)) ||
    isInMilestone(issue, scope);
  return inMilestone && firstLacking(labels, issue.labels) === undefined && !except?.includes(issue.number);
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
