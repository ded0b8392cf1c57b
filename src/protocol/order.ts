import type { Issue, View } from './facts.js';
import { labelsMatching } from './label-patterns.js';
import type { Settings } from './settings.js';
import { tallyOf } from './tally.js';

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
