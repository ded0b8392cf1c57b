// Everything here reads the simulator itself, so that no lag and no code of the product stands in between.
import type { Repo } from '../simulator/index.js';

export type Target = number | string;

export const LABEL = 'in-progress';

export const branchOf = (issue: number) => `agent/issue-${issue}`;

export function refFor(target: Target) {
  return `refs/claims/${typeof target === 'number' ? 'issues' : 'keys'}/${target}`;
}

const parseRecord = ({ message }: { message: string }) => JSON.parse(message);

/** A target's current record as it is stored, or undefined if it has none. */
export function recordOf(repo: Repo, target: Target = 1) {
  const head = repo.head(refFor(target));
  return head && parseRecord(head);
}

/** A target's records as they are stored, oldest first. */
export function historyOf(repo: Repo, target: Target = 1) {
  return repo.history(refFor(target)).map(parseRecord).reverse();
}

/** What each write to the record did, oldest first. */
export function eventsOf(repo: Repo, target: Target = 1) {
  return historyOf(repo, target).map(({ event }) => event);
}

/** The rung of each step that the ladder has taken, oldest first. */
export function rungsOf(repo: Repo, target: Target = 1) {
  return historyOf(repo, target).flatMap(({ reason, ending }) => (reason ?? ending)?.rung ?? []);
}

/** The three places where a claim shows. Compare it with `UNTOUCHED`, `RELEASED` or `heldBy`. */
export function showing(repo: Repo, issue = 1) {
  const { state = 'none', session } = recordOf(repo, issue) ?? {};
  const { labels, comments } = repo.issue(issue);
  return { state, ...(session && { session }), labels, comments: comments.length };
}

export const UNTOUCHED = { state: 'none', labels: [], comments: 0 };
export const RELEASED = { state: 'free', labels: [], comments: 1 };

export function heldBy(session: string, state = 'working') {
  return { state, session, labels: [LABEL], comments: 1 };
}

/** The readable line of the status comment. */
export const commentOn = (repo: Repo, issue = 1) => repo.issue(issue).comments[0]?.body.split('\n')[0];

/** Every change to the claim's label so far. A chain with no gap shows one `labeled` and no more. */
export function labelEvents(repo: Repo, issue = 1) {
  return repo
    .issue(issue)
    .events.filter(({ label }) => label?.name === LABEL)
    .map(({ type }) => type);
}

/** The run that the latest dispatch queued. */
export function successorIn(repo: Repo) {
  const dispatch = repo.dispatches.at(-1);
  if (!dispatch) throw new Error('Nothing has been dispatched.');
  return dispatch.run;
}
