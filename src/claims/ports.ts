import type { Ancestor, IssueRef, Related } from '../protocol/backlog/dependencies.js';
import type { PullText } from '../protocol/chain/proposal.js';
import type { PullCheck, PullFeedback, Remark } from '../protocol/chain/requests.js';
import type { BranchCommit } from '../protocol/chain/footprint.js';
import type {
  ClaimRecord,
  Entry,
  HandoffRecord,
  Question,
  Run,
  Workflow,
} from '../protocol/record/record.js';
import type { RefUpdate } from '../protocol/record/storage.js';
import type { GivenSettings, Settings } from '../protocol/settings.js';
import type { Target } from '../protocol/target.js';
import type {
  Absence,
  Branch,
  Failed,
  Footprint,
  Issue,
  IssueEvent,
  JobsStatus,
  LabelChange,
  Notices,
  Pull,
  RunStatus,
  View,
} from '../protocol/view.js';

/** Where a target's live record stands. */
export interface Head {
  target: Target;
  oid: string;
}

export interface LiveRefs {
  heads: Head[];
  /** The commit that each pointer stands at, by the ref's name. */
  pointers: Map<string, string>;
}

/** `overtaken` is a win whose answer was lost, and on top of which somebody had written by the time it was confirmed. */
export type SwapResult = 'won' | 'overtaken' | 'lost';

/**
 * One answer to a swap's updates. With `exists`, a ref was not where it was expected, which after an earlier try
 * may be that try's own doing. With `lost`, no try can have won. Any other failure leaves the outcome open.
 */
export type SwapAnswer = { won: true } | { won: false; exists?: boolean; lost?: boolean; words: string };

/** Sends a swap's updates by another way than the API. It may be called again after an unclear answer. */
export type Carrier = () => Promise<SwapAnswer>;

export type RecordWriter = Pick<Ledger, 'commit' | 'swap'>;

/** The records. Reads may be stale; only a swap is sure. Every method throws when it cannot tell. */
export interface Ledger {
  list(): Promise<LiveRefs>;
  head(target: Target): Promise<string | undefined>;
  /** The last entry of each of a target's archived records, oldest first. */
  archived(target: Target): Promise<Entry[]>;
  /** The records that were released on the days from one time to another, and have been archived. It takes a request for each day, or each whole month. */
  archivedBetween(from: number, to: number): Promise<Head[]>;
  entries(oids: string[]): Promise<Map<string, Entry>>;
  /** An entry and all before it, oldest first. */
  history(oid: string): Promise<Entry[]>;
  /** Stores a record as a commit, which has no effect until a swap points a ref at it. */
  commit<R extends ClaimRecord>(record: R, parent: Entry | undefined): Promise<Entry<R>>;
  /** Makes all of these updates, or none if any ref is not where it is expected to be. */
  swap(updates: RefUpdate[], carrier?: Carrier): Promise<SwapResult>;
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
  /** Every status comment that the list showed, with the time of its last write, and when the list was read. */
  shown: { id: string; writtenAt: number }[];
  readAt: number;
}

/** What a detailed read of one target adds to the view. */
export interface Detail {
  events: IssueEvent[];
  /** The branches that the read found, and a test of whether it would have found one. It is absent if there were too many. */
  branches?: { all: Branch[]; covers(name: string): boolean };
  /** It is present only if it was asked for. */
  footprint?: Footprint;
  thread?: Thread;
}

/** A view with all that a write needs. */
export interface Seen extends View {
  detail: Detail;
}

export interface ReadRequest {
  /** Issues to read in their current state. */
  issues: number[];
  /** Records to fetch in the same request, so that `Ledger.entries` then costs nothing. */
  oids: string[];
  /** One target to read in detail, and the commit that its record stands at. */
  detailed?: { target: Target; oid?: string; footprint?: FootprintRequest };
}

/** A list of issues, oldest first. It may lag. */
export interface Source {
  /** Issues with any of these. */
  labels?: string[];
  milestone?: number;
  after?: string;
  /** The most issues on its first page. */
  size?: number;
  /** Read a later page with its assignees and pull requests, as the first is read. That costs three times the points. */
  whole?: boolean;
  /** How far the board has got in finding which of the later issues are assigned. Only it looks inside. */
  assigned?: { numbers: Set<number>; after?: string; done: boolean };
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
  closed: { number: number; updatedAt: number }[];
}

export interface Display extends LabelChange {
  /** Gives the body of the status comment, anew for each request that carries it. */
  comment?: () => string;
  /** Do not delete the other status comments that a race has made. */
  keepsTwins?: boolean;
}

export interface NoticesRequest {
  number: number;
  entry: Entry | undefined;
  /** When the label write in question happened. */
  at: number;
  /** The comments as they were read together with that write, if they were. */
  thread?: Thread;
}

