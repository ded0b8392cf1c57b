import { type Exclusion, whyPassedOver } from '../../protocol/backlog/eligibility.js';
import { requireOpen } from '../../protocol/holding/authority.js';
import { whyOf } from '../../protocol/holding/settle.js';
import { endedRecord, isVacant } from '../../protocol/record/record.js';
import { retried } from '../../protocol/record/transitions.js';
import type { Target } from '../../protocol/target.js';
import { decided } from '../../protocol/view.js';
import { type Context, selectionTerms } from '../context.js';
import { FactLoader } from '../read/fact-loader.js';
import { settleTarget } from '../write/settle.js';
import { type Decide, transact } from '../write/transact.js';

export interface RetryInput {
  target: Target;
  /** The caller's own words, for the comment and the history. */
  note?: string;
}

export interface Retried {
  /** What still keeps `next` from the issue, such as a skip label or an open pull request. */
  exclusions: Exclusion[];
}

/** Hands back a target that is parked, merged, unharvested or cooling, and resets its counts. Throws `HeldError` if it is held. */
export async function retry(context: Context, { target, note }: RetryInput): Promise<Retried> {
  const { settlement, ...settled } = await settleTarget(context, target, { rival: true });
  const evidence = whyOf(decided(settled, settlement));
  const handBack: Decide<undefined> = async (seen, facts) => {
    requireOpen(seen, context.repo);
    const { entry } = seen;
    if (!isVacant(entry) && !endedRecord(entry)?.tally.parked)
      throw await facts.refusal(seen, { chosen: false }, seen.entry === settled.entry ? evidence : undefined);
    const { label } = (await context.loadSettings()).settings;
    return { result: undefined, write: { ...retried(seen, label, context.now()), note }, unpark: true };
  };
  const { seen } = await transact(context, target, handBack, { seen: settled });
  const { issue } = seen;
  const facts = new FactLoader(context);
  if (!issue || !isVacant(seen.entry)) return { exclusions: [] };
  const asked = whyPassedOver(
    { ...seen, issue },
    await facts.assess(seen),
    facts,
    await selectionTerms(context),
  );
  // The issue has been handed back, so a read that fails now must not fail the command.
  return { exclusions: await asked.catch(() => []) };
}
