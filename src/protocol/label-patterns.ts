import { sameName } from './text.js';

/** Whether a label is the one that a list names. A trailing `*` stands for any ending. */
export function matchesLabel(pattern: string, label: string): boolean {
  return pattern.endsWith('*')
    ? label.toLowerCase().startsWith(pattern.slice(0, -1).toLowerCase())
    : sameName(pattern, label);
}

/** The labels that match any of these patterns. */
export function labelsMatching(patterns: readonly string[], labels: readonly string[]): string[] {
  return labels.filter((label) => patterns.some((pattern) => matchesLabel(pattern, label)));
}