/** The repository's issues, with their labels and comments. */
export interface Board {
  /** It costs no request once any other read has been made. */
  repository(): Promise<Repository>;
  read(request: ReadRequest): Promise<{ issues: Map<number, Issue | Absence | Failed>; detail?: Detail }>;
  /** The latest events of each of these issues, in their order. */
  events(numbers: number[]): Promise<IssueEvent[][]>;
  allEvents(number: number): Promise<IssueEvent[]>;
  /** The ancestors of each of these issues, with the blockers that GitHub knows of. */
  ancestors(numbers: number[]): Promise<Map<number, (Ancestor & { body: string })[]>>;
  /** Those of these issues and pull requests that the token can see. */
  related(refs: IssueRef[]): Promise<Related[]>;
  /** It waits for the list of comments to catch up, so a notice that it lacks was not written. */
  notices(request: NoticesRequest): Promise<Notices>;
  list(sources: Source[], also?: { milestone?: string; closedWith?: string }): Promise<Listing>;
  canWrite(login: string): Promise<boolean>;
  /** The logins, in lower case, of some who can write. */
  writers(): Promise<Set<string>>;
  /** Throws if a label cannot be written. A comment that cannot be written only warns. */
  show(seen: Seen, display: Display): Promise<Thread | undefined>;
}

export interface FootprintRequest {
  target: Target;
  /** The claim's branch, whose pull requests are read even if it is gone. */
  branch?: string;
  /** A pull request that is read by its number, whichever branch it comes from. */
  pull?: number;
}

