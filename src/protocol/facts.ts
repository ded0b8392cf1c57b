import type { Entry } from './record.js';
import { isIssue, type Target } from './target.js';
import { sameName } from './text.js';

/** A read that failed. No rule may take it for an answer. */
export interface Failed {
  failed: string;
}

export interface Actor {
  login: string;
  bot: boolean;
}

/** A pull request whose branch is in this repository. Those from forks never count. */
export interface Pull {
  number: number;
  state: 'open' | 'closed' | 'merged';
  branch: string;
  createdAt: number;
  mergedAt?: number;
}

export interface Issue {
  number: number;
  title: string;
  open: boolean;
  reopened: boolean;
  createdAt: number;
  labels: string[];
  /** Absent if the account was deleted. */
  author?: Actor & { owner: boolean };
  assignees: Actor[];
  milestone?: string;
  openBlockers: number;
  openSubIssues: number;
  /** The pull requests that close it. */
  pulls: Pull[] | Failed;
}

export type Absence = 'deleted' | 'transferred' | 'missing' | 'pull request';

/** A target as it was seen: the record first, then the issue. A key has neither `issue` nor `absence`. */
export interface View {
  target: Target;
  entry?: Entry;
  issue?: Issue;
  absence?: Absence;
  /** The issue could not be read. */
  failure?: Failed;
}

export interface IssueEvent {
  type: 'labeled' | 'unlabeled' | 'milestoned';
  at: number;
  actor?: Actor;
  label?: string;
}

/** An issue's recent events, oldest first. */
export interface Trail {
  events: IssueEvent[];
  /** The reader itself has just taken the label off. */
  ownRemoval?: boolean;
}

/** A status comment, and when it was last written. */
export interface Notice {
  at: number;
  /** If it announces a release: the commit which that release set out to replace. */
  releaseOf?: string;
}

export const OUTCOMES = [
  'success',
  'failure',
  'cancelled',
  'skipped',
  'timeout',
  'max-turns',
  'outage',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** The latest attempt of a run. */
export type RunStatus =
  | { state: 'deleted' }
  | { state: 'waiting' | 'running'; attempt: number; startedAt: number }
  | { state: 'completed'; attempt: number; outcome: Outcome; endedAt: number };

export type JobsStatus = { ended: false } | { ended: true; outcome: Outcome; endedAt: number };

/** A branch and the pull requests that come from it. */
export interface Work {
  head?: string;
  pulls: Pull[];
}

export interface Progress {
  /** The branch has commits that the default branch lacks. */
  own: boolean;
  /** Some of them are new in this run. */
  gained: boolean;
}

/** Everything that a rule may ask for beyond the view. Each costs a request, so each is read only on demand. */
export interface FactValues {
  trail: Trail;
  notices: Notice[];
  /** Of the claim's run, which in a handoff is the successor. */
  run: RunStatus;
  jobs: JobsStatus;
  /** Whether the handoff's workflow has had a run since the dispatch. */
  newerRun: boolean;
  work: Work;
  progress: Progress;
  judge: boolean;
  authorWrites: boolean;
}

export type FactName = keyof FactValues;
export type Facts = { [Name in FactName]?: FactValues[Name] | Failed };

export interface Need {
  kind: 'need';
  fact: FactName;
}

export interface Unknown {
  kind: 'unknown';
  why: string;
  /** It was not a rule's read that failed, but the attempt to carry a settlement out. */
  attempted?: boolean;
}

/** A rule's answer when it cannot decide: read this and ask again, or a read that it needs has failed. */
export type Undecided = Need | Unknown;

export function isKnown<T>(fact: T | Failed | undefined): fact is T {
  return fact !== undefined && !(typeof fact === 'object' && fact !== null && 'failed' in fact);
}

export function unknown({ failed }: Failed): Unknown {
  return { kind: 'unknown', why: failed };
}

export function wanting(fact: FactName, value: Failed | undefined): Undecided {
  return value ? unknown(value) : { kind: 'need', fact };
}

export function isUndecided(answer: { kind: string }): answer is Undecided {
  return answer.kind === 'need' || answer.kind === 'unknown';
}

export function hasLabel(issue: Issue | undefined, label: string): boolean {
  return issue?.labels.some((name) => sameName(name, label)) ?? false;
}

/** Closed, or gone from the repository. */
export function isClosed(view: View): boolean {
  return isIssue(view.target) && !view.issue?.open;
}

export function openPull(pulls: Pull[]): Pull | undefined {
  return pulls.find((pull) => pull.state === 'open');
}
