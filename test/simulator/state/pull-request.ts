import { invalid } from '../messages.js';
import { announceIssue } from '../wire/payloads.js';
import { addCheck, type CheckOptions, type CommitStatus, type Conclusion } from './checks.js';
import type { By } from './identities.js';
import { Issue, type Opening } from './issue.js';
import { mentionsIn } from './mentions.js';
import { Mergeability } from './mergeability.js';
import type { Repo } from './repo.js';
import type { Review, ReviewComment, ReviewThread } from './review.js';

export interface Pull {
  head: string;
  base: string;
  /** The repository that the head is in, if it is another. */
  fork: Repo | undefined;
}

export interface MergeOptions {
  /** Puts one new commit on the base, so the branch's own commits stay ahead of it. */
  squash?: boolean;
  deleteBranch?: boolean;
  by?: By;
}

export interface ReviewOptions {
  body?: string;
  /** Each begins a thread. */
  comments?: { path: string; line?: number; code?: string; body: string }[];
  by?: By;
}

export class PullRequest extends Issue {
  declare readonly pull: Pull;
  readonly requestedReviewers = new Set<string>();
  readonly reviews: Review[] = [];
  readonly #mergeability = new Mergeability();
  /** Every issue that it has been linked to. Each issue's `closers` says whether it still is. */
  readonly #everLinked = new Set<Issue>();

  constructor(repo: Repo, opening: Opening, pull: Pull) {
    super(repo, opening, pull);
    this.headRepo.pullsByHead.set(pull.head, [...this.headRepo.pullsFrom(pull.head), this]);
  }

  get headRepo(): Repo {
    return this.pull.fork ?? this.repo;
  }

  get linkedIssues(): Issue[] {
    return [...this.#everLinked].filter(({ closers }) => closers.some(({ pull }) => pull === this));
  }

  /** Links an issue by hand, as the sidebar does. Any base will do, and it leaves no cross-reference. */
  link(which: number | Issue, by?: By): void {
    const issue = this.repo.issue(which);
    this.#addLink(issue, true);
    issue.note('connected', by, { source: this });
  }

  /** Adds a check run to the head commit. With no conclusion, it is still running. */
  check(name: string, conclusion?: Conclusion, options?: CheckOptions): void {
    addCheck(this.repo, this.current.headOid!, { name, conclusion, ...options });
  }

  /** Sets a commit status on the head commit. */
  status(name: string, state: CommitStatus['state'], description?: string): void {
    const { checks, sim } = this.repo;
    checks.push({
      __typename: 'StatusContext',
      id: sim.nextId(),
      commit: this.current.headOid!,
      name,
      state,
      description,
    });
  }

  /** Anyone who can see a pull request can review it, but its author gives no verdict. To dismiss the review, or resolve a thread, change what this gives. */
  review(state: Review['state'], { body = '', comments = [], by }: ReviewOptions = {}): Review {
    const review: Review = { ...this.#written(body, by), state, threads: [] };
    if (review.author === this.author && (state === 'approved' || state === 'changes_requested'))
      throw invalid(
        `Can not ${state === 'approved' ? 'approve' : 'request changes on'} your own pull request`,
      );
    review.threads = comments.map(({ path, line = null, code = '@@ -0,0 +1 @@\n+a line', body: text }) => ({
      path,
      line,
      code,
      resolved: false,
      comments: [{ ...this.#written(text, by), review }],
    }));
    this.reviews.push(review);
    if (state !== 'pending') this.requestedReviewers.delete(review.author.login);
    this.update({});
    return review;
  }

  /** A reply comes with a review of its own, which has no words. */
  replyTo(thread: ReviewThread, body: string, by?: By): void {
    thread.comments.push({ ...this.#written(body, by), review: this.review('commented', { by }) });
  }

  /** Asking sets GitHub to work it out. */
  mergeable(): 'MERGEABLE' | 'CONFLICTING' | 'UNKNOWN' {
    const { git, sim } = this.repo;
    const base = git.ref(`refs/heads/${this.pull.base}`);
    if (!base || this.state !== 'open') return 'UNKNOWN';
    if (this.pull.fork) git.adopt(this.headRepo.git, this.current.headOid!);
    return this.#mergeability.read(git, base, this.current.headOid!, sim.now());
  }

  markReady(by?: By): void {
    this.#setDraft(false, 'ready_for_review', by);
  }

  convertToDraft(by?: By): void {
    this.#setDraft(true, 'converted_to_draft', by);
  }

  /** Only a merge into the default branch closes the linked issues. The branch is kept unless asked. */
  merge({ squash = false, deleteBranch = false, by }: MergeOptions = {}): void {
    const { repo, number, current } = this;
    if (current.state !== 'open' || current.draft) throw new Error(`#${number} is closed or is a draft.`);
    const { head, base } = this.pull;
    const message = squash ? `${current.title} (#${number})` : `Merge pull request #${number} from ${head}`;
    repo.git.adopt(this.headRepo.git, current.headOid!);
    repo.mergeInto(base, current.headOid, { squash, message, by, isPullRequest: true });
    this.update({ merged: true });
    this.close(by);
    if (base === repo.defaultBranch) {
      repo.contributors.add(this.author);
      for (const issue of this.linkedIssues) issue.close(by, 'completed', this);
    }
    if (deleteBranch) this.headRepo.deleteBranch(head, by);
  }

  override reopen(by?: By): void {
    const headOid = this.headRepo.git.ref(`refs/heads/${this.pull.head}`);
    if (this.current.merged || !headOid) throw new Error(`#${this.number} is merged or has lost its branch.`);
    super.reopen(by);
    this.update({ headOid });
  }

  /** An open pull request follows its branch, and closes when the branch is deleted. */
  followBranch(headOid: string | undefined, by: By): void {
    if (this.state !== 'open') return;
    if (headOid) this.update({ headOid });
    else this.close(by);
  }

  /** Closing keywords link only when the base is the default branch, and only while they are in the body. */
  override readBody(by?: By): void {
    super.readBody(by);
    if (this.pull.base !== this.repo.defaultBranch || this.current.merged) return;
    const closing = mentionsIn(this.current.body, this.repo).filter(
      ({ closing, issue }) => closing && !issue.pull,
    );
    const closes = new Set(closing.map(({ issue }) => issue));
    for (const issue of this.#everLinked) {
      if (!closes.has(issue))
        issue.closers = issue.closers.filter(({ pull, manual }) => pull !== this || manual);
    }
    for (const issue of closes) this.#addLink(issue, false);
  }

  #written(body: string, by: By | undefined): ReviewComment {
    const { sim } = this.repo;
    return { id: sim.nextId(), author: sim.identities.actor(by).account, body, stamp: sim.stamp() };
  }

  #addLink(issue: Issue, manual: boolean): void {
    this.#everLinked.add(issue);
    const link = issue.closers.find(({ pull }) => pull === this);
    if (link) link.manual ||= manual;
    else issue.closers.push({ pull: this, manual, stamp: this.repo.sim.stamp() });
  }

  #setDraft(draft: boolean, action: string, by: By | undefined): void {
    if (this.current.draft === draft) return;
    this.update({ draft });
    announceIssue(this, action, this.repo.sim.identities.actor(by).account);
  }
}