export interface Branches {
  /** For each request, in their order, all the branches and pull requests that could be the target's, and some that are not. */
  footprints(requests: FootprintRequest[]): Promise<Footprint[]>;
  head(branch: string): Promise<string | undefined>;
  /** The commits that `head` has and `base`, or the default branch, lacks. Undefined if GitHub does not find either. */
  ownCommits(head: string, base?: string): Promise<BranchCommit[] | undefined>;
  /** When a branch was last pushed, by GitHub's clock. With no name, that is any branch but the default one. */
  lastPush(branch?: string): Promise<number | undefined>;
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

export interface Runtime {
  sleep(ms: number): Promise<void>;
  random(): number;
  nonce(): string;
}

/** Where a command's messages go. */
export interface Log {
  info(message: string): void;
  warn(message: string): void;
  /** It is shown only at a terminal, where the next message can overwrite it. */
  progress(message: string): void;
}

/** An issue and its pull request, with everybody's words on them. The text and the events come from one read. */
export interface Discussion {
  issue: Issue;
  events: IssueEvent[];
  /** Its parent, if that is in this repository. */
  parent?: { issue: Issue; events: IssueEvent[] };
  /** The latest comments, oldest first. */
  comments: Remark[];
  hasEarlier: boolean;
  pull?: PullFeedback;
}

/** What people and checks say about the work. */
export interface Feedback {
  /** Those of these pull requests that exist. To ask also sets GitHub to find out whether they conflict. */
  pulls(numbers: number[]): Promise<PullFeedback[]>;
  /** The checks of each of a branch's latest few commits, newest first. */
  checksOn(branch: string): Promise<PullCheck[][]>;
  /** An Actions job's log, as it arrives. */
  jobLog(job: number): AsyncIterable<string>;
  /** Throws if the token may not read checks or statuses, even where there is no pull request. */
  tryChecks(): Promise<void>;
  /** The issues of this repository that a pull request is linked to. */
  closedBy(pull: number): Promise<number[]>;
  /** Undefined if the issue is gone. It has the last 1,000 comments, and more if it takes those to reach back to `question`. */
  discussion(issue: number, also: { pull?: number; question?: Question }): Promise<Discussion | undefined>;
  /** For each of these issues, in their order, the comments that follow its question. They may lag. */
  after(questions: { issue: number; question: Question }[]): Promise<Remark[][]>;
  /** Waits until the list of an issue's comments shows all that it has. */
  catchUp(issue: number): Promise<void>;
  /** Comments on an issue or a pull request, unless this token has posted the same words there. Either way it gives that comment. */
  postOnce(number: number, body: string): Promise<Pick<Remark, 'id' | 'at'>>;
  /** The same for words that cannot have been posted before, which saves two requests. */
  postNew(number: number, body: string): Promise<unknown>;
  deleteComment(id: string): Promise<void>;
}

export interface NewPull extends PullText {
  branch: string;
  base: string;
  isDraft?: boolean;
}

/** The writes that delivery makes to pull requests. */
export interface Pulls {
  /**
   * Gives the open pull request from the branch into the base, and opens it if there is none, so a repeat is safe.
   * Undefined if the base has all of the branch's commits.
   */
  open(pull: NewPull): Promise<Pull | undefined>;
  /** A pull request's body and, if GitHub has it as a draft, the ID by which it is made ready. */
  read(pull: number): Promise<{ body: string; draftId?: string }>;
  /** Gives a draft its final text, and makes it ready. */
  makeReady(pull: number, text: PullText, draftId?: string): Promise<void>;
  /** The template that the repository's owner has for all its repositories, if there is one. */
  ownersTemplate(): Promise<string | undefined>;
  /** Adds a closing keyword for the issue to a pull request's body, unless it has one. */
  link(pull: number, issue: number): Promise<void>;
  askToReview(pull: number, logins: string[]): Promise<void>;
  /** Whether the repository lets `GITHUB_TOKEN` open pull requests. Only an admin's token is told. */
  actionsMayOpen(): Promise<boolean | undefined>;
}

export interface Home {
  /** The repository's own name, which differs from the one asked for if it has been renamed. */
  name: string;
  url: string;
}

export interface HistoryRequest {
  oid: string;
  /** Nothing before the latest entry that passes this test is wanted. */
  isFarEnough(entry: Entry): boolean;
}

/** Reads in bulk of what has happened, for reports. Every method throws when it cannot tell. */
export interface Past {
  home(): Promise<Home>;
  /** Gives each history, oldest first, as soon as it is read. They come in any order, and none is kept. */
  histories<R extends HistoryRequest>(requests: R[]): AsyncGenerator<[R, Entry[]]>;
  /** Those of these pull requests that exist. */
  pulls(numbers: number[]): Promise<Pull[]>;
}

/** Something whose change may mean that there is work. */
export type Sign =
  /** Any claim's ref; a new issue, or any event on one; any branch, and so the settings file. */
  | { kind: 'claims' | 'issues' | 'branches' }
  /** A new comment that matters, on an issue or a pull request. */
  | { kind: 'comments'; matters: (on: number, body: string) => boolean }
  | { kind: 'run'; run: Run }
  /** A pull request's commit, conflict, reviews and failed checks. */
  | { kind: 'pull'; number: number };

/** What earlier looks have seen. Only the port looks inside. */
export type Signs = Map<string, { tag?: string; marks: string[] }>;

/** A value, with the tag by which GitHub can say that it has not changed. */
export interface Tagged<T> {
  value: T;
  tag?: string;
}

/** What one cheap read shows of an issue. One that is not `open` may be closed, gone or only renamed. */
export interface Glimpse {
  open: boolean;
  closedAt?: number;
  labels: string[];
}

/** Reads that are free while nothing changes. Each then gives `last` itself back. */
export interface Watch {
  record(target: Target, last?: Tagged<Entry | undefined>): Promise<Tagged<Entry | undefined>>;
  issue(number: number, last?: Tagged<Glimpse>): Promise<Tagged<Glimpse>>;
  /** Whether it differs from what `signs` has of it, which is then brought up to date. */
  changed(sign: Sign, signs: Signs): Promise<boolean>;
}

/** What a bug report needs to know of a server. Nothing in it is secret, not even the host's name. */
export interface Server {
  product: string;
  /** Whether the token has OAuth scopes, as a classic one does. */
  scoped: boolean;
  private: boolean;
  archived: boolean;
}

/** Trials of what a token may do, for `doctor`. Each throws with the cause. */
export interface Access {
  server(): Promise<Server>;
  /** The optional fields of an issue that the server has rejected so far. */
  lackingFields(): string[];
  /** A list that goes on after the first open issue, if there is one. It reads as any later page does. */
  laterPage(): Promise<Source | undefined>;
  /** Asks where a refusal is plain, since GraphQL may answer a token that lacks the permission with empty lists. */
  readPulls(): Promise<void>;
  /** Reads an issue's comments and their edit history, even if it has no status comment. */
  readNotices(number: number): Promise<void>;
  /** Reads the latest run, its jobs and its workflow's runs. It gives the run's ID, if there is one. */
  readRun(): Promise<number | undefined>;
  /** Creates the label if it is missing. */
  writeLabel(name: string): Promise<void>;
  deleteLabel(name: string): Promise<void>;
  /** The title must be unique, since the issue is found by it if the answer is lost. GitHub may drop the labels. */
  openIssue(issue: {
    title: string;
    body: string;
    labels: string[];
  }): Promise<{ number: number; labels: string[] }>;
  /** Closes an issue, and leaves it with only these labels. */
  closeIssue(number: number, labels: string[]): Promise<void>;
  /** Tries the permission to dispatch, without starting a run. */
  dispatch(): Promise<void>;
  findWorkflow(file: string): Promise<void>;
  /** The kinds of rule that rulesets put on a branch, which need not exist. */
  rulesOn(branch: string): Promise<string[]>;
  /** Deletes a ref without comparing, which is safe only for a scratch one. */
  discard(ref: string): Promise<void>;
}

export interface Ports {
  /** `owner/name`. */
  repo: string;
  ledger: Ledger;
  board: Board;
  branches: Branches;
  pulls: Pulls;
  runs: Runs;
  access: Access;
  watch: Watch;
  feedback: Feedback;
  past: Past;
  /** GitHub's clock at its latest answer. */
  now(): number;
  /** How often a rate limit has made this command wait. What was read before a wait may be minutes old. */
  waits(): number;
  runtime: Runtime;
  log: Log;
}

export interface LoadedSettings {
  settings: Settings;
  /** Why the settings file could not be used. `settings` then holds only the flags and the defaults. */
  error?: Error;
}

/** The ports on one repository, with the settings that apply to it. */
export interface Connection extends Ports {
  flags: GivenSettings;
  loadSettings(): Promise<LoadedSettings>;
}
