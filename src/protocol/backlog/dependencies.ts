import { labelsMatching, sameName, someOf } from '../text.js';
import type { Issue } from '../view.js';

const BLOCKED_LABELS = ['blocked', 'blocked:*'];

/** An issue or pull request that another names. */
export interface Related extends IssueRef {
  open: boolean;
  isPull: boolean;
  /** Its parent, that one's parent, and so on. */
  parents: IssueRef[];
}

export interface Ancestor extends IssueRef {
  open: boolean;
  labels: string[];
  /** What blocks it, by GitHub's own relation or by its body. */
  blockers: Related[];
}

/** What an issue's body and its parents say about when it can be worked on. */
export interface Dependencies {
  blockers: Related[];
  tasks: Related[];
  /** Its parent first. */
  ancestors: Ancestor[];
}

function sameIssue(a: IssueRef, b: IssueRef | undefined): boolean {
  return a.number === b?.number && sameName(a.repo, b.repo);
}

export function mayHaveDependencies(issue: Issue): boolean {
  return issue.hasParent || mayReferToIssues(issue.body);
}

/** Why an issue must wait, if it must. */
export function waitsFor(self: IssueRef, { blockers, tasks, ancestors }: Dependencies) {
  const name = ({ repo, number }: IssueRef) => `${sameName(repo, self.repo) ? '' : repo}#${number}`;
  const names = (issues: IssueRef[]) => someOf(issues.map(name));
  const pending = (issues: Related[]) => issues.filter((other) => other.open && !sameIssue(self, other));

  const blocking = pending(blockers);
  if (blocking.length > 0)
    return { code: 'blocked', why: `its body says that it waits for ${names(blocking)}` } as const;
  const listed = pending(tasks).filter(({ isPull }) => !isPull);
  if (listed.length > 0)
    return { code: 'task-list', why: `its task list names open issues: ${names(listed)}` } as const;

  // A parent that waits for its own sub-issues must not hold them up, or none could ever start.
  const inFamily = (ancestor: Ancestor) => (other: Related) =>
    other.parents.some((one) => sameIssue(one, ancestor)) || ancestors.some((one) => sameIssue(one, other));
  const blocked = ancestors.find(
    (one) =>
      one.open &&
      (labelsMatching(BLOCKED_LABELS, one.labels).length > 0 || !pending(one.blockers).every(inFamily(one))),
  );
  return blocked && ({ code: 'blocked', why: `it is part of ${name(blocked)}, which is blocked` } as const);
}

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
