import { needsWrite } from '../../protocol/holding/settle.js';
import { compareTargets } from '../../protocol/target.js';
import type { View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Head } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { readTargets } from '../read/observe.js';
import { settleAll, sparedAtFirst, type Settled } from './settle.js';

export interface SettleViewsOptions {
  /** Replaces the window of claims whose cap is below it. */
  window?: number;
  dryRun?: boolean;
  /** The caller is looking for work itself. */
  rival?: boolean;
}

/** Looks at many targets with reads in bulk, and settles, one by one and from fresh reads, those that need a write. */
export async function settleViews(
  context: Context,
  views: View[],
  { window, dryRun, rival }: SettleViewsOptions = {},
): Promise<Settled[]> {
  const facts = new FactLoader(context, { window });
  facts.expect(views);
  const kept: Settled[] = [];
  const due: View[] = [];
  for (const [at, view] of views.entries()) {
    context.log.progress(`Checking claim ${at + 1} of ${views.length}`);
    const settlement = await facts.assessWithout(dryRun ? [] : sparedAtFirst(view), view);
    if (settlement.kind === 'need' || (needsWrite(settlement) && !dryRun)) due.push(view);
    else kept.push({ ...view, settlement });
  }
  const settled = await settleAll(context, due, { window, rival });
  return [...kept, ...settled].sort((a, b) => compareTargets(a.target, b.target));
}

/** Settles these records and no others. */
export async function settleHeads(context: Context, heads: Head[]): Promise<Settled[]> {
  return settleViews(context, [...(await readTargets(context, { heads })).views.values()]);
}
