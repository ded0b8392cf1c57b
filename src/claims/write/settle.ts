import { answered } from '../../protocol/chain/question.js';
import { woken } from '../../protocol/chain/tally.js';
import { messageOf } from '../../protocol/errors.js';
import { labelDueBy } from '../../protocol/holding/labels.js';
import { looksAbandoned, needsWrite, type Settled, type Settlement } from '../../protocol/holding/settle.js';
import { endedRecord, isHeld } from '../../protocol/record/record.js';
import { lateReview, policyFor, restated, unchanged } from '../../protocol/record/transitions.js';
import { compareTargets, type Target } from '../../protocol/target.js';
import type { Unknown, View } from '../../protocol/view.js';
import { type Context, settlingTerms } from '../context.js';
import type { Head, Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { readTargets } from '../read/observe.js';
import { execute, executeAll, type Executed, planStep } from './execute.js';
import { type Decide, transact } from './transact.js';

export interface SettleOptions {
  /** Replaces the window of claims whose cap is below it. */
  window?: number;
  /** The caller is looking for work itself, so no workflow is woken. */
  rival?: boolean;
  dryRun?: boolean;
}

/** The plan that carries out what the settling table says. */
function settling(context: Context, { window, rival }: SettleOptions): Decide<Settlement | Unknown> {
  return async (seen, facts) => {
    const result = await facts.assess(seen, window);
    const { entry } = seen;
    const { settings } = await context.loadSettings();

    if (result.kind === 'leftover') return { result, write: unchanged(seen, settings.label, 'repair') };
    const ended = endedRecord(entry);
    if (result.kind === 'answered' && entry && ended) {
      const { issueUsd } = await context.fleet.budgets();
      const write = answered({ ...entry, record: ended }, result.reason, issueUsd);
      const wake = rival ? undefined : ended.asked?.wake;
      const waking = wake === undefined ? undefined : woken(write, seen);
      return { result, write: waking ?? write, wake: waking && wake, unpark: true };
    }
    if (result.kind === 'reopened' && ended?.state === 'free' && ended.ending) {
      const policy = policyFor(seen, settings, ended.ending.branch);
      return { result, write: lateReview(ended, ended.ending, policy, result.reason), unpark: true };
    }
    if (!isHeld(entry)) return { result };
    const { record } = entry;
    if (result.kind === 'keep' && result.restore) {
      // A claimant that is about to apply the label itself is given the time, since both would post a comment.
      const provisionalUntil = labelDueBy(seen, record.policy.label, seen.detail.events);
      if (rival && (provisionalUntil ?? 0) > context.now()) return { result };
      return { result, write: restated(entry, 'repair'), provisionalUntil };
    }
    if (result.kind === 'dispatch' && record.state === 'handoff') {
      const handoff = { ...restated({ ...entry, record }, 'dispatch'), dispatchedAt: context.now() };
      return { result: { ...result, kind: 'continue' }, write: handoff, handoff, quiet: true };
    }
    const isStep = result.kind === 'release' || result.kind === 'review' || result.kind === 'continue';
    return isStep ? planStep(context, seen, { record, step: result, noWake: rival }) : { result };
  };
}

function settledBy({ seen, result, stopped }: Executed<Settlement | Unknown>): Settled & Seen {
  return { ...seen, settlement: stopped ?? result };
}

/** Applies the settling table to one target, from fresh reads. A step is reported only by the writer who made it. */
export async function settleTarget(
  context: Context,
  target: Target,
  { seen, ...options }: SettleOptions & { seen?: Seen } = {},
): Promise<Settled & Seen> {
  return settledBy(await execute(context, target, settling(context, options), { seen, bySettler: true }));
}

/** The same for several targets. One that fails comes back as unknown, and does not stop the rest. */
export async function settleAll(
  context: Context,
  views: View[],
  options: SettleOptions = {},
): Promise<Settled[]> {
  const write = (target: Target) => transact(context, target, settling(context, options));
  const executed = await executeAll(
    context,
    views.map(({ target }) => target),
    write,
    { bySettler: true },
  );
  return Promise.all(
    views.map((view) =>
      executed(view.target).then(settledBy, (error: unknown): Settled => ({
        ...view,
        settlement: { kind: 'unknown', why: messageOf(error), attempted: true },
      })),
    ),
  );
}

/** What settling would do, going by reads in bulk. It is undefined if the target must be settled from fresh reads. */
export async function firstLook(
  context: Context,
  view: View,
  facts: FactLoader,
  { window, dryRun }: SettleOptions,
): Promise<Settled | undefined> {
  // The branches of an abandoned claim would only be read again. A failure here shows again in the assessment.
  const terms = await settlingTerms(context, window);
  if (!dryRun && (await looksAbandoned(view, facts, terms).catch(() => false))) return undefined;
  const settlement = await facts.assess(view, window);
  return needsWrite(settlement) && !dryRun ? undefined : { ...view, settlement };
}

/** Looks at many targets with reads in bulk, and settles, one by one and from fresh reads, those that need a write. */
export async function settleViews(
  context: Context,
  views: View[],
  options: SettleOptions = {},
): Promise<Settled[]> {
  const facts = new FactLoader(context);
  facts.expect(views);
  const kept: Settled[] = [];
  const due: View[] = [];
  for (const [at, view] of views.entries()) {
    context.log.progress(`Checking claim ${at + 1} of ${views.length}`);
    const found = await firstLook(context, view, facts, options);
    if (found) kept.push(found);
    else due.push(view);
  }
  return [...kept, ...(await settleAll(context, due, options))].sort((a, b) =>
    compareTargets(a.target, b.target),
  );
}

/** Settles these records and no others. */
export async function settleHeads(context: Context, heads: Head[]): Promise<Settled[]> {
  return settleViews(context, [...(await readTargets(context, { heads })).views.values()]);
}
