// Large backlogs, shared with the benchmark. For speed, the core makes one record and the rest are copies of it.
import { agent } from '../../harness/agent.js';
import { branchOf, recordOf, refFor } from '../../harness/inspect.js';
import type { Issue, Repo } from '../../simulator/index.js';

/** Gives each new issue the record that `end` leaves on the first, with its own branch and pull request. */
async function copies(
  repo: Repo,
  count: number,
  leave: (issue: Issue) => number | undefined,
  end = 'finish',
) {
  const issues = repo.addIssues(count);
  const [first, ...rest] = issues;
  const holder = agent(repo, 'earlier');
  await holder.claim(first.number);
  repo.sim.advance({ minutes: 20 });
  leave(first);
  await (end === 'finish'
    ? holder.finish({ outcome: 'success' }, first.number)
    : holder.release(first.number));
  const text = JSON.stringify({ ...recordOf(repo, first.number), comment: undefined });
  for (const issue of rest) {
    const pull = leave(issue);
    const own = text.replaceAll(`"${branchOf(first.number)}"`, `"${branchOf(issue.number)}"`);
    repo.writeCommit(refFor(issue.number), own.replace(/"pull":\d+/g, `"pull":${pull}`));
    for (const label of first.labels) issue.label(label);
  }
  repo.sim.advance({ minutes: 10 });
  return issues;
}

/** Issues in review, whose pull requests neither close nor mention them. */
export const unlinkedReviews = (repo: Repo, count: number) =>
  copies(repo, count, ({ number }) => repo.openPull({ head: branchOf(number) }).number);

/** Issues whose chain succeeded, and left a branch with no pull request. */
export const unharvestedBranches = (repo: Repo, count: number) =>
  copies(repo, count, ({ number }) => void repo.push(branchOf(number)));

/** Closed issues whose free records wait to be archived. */
export const closedRecords = (repo: Repo, count: number) =>
  copies(repo, count, (issue) => void issue.close(), 'release');

/** Equal shares with a skip label, an assignee, an open blocker and a sub-issue. */
export function ineligibleIssues(repo: Repo, count: number) {
  const blocker = repo.addIssue({ labels: ['blocked'] });
  const kinds = [
    () => repo.addIssue({ labels: ['blocked'] }),
    () => repo.addIssue({ assignees: ['maintainer'] }),
    () => repo.addIssue({ blockedBy: [blocker] }),
    () => repo.addIssue({ parent: repo.addIssue() }).close(),
  ];
  for (let at = 1; at < count; at++) kinds[at % kinds.length]();
}
