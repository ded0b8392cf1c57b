import { isKnown, type Facts, type Issue, type Pull, type View } from './facts.js';
import { isOwnPull, openPulls, type Worker } from './pulls.js';
import type { HeldRecord } from './record.js';
import type { Step } from './step.js';
import { isIssue, nameOf, type Target } from './target.js';
import { clip, plain } from './text.js';

const LONGEST_TITLE = 256;
const LONGEST_PROBLEM = 600;

export const ACTIONS_SETTING =
  '"Allow GitHub Actions to create and approve pull requests" under Settings, Actions, General';
export const ACTIONS_MAY_NOT_OPEN = `GITHUB_TOKEN may not open pull requests here. Turn on ${ACTIONS_SETTING}, or pass another token.`;

/** What became of a run's work. The ladder goes by it, since GitHub's lists may not show it yet. */
export interface Delivery {
  target: Target;
  /** The commit of the record that the push wrote. */
  oid?: string;
  /** The branch that has the work, and its commit. They are absent if there is no work, or it was not pushed. */
  branch?: string;
  head?: string;
  pull?: Pull;
  /** What GitHub refused, and what to do about it. */
  problem?: string;
}

export const closingLine = (issue: number) => `Closes #${issue}`;

export function pullText(target: Target, issue: Issue | undefined): { title: string; body: string } {
  const title = plain(issue?.title ?? String(target)).trim() || nameOf(target);
  return { title: clip(title, LONGEST_TITLE), body: isIssue(target) ? closingLine(target) : '' };
}

/** The pull request that leaves no room for another: the chain's own, a rival's, or one that has had this very commit. */
export function existingPull(
  record: HeldRecord,
  pulls: Pull[],
  { head, ...worker }: Worker & { head: string | undefined },
): { pull: Pull; own: boolean } | undefined {
  const open = openPulls(pulls);
  const own =
    open.find(({ fork, branch }) => !fork && branch === record.policy.branch) ??
    open.find((pull) => isOwnPull(pull, record, worker));
  const ended = pulls.find(
    (pull) => pull.head === head && (pull.state === 'merged' || pull.createdAt >= record.chain.startedAt),
  );
  const pull = own ?? open[0] ?? ended;
  return pull && { pull, own: pull === own };
}

/** The delivered pull request, unless a read has it already, and so knows its later state. */
const including = (pulls: Pull[], pull: Pull) =>
  pulls.some(({ number }) => number === pull.number) ? pulls : [pull, ...pulls];

/** A view and its facts as they will be once GitHub shows the delivered pull request. */
export function afterDelivery(view: View, facts: Facts, delivery: Delivery | undefined) {
  const pull = delivery?.target === view.target ? delivery.pull : undefined;
  if (!pull) return { view, facts };
  const { issue } = view;
  const { work } = facts;
  return {
    view: isKnown(issue?.pulls)
      ? { ...view, issue: { ...issue, pulls: including(issue.pulls, pull) } }
      : view,
    facts: isKnown(work) ? { ...facts, work: { ...work, pulls: including(work.pulls, pull) } } : facts,
  };
}

/** The step, with what went wrong in the delivery where the status comment and the history show it. */
export function withProblem(step: Step, target: Target, delivery: Delivery | undefined): Step {
  if (delivery?.target !== target || delivery.problem === undefined) return step;
  const evidence = clip(plain(delivery.problem), LONGEST_PROBLEM).replace(/\.$/, '');
  return { ...step, reason: { ...step.reason, evidence } };
}
