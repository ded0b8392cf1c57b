import { type Context, selectionTerms } from '../claims/context.js';
import { FactLoader } from '../claims/read/fact-loader.js';
import { observe } from '../claims/read/observe.js';
import { type Exclusion, whyPassedOver } from '../protocol/backlog/eligibility.js';
import { firstLacking } from '../protocol/backlog/scope.js';
import { requirePresent } from '../protocol/holding/authority.js';
import type { Settled } from '../protocol/holding/settle.js';
import { addCosts, type Cost, type Entry, NO_COST } from '../protocol/record/record.js';
import type { Target } from '../protocol/target.js';
import { orUnknown } from '../protocol/view.js';
import { chainsIn, type PastChain } from '../protocol/record/chains.js';
import { withTurns } from './reviews.js';

export interface TargetStatus {
  current: Settled;
  /** Why `next` would pass it over, if it is free. */
  exclusions: Pick<Exclusion, 'why'>[];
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
  const terms = await selectionTerms(context);
  const isFree = issue && (settlement.kind === 'idle' || settlement.kind === 'answered');
  const found = isFree ? await orUnknown(whyPassedOver({ ...seen, issue }, settlement, facts, terms)) : [];
  const lacking = isFree ? firstLacking(terms.scope.labels, issue.labels) : undefined;
  const unchosen =
    lacking === undefined
      ? []
      : [{ why: `it lacks the label ${lacking}, which the setting labels asks for` }];
  const current = { ...seen, settlement: Array.isArray(found) ? settlement : found };
  return {
    current: (await withTurns(context, [current]))[0] ?? current,
    exclusions: [...unchosen, ...(Array.isArray(found) ? found : [])],
    entries,
    chains,
    total: chains.map(({ cost }) => cost).reduce(addCosts, NO_COST),
  };
}
