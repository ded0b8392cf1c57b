/** A pull request that is closed unmerged is a rejection, until it is reopened. */
import type { Reason } from '../record/reason.js';
import { freeRecord } from '../record/record.js';
import type { Pull, View } from '../view.js';

const AFTER = '-after-';

/** The pull request whose closing has ended the target's last chain. */
export function rejectedPull({ entry }: View): number | undefined {
  const ending: Reason | undefined = freeRecord(entry)?.ending;
  return ending?.cause === 'pull-closed' ? ending.pull : undefined;
}

/** Whether the target's record points to a pull request, or to a branch that followed a rejected one. */
export function mayBeRejected({ entry }: View): boolean {
  const { ending, draft } = freeRecord(entry) ?? {};
  return (draft ?? ending?.pull) !== undefined || ending?.branch?.includes(AFTER) === true;
}

/**
 * Where work goes on once a pull request from the branch `usual` has been rejected: on a branch that is named after
 * that pull request, and so starts from the base. It is undefined if none has been.
 */
export function afterRejection(view: View, pulls: Pull[], usual: string) {
  const { ending, draft } = freeRecord(view.entry) ?? {};
  const named = [draft, ending?.pull, Number(ending?.branch?.split(AFTER).at(-1))];
  const own = pulls.filter(
    ({ number, branch, fork }) =>
      !fork && (branch === usual || branch.startsWith(usual + AFTER) || named.includes(number)),
  );
  const closed = own.flatMap(({ state, number }) => (state === 'closed' ? number : []));
  if (closed.length === 0) return undefined;
  const open = own.find(({ state }) => state === 'open');
  const rejected = Math.max(...closed);
  return open ? { branch: open.branch } : { branch: `${usual}${AFTER}${rejected}`, rejected };
}
