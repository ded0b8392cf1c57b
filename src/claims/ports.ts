import type {
  Absence,
  Failed,
  Issue,
  JobsStatus,
  Pull,
  Notice,
  RunStatus,
  Trail,
  View,
  Work,
} from '../protocol/facts.js';
import type { LabelChange } from '../protocol/label.js';
import type { ClaimRecord, Entry, HandoffRecord, Run, Workflow } from '../protocol/record.js';
import type { Target } from '../protocol/target.js';
import type { BranchCommit } from '../protocol/work.js';

export interface Head {
  target: Target;
  oid: string;
}

export interface Won<R> {
  entry: Entry<R>;
  /** The answer was lost, and by the time the win was confirmed somebody had written on top. */
  overtaken: boolean;
}

/** The records. Reads may be stale; only a swap is sure. Every method throws when it cannot tell. */
export interface Ledger {
  list(): Promise<Head[]>;
  head(target: Target): Promise<string | undefined>;
  entries(oids: string[]): Promise<Map<string, Entry>>;
  /** Newest first. */
  history(oid: string, limit: number): Promise<Entry[]>;
  /** Replaces `before` atomically. Undefined means that another writer got there first. */
  swap<R extends ClaimRecord>(
    target: Target,
    before: Entry | undefined,
    record: R,
  ): Promise<Won<R> | undefined>;
  /** Deletes all of these records, or none if one has moved. */
  drop(heads: Head[]): Promise<void>;
}

export interface Repository {
  /** The login of the token's own identity. */
  viewer: string;
  hasIssues: boolean;
  defaultBranch: string;
  defaultHead: string;
  /** It has no `text` if it is too large to fetch, or is not text. */
  settingsFile?: { path: string; text?: string };
}

/** What is known of an issue's status comment. Only the board looks inside, but for `commentId`. */
export interface Thread {
  issueId: string;
  commentId?: string;
  /** The ID comes from the record, and the list did not bear it out. `otherwise` is what the list offered. */
  unconfirmed?: { otherwise?: string };
  duplicates: string[];
  /** How many comments the list admitted to, and the cursor to those that it did not show. */
  listed: number;
  earlier?: string;
}

/** What a close look at one target adds to the view. */
export interface Detail {
  trail: Trail;
  /** The head of every branch with the target's token in its name. Absent if there were too many. */
  branches?: Map<string, string>;
  thread?: Thread;
}

export interface Seen extends View {
  detail: Detail;
}

export interface Reading {
  /** Issues to read in their current state. */
  issues: number[];
  /** Records to fetch in the same request, so that `Ledger.entries` then costs nothing. */
  oids: string[];
  /** One target to look at closely, and the commit that its record stands at. */
  close?: { target: Target; oid?: string };
}

/** A list of issues, oldest first. It may lag. */
export interface Source {
  /** Issues with any of these. */
  labels?: string[];
  milestone?: number;
  after?: string;
}

export interface Page {
  issues: Issue[];
  total: number;
  next?: Source;
}

export interface Listing {
  pages: Page[];
  /** The numbers of the milestones with the title asked for. */
  milestones: number[];
  /** A few closed issues that carry the label asked for. */
  closed: number[];
}

export interface Display extends LabelChange {
  comment?: string;
}

export interface Board {
  /** Free once any other read has been made. */
  repository(): Promise<Repository>;
  read(reading: Reading): Promise<{ issues: Map<number, Issue | Absence | Failed>; detail?: Detail }>;
  trails(numbers: number[]): Promise<Map<number, Trail>>;
  /** Read afresh, since the list of comments lags. */
  notices(number: number, entry: Entry | undefined): Promise<Notice[]>;
  list(sources: Source[], also?: { milestone?: string; closedWith?: string }): Promise<Listing>;
  canWrite(login: string): Promise<boolean>;
  /** Throws if a label cannot be written. A comment that cannot be written only warns. */
  show(seen: Seen, display: Display): Promise<Thread | undefined>;
}

export interface Branches {
  /** `pull` is read too, whichever branch it comes from. */
  work(branch: string, pull?: number): Promise<Work>;
  containing(word: string): Promise<{ name: string; pulls: Pull[] }[]>;
  /** The commits that `head` has and the default branch lacks. Undefined if GitHub does not find `head`. */
  ownCommits(head: string): Promise<BranchCommit[] | undefined>;
}

export interface Runs {
  status(run: Run): Promise<RunStatus>;
  jobs(run: Run): Promise<JobsStatus>;
  /** One page of this repository's runs in progress. */
  running(page: number): Promise<{ runs: Map<number, RunStatus>; pagesLeft: number }>;
  /** Whether the handoff's workflow has had a run since the dispatch. */
  hasRunSince(handoff: HandoffRecord): Promise<boolean>;
  /** Sent once, never repeated. Undefined if the server does not say which run it started. */
  dispatch(workflow: Workflow): Promise<Run | undefined>;
}

/** Trials of what a token may do, for `doctor`. Each throws with the cause. */
export interface Access {
  /** Creates the label if it is missing. */
  writeLabel(name: string): Promise<void>;
  /** Starts nothing. */
  dispatch(): Promise<void>;
  findWorkflow(file: string): Promise<void>;
  /** Deletes a record without comparing, which is safe only for a scratch record. */
  discard(target: Target): Promise<void>;
}

export interface Runtime {
  sleep(ms: number): Promise<void>;
  random(): number;
  nonce(): string;
}

export interface Report {
  info(message: string): void;
  warn(message: string): void;
  /** Shown only where it can be overwritten. */
  progress(message: string): void;
}

export interface Ports {
  /** `owner/name`. */
  repo: string;
  ledger: Ledger;
  board: Board;
  branches: Branches;
  runs: Runs;
  access: Access;
  /** GitHub's clock at its latest answer. */
  now(): number;
  runtime: Runtime;
  report: Report;
}
