export interface IssueRef {
  /** As owner/name. */
  repo: string;
  number: number;
}

// Markdown may put a backslash before punctuation, and a link's address may be spelt with entities.
const REFERENCE = /#\d|gh\\?-\d|(?:issues|pull)\\?\/\d|&#x|&sol;/;
const TRIGGER = /\[ \]|block(?:ed|er|s)|depend|deps|prereq|requisite|requires|(?<![a-z])wait/;

/**
 * False only when `referencesIn` is sure to find nothing, which spares most bodies the loading of a Markdown
 * parser. A new phrase for it to find needs one of its words in `TRIGGER`.
 */
export function mayReferToIssues(body: string): boolean {
  const text = body.toLowerCase();
  return REFERENCE.test(text) && TRIGGER.test(text);
}
