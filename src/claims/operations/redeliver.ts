import { heldTextIn, pullBody, type PullText, titleFrom } from '../../protocol/chain/proposal.js';
import { replyFor } from '../../protocol/chain/reply.js';
import { withAnswered } from '../../protocol/chain/rework.js';
import { isHandedBack } from '../../protocol/chain/tally.js';
import { RefusedError, UnclearError } from '../../protocol/errors.js';
import { isResting, restAfter } from '../../protocol/fleet/pool.js';
import {
  endedRecord,
  isReadable,
  type Rest,
  type Run,
  type Undelivered,
} from '../../protocol/record/record.js';
import { poolRef } from '../../protocol/record/storage.js';
import { lateReview, policyFor, restated } from '../../protocol/record/transitions.js';
import { isIssue, nameOf } from '../../protocol/target.js';
import { sameName } from '../../protocol/text.js';
import { isClosed, type View } from '../../protocol/view.js';
import { type Context, validSettings } from '../context.js';
import type { Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { observe } from '../read/observe.js';
import { lastRestOf } from '../read/pool.js';
import { execute } from '../write/execute.js';
import { type Decide, transact } from '../write/transact.js';

/** Puts kept work on its branch, unless that has moved on without it. It gives whether the branch has the work. */
async function restore({ ledger, branches }: Context, { branch, kept }: Undelivered): Promise<boolean> {
  const head = await branches.head(branch);
  if (!kept || head === kept.head) return head !== undefined;
  if (head !== kept.before) return false;
  return (await ledger.swap([{ ref: `heads/${branch}`, before: head, after: kept.head }])) !== 'lost';
}

/** The work that a target still waits to have delivered. A person gives it up by handing the issue back, or closing it. */
function owed(view: View): Undelivered | undefined {
  return isClosed(view) || isHandedBack(view) ? undefined : endedRecord(view.entry)?.undelivered;
}

/** The text that the pull request would have had. A key has no comment to keep it in, and a person may have deleted the comment. */
async function textFor(
  { feedback }: Context,
  { target, issue }: Seen,
  { comment }: Undelivered,
): Promise<PullText> {
  const found = comment && isIssue(target) ? await feedback.discussion(target, {}) : undefined;
  const held = heldTextIn(found?.comments.find(({ id }) => id === comment)?.body ?? '');
  return held ?? { title: titleFrom(target, issue?.title), body: pullBody({ target, head: '' }) };
}

/** Does what GitHub had refused, and records it. Throws if that is refused again. */
async function redeliver(context: Context, seen: Seen, work: Undelivered): Promise<void> {
  const { target } = seen;
  const { branch, next, isDraft } = work;
  const settings = await validSettings(context);
  const base = endedRecord(seen.entry)?.ending?.base ?? (await context.board.repository()).defaultBranch;
  const isThere = await restore(context, work);
  const past =
    isThere && next === 'review' ? (await new FactLoader(context).footprint(seen)).pulls : undefined;
  // A person may have opened the pull request meanwhile, and even closed it again.
  const { endedAt = 0 } = endedRecord(seen.entry)?.ending ?? {};
  const theirs = past?.find((one) => one.state === 'open' || (one.closedAt ?? 0) >= endedAt);
  const pull =
    past &&
    (theirs ??
      (await context.pulls.open({ branch, base, isDraft, ...(await textFor(context, seen, work)) })));

  const record: Decide<undefined> = (current) => {
    const { entry } = current;
    const ended = endedRecord(entry);
    if (!entry || !ended?.ending || !owed(current)) return { result: undefined };
    const { ending, overBudget } = ended;
    const draft = isDraft && pull?.state === 'open' && pull.draft ? pull.number : undefined;
    if (ended.state === 'free' && pull?.state === 'open' && draft === undefined) {
      const reason = { cause: 'success', pull: pull.number } as const;
      const write = lateReview(ended, ending, policyFor(current, settings, branch), reason);
      return { result: undefined, write, unpark: true };
    }
    const unpark = isThere && next !== 'person' && !isDraft && overBudget === undefined;
    const { tally } = ended;
    const answered =
      isThere && ending.rework && ending.outcome === 'success' ? withAnswered(tally, ending.rework) : tally;
    const write = {
      ...restated({ ...entry, record: ended }, 'deliver'),
      ...(draft && { draft }),
      undelivered: undefined,
      tally: unpark ? { ...answered, parked: undefined } : answered,
    };
    return {
      result: undefined,
      write,
      reply: ending.rework && unpark ? replyFor(target, write) : undefined,
      unpark,
    };
  };
  await execute(context, target, record, { seen });
  if (isThere && work.kept) await context.access.discard(work.kept.ref).catch(() => undefined);
  if (isThere)
    context.log.info(
      `${nameOf(target)}: Its work is delivered now, to ${pull ? `pull request #${pull.number}` : branch}.`,
    );
}

/**
 * Once a pool has rested for a refused delivery, its undelivered work comes first, and needs no agent. If that is refused
 * again, the pool rests for longer, so that no more is paid for. It gives the rest that is in force, and any new refusal.
 */
export async function restOrRedeliver(
  context: Context,
  run: Run | undefined,
): Promise<{ rest?: Rest; refusal?: string }> {
  const { fleet, ledger } = context;
  const last = await lastRestOf(context, run);
  if (isResting(last, context.now())) return { rest: last };
  if (last?.kind !== 'delivery') return {};
  const ref = poolRef(last.pool);
  const pointer = await fleet.pointedAt(ref);
  for (const [target, entry] of await fleet.records()) {
    const { undelivered, ending } = endedRecord(entry) ?? {};
    const seen =
      undelivered && sameName(ending?.pool ?? '', last.pool) ? await observe(context, target) : undefined;
    const work = seen && owed(seen);
    try {
      if (work) await redeliver(context, seen, work);
    } catch (error) {
      if (!(error instanceof RefusedError || error instanceof UnclearError)) throw error;
      const rest = restAfter({
        pool: last.pool,
        outage: { kind: 'delivery' },
        last,
        recovered: false,
        now: context.now(),
      });
      const again: Decide<undefined> = ({ entry: now }) => ({
        result: undefined,
        write: isReadable(now) ? { ...restated(now, 'rest'), rest } : undefined,
      });
      await transact(context, target, again);
      return { rest, refusal: `The work on ${nameOf(target)} still cannot be delivered. ${error.message}` };
    }
  }
  // With the rest gone, later claims need not look for undelivered work.
  await ledger.swap([{ ref, before: pointer?.oid, pointer: true }]).catch(() => undefined);
  return {};
}
