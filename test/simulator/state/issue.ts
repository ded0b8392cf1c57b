import { announceComment, announceIssue } from '../wire/payloads.js';
import { Comment, type CommentState } from './comment.js';
import type { Account, Actor, By } from './identities.js';
import { mentionsIn } from './mentions.js';
import type { Pull, PullRequest } from './pull-request.js';
import type { Label, Milestone, Repo } from './repo.js';
import { original, revise, type Revision } from './revisions.js';
import { type Stamp, Versioned } from './versioned.js';

export interface IssueState {
  title: string;
  body: string;
  revision: Revision;
  state: 'open' | 'closed';
  stateReason: 'completed' | 'not_planned' | 'reopened' | null;
  merged: boolean;
  draft: boolean;
  headOid: string | undefined;
  locked: boolean;
  labels: readonly Label[];
  assignees: readonly Account[];
  milestone: Milestone | undefined;
  blockedBy: readonly Issue[];
  subIssues: readonly Issue[];
  parent: Issue | undefined;
  updatedAt: number;
  closedAt: number | undefined;
  /** Deleted, or the issue that a transfer made of it. */
  gone: 'deleted' | Issue | undefined;
}

export interface IssueEvent {
  type:
    | 'labeled'
    | 'unlabeled'
    | 'milestoned'
    | 'demilestoned'
    | 'closed'
    | 'reopened'
    | 'renamed_title'
    | 'cross_referenced'
    | 'connected'
    | 'assigned'
    | 'unassigned';
  actor: Account;
  stamp: Stamp;
  label?: Label;
  milestone?: Milestone;
  titles?: [previous: string, current: string];
  stateReason?: IssueState['stateReason'];
  /** The pull request whose merge closed the issue. */
  closer?: Issue;
  /** What mentioned the issue, or the pull request that was linked to it by hand. */
  source?: Issue;
}

type EventDetails = Omit<IssueEvent, 'type' | 'actor' | 'stamp'>;

/** Ties a pull request to an issue, by a closing keyword or by hand. */
export interface Link {
  pull: PullRequest;
  manual: boolean;
  stamp: Stamp;
}

export interface Opening {
  number: number;
  author: Account;
  createdAt: number;
  title: string;
  body: string;
  draft?: boolean;
  headOid?: string;
}

/** An issue as some read sees it, with the horizon that reads nested in that one inherit. */
export interface IssueView {
  issue: Issue;
  state: IssueState;
  horizon: Stamp;
}

/** An issue or a pull request. Its methods check no permission: the endpoints do. */
export class Issue {
  readonly id: number;
  readonly nodeId: string;
  readonly number: number;
  readonly author: Account;
  readonly createdAt: number;
  readonly history: Versioned<IssueState>;
  readonly events: IssueEvent[] = [];
  /** Deleted ones included. */
  readonly allComments: Comment[] = [];
  /** The pull requests that are linked to it. */
  closers: Link[] = [];
  readonly blocking: Issue[] = [];
  readonly #mentionedBy = new Set<Issue>();

  constructor(
    readonly repo: Repo,
    { number, author, createdAt, title, body, draft = false, headOid }: Opening,
    readonly pull?: Pull,
  ) {
    this.number = number;
    this.author = author;
    this.createdAt = createdAt;
    this.id = repo.sim.nextId();
    this.nodeId = `${pull ? 'PR' : 'I'}_${this.id}`;
    this.history = new Versioned<IssueState>(repo.sim.stamp(), {
      title,
      body,
      revision: original(body, createdAt, author),
      state: 'open',
      stateReason: null,
      merged: false,
      draft,
      headOid,
      locked: false,
      labels: [],
      assignees: [],
      milestone: undefined,
      blockedBy: [],
      subIssues: [],
      parent: undefined,
      updatedAt: createdAt,
      closedAt: undefined,
      gone: undefined,
    });
    repo.sim.nodes.set(this.nodeId, { type: 'Issue', repo, issue: this });
  }

  get current(): IssueState {
    return this.history.current;
  }

  get url(): string {
    return `${this.repo.url}/${this.pull ? 'pull' : 'issues'}/${this.number}`;
  }

  get state(): 'open' | 'closed' {
    return this.current.state;
  }

  get labels(): string[] {
    return this.current.labels.map(({ name }) => name);
  }

  get comments(): Comment[] {
    return this.allComments.filter(({ history }) => !history.current.deleted);
  }

  hasLabel(name: string): boolean {
    return this.current.labels.some((label) => label.key === name.toLowerCase());
  }

  /** Undefined if, at that horizon, it did not exist yet or no longer did. */
  view(horizon: Stamp): IssueView | undefined {
    const state = this.history.asOf(horizon);
    return state && !state.gone ? { issue: this, state, horizon } : undefined;
  }

  commentsAsOf(horizon: Stamp): { comment: Comment; state: CommentState }[] {
    return this.allComments.flatMap((comment) => {
      const state = comment.history.asOf(horizon);
      return state && !state.deleted ? [{ comment, state }] : [];
    });
  }

  /** Defines the label if need be. A label already there leaves no event. */
  label(name: string, by?: By): void {
    if (this.hasLabel(name)) return;
    const label = this.repo.addLabel(name);
    this.#relabel('labeled', label, [...this.current.labels, label], this.#actor(by));
  }

