import type { Context } from '../../claims/context.js';
import {
  type Delivery,
  describeWithheld,
  isLoss,
  standInProblem,
  type Withheld,
} from '../../protocol/chain/delivery.js';
import type { Cause } from '../../protocol/record/reason.js';
import { someOf } from '../../protocol/text.js';
import { push, type Pushed, type PushInput } from './push.js';

/** What became of a run's work, and the push that took it out. */
export interface Saved {
  delivery: Delivery;
  pushed: Pushed;
}

/** Says where work has gone that could not go to the claim's branch. */
function describeDetour({ obstacles, standIn, branch, kept, record }: Pushed): string[] {
  const refused = obstacles.get('branch');
  return [
    obstacles.has('conflict') &&
      !standIn &&
      `The work conflicts with new commits on ${record.policy.branch}, so it is on ${branch}.`,
    standIn && standInProblem(branch, standIn, record.policy.branch),
    kept &&
      `The work was not pushed to ${branch}, which GitHub refused (${refused ?? ''}). It is kept: git fetch origin refs/${kept}. Check the repository's rules for that branch.`,
  ].filter((text) => typeof text === 'string');
}

/** Commits what a run has left, and pushes all of its work that may be published, each part where it can go. */
export async function save(
  context: Context,
  input: Omit<PushInput, 'part'> & Required<Pick<PushInput, 'leftovers'>>,
): Promise<Saved> {
  const pushed = await push(context, input);
  const { target, branch, before, after, kept, deleted, gathered } = pushed;
  let { oid } = pushed;
  const stopping = describeDetour(pushed);
  for (const work of deleted ? [] : gathered.tips.slice(1)) {
    const part = await push(context, { ...input, target, part: { work, to: 'aside' } });
    ({ oid } = part);
    if (part.after !== part.before)
      stopping.push(
        `Some of the work could not be joined with the rest, and is on ${part.kept ? `refs/${part.kept}` : part.branch}.`,
      );
  }

  // A leftover that must not be published is seldom part of the work. A file that the agent has committed is.
  const lacking = [...gathered.withheldBefore, ...pushed.withheld, ...gathered.withheld.filter(isLoss)];
  const leftOut = gathered.withheld.filter((one) => !isLoss(one));
  const unresolved = [...gathered.unresolved, ...pushed.unresolved];
  if (lacking.length > 0) stopping.push(`The work was pushed without ${describeWithheld(lacking)}.`);
  if (gathered.uncommitted) stopping.push(`The last edits could not be committed: ${gathered.uncommitted}`);
  const problems = [
    ...stopping,
    ...(unresolved.length > 0
      ? [`A merge is not finished, and was not pushed. Its conflict is in ${someOf(unresolved)}.`]
      : []),
  ];
  const delivery: Delivery = {
    target,
    oid,
    ...(pushed.hasCommits && !kept && { branch, head: after }),
    problem: problems.join(' ') || undefined,
    remark: leftOut.length > 0 ? `Left out: ${describeWithheld(leftOut)}.` : undefined,
    stop: deleted
      ? { cause: 'branch-deleted' }
      : stopping.length > 0
        ? { cause: causeOf(pushed, lacking) }
        : undefined,
    unfinished: unresolved.length > 0,
    undelivered:
      kept && after
        ? {
            branch,
            kept: { ref: kept, head: after, before },
            next: problems.length === 1 ? 'agent' : 'person',
          }
        : undefined,
  };
  return { delivery, pushed };
}

function causeOf({ standIn }: Pushed, lacking: Withheld[]): Cause {
  return standIn ? 'workflows' : lacking.length > 0 ? 'withheld' : 'unpushed';
}
