import type { PullFeedback, Remark, ReviewThread } from '../../protocol/chain/feedback.js';
import type { Question } from '../../protocol/record/record.js';
import type { Issue, IssueEvent } from '../../protocol/view.js';

/** An issue and its pull request, with everybody's words on them. The text and the events come from one read. */
export interface Discussion {
  issue: Issue;
  events: IssueEvent[];
  /** The latest comments, oldest first. */
  comments: Remark[];
  hasEarlier: boolean;
  pull?: PullFeedback & { threads: ReviewThread[] };
}

/** What people and checks say about the work. */
export interface Feedback {
  /** Those of these pull requests that exist. To ask also sets GitHub to find out whether they conflict. */
  pulls(numbers: number[]): Promise<PullFeedback[]>;
  /** Throws if the token may not read checks or statuses, even where there is no pull request. */
  tryChecks(): Promise<void>;
  /** The issues of this repository that a pull request is linked to. */
  closedBy(pull: number): Promise<number[]>;
  /** Undefined if the issue is gone. The comments reach back to `question`, if there is one. */
  discussion(issue: number, also: { pull?: number; question?: Question }): Promise<Discussion | undefined>;
  /** For each of these issues, in their order, the comments that follow its question. They may lag. */
  after(questions: { issue: number; question: Question }[]): Promise<Remark[][]>;
  /** Waits until the list of an issue's comments shows all that it has. */
  catchUp(issue: number): Promise<void>;
  /** Posts a comment, unless this token has posted one that `isSame` accepts. Either way it gives that comment. */
  postOnce(
    issue: number,
    body: string,
    isSame: (body: string) => boolean,
  ): Promise<Pick<Remark, 'id' | 'at'>>;
}
