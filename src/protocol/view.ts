import type { Outcome } from './chain/agent-report.js';
import { messageOf } from './errors.js';
import { type Entry, type HeldRecord, isHeld } from './record/record.js';
import { isIssue, nameOf, type Target } from './target.js';
import { sameName } from './text.js';

/** A part of an answer that GitHub has refused, while it gave the rest. No rule may take it for an empty one. */
export interface Failed {
  failed: string;
}

export interface Actor {
  login: string;
  bot: boolean;
}

/** The actor of `GITHUB_TOKEN`. */
export const ACTIONS_BOT: Actor = { login: 'github-actions', bot: true };

/** Who wrote an issue or a comment. An `insider` is shown as a member or collaborator, who may yet only read. */
export type Author = Actor & { owner: boolean; insider: boolean };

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
  /** The reader has just opened it. */
  isNew?: boolean;
  createdAt: number;
  mergedAt?: number;
  /** When it was closed or merged. */
  closedAt?: number;
}

export interface Issue {
  number: number;
  title: string;
  body: string;
  open: boolean;
  reopened: boolean;
  createdAt: number;
  labels: string[];
  /** It is absent if the account was deleted. */
  author?: Author;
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
  /** The pull request that the reader has just opened or found, which GitHub's lists may not show yet. */
  delivered?: Pull;
}

export type IssueView = View & { issue: Issue };
export type HeldView = View & { entry: Entry<HeldRecord> };

/** A held record as it was written, with the commit and the date that GitHub gave it. */
export interface Claim extends Entry<HeldRecord> {
  target: Target;
  /** This command gave the claim to the caller, who therefore knows of it only from this command's answer. */
  isNew?: boolean;
}

/** The claim of a target whose record has just been written or read as held. */
export function claimIn({ target, entry }: View): Claim {
  if (!isHeld(entry)) throw new Error(`${nameOf(target)} is not held.`);
  return { ...entry, target };
}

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

/** What work on a target has left on GitHub: its branches and pull requests. */
export interface Footprint {
  branches: Branch[];
  pulls: Pull[];
  /** When the issue was last reopened. */
  reopenedAt?: number;
}

export function isKnown<T>(fact: T | Failed | undefined): fact is T {
  return fact !== undefined && !(typeof fact === 'object' && fact !== null && 'failed' in fact);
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

/** What stands in for a rule's answer when a read that it needs has failed. */
export interface Unknown {
  kind: 'unknown';
  why: string;
  /** What failed was the attempt to carry a settlement out, and not one of the rule's reads. */
  attempted?: boolean;
}

export function unknown({ failed }: Failed): Unknown {
  return { kind: 'unknown', why: failed };
}

/** The one place where a failed read becomes a value, for callers that go on with other targets. */
export function orUnknown<T>(answer: Promise<T>): Promise<T | Unknown> {
  return answer.catch((error: unknown) => unknown({ failed: messageOf(error) }));
}

export function describeUnknown({ target }: Pick<View, 'target'>, { why, attempted }: Unknown): string {
  const name = nameOf(target);
  if (!attempted) return `${name} is left as it is, because a read failed. ${why}`;
  return why.startsWith(`${name} `) ? why : `${name} could not be settled. ${why}`;
}

/** The first of these descriptions, and a count of the rest. */
export function summariseUnknowns([first, ...others]: string[]): string | undefined {
  return first && `${first}${others.length > 0 ? ` The same goes for ${others.length} more.` : ''}`;
}

/** The answer of a caller that cannot go on without it. Throws an error that says that the target is left as it is. */
export function decided<T extends { kind: string }>(view: View, answer: T | Unknown): T {
  if (answer.kind === 'unknown' && 'why' in answer) throw new Error(describeUnknown(view, answer));
  return answer as T;
}

/** The same for a rule that is still at work. */
export async function required<T extends { kind: string }>(view: View, answer: Promise<T>): Promise<T> {
  return decided<T>(view, await orUnknown(answer));
}

/** Whether an issue's author could be an outsider. That takes no read. */
export function mayBeTampered(issue: Issue | undefined): boolean {
  return issue !== undefined && !issue.author?.owner && !issue.author?.bot;
}
