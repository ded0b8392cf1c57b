import type { Dependencies } from './backlog/dependencies.js';
import type { Brakes } from './fleet/budget.js';
import type { Occupant } from './fleet/places.js';
import { nameOf } from './target.js';
import type { Failed, IssueEvent, JobsStatus, Notices, RunStatus, View, Work } from './view.js';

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

export function describeUnknown({ target }: Pick<View, 'target'>, { why, attempted }: Unknown): string {
  const name = nameOf(target);
  if (!attempted) return `${name} is left as it is, because a read failed. ${why}`;
  return why.startsWith(`${name} `) ? why : `${name} could not be settled. ${why}`;
}

/** The first of these descriptions, and a count of the rest. */
export function summariseUnknowns([first, ...others]: string[]): string | undefined {
  return first && `${first}${others.length > 0 ? ` The same goes for ${others.length} more.` : ''}`;
}

/** Turns an unknown into an error. */
export function decided<T extends { kind: string }>(view: View, answer: T | Unknown): T {
  if (answer.kind === 'unknown' && 'why' in answer) throw new Error(describeUnknown(view, answer));
  return answer as T;
}
