import { announceIssue } from '../wire/payloads.js';
import { Comment, type CommentState } from './comment.js';
import type { Account, Actor, By } from './identities.js';
import type { Label, Milestone, Repo } from './repo.js';
import { type Stamp, Versioned } from './versioned.js';

export interface IssueState {
  title: string;
  body: string;
  state: 'open' | 'closed';
  stateReason: 'completed' | 'not_planned' | 'reopened' | null;
  merged: boolean;
  locked: boolean;
  labels: readonly Label[];
  assignees: readonly Account[];
  milestone: Milestone | undefined;
  blockedBy: readonly Issue[];
  subIssues: readonly Issue[];
  updatedAt: number;
  closedAt: number | undefined;
  /** Deleted, or the issue that a transfer made of it. */
  gone: 'deleted' | Issue | undefined;
}

export interface IssueEvent {
  type: 'labeled' | 'unlabeled' | 'milestoned' | 'demilestoned' | 'closed' | 'reopened';
  actor: Account;
  stamp: Stamp;
  label?: Label;
  milestone?: Milestone;
}

export interface Pull {
  head: string;
  base: string;
  /** The full name of the repository that the head is in, if it is another. */
  fork: string | undefined;
  closes: readonly Issue[];
  draft: boolean;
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
  readonly history: Versioned<IssueState>;
  readonly events: IssueEvent[] = [];
  /** Deleted ones included. */
  readonly allComments: Comment[] = [];
  /** Pull requests that close it. */
  readonly closers: Issue[] = [];
  readonly blocking: Issue[] = [];

  constructor(
    readonly repo: Repo,
    readonly number: number,
    readonly author: Account,
    readonly createdAt: number,
    initial: Pick<IssueState, 'title' | 'body'>,
    readonly pull?: Pull,
  ) {
    this.id = repo.sim.nextId();
    this.nodeId = `${pull ? 'PR' : 'I'}_${this.id}`;
    this.history = new Versioned<IssueState>(repo.sim.stamp(), {
      title: initial.title,
      body: initial.body,
      state: 'open',
      stateReason: null,
      merged: false,
      locked: false,
      labels: [],
      assignees: [],
      milestone: undefined,
      blockedBy: [],
      subIssues: [],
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

  close(by?: By, stateReason: 'completed' | 'not_planned' = 'completed'): void {
    if (this.state === 'closed') return;
    this.update({ state: 'closed', stateReason, closedAt: this.repo.sim.now() });
    this.#record('closed', this.#actor(by));
  }

  reopen(by?: By): void {
    if (this.state === 'open') return;
    this.update({ state: 'open', stateReason: 'reopened', closedAt: undefined });
    this.#record('reopened', this.#actor(by));
  }

  /** Merges a pull request. Only one into the default branch closes its issues. */
  merge(by?: By): void {
    if (!this.pull || this.state !== 'open') throw new Error(`#${this.number} is not an open pull request.`);
    const { head, base, fork, closes } = this.pull;
    if (!fork && this.repo.git.resolve(head)) this.repo.mergeInto(base, head);
    this.update({ merged: true });
    this.close(by);
    if (base === this.repo.defaultBranch) for (const issue of closes) issue.close(by);
  }

  lock(locked = true): void {
    this.update({ locked });
  }

  assign(...logins: string[]): void {
    this.update({ assignees: logins.map((login) => this.repo.sim.identities.account(login)) });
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
    this.update({ subIssues: [...this.current.subIssues, child] });
  }

  comment(body: string, by?: By): Comment {
    const comment = new Comment(this, this.#actor(by).account, body);
    this.allComments.push(comment);
    this.update({});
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

  #record(
    type: IssueEvent['type'],
    { account }: Actor,
    subject: Pick<IssueEvent, 'label' | 'milestone'> = {},
  ): void {
    this.events.push({ type, actor: account, stamp: this.repo.sim.stamp(), ...subject });
    announceIssue(this, type, account, subject.label);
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
