import type { Repo } from '../../simulator/index.js';

export const LABEL = 'in-progress';
export const branchOf = (issue: number) => `agent/issue-${issue}`;

/** An issue's records as they are stored, oldest first. */
export function historyOf(repo: Repo, issue = 1) {
  return repo
    .history(`refs/claims/issues/${issue}`)
    .map(({ message }) => JSON.parse(message))
    .reverse();
}

export const recordOf = (repo: Repo, issue = 1) => historyOf(repo, issue).at(-1);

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
