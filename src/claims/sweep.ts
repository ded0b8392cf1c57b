import { messageOf, UsageError } from '../protocol/errors.js';
import { hasLabel, isClosed, type View } from '../protocol/facts.js';
import { isHeld, sinceOf } from '../protocol/record.js';
import { needsPerson, needsWrite } from '../protocol/settle.js';
import { commandFor, compareTargets, isIssue, nameOf } from '../protocol/target.js';
import { DAY, span } from '../protocol/time.js';
import type { Context } from './context.js';
import { glance } from './observe.js';
import type { Head, Page, Source } from './ports.js';
import { trySettling, type Swept } from './settle.js';
import { Survey } from './survey.js';
import { describeUnknown } from './unknowns.js';

const KEY_RETENTION = 30 * DAY;
const DROPS_AT_ONCE = 50;

export interface SweepOptions {
  /** Replaces the window of claims whose cap is below it. */
  window?: number;
  dryRun?: boolean;
}

/** What was done, or would be in a dry run, and whether a person should look. */
export function describeSwept(
  { target, settlement }: Swept,
  dryRun = false,
): { text: string; attention: boolean } {
  const { kind, why } = settlement;
  if (kind === 'unknown') return { text: describeUnknown({ target }, settlement), attention: true };
  const done = {
    release: 'released',
    review: 'held for review',
    continue: 'handed to a new run',
    dispatch: 'handed to a new run',
    leftover: 'unlabelled',
    keep: kind === 'keep' && settlement.restore ? 'kept and labelled again' : 'kept',
    manual: 'left alone',
    unreadable: 'kept',
    idle: 'free',
  }[kind];
  const attention = needsPerson(settlement);
  const remedy = attention ? `; it is left for a person: ${commandFor('release', target, '--force')}` : '';
  return { text: `${nameOf(target)} ${dryRun ? 'would be' : 'is'} ${done}: ${why}${remedy}.`, attention };
}

async function sweepViews(
  context: Context,
  views: View[],
  { window, dryRun }: SweepOptions,
): Promise<Swept[]> {
  const survey = new Survey(context, { window });
  survey.expect(views);
  const swept: Swept[] = [];
  for (const view of views) {
    context.report.progress(`Checking claim ${swept.length + 1} of ${views.length}`);
    const settlement = await (dryRun ? survey.assess(view) : survey.triage(view));
    const acts = !dryRun && settlement.kind !== 'unknown' && needsWrite(settlement);
    swept.push(acts ? await trySettling(context, view, { window }) : { ...view, settlement });
  }
  return swept;
}

/** Settles these records and no others. */
export async function sweepHeads(context: Context, heads: Head[]): Promise<Swept[]> {
  return sweepViews(context, [...(await glance(context, { heads })).views.values()], {});
}

/** Open issues that have the label and no record at all. */
async function unrecorded(context: Context, views: Map<unknown, View>): Promise<View[]> {
  const { label } = (await context.loadSettings()).settings;
  const known = [...views.values()].filter(({ issue }) => issue?.open && hasLabel(issue, label)).length;
  const found: View[] = [];
  for (let source: Source | undefined = { labels: [label] }; source;) {
    const page: Page | undefined = (await context.board.list([source])).pages[0];
    const issues = page?.issues.filter(({ number }) => !views.has(number)) ?? [];
    found.push(...issues.map((issue) => ({ target: issue.number, issue })));
    source = page && page.total > known + found.length ? page.next : undefined;
  }
  return found;
}

/** Deletes free records that have nothing more to say: those of closed issues, and those of keys after a month. */
async function prune(context: Context, swept: Swept[]): Promise<void> {
  const spent = swept.flatMap((view) => {
    const { target, entry, settlement } = view;
    if (entry?.record.state !== 'free' || settlement.kind === 'unknown') return [];
    const old = isIssue(target) ? isClosed(view) : context.now() - sinceOf(entry) > KEY_RETENTION;
    return old ? [{ target, oid: entry.oid }] : [];
  });
  try {
    for (let at = 0; at < spent.length; at += DROPS_AT_ONCE)
      await context.ledger.drop(spent.slice(at, at + DROPS_AT_ONCE));
  } catch (error) {
    context.report.warn(`Spent records were not deleted; the next sweep tries again. ${messageOf(error)}`);
  }
}

/** Settles every claim. One that cannot be settled is reported as unknown, and does not stop the rest. */
export async function sweep(context: Context, options: SweepOptions = {}): Promise<Swept[]> {
  const { views } = await glance(context, { heads: await context.ledger.list() });
  const { settings, error } = await context.loadSettings();
  if (error) context.report.warn(error.message);
  if (options.window !== undefined && options.window <= settings['session-cap']) {
    throw new UsageError(
      `older-than (${span(options.window)}) must be longer than session-cap (${span(settings['session-cap'])}), or healthy claims would be released.`,
    );
  }
  const manual = await unrecorded(context, views).catch((cause: unknown) => {
    // A sweep only reports them, so it goes on. To a dry run, the report is the result.
    if (options.dryRun) throw cause;
    context.report.warn(`Labels applied by hand were not listed. ${messageOf(cause)}`);
    return [];
  });
  const all = [...views.values(), ...manual].sort((a, b) => compareTargets(a.target, b.target));
  const swept = await sweepViews(context, all, options);
  if (!options.dryRun) await prune(context, swept);
  return swept.filter(({ entry, settlement }) => isHeld(entry) || settlement.kind !== 'idle');
}
