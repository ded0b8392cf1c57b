import { release } from '../../protocol/chain/step.js';
import { activeEntry } from '../../protocol/holding/authority.js';
import type { ClaimRecord, HeldRecord } from '../../protocol/record/record.js';
import { freed, inReview } from '../../protocol/record/transitions.js';
import type { Target } from '../../protocol/target.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import type { Claim } from '../write/acquire.js';
import { forEachTarget } from '../write/each-target.js';
import { transact } from '../write/transact.js';

/** A rework goes back to review, where the next worker finds it. */
function undelivered(record: HeldRecord, now: number): ClaimRecord {
  const { rework, pull, question } = record.chain;
  const reason = { cause: 'undelivered' } as const;
  return rework && !question && pull !== undefined
    ? inReview(record, pull, reason, now)
    : freed(record, release(reason, 'uncounted'), now);
}

/**
 * Gives back the claims that a command has just won, when its answer cannot be delivered and nobody will
 * work on them. One that the caller held before the command is kept, since an agent may be at work on it.
 */
export async function withdraw(context: Context, { claims }: { claims: Claim[] }): Promise<Target[]> {
  const won = new Map(claims.filter(({ isNew }) => isNew).map(({ target, record }) => [target, record]));
  return forEachTarget(context, [...won.keys()], 'gave back', async (target) => {
    const holder = { session: won.get(target)?.session, run: won.get(target)?.run, chosen: true };
    const giveBack = (seen: Seen) => {
      const own = activeEntry(seen, holder);
      const write = own && undelivered(own.record, context.now());
      return { result: target, write };
    };
    return (await transact(context, target, giveBack, { holder })).result;
  });
}
