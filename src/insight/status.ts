import type { Context } from '../claims/context.js';
import { FactLoader } from '../claims/read/fact-loader.js';
import { observe } from '../claims/read/observe.js';
import { eligibilityOf } from '../claims/select/eligibility.js';
import type { Settled } from '../claims/write/settle.js';
import type { Exclusion } from '../protocol/backlog/eligibility.js';
import { requirePresent } from '../protocol/holding/refusal.js';
import { addCosts, NO_COST, type Cost } from '../protocol/record/cost.js';
import type { Entry } from '../protocol/record/record.js';
import type { Target } from '../protocol/target.js';
import { chainsIn, type PastChain } from './chains.js';

export interface TargetStatus {
  current: Settled;
  /** Why `next` would pass it over, if it is free. */
  exclusions: Exclusion[];
  /** Every write and every chain, archived ones included, oldest first. */
  entries: Entry[];
  chains: PastChain[];
  total: Cost;
}

/** One target as it stands, with its whole history. It writes nothing. */
export async function status(context: Context, { target }: { target: Target }): Promise<TargetStatus> {
  const { ledger } = context;
  const seen = await observe(context, target);
  const { entry, issue } = seen;
  // Just after a sweep, a stale read can show one record in both places.
  const heads = new Set(
    [...(await ledger.archived(target)), ...(entry ? [entry] : [])].map(({ oid }) => oid),
  );
  if (heads.size === 0) requirePresent(seen, context.repo);
  const histories = await Promise.all([...heads].map((oid) => ledger.history(oid)));
  const entries = [...new Map(histories.flat().map((each) => [each.oid, each])).values()];
  const chains = chainsIn(entries);

  const facts = new FactLoader(context);
  const settlement = await facts.assess(seen);
  const verdict =
    issue && (settlement.kind === 'idle' || settlement.kind === 'answered')
      ? await eligibilityOf(context, facts, { view: { ...seen, issue }, settlement })
      : undefined;
  return {
    current: { ...seen, settlement: verdict?.kind === 'unknown' ? verdict : settlement },
    exclusions: verdict?.kind === 'eligibility' ? verdict.exclusions : [],
    entries,
    chains,
    total: chains.map(({ cost }) => cost).reduce(addCosts, NO_COST),
  };
}