  unlabel(name: string, by?: By): void {
    const label = this.current.labels.find(({ key }) => key === name.toLowerCase());
    if (label)
      this.#relabel(
        'unlabeled',
        label,
        this.current.labels.filter((other) => other !== label),
        this.#actor(by),
      );
  }

  close(by?: By, stateReason: 'completed' | 'not_planned' = 'completed', closer?: Issue): void {
    if (this.state === 'closed') return;
    this.update({ state: 'closed', stateReason, closedAt: this.repo.sim.now() });
    this.#record('closed', this.#actor(by), { stateReason, closer });
  }

  reopen(by?: By): void {
    if (this.state === 'open') return;
    this.update({ state: 'open', stateReason: 'reopened', closedAt: undefined });
    this.#record('reopened', this.#actor(by));
  }

  /** A new title leaves a timeline event, and a new body leaves a revision. Neither leaves the other. */
  edit(
    { title = this.current.title, body = this.current.body }: { title?: string; body?: string },
    by?: By,
  ): void {
    const before = this.current;
    if (title === before.title && body === before.body) return;
    const { account } = this.#actor(by);
    const revision =
      body === before.body ? before.revision : revise(before.revision, body, this.repo.sim.now(), account);
    this.update({ title, body, revision });
    if (title !== before.title) this.note('renamed_title', by, { titles: [before.title, title] });
    if (body !== before.body) this.readBody(by);
    announceIssue(this, 'edited', account);
  }

  lock(locked = true): void {
    this.update({ locked });
  }

  assign(...logins: string[]): void {
    this.update({ assignees: logins.map((login) => this.repo.sim.identities.account(login)) });
    this.note(logins.length > 0 ? 'assigned' : 'unassigned', undefined);
  }

  setMilestone(title: string | undefined, by?: By): void {
    const before = this.current.milestone;
    const milestone = title === undefined ? undefined : this.repo.addMilestone(title);
    if (before === milestone) return;
    this.update({ milestone });
    if (before) this.#record('demilestoned', this.#actor(by), { milestone: before });
    if (milestone) this.#record('milestoned', this.#actor(by), { milestone });
  }

  addBlocker(blocker: Issue): void {
    this.update({ blockedBy: [...this.current.blockedBy, blocker] });
    blocker.blocking.push(this);
  }

  addSubIssue(child: Issue): void {
    const { parent: former } = child.current;
    former?.update({ subIssues: former.current.subIssues.filter((other) => other !== child) });
    this.update({ subIssues: [...this.current.subIssues, child] });
    child.update({ parent: this });
  }

  comment(body: string, by?: By): Comment {
    const comment = new Comment(this, this.#actor(by).account, body);
    this.allComments.push(comment);
    this.update({});
    this.mention(body, by);
    announceComment(comment);
    return comment;
  }

  delete(by?: By): void {
    this.#leave('deleted', 'deleted', by);
  }

  /** Keeps the comments, and those labels that the destination defines. */
  transfer(to: Repo, by?: By): Issue {
    const { title, body } = this.current;
    const labels = this.labels.filter((name) => to.findLabel(name));
    const moved = to.addIssue({ title, body, labels, author: this.author.login });
    for (const comment of this.comments) moved.comment(comment.body, comment.author.login);
    this.#leave(moved, 'transferred', by);
    return moved;
  }

  /** Changes fields and leaves no event. */
  update(changes: Partial<IssueState>): void {
    const stamp = this.repo.sim.stamp();
    this.history.set(stamp, { ...this.current, updatedAt: stamp.at, ...changes });
  }

  /** Acts on what the body refers to, as GitHub does whenever a body is saved. */
  readBody(by?: By): void {
    this.mention(this.current.body, by);
  }

  /** Leaves a cross-reference on each issue that the text names. One source leaves one at most, and it stays. */
  mention(text: string, by?: By): void {
    for (const { issue } of mentionsIn(text, this.repo)) {
      if (issue === this || issue.#mentionedBy.has(this)) continue;
      issue.#mentionedBy.add(this);
      issue.note('cross_referenced', by, { source: this });
    }
  }

  /** Adds to the timeline, without moving `updatedAt` or sending a webhook. */
  note(type: IssueEvent['type'], by: By | undefined, details: EventDetails = {}): void {
    this.events.push({ type, actor: this.#actor(by).account, stamp: this.repo.sim.stamp(), ...details });
  }

  #actor(by: By | undefined): Actor {
    return this.repo.sim.identities.actor(by);
  }

  #leave(gone: 'deleted' | Issue, action: string, by: By | undefined): void {
    this.update({ gone });
    for (const { nodeId } of [this, ...this.allComments]) this.repo.sim.nodes.delete(nodeId);
    announceIssue(this, action, this.#actor(by).account);
  }

  #relabel(type: 'labeled' | 'unlabeled', label: Label, labels: Label[], actor: Actor): void {
    this.update({ labels });
    this.#record(type, actor, { label });
    for (const observe of this.repo.sim.labelObservers) {
      const added = type === 'labeled';
      observe({
        repo: this.repo,
        issue: this,
        label: label.name,
        added,
        login: actor.account.login,
        token: actor.token,
      });
    }
  }

  #record(type: IssueEvent['type'], actor: Actor, details: EventDetails = {}): void {
    this.note(type, actor, details);
    announceIssue(this, type, actor.account, details.label);
  }
}

export function viewAll(issues: Iterable<Issue>, horizon: Stamp): IssueView[] {
  const views = [];
  for (const issue of issues) {
    const view = issue.view(horizon);
    if (view) views.push(view);
  }
  return views;
}

/** Orders by a date's whole second, and then by number. */
export function sortKey({ issue, state }: IssueView, by: 'created' | 'updated'): number {
  return Math.floor((by === 'created' ? issue.createdAt : state.updatedAt) / 1000) * 1e6 + issue.number;
}

export function countOpen(issues: readonly Issue[], horizon: Stamp): { open: number; total: number } {
  const views = viewAll(issues, horizon);
  return { open: views.filter(({ state }) => state.state === 'open').length, total: views.length };
}
