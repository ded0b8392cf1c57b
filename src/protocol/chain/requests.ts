/** What is said of a pull request, and which of it is a request that sends an agent back. */
import { digest } from '../../digest.js';
import type { Rework, Tally } from '../record/record.js';
import { withoutCode } from '../text.js';
import { type Author, type Failed, isKnown } from '../view.js';

/** Something that was written on an issue or a pull request. */
export interface Remark {
  id: string;
  /** It is absent if the account was deleted. */
  author?: Author;
  body: string;
  at: number;
  editedAt?: number;
  /** A moderator has hidden it. */
  hidden: boolean;
}

/** A check run or a commit status. */
export interface PullCheck {
  name: string;
  /** The workflow that ran it, the event that started the workflow, and the job that has its log. */
  workflow?: string;
  event?: string;
  job?: number;
  /** It is absent for a check run that is still queued, and for a status, of which GitHub lists only the latest. */
  startedAt?: number;
  /** It is absent for one that is under way, was cancelled or waits for approval, which no change to the code would mend. */
  result?: 'passed' | 'failed';
  /** What it says of itself. */
  summary?: string;
  url?: string;
}

/** A review that has been submitted. */
export interface PullReview extends Remark {
  state: 'commented' | 'changes' | 'approved' | 'dismissed';
}

/** The comments on one place in a pull request's diff. */
export interface ReviewThread {
  path: string;
  line?: number;
  /** The part of the diff that it is about. Only a brief reads it. */
  code?: string;
  resolved: boolean;
  /** The review that began it. */
  review?: string;
  remarks: Remark[];
}

/** How a pull request is faring. Its lists are whole, and oldest first. */
export interface PullFeedback {
  number: number;
  open: boolean;
  author?: string;
  branch: string;
  base: string;
  head: string;
  fork: boolean;
  /** It is undefined while GitHub works it out. */
  conflicts?: boolean;
  checks: PullCheck[] | Failed;
  comments: Remark[];
  reviews: PullReview[];
  threads: ReviewThread[];
}

/** One thing that sends an agent back. Its key names it in a record. */
export interface Request {
  cause: Rework['cause'];
  key: string;
  remark?: Remark;
  check?: PullCheck;
  /** The person who made it. One from a bot, a check or a conflict has none. */
  by?: string;
  /** It is the answer to the agent's own question. */
  isAnswer?: boolean;
}

const COMMAND = /^[ \t]*\/agent(?=$|[\s:,])/im;

/** Whether a comment has a line that starts with `/agent`, outside quotes and code. */
export const callsAgent = (body: string) => COMMAND.test(withoutCode(body));

export const keyOfRemark = ({ id }: Remark) => `review ${id}`;

export function keyOfCheck({ head }: PullFeedback, { workflow, name }: PullCheck): string {
  return `checks ${head} ${digest(JSON.stringify([workflow, name]), 8)}`;
}

/** GitHub goes on listing a check run after a later one has replaced it, so only the latest of each counts. */
function latest(checks: PullCheck[]): PullCheck[] {
  const start = ({ startedAt = Number.MAX_SAFE_INTEGER }: PullCheck) => startedAt;
  const inOrder = checks.toSorted((a, b) => start(a) - start(b));
  return [
    ...new Map(inOrder.map((one) => [JSON.stringify([one.workflow, one.event, one.name]), one])).values(),
  ];
}

/** A workflow that a review has started says nothing about the code. */
export function failingChecks({ checks }: PullFeedback): PullCheck[] {
  return latest(isKnown(checks) ? checks : []).filter(
    ({ result, event }) => result === 'failed' && !event?.startsWith('pull_request_review'),
  );
}

/** Whether a check's last result on the base is a failure. `base` has the checks of its latest commits, newest first. */
export function failsOnBase({ workflow, name }: PullCheck, base: PullCheck[][]): boolean {
  const same = (other: PullCheck) => other.result && other.workflow === workflow && other.name === name;
  return base.flatMap((checks) => latest(checks).filter(same))[0]?.result === 'failed';
}

/** The remarks that ask for something. A reviewer's approval, or a dismissal, withdraws their reviews up to it. */
function asking({ comments, reviews, threads }: PullFeedback): Remark[] {
  const withdrawn = new Map<string | undefined, number>();
  for (const [at, { state, author }] of reviews.entries())
    if (state === 'approved' || state === 'dismissed') withdrawn.set(author?.login, at);
  const standing = reviews.filter(({ author }, at) => at > (withdrawn.get(author?.login) ?? -1));
  const ids = new Set<string | undefined>(standing.map(({ id }) => id));
  const open = threads.filter(({ resolved }) => !resolved);
  const said = [
    ...reviews.filter(({ state }) => state !== 'dismissed'),
    ...open.flatMap(({ remarks }) => remarks),
    ...comments,
  ];
  return [
    ...new Set([
      ...standing.filter(({ state }) => state === 'changes'),
      ...open.flatMap(({ review, remarks }) => (ids.has(review) ? remarks.slice(0, 1) : [])),
      ...said.filter(({ body }) => callsAgent(body)),
    ]),
  ];
}

/**
 * All that may be a request, and that no rework has answered. Whose a remark is, and whether a check fails on the
 * base too, takes further reads. A remark stands through later pushes, but a check or a conflict is named by its commit.
 */
export function unanswered(pull: PullFeedback, { served = [] }: Tally): Request[] {
  const { head, conflicts } = pull;
  const answered = new Set(served);
  // A record may have one key for all of a commit's checks.
  const checks = answered.has(`checks ${head}`) ? [] : failingChecks(pull);
  const all: Request[] = [
    ...asking(pull).map((remark) => ({ cause: 'review' as const, key: keyOfRemark(remark), remark })),
    ...(conflicts ? [{ cause: 'conflict' as const, key: `conflict ${head}` }] : []),
    ...checks.map((check) => ({ cause: 'checks' as const, key: keyOfCheck(pull, check), check })),
  ];
  return all.filter(({ key }) => !answered.has(key));
}

/** Whether a rework has a conflict to resolve, whatever else it is for. */
export const resolvesConflict = (rework: Rework | undefined) =>
  rework?.keys.some((key) => key.startsWith('conflict ')) === true;
