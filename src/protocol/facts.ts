import type { Brakes } from './budget.js';
import type { Dependencies } from './dependencies.js';
import type { Outcome } from './outcome.js';
import type { Occupant } from './places.js';
import type { Entry } from './record.js';
import { isIssue, type Target } from './target.js';
import { sameName } from './text.js';

/** A read that failed. No rule may take it for an answer. */
export interface Failed {
  failed: string;
  /** The token may not make it, so it is no use to try again. */
  denied?: boolean;
}

export interface Actor {
  login: string;
  bot: boolean;
}

/** The actor of `GITHUB_TOKEN`. */
export const ACTIONS_BOT: Actor = { login: 'github-actions', bot: true };

export interface Pull {
  number: number;
  state: 'open' | 'closed' | 'merged';
  draft: boolean;
  branch: string;
  /** The commit that it proposes, or proposed when it closed. */
  head: string;
  /** Its branch is in another repository. */
  fork: boolean;
  author?: Actor;
  /** It is linked to the issue, or says that it closes it. */
  closes?: boolean;
  createdAt: number;
  mergedAt?: number;
}

export interface Issue {
  number: number;
  title: string;
  body: string;
  open: boolean;
  reopened: boolean;
  createdAt: number;
  labels: string[];
  /** It is absent if the account was deleted. An `insider` is shown as a member or collaborator, who may yet only read. */
  author?: Actor & { owner: boolean; insider: boolean };
  milestone?: string;
  openBlockers: number;
  subIssues: number;
  hasParent: boolean;
  /** Later pages of a list leave out `assignees` and `pulls`, which are dear, and say only whether it is `assigned`. */
  assignees?: Actor[];
  assigned?: boolean;
  /** The pull requests that GitHub links to it. */
  pulls?: Pull[] | Failed;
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
  /** The labels that the reader itself has written, earlier in the same transaction. */
  ownWrites?: LabelChange;
}

export type IssueView = View & { issue: Issue };

/** How many of an issue's latest events are read, unless a rule asks for all. */
export const EVENTS_READ = 100;

export interface IssueEvent {
  /** `edited` is a change of the title or the body. */
  type: 'labeled' | 'unlabeled' | 'milestoned' | 'edited';
  at: number;
  actor?: Actor;
  label?: string;
}

export interface LabelChange {
  add: string[];
  remove: string[];
}

/** One revision of a status comment that says that it came with a write of the claim's label. */
export interface LabelNotice {
  at: number;
  actor?: Actor;
  type: 'labeled' | 'unlabeled';
  /** The commit that its writer set out to replace. */
  replaces?: string;
}

/** What an issue's status comments say about recent writes of the claim's label. */
export interface Notices {
  /** False if the issue has no status comment, as when it takes no comments. */
  hasComment: boolean;
  notices: LabelNotice[];
}

/** The latest attempt of a run. */
export type RunStatus =
  | { state: 'deleted' }
  | { state: 'waiting' | 'running'; attempt: number; startedAt: number }
  | { state: 'completed'; attempt: number; outcome: Outcome; endedAt: number };

export type JobsStatus = { ended: false } | { ended: true; outcome: Outcome; endedAt: number };

export interface Branch {
  name: string;
  head: string;
}

/** A target's branches and pull requests. */
export interface Work {
  branches: Branch[];
  pulls: Pull[];
  /** When the issue was last reopened. */
  reopenedAt?: number;
}

/** Everything that a rule may ask for beyond the view. Each costs a request, so each is read only on demand. */
export interface FactValues {
  /** The issue's recent events, oldest first. */
  events: IssueEvent[];
  allEvents: IssueEvent[];
  notices: Notices;
  /** The status of the claim's run, which in a handoff is the successor. */
  run: RunStatus;
  jobs: JobsStatus;
  /** Whether the handoff's workflow has had a run since the dispatch. */
  newerRun: boolean;
  work: Work;
  /** Whether the claim's branch has gained commits of its own in this run. */
  progress: boolean;
  /** The first of the target's branches that has commits which no pull request has picked up. */
  unharvested: { branch?: string };
  /** When any of the target's branches was last pushed. */
  lastPush: { at?: number };
  /** Whether any branch at all, but the default one, has been pushed since the chain began. */
  anyPush: boolean;
  dependencies: Dependencies;
  brakes: Brakes;
  /** What an issue with no live record had spent of its `issue-budget` when it was archived. */
  archivedSpend: { usd?: number };
  /** The other claims that may have one of the issue's exclusive labels. */
  occupants: Occupant[];
  /** Who has replied to the question that keeps the issue parked, if a collaborator has. */
  reply: { by?: string };
  /** Whether an outsider has changed the issue during its chain. */
  tampered: boolean;
  judge: boolean;
  authorWrites: boolean;
}

export type FactName = keyof FactValues;
export type Facts = { [Name in FactName]?: FactValues[Name] | Failed };

export interface Need {
  kind: 'need';
  fact: FactName;
  /** For `notices`: when the label write in question happened. */
  at?: number;
}

export interface Unknown {
  kind: 'unknown';
  why: string;
  /** What failed was the attempt to carry a settlement out, and not one of the rule's reads. */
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

/** The answer of a rule that lacks a fact: a request for it, or unknown if its read has failed. */
export function wanting(fact: FactName, value: Failed | undefined, at?: number): Undecided {
  return value ? unknown(value) : { kind: 'need', fact, at };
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

/** Whether an actor is a token's own identity. A bot's token has `[bot]` after the login that its actor has. */
export function isLoginOf(actor: Actor | undefined, login: string | undefined): boolean {
  return actor !== undefined && sameName(actor.bot ? `${actor.login}[bot]` : actor.login, login ?? '');
}
